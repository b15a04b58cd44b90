//! Tests generating, validating and scoring subtasks, and exporting and importing them in judges'
//! packages.
//!
//! A subtask *includes* each subtask with narrower limits. To earn its points, a solver must pass
//! its own cases and the cases of the subtasks that it includes.

use crate::support::{SAMPLE, TestEnv};

const SCORE_COLUMNS: &str = "subtask points score verdict first_failed_case";

/// Writes a suite with three subtasks. `작은` ("small") and `no apples` have narrower limits than
/// `all`, so `all` includes both. Each case has a different board size N.
fn env_with_subtasks() -> TestEnv {
    let env = TestEnv::new();
    env.write("s/no apples/1.in", "7 0 1 1 L");
    env.write("s/작은/1.in", "2 1 2 2 1 1 D");
    env.write("s/all/1.in", SAMPLE);
    env.write("s/example.in", "5 0 1 9 D");
    let table = "subtask,points,limits\nno apples,20,k=0\n작은,30,n=3 k=3\nall,50,\n";
    env.write("s/subtasks.csv", table);
    env
}

/// Writes a script that passes the cases of `env_with_subtasks`, except that it runs the shell code
/// `fault` when N equals `size`.
fn write_faulty_solver(env: &TestEnv, name: &str, size: u32, fault: &str) {
    let answers = "7) echo 2;; 2) echo 3;; 6) echo 9;; 5) echo 5;;";
    env.script(name, &format!("read n; case $n in {size}) {fault};; {answers} esac"));
}

#[test]
fn subtask_points_require_its_own_cases_and_those_of_included_subtasks() {
    let env = env_with_subtasks();
    for size in [5, 6, 7, 2] {
        write_faulty_solver(&env, &size.to_string(), size, "echo 0");
    }
    env.baem("grade 5 6 7 2 --cases s --report r", 1)
        .stdout_has("solver  no apples (20)  작은 (30)  all (50)  score (100)\n5")
        .stdout_has("6                   20         30        WA           50\n");
    assert_eq!(env.rows("r/summary.csv", "score"), ["100", "50", "30", "20"]);
    assert_eq!(
        env.rows("r/scores.csv", SCORE_COLUMNS)[6..9],
        ["no apples 20 0 WA no apples/1", "작은 30 30 AC", "all 50 0 WA no apples/1"]
    );
    env.write("o.csv", "case,output\nno apples/1,2\nall/1,9\n");
    env.baem("diff o.csv --cases s --report r", 1);
    assert_eq!(env.rows("r/scores.csv", "score verdict"), ["20 AC", "0 MISSING", "0 MISSING"]);
}

#[test]
fn stopping_early_in_one_subtask_costs_no_points_in_another_even_when_sharded() {
    let env = env_with_subtasks();
    for case in 2..=5 {
        env.write(&format!("s/no apples/{case}.in"), "7 0 1 1 L");
    }
    write_faulty_solver(&env, "slow", 7, "sleep 60");
    for flags in ["", "--first-failure"] {
        let grade = format!("grade slow --cases s --time-limit 100ms {flags}");
        env.baem(&format!("{grade} --report r"), 1);
        assert_eq!(env.rows("r/summary.csv", "verdict score"), ["TLE 30"]);
        for shard in [1, 2] {
            env.baem(&format!("{grade} --shard {shard}/2 --report p{shard}"), 1);
        }
        env.baem("merge p1 p2 --report m", 1);
        assert_eq!(env.read("m/scores.csv"), env.read("r/scores.csv"));
    }
}

#[test]
fn without_subtasks_the_score_is_the_percentage_passed_or_empty_if_cases_were_skipped() {
    let env = TestEnv::with_samples();
    for (flags, score) in [("", "33.33"), ("--first-failure", "")] {
        env.baem(&format!("grade --cmd 'echo 9' --cases s --report r {flags}"), 1);
        assert_eq!(env.rows("r/summary.csv", "score"), [score]);
        assert!(!env.path("r/scores.csv").exists());
    }
}

