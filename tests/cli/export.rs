//! Tests `export`, which writes a suite as a *package*: the files that a judge such as Kattis or
//! DMOJ imports. These tests check the files. `scripts/check-exports` also runs the judges' own
//! tools on the packages.

use std::fs::File;
use std::io::Read;
use std::process::Command;

use crate::support::{SAMPLE, TestEnv};
use crate::toolchains::{have, have_example_toolchains};

const FORMATS: [&str; 7] = ["flat", "oj", "dmoj", "kattis", "kattis-2025", "hydro", "cms"];
/// The file in which an exported folder lists its own files. On disk the name has a leading dot,
/// except in a Kattis package.
const LIST_FILE: &str = "exported-by-baem";

/// Returns the paths in a package, separated by spaces, without the solvers and `LIST_FILE`.
fn names_without_solvers(env: &TestEnv, folder: &str) -> String {
    let mut names = env.names(folder);
    names.retain(|name| !name.starts_with("submissions/") && !name.ends_with(LIST_FILE));
    names.join(" ")
}

#[test]
fn each_format_has_the_expected_files() {
    let env = TestEnv::new();
    env.write("s/예제/1.in", SAMPLE.replace('\n', "\r\n"));
    env.write("s/b-10.in", "2 0 1 1 d");
    env.write("s/b-9.in", "3 0 1 1 l");
    let data = "data/sample/3-1.ans data/sample/3-1.in data/secret/b-10.ans data/secret/b-10.in \
        data/secret/b-9.ans data/secret/b-9.in input_validators/validate_input.cpp problem.yaml";
    let file_lists = [
        "1.in 1.out 2.in 2.out 3.in 3.out",
        "test/3-1.in test/3-1.out test/b-10.in test/b-10.out test/b-9.in test/b-9.out",
        "3-1.in 3-1.out b-10.in b-10.out b-9.in b-9.out init.yml",
        &format!(".timelimit {data} problem_statement/problem.en.tex")
            .replace("problem.y", "problem.html problem.y"),
        &format!("answer_validators/validate_answer.cpp {data} statement/problem.en.tex"),
        "3-1.in 3-1.out b-10.in b-10.out b-9.in b-9.out config.yaml",
        "input/input0.txt input/input1.txt input/input2.txt output/output0.txt output/output1.txt \
            output/output2.txt statement/statement.pdf task.yaml",
    ];
    for (format, file_list) in FORMATS.into_iter().zip(file_lists) {
        let limits = "--time-limit 1.5s --memory-limit 1G";
        let printed = env
            .baem(&format!("export --format {format} --cases s --out {format}/snake {limits}"), 0);
        assert_eq!(
            printed.stderr.contains("cannot hold a time or memory limit"),
            ["flat", "oj", "dmoj"].contains(&format)
        );
        assert_eq!(names_without_solvers(&env, &format!("{format}/snake")), file_list);
    }
    assert_eq!([env.read("flat/snake/3.in"), env.read("flat/snake/3.out")], [SAMPLE, "9\n"]);
    assert!(
        env.read("dmoj/snake/init.yml")
            .starts_with("test_cases:\n- {in: b-9.in, out: b-9.out, points: 1}\n")
    );
    assert_eq!(env.read("kattis/snake/.timelimit"), "1.5\n");
    let legacy = env.read("kattis/snake/problem.yaml");
    assert!(legacy.ends_with("limits:\n  memory: 1024\n") && !legacy.contains("version"));
    assert_eq!(
        env.read("kattis-2025/snake/problem.yaml"),
        format!(
            "problem_format_version: 2025-09\n{legacy}  time_limit: 1.5\n  time_resolution: 1.5\n"
        )
    );
}