#[test]
fn each_subtask_is_checked_against_its_own_limits_and_a_bad_table_is_refused() {
    let env = env_with_subtasks();
    env.write("s/작은/2.in", SAMPLE);
    for path in ["s", "s/작은", "s/작은/2.in"] {
        env.baem(&format!("validate {path}"), 1).stdout_has("s/작은/2.in:1: N 6 is outside 2..3");
    }
    env.remove("s/작은/2.in");
    for (row, cause) in [
        ("all,1,", "two subtasks"),
        ("작은,-1,", "points `-1`"),
        ("작은,1,l=9 x=8", "a second of its own"),
        ("typo,1,", "no folder `typo`"),
    ] {
        env.write("s/subtasks.csv", format!("subtask,points,limits\nall,5,boj\n{row}\n"));
        env.baem("grade --cmd 'echo 9' --cases s", 2)
            .stderr_has("s/subtasks.csv:3: ")
            .stderr_has(cause);
    }
    env.write("s/subtasks.csv", "subtask;points;limits\nall;12,5;\n");
    env.baem("grade --cmd 'echo 9' --cases s --report r", 1)
        .stderr_has("s/작은: is not in subtasks.csv");
    assert_eq!(env.rows("r/summary.csv", "score"), ["12.5"]);
}

#[test]
fn generated_subtasks_cover_all_mistakes_and_bounds_and_can_be_regenerated() {
    let env = TestEnv::new();
    env.write(
        "e/recipe.toml",
        "format = 2\nsamples = true\nsubtasks = [\n\
         { name = 'no-apples', points = 20, count = 12, limits = 'k=0' },\n\
         { name = 'small', points = 30, count = 13, limits = 'n=10 k=10 l=10 x=100' },\n\
         { name = 'full', points = 50, count = 20 }]",
    );
    env.baem("gen e/recipe.toml --out s", 0);
    assert_eq!(
        env.read("s/subtasks.csv"),
        "subtask,points,limits\nno-apples,20,n=100 k=0 l=100 x=10000\nsmall,30,n=10 k=10 l=10 x=100\nfull,50,boj\n"
    );
    env.baem("validate s --strict", 0);
    let summary = env.baem("audit s --report r", 1).stdout;
    assert_eq!(summary.lines().count(), 6, "{summary}");
    for row in env.rows("r/coverage.csv", "group status subtask goal") {
        assert!(!row.starts_with("mistakes missed") && !row.starts_with("bounds missed"), "{row}");
    }

    env.baem("gen s/manifest.csv --out again", 0);
    env.baem("gen e/recipe.toml --out again --force", 0);
    assert!(env.files("again") == env.files("s"));
    env.baem("audit s --fix", 0).stdout_has("small: ");
    env.baem("validate s --strict", 0);
    env.baem("gen --out again --force", 0);
    env.baem("audit again", 0).stdout_has("100 cases under `boj`");
}

#[test]
fn subtasks_and_limits_round_trip_through_packages_that_support_them() {
    let env = env_with_subtasks();
    env.write("s/all/2.in", "150 0 1 1 L");
    env.write("s/subtasks.csv", env.read("s/subtasks.csv").replace("50,", "50,n=150"));
    write_faulty_solver(&env, "a", 6, "echo 0");
    write_faulty_solver(&env, "b", 2, "echo 0");
    let results = |suite: &str| {
        let printed = env.baem(&format!("grade a b --cases {suite} --report r"), 1);
        assert_eq!(printed.stderr, "", "{suite}");
        let scores = env.rows("r/scores.csv", "solver subtask points score");
        (scores, env.rows("r/summary.csv", "passed total"))
    };
    let expected = results("s");
    for format in ["dmoj", "kattis", "kattis-2025", "hydro", "cms"] {
        for out in [format!("{format}/p"), format!("{format}/p.zip")] {
            env.baem(&format!("export --format {format} --cases s --out {out}"), 0);
            assert_eq!(results(&out), expected, "{out}");
        }
    }
    for (format, out) in [("flat", "f"), ("oj", "o"), ("fps", "p.xml")] {
        env.baem(&format!("export --format {format} --cases s --out {out}"), 0)
            .stderr_has("cannot hold subtasks");
    }
    env.baem("validate p.xml --strict", 0).stderr_has("5 valid");
}