#[test]
fn a_package_has_the_same_bytes_each_time_and_reads_back() {
    let env = TestEnv::new();
    env.copy("cases/contest", "s");
    let inputs = |folder: &str| {
        let files = env.files(folder).into_iter();
        let mut inputs: Vec<_> =
            files.filter(|(name, _)| name.ends_with(".in")).map(|(_, content)| content).collect();
        inputs.sort();
        inputs
    };
    for format in FORMATS {
        for (out, jobs) in [("a", 1), ("a.zip", 1), ("b.zip", 4)] {
            env.baem(&format!("export --format {format} --out {format}/{out} -j{jobs}"), 0);
        }
        let exported_files = env.files(format);
        assert!(exported_files["a.zip"] == exported_files["b.zip"], "{format}");
        let mut zip =
            zip::ZipArchive::new(File::open(env.path(&format!("{format}/a.zip"))).unwrap())
                .unwrap();
        let mut folder = env.files(&format!("{format}/a"));
        let dot = if format.starts_with("kattis") { "" } else { "." };
        folder.remove(&format!("{dot}{LIST_FILE}")).unwrap();
        let files = zip.file_names().flatten().filter(|name| !name.ends_with('/'));
        assert_eq!(files.count(), folder.len());
        for (name, content) in folder {
            // Require a zip entry for each parent folder, since the judge DOMjudge skips a solution
            // whose folder has no entry.
            for (end, _) in name.match_indices('/') {
                assert!(zip.by_name(&name[..=end]).unwrap().is_dir(), "{name}");
            }
            let mut zipped = Vec::new();
            zip.by_name(&name).unwrap().read_to_end(&mut zipped).unwrap();
            assert!(zipped == content, "{name}");
        }
        for out in ["a", "a.zip"] {
            let reimported = format!("back/{format}-{out}-flat");
            env.baem(&format!("export --format flat --cases {format}/{out} --out {reimported}"), 0);
            assert!(inputs(&reimported) == inputs("s"), "{format}/{out}");
        }
    }
}

#[test]
fn the_solvers_of_a_package_earn_their_verdicts_on_its_cases() {
    if !have_example_toolchains() {
        return;
    }
    let env = TestEnv::with_samples();
    env.baem("export --format kattis --out whole", 0);
    assert_eq!(env.names("whole/submissions").len(), 11);
    env.baem("export --format kattis --cases s --out few", 0);
    assert_eq!(env.names("few/data/secret"), ["3.ans", "3.in"]);
    assert!(!env.path("few/submissions/wrong_answer/start_unmarked.c").exists());
    env.baem("grade few/submissions --cases few --first-failure", 0)
        .stdout_has("Every verdict is as expected");
    env.baem("export --format kattis --cases s --limits large --out large", 0);
    assert_eq!(env.names("large/submissions"), ["accepted/sparse.cpp"]);
    assert!(env.read("large/problem_statement/problem.en.tex").contains(r"X \le 100000000$"));
}

#[test]
fn exported_validators_agree_with_strict_validation() {
    if !have("c++") {
        return;
    }
    let env = TestEnv::with_samples();
    env.baem("export --format kattis-2025 --cases s --out p", 0);
    let accepts = |kind: &str, text: &str| {
        let program = env.path(kind);
        if !program.exists() {
            let source = env.path(&format!("p/{kind}_validators/validate_{kind}.cpp"));
            let mut build = Command::new("g++");
            build.args(["-Wall", "-Wextra", "-Werror", "-o"]).args([&program, &source]);
            assert!(build.status().unwrap().success());
        }
        let output = assert_cmd::Command::new(program).write_stdin(text).output().unwrap();
        // A Kattis validator exits with 42 to accept its input, and with 43 to reject it.
        assert!(matches!(output.status.code(), Some(42 | 43)));
        output.status.code() == Some(42)
    };
    let mut texts =
        vec![SAMPLE.to_owned(), "100\n0\n1\n10000 L\n".into(), "2\n1\n1 1\n1\n1 L\n".into()];
    // Make more inputs by replacing each byte of the sample with each of these strings.
    for position in 0..SAMPLE.len() {
        for replacement in [
            "",
            " ",
            "\n",
            "\r\n",
            "0",
            "1",
            "3",
            "03",
            "101",
            "+4",
            "d",
            "L",
            "99999999999999999999",
        ] {
            texts.push(format!("{}{replacement}{}", &SAMPLE[..position], &SAMPLE[position + 1..]));
        }
    }
    texts.push(format!("{SAMPLE}\n"));
    for (number, text) in texts.iter().enumerate() {
        env.write(&format!("t/{number}.in"), text);
    }
    let validation_errors = env.baem("validate --strict t", 1).stdout;
    for (number, text) in texts.iter().enumerate() {
        assert_eq!(
            accepts("input", text),
            !validation_errors.contains(&format!("t/{number}.in:")),
            "{text:?}"
        );
    }
    for (answer, is_valid) in
        [("19\n", true), ("19", false), ("09\n", false), ("1 9\n", false), ("\n", false)]
    {
        assert_eq!(accepts("answer", answer), is_valid, "{answer:?}");
    }
}