#[test]
fn packages_from_other_tools_are_read_with_their_subtasks() {
    let env = TestEnv::new();
    let cases = [("2 1 2 2 1 1 D", "3"), ("7 0 1 1 L", "2"), (SAMPLE, "9")];
    for (index, (input, answer)) in cases.into_iter().enumerate() {
        for task in ["script", "counts"] {
            env.write(&format!("{task}/input/input{index}.txt"), input);
            env.write(&format!("{task}/output/output{index}.txt"), answer);
        }
        for package in ["polygon", "bare"] {
            env.write(&format!("{package}/tests/0{}", index + 1), input);
            env.write(&format!("{package}/tests/0{}.a", index + 1), answer);
        }
    }
    env.write("script/task.yaml", "name: snake\ninfile: ''\noutfile: ''\n");
    env.write("script/gen/GEN", "#ST: 40\n#COPY: a\n# a comment\n7 0\n\n#ST: 60\n6 3\n");
    let counts = "n_input: 3\nscore_type: GroupMin\nscore_type_parameters: [[40, 2], [60, 1]]\n";
    env.write("counts/task.yaml", env.read("script/task.yaml") + counts);
    let polygon = r#"<problem><judging><testset name="tests"><tests>
        <test group="1"/><test group="1"/><test group="2"/></tests><groups>
        <group name="1" points="40.0" points-policy="complete-group"/>
        <group name="2" points="60.0" points-policy="complete-group">
        <dependencies><dependency group="1"/></dependencies></group></groups></testset></judging></problem>"#;
    env.write("polygon/problem.xml", polygon);
    write_faulty_solver(&env, "a", 6, "echo 0");
    write_faulty_solver(&env, "b", 7, "echo 0");
    for (suite, scores) in [
        ("script", ["40", "60"]),
        ("counts", ["40", "60"]),
        ("polygon", ["40", "0"]),
        ("bare", ["66.67"; 2]),
    ] {
        env.baem(&format!("grade a b --cases {suite} --report r"), 1);
        assert_eq!(env.rows("r/summary.csv", "score"), scores, "{suite}");
    }
    env.write("bare/tests/02.a", "4");
    env.baem("grade a --cases bare", 2).stderr_has("bare/tests/02.a:1:");
    env.remove("polygon/tests/03");
    env.baem("grade a --cases polygon", 2).stderr_has("polygon/tests/03: No such file");
    env.write("out/init.yml", "test_cases:\n- {in: ../bare/tests/01}\n");
    env.baem("validate out", 2).stderr_has("lies outside it");
    env.write("mine/1.in", SAMPLE);
    env.write("mine/config.yaml", "subtasks: 3\n");
    env.baem("validate mine", 0).stderr_has("mine/config.yaml:1: only the cases are read");
}

#[test]
fn a_subtask_without_a_valid_case_is_refused_and_no_marks_are_written() {
    for broken in ["no apples", "all"] {
        let env = env_with_subtasks();
        env.write(&format!("s/{broken}/1.in"), "101 1 2 2 1 1 D");
        env.write("o.csv", "case,output\nexample,5\n");
        for command in ["grade --cmd false", "diff o.csv"] {
            env.baem(&format!("{command} --cases s --report r"), 2)
                .stderr_has(&format!("s/{broken}/1.in:1: N 101"))
                .stderr_has(&format!("subtask `{broken}` has no valid case"));
            assert!(!env.path("r/summary.csv").exists());
        }
    }
}