#[test]
fn export_overwrites_nothing_and_a_faulty_suite_gives_no_package() {
    let env = TestEnv::with_samples();
    env.write("mine.zip", "mine");
    for out in ["s", "mine.zip"] {
        env.baem(&format!("export --format oj --out {out}"), 2).stderr_has("already exists");
    }
    assert_eq!(env.read("mine.zip"), "mine");
    env.baem("export --format kattis --cases s --out My-Snake", 0).stderr_has("a-z and 0-9");
    env.write("s/2.ans", "20");
    env.baem("export --format flat --cases s --out new/p.zip", 2).stderr_has("s/2.ans:1:");
    assert!(!env.path("new").exists());
}

#[test]
fn force_replaces_baems_own_files_and_keeps_the_users() {
    let env = TestEnv::with_samples();
    for (format, out) in [("kattis", "p"), ("hydro", "p.zip"), ("fps", "p.xml")] {
        let export = format!("export --format {format} --cases s/1.in --out");
        env.baem(&format!("export --format {format} --cases s --out old/{out}"), 0);
        env.baem(&format!("{export} old/{out}"), 2).stderr_has("--force");
        env.baem(&format!("{export} old/{out} --force"), 0);
        env.baem(&format!("{export} new/{out} --force"), 0);
    }
    assert!(env.files("old") == env.files("new"));

    env.write("old/p/notes.txt", "mine");
    env.write("old/p/problem.yaml", "edited");
    env.baem("export --format oj --cases s --out old/p --force", 0)
        .stderr_has("problem.yaml.kept-1");
    assert_eq!(env.names("old/p")[..3], [".exported-by-baem", "notes.txt", "problem.yaml.kept-1"]);
    assert!(!env.path("old/p/data").exists());

    let edited = env.read("old/p.xml").replace("Snake", "Viper");
    env.write("old/p.xml", &edited);
    env.baem("export --format fps --cases s --out old/p.xml --force", 0);
    assert_eq!(env.read("old/p.xml.kept-1"), edited);
    env.baem("export --format oj --cases s --out s --force", 2).stderr_has("is not a package");
}

#[test]
fn an_edited_statement_reaches_each_format_that_has_one() {
    let env = TestEnv::with_samples();
    env.write("s.md", "# No: 1 & 2\nA <viper>.\n## Input\nUp to $10^5$.\n## Output\nOne number.\n");
    let export =
        |arguments: &str| env.baem(&format!("export --cases s --statement s.md {arguments}"), 0);

    export("--format kattis --out k");
    assert!(env.read("k/problem.yaml").contains("name: \"No: 1 & 2\"\n"));
    assert!(env.read("k/problem_statement/problem.en.tex").contains("Up to $10^{5}$."));
    assert!(env.read("k/problem.html").contains("A &lt;viper&gt;."));
    export("--format fps --out p.xml --title Viper");
    let xml = env.read("p.xml");
    assert!(xml.contains("<title>Viper<") && xml.contains("<output>&lt;p&gt;One number."));
    export("--format cms --out c");
    let pdf = env.files("c/statement").remove("statement.pdf").unwrap();
    assert!(String::from_utf8_lossy(&pdf).contains("(Up to 10^5.)"));
    for package in ["k", "p.xml", "c"] {
        env.baem(&format!("validate {package}"), 0);
    }
    env.baem("export --format kattis-2025 --cases s --title 50% --out b", 2).stderr_has("`%`");
    export("--format dmoj --out d").stderr_has("cannot hold a statement");
}