#[test]
fn a_subtask_includes_another_only_if_the_table_gives_the_other_narrower_limits() {
    let env = TestEnv::new();
    env.write("s/easy/1.in", "3 0 1 5 D");
    env.write("s/hard/1.in", "4 0 1 5 D");
    env.write("s/subtasks.csv", "subtask,points,limits\neasy,30,\nhard,70,\n");
    env.baem("grade --cmd 'echo 3' --cmd 'echo 4' --cases s --report r", 1);
    assert_eq!(env.rows("r/summary.csv", "score"), ["30", "70"]);

    env.write("s/subtasks.csv", "subtask,points,limits\neasy,30,k=0\nhard,70,boj\n");
    env.baem("grade --cmd 'echo 4' --cases s --limits k=0 --report r", 1);
    assert_eq!(env.rows("r/summary.csv", "score"), ["0"]);
}

#[test]
fn a_counterexample_joins_the_subtasks_whose_limits_allow_it() {
    let env = env_with_subtasks();
    env.script("a", "read n; read k; case $n$k in 70) echo 2;; 21) echo 3;; 63) echo 9;; esac");
    let stress = "stress a --seed 1 --runs 100 --shrink-time 5m --report found --add-to";
    let added = || -> Vec<String> {
        let names = env.names("s").into_iter();
        names.filter_map(|name| Some(name.split_once("stress-")?.0.to_owned())).collect()
    };
    env.baem(&format!("{stress} s"), 1);
    assert_eq!(added(), ["no apples/", "no apples/", "작은/", "작은/"]);
    env.baem("grade a --cases s --report r", 1);
    assert_eq!(env.rows("r/summary.csv", "score"), ["0"]);
    env.baem(&format!("{stress} s"), 1);
    assert_eq!(added().len(), 4);

    env.baem(&format!("{stress} s/작은 --limits boj"), 2).stderr_has("has the limits `n=3 k=3");
    env.baem("export --format hydro --cases s --out package", 0);
    env.baem(&format!("{stress} package"), 2).stderr_has("would join no subtask");
}

#[test]
fn a_partially_accepted_solution_must_earn_some_points_and_not_all() {
    let env = env_with_subtasks();
    // The case with N = 5 is in no subtask, so a solution that fails it still earns every point.
    for (name, size) in [("some", 6), ("all-points", 5), ("all-cases", 99)] {
        write_faulty_solver(&env, &format!("partially_accepted/{name}"), size, "echo 0");
    }
    env.script("partially_accepted/none", "echo 0");

    for (name, score, code) in
        [("some", "50", 0), ("all-points", "100", 1), ("all-cases", "100", 1), ("none", "0", 1)]
    {
        let grade = format!("grade partially_accepted/{name} --cases s");
        env.baem(&format!("{grade} --report r"), code);
        assert_eq!(env.rows("r/summary.csv", "score"), [score]);

        // A shard runs only part of the cases, so it does not know the total score. Only `merge`
        // can report that the score is not as expected.
        env.baem(&format!("{grade} --shard 1/2 --report p1"), 0);
        env.baem(&format!("{grade} --shard 2/2 --report p2"), 0);
        env.baem("merge p1 p2 --report r", code);
    }
}

#[test]
fn export_fails_if_hydro_would_score_the_suite_differently() {
    let env = env_with_subtasks();
    let export = "export --format hydro --cases s --out package";
    env.write("s/subtasks.csv", "subtask,points,limits\nno apples,0,\n작은,10,\nall,10,\n");
    env.baem(export, 2).stderr_has("to subtask `no apples`, which has none");
    assert!(!env.path("package").exists());

    env.write("s/subtasks.csv", "subtask,points,limits\nno apples,0,\n작은,50,\nall,50,\n");
    env.baem(export, 0);
}