#[test]
fn export_warns_if_the_judge_would_reject_the_package() {
    let env = TestEnv::with_samples();
    env.baem("export --format hydro --time-limit 1s --out h", 0)
        .stderr_has("upload 49 cases")
        .stderr_has("over 60s");
    let printed = env.baem("export --format kattis --cases s --out k", 0);
    assert!(!printed.stderr.contains("warning"));
    assert!(env.read("k/problem.yaml").contains("memory: 512"));
    assert!(env.read("k/problem.html").contains(SAMPLE));
    env.baem("export --format kattis --cases s --out k2 --memory-limit 128M", 0)
        .stderr_has("DOMjudge");
    env.baem("export --format fps --cases s --out f", 2).stderr_has("NAME.xml");
}

#[test]
fn default_time_limits_total_at_most_hydros_60_seconds() {
    let env = TestEnv::new();
    let printed = env.baem("export --format fps --out p.xml", 0);
    assert!(!printed.stderr.contains("warning"));
    assert!(env.read("p.xml").contains(r#"<time_limit unit="ms">600<"#));
    env.baem("export --format hydro --out h", 0);
    assert!(env.read("h/config.yaml").contains("time: 600ms"));

    env.baem("gen --family tiny --count 101 --out many", 0);
    env.baem("export --format fps --cases many --out many.xml", 0).stderr_has("over 100 cases");
}

#[test]
fn no_package_holds_a_seed_and_no_secret_case_becomes_a_sample() {
    let env = TestEnv::new();
    env.baem("gen --family mixed --count 3 --seed 918273645 --out s/deep", 0);
    for format in FORMATS {
        env.baem(&format!("export --format {format} --cases s --out {format}"), 0);
        for (name, content) in env.files(format) {
            let text = name + &String::from_utf8_lossy(&content);
            assert!(!text.contains("9182736"), "{format}: {text}");
        }
    }
    assert_eq!(env.read("kattis/data/sample/sample-1.in"), SAMPLE);
    assert_eq!(env.names("kattis/data/secret").len(), 6);
    assert!(env.read("cms/task.yaml").contains("public_testcases: ''"));

    // No official sample fits these limits, so baem generates a sample. The first case that it
    // generates equals this secret case, so baem must choose another.
    env.write("small/1.in", "3\n1\n1 2\n1\n2 D\n");
    env.baem("export --format fps --cases small --limits n=3 --out p.xml", 0);
    assert!(env.read("p.xml").contains("<sample_input>3\n1\n1 2\n1\n1 D\n<"));
}

#[test]
fn an_export_that_was_killed_can_be_repeated() {
    let env = TestEnv::with_samples();
    env.baem("export --format oj --cases s --out whole", 0);
    // Imitate a killed export, which leaves its hidden working folder and some of its files. The
    // export may be repeated only if the user has not changed those files.
    for (out, text, code) in [("half", SAMPLE, 0), ("edited", "mine", 2)] {
        env.write(&format!("{out}/.baem-killed/baem-exclusive.lock"), "");
        env.write(&format!("{out}/test/1.in"), text);
        env.baem(&format!("export --format oj --cases s --out {out}"), code);
    }
    assert!(env.files("half") == env.files("whole"));
    assert_eq!(env.read("edited/test/1.in"), "mine");
}

#[test]
fn export_folder_appears_only_when_complete() {
    let env = TestEnv::new();
    let mut export = env.command("export -q --format oj --out p").spawn().unwrap();
    while !env.path("p").exists() && export.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    // Kill the export as soon as its folder exists. The folder must already have the input and the
    // answer of all 100 cases.
    export.kill().unwrap();
    export.wait().unwrap();
    assert_eq!(env.names("p/test").len(), 200);
}

#[test]
fn a_subtask_without_points_does_not_end_the_grading_on_dmoj() {
    let env = TestEnv::new();
    env.write("s/warm-up/1.in", "150 0 1 1 L");
    env.write("s/main/1.in", SAMPLE);
    env.write("s/subtasks.csv", "subtask,points,limits\nwarm-up,0,n=150 k=0\nmain,100,\n");
    env.baem("export --format dmoj --cases s --out p", 0);
    env.baem("grade --cmd 'echo 9' --cases p --report r", 1);
    assert_eq!(env.rows("r/scores.csv", "subtask score"), ["warm-up 0", "main 100"]);
}

#[test]
fn a_package_is_graded_with_its_own_limits_and_comparison_or_is_refused() {
    let env = TestEnv::new();
    env.write("p/data/secret/1.in", "");
    env.write("p/data/secret/1.ans", "Yes\n");
    env.write("p/problem.yaml", "limits: {time_limit: 7, memory: 300}\n");
    env.write("kim/data/secret/1.out", "YES");
    let limits = |flags: &str| {
        env.baem(
            &format!("grade --cmd 'echo YES' --cases p --trust-answers --report r {flags}"),
            0,
        );
        let mut about = env.rows("r/about.csv", "key value");
        about.retain(|row| {
            ["time_limit", "memory_limit", "allowance"].iter().any(|key| row.starts_with(key))
        });
        about.join(", ")
    };
    assert_eq!(limits(""), "time_limit_ms 7000, memory_limit_kib 307200, allowance off");
    assert_eq!(
        limits("--time-limit 1s"),
        "time_limit_ms 1000, memory_limit_kib 307200, allowance on"
    );
    env.baem("diff kim --cases p --trust-answers", 0);

    env.write("p/problem.yaml", "name: a\nvalidator_flags: space_change_sensitive\n");
    env.baem("grade --cmd 'echo Yes' --cases p --trust-answers", 2)
        .stderr_has("p/problem.yaml:2: `validator_flags`");
    env.write("p/data/secret/1.in", SAMPLE);
    env.write("p/data/secret/1.ans", "9\n");
    env.baem("export --format oj --cases p --out q", 2).stderr_has("`validator_flags`");
    env.baem("validate p", 0).stderr_has("only the cases are read");

    env.write("p/problem.yaml", "name: a\nvalidator_flags: float_tolerance 1e-6\n");
    env.baem("grade --cmd 'echo 9.0000001' --cases p", 0);
    env.baem("export --format oj --cases p --out q", 2).stderr_has("a checker or a tolerance");
}

#[test]
fn a_time_out_is_an_error_if_the_kattis_package_states_no_time_limit() {
    let env = TestEnv::new();
    env.write("p/data/secret/1.in", SAMPLE);
    env.write("p/data/secret/1.ans", "9\n");
    env.write("p/problem.yaml", "name: a\n");
    env.baem("grade --cmd 'echo 8' --cases p", 1);
    env.baem("grade --cmd 'sleep 60' --cases p", 2).stderr_has("states no time limit");
    env.baem("grade --cmd 'sleep 60' --cases p --time-limit 10ms", 1);
}

#[test]
fn the_users_solvers_are_exported_in_the_form_that_the_judge_needs() {
    if !(have("java") && have("python")) {
        return;
    }
    let env = TestEnv::new();
    env.write("s/1.in", SAMPLE);
    let main = "public static void main(String[] a) { System.out.print(new Snake().n); }";
    let java = format!("package 백준; // 뱀\npublic class Snake {{ int n = 9; {main} }}");
    env.write("own/accepted/뱀.java", encoding_rs::EUC_KR.encode(&java).0);
    env.write("own/right.py", "print(9 if 1 < 2 else 0)");
    env.write("own/wrong_answer/eight.py", "print(8)");
    env.baem("export --format kattis --cases s --solvers own --out k", 0)
        .stderr_has("own/accepted/뱀.java is changed in the package");
    let names = ["accepted/1/Main.java", "accepted/right.py", "wrong_answer/eight.py"];
    assert_eq!(env.names("k/submissions"), names);
    let [java, python, _] = names.map(|name| env.read(&format!("k/submissions/{name}")));
    assert!(java.contains("class Main") && !java.contains("package") && python.starts_with("#!"));
    env.baem("grade k/submissions --cases k", 0);
    env.baem("export --format fps --cases s --solvers own --out p.xml", 0)
        .stderr_has("cannot hold 1 of the solvers");
    assert!(env.read("p.xml").contains("\"Python\">print(9 if 1 &lt; 2"));
    env.baem("export --format cms --cases s --solvers own --out c", 0);
    assert_eq!(env.names("c/sol").len(), 3);
}
