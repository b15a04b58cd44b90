//! Tests grading problems other than Snake, with real programs.
//!
//! `--problem` names a file that lists the problem's programs: its reference solution (`model.py`
//! here), its generators, a *validator* of inputs and a *checker* of outputs. `--trust-answers`
//! needs no such file, and compares outputs with the suite's stored answers.

use crate::manual::run_doc_commands;
use crate::support::{TestEnv, zip_of};
use crate::toolchains::have;

/// Prints each number of the input doubled, on a line of its own.
const DOUBLE: &str = "for word in open(0).read().split(): print(2 * int(word))";
/// Does the same as `DOUBLE`, but is wrong for 7.
const WRONG_ON_7: &str = "for word in open(0).read().split(): print(2 * int(word) + (word == '7'))";
/// Prints random digits from 1 to 9. Its arguments are the seed and the number of digits.
const GENERATOR: &str = "import random, sys
random.seed(int(sys.argv[1]))
print(*(random.randint(1, 9) for _ in range(int(sys.argv[2]))))";

/// Returns an environment with the problem `p/double.toml`, whose task is to double each number.
/// `keys` is extra TOML for that file.
fn env_with_doubling(keys: &str) -> TestEnv {
    let env = TestEnv::new();
    env.write("p/double.toml", format!("solution = 'model.py'\ngenerators = ['gen.py']\n{keys}"));
    env.write("p/model.py", DOUBLE);
    env.write("p/gen.py", GENERATOR);
    env.write("right.py", DOUBLE);
    env.write("wrong.py", WRONG_ON_7);
    env
}

#[test]
fn the_commands_of_the_guide_work() {
    if !have("python") {
        return;
    }
    let (env, printed) = run_doc_commands("docs/use-your-own-problem.md");
    assert_eq!(env.rows("copied/summary.csv", "diagnosis"), ["solves the original problem"]);
    assert!(!printed.contains("baem replay") && !printed.contains("tail-first:"), "{printed}");

    // The smallest failure has two numbers, and the checker says what is wrong.
    assert_eq!(
        env.rows("why/stress.csv", "note"),
        ["the checker says: the two positions are the same"]
    );
    let counterexample =
        env.read(&format!("why/{}", env.rows("why/stress.csv", "counterexample")[0]));
    assert!(counterexample.starts_with("2 ") && counterexample.len() == 8, "{counterexample}");
    env.baem("replay why/counterexamples/1-same_position.in", 2).stderr_has("not to Snake");
}

#[test]
fn a_generated_suite_can_be_made_again_and_replaced() {
    if !have("python") {
        return;
    }
    let env = env_with_doubling("");
    env.baem("gen --problem p/double.toml --count 3 --seed 5 --out s", 0);
    assert_eq!(env.rows("s/manifest.csv", "case size"), ["001-gen 1", "002-gen 26", "003-gen 100"]);
    env.baem("gen s/manifest.csv --problem p/double.toml --out again", 0);
    assert_eq!(env.files("s"), env.files("again"));
    let seed = &env.rows("s/manifest.csv", "seed")[1];
    let single_case =
        env.baem(&format!("gen --problem p/double.toml --family gen --seed {seed}"), 0);
    assert_eq!(single_case.stdout, env.read("s/002-gen.in"));

    // After the solution has changed, `--force` replaces the generated suite. It refuses to replace
    // a file that the user has edited.
    env.write("p/model.py", WRONG_ON_7);
    env.baem("gen --problem p/double.toml --count 2 --out s --force", 0);
    assert_eq!(env.names("s").len(), 6);
    env.write("s/001-gen.ans", "edited");
    env.baem("gen --problem p/double.toml --count 2 --out s --force", 2)
        .stderr_has("001-gen.ans: is in the way");

    env.write("p/gen.py", "print(1)");
    env.baem("gen again/manifest.csv --problem p/double.toml --out other", 2)
        .stderr_has("manifest.csv:");
    assert!(!env.path("other").exists());
}

#[test]
fn a_suite_is_never_used_for_a_different_problem() {
    if !have("python") {
        return;
    }
    let env = env_with_doubling("compare = 'lines'");
    env.write("p/other.toml", "solution = 'model.py'\ngenerators = ['gen.py']");
    env.baem("gen --problem p/double.toml --count 2 --out s", 0);
    env.baem("export --problem p/double.toml --cases s --format hydro --out s.zip", 0);
    env.write("s/more/1.in", "6 0 1 3 D");
    let before = env.files("s");

    for command in [
        "grade right.py --cases s",
        "grade right.py --cases s.zip",
        "grade right.py --cases s/more",
        "grade right.py --cases s --trust-answers",
        "grade right.py --cases s --problem p/other.toml",
        "diff s --cases s",
        "validate s",
        "solve s --write",
        "solve s --write --problem p/other.toml",
        "audit s --fix",
        "export --format flat --cases s --out flat",
        "replay s/more/1.in",
        "shrink right.py s/more/1.in",
        "stress right.py --add-to s",
        "gen s/manifest.csv --out again",
        "gen --family tiny --out s --force",
    ] {
        env.baem(command, 2).stderr_has("belong to the problem \"double\"");
    }
    assert_eq!(env.files("s"), before);
    env.baem("grade right.py --cases s.zip --trust-answers --compare lines", 0);

    // This suite does not record which problem it belongs to. Its answers disagree with the
    // problem's solution, so baem refuses to grade on it.
    env.write("snake/1.in", "6 0 1 3");
    env.write("snake/1.ans", "9\n");
    env.baem("grade right.py --problem p/double.toml --cases snake --report r", 2)
        .stderr_has("do not agree");
    assert!(!env.path("r").exists());
    env.baem("solve snake --problem p/double.toml --write", 0);
    assert_eq!(env.read("snake/1.ans"), "12\n0\n2\n6\n");
    env.baem("validate snake", 2).stderr_has("not to Snake");
}

#[test]
fn a_faulty_solution_generator_validator_or_checker_gives_an_error_and_no_verdict() {
    if !have("python") {
        return;
    }
    let prints_random_number = "import random; print(random.getrandbits(64))";
    let crashes_on_a_wrong_output = "import sys
output, answer = (open(name).read() for name in sys.argv[2:])
assert output == answer";
    for (file, source, error) in [
        ("model.py", "print(1 // 0)", "`p/model.py` failed: exit code 1: ZeroDivisionError"),
        ("model.py", prints_random_number, "`p/model.py` is not repeatable"),
        ("gen.py", prints_random_number, "is not repeatable"),
        ("valid.py", "assert len(input()) < 99", "the validator p/valid.py rejects it"),
        ("valid.py", "print(undefined)", "`p/valid.py` failed: exit code 1: NameError"),
        ("check.py", crashes_on_a_wrong_output, "`p/check.py` failed: exit code 1: AssertionError"),
        ("check.py", "print(0.0)", "accepts even an empty output"),
        ("check.py", "import sys\nint(open(sys.argv[2]).read())", "the answer with other digits"),
    ] {
        let env = env_with_doubling("validator = 'valid.py'\ncompare.checker = 'check.py'");
        env.write("p/valid.py", "input()");
        env.write("p/check.py", crashes_on_a_wrong_output);
        env.write(&format!("p/{file}"), source);
        let printed = env.baem("stress wrong.py --problem p/double.toml --runs 100", 2);
        assert!(!printed.stderr_has(error).stdout.contains("WA"), "{}", printed.stdout);
    }
}

#[test]
fn a_faulty_checker_is_noticed_on_any_case_of_a_stored_suite() {
    if !have("python") {
        return;
    }
    let env = env_with_doubling("compare.checker = 'check'");
    for (case, input, answer) in [(1, "", ""), (2, "2", "4\n"), (3, "70", "140\n")] {
        env.write(&format!("s/{case}.in"), input);
        env.write(&format!("s/{case}.ans"), answer);
    }
    let grade = "grade right.py --problem p/double.toml --cases s --jobs 1";
    for (checker, error) in [
        ("cmp -s $2 $3 && ! grep -q 140 $2", "s/3.ans"),
        ("echo OK", "accepts even an empty output"),
    ] {
        env.script("p/check", checker);
        assert!(!env.baem(grade, 2).stderr_has(error).stdout.contains("WA"));
    }
}

#[test]
fn a_solution_that_prints_nothing_marks_nobody() {
    if !have("python") {
        return;
    }
    let env = env_with_doubling("");
    env.write("p/model.py", "def main():\n    print(2 * int(input()))");
    env.baem("gen --problem p/double.toml --count 3 --out s", 0);
    env.baem("grade right.py --problem p/double.toml --cases s", 2)
        .stderr_has("every answer is empty");
}

#[test]
fn a_case_saved_on_windows_reaches_solvers_without_cr_or_byte_order_mark() {
    if !have("python") {
        return;
    }
    let env = TestEnv::new();
    env.write("p.toml", "solution = 'length.py'");
    env.write("length.py", "print(len(open(0, 'rb').read()))");
    env.write("s/1.in", "\u{FEFF}abc\r\n");
    env.write("s/1.ans", "4\r\n");
    env.baem("grade length.py --problem p.toml --cases s", 0);
}

#[test]
fn a_java_validator_rejects_by_assert_and_a_suite_without_a_valid_case_stays_unmarked() {
    if !have("python") || !have("java") {
        return;
    }
    let env = env_with_doubling("validator = 'Valid.java'");
    let check = "assert new java.util.Scanner(System.in).nextInt() > 0;";
    env.write(
        "p/Valid.java",
        format!("class Valid {{ public static void main(String[] a) {{ {check} }} }}"),
    );
    for case in 1..=8 {
        env.write(&format!("s/{case}.in"), format!("-{case}\n"));
    }
    let before = env.files("s");
    let printed = env.baem("solve s --write --problem p/double.toml", 2);
    assert_eq!(printed.stderr.matches("rejects it").count(), 8, "{}", printed.stderr);
    assert_eq!(env.files("s"), before);
}

#[test]
fn a_variant_leaves_out_the_built_in_cases_that_its_validator_rejects() {
    if !have("python") {
        return;
    }
    let env = TestEnv::new();
    env.copy("examples/problems/tail-first", "p");
    env.write("p/small.toml", "inputs = 'snake'\nsolution = 'model.py'\nvalidator = 'small.py'");
    env.write("p/small.py", "assert int(input()) <= 20");
    env.baem("grade p/model.py --problem p/small.toml --report r", 0);
    let total: usize = env.rows("r/summary.csv", "total")[0].parse().unwrap();
    assert!((10..100).contains(&total), "{total}");
}

#[test]
fn the_statement_of_a_variant_gets_its_subtasks() {
    if !have("python") {
        return;
    }
    let env = TestEnv::new();
    env.copy("examples/problems/tail-first", "p");
    env.write("s/samples/1.in", "4\n0\n1\n2 D\n");
    env.write("s/small/1.in", "5\n0\n1\n2 D\n");
    env.write("s/subtasks.csv", "subtask,points,limits\nsamples,0,\nsmall,100,n=7\n");
    env.write("s.md", "The tail moves first.");
    env.baem(
        "export --problem p/problem.toml --cases s --format handout --statement s.md --out h",
        0,
    );
    assert!(env.read("h/statement.html").contains("100 points: N ≤ 7"));
}

#[test]
fn a_solver_cannot_read_the_solution_through_an_allowed_folder() {
    if !have("python") || !have("sandbox") {
        return;
    }
    let env = env_with_doubling("");
    env.write("reads.py", format!("exec(open({:?}).read())", env.path("p/model.py")));
    let grade = "grade reads.py --problem p/double.toml --first-failure";
    env.baem(&format!("{grade} --no-sandbox"), 0);
    env.baem(&format!("{grade} --allow-read ."), 1);
}

#[test]
fn a_student_gets_no_score_if_the_checker_fails() {
    let env = TestEnv::new();
    env.write("s/1.in", "1");
    env.write("s/1.ans", "2");
    env.script("check", "grep -q 2 $2 && exit 0; grep -q 3 $2 && exit 3; exit 1");
    for (student, output) in [("kim", 2), ("lee", 3), ("park", 4)] {
        env.write(&format!("class/{student}.py"), format!("input(); print({output})"));
    }
    if have("python") {
        env.baem("grade class --students --cases s --trust-answers --checker check --report r", 2)
            .stderr_has("on case 1, the problem's program `check` failed: exit code 3");
        assert_eq!(env.rows("r/grades.csv", "verdict score"), ["AC 100", "SKIP", "WA 0"]);
    }
}

#[test]
fn generators_get_their_arguments_in_every_host() {
    let java = "class Main { public static void main(String[] words) {
        System.out.println(words[0].concat(\" \").concat(words[1])); } }";
    for (language, file, source) in [
        ("java", "echo.java", java),
        ("javascript", "echo.js", "console.log(process.argv.slice(2).join(' '))"),
    ] {
        if !have(language) {
            continue;
        }
        let env = TestEnv::new();
        env.write("p.toml", format!("solution = 'cat'\ngenerators = ['{file}']"));
        env.script("cat", "cat");
        env.write(file, source);
        let log = env.baem("gen --problem p.toml --family echo --seed 199 --count 2 --out s -v", 0);
        assert_eq!(env.read("s/echo-199.in") + &env.read("s/echo-200.in"), "199 100\n200 1\n");
        assert!(!log.stderr.contains(&format!("{file}: fresh")), "{}", log.stderr);
    }
}

#[test]
fn a_changed_checker_or_comparison_invalidates_stored_results() {
    let env = TestEnv::new();
    env.write("s/1.in", "");
    env.write("s/1.ans", "1 2.5\n");
    let grade = "grade --cmd 'echo \"1  2.50\"' --cases s --trust-answers --report r --resume";
    env.baem(&format!("{grade} --tolerance 0"), 0);
    env.baem(&format!("{grade} --compare exact"), 1).stderr_has("0 earlier results");

    // This checker follows the convention of the Kattis judge: it exits with 42 to accept and with
    // 43 to reject. No flag says so, so baem has to detect the convention.
    env.script("check", "grep -q 2.5 && exit 42; exit 43");
    env.baem(&format!("{grade} --checker check"), 0);
    env.script("check", "grep -q 2.50 || exit 42; echo too long > $3/judgemessage.txt; exit 43");
    env.baem(&format!("{grade} --checker check"), 1).stdout_has("the checker says: too long");
}

#[test]
fn a_packages_own_checker_is_used_even_from_a_zip() {
    if !have("python") {
        return;
    }
    let validator = "import sys
from rule import is_right
sys.exit(42 if is_right(input(), sys.argv[4]) else 43)";
    let env = TestEnv::new();
    let files = [
        ("problem.yaml", "validation: custom\nvalidator_flags: maybe\nlimits: {time_limit: 5}"),
        ("output_validators/any/main.py", validator),
        ("output_validators/any/rule.py", "def is_right(word, flag): return word in ('yes', flag)"),
        ("data/secret/1.in", ""),
        ("data/secret/1.ans", "yes"),
    ];
    env.write("p.zip", zip_of(&files));
    env.write("kim/data/secret/1.out", "maybe");
    env.baem("diff kim --cases p.zip --trust-answers", 0);
    env.baem(
        "grade --cmd 'echo maybe' --cmd 'echo no' --cases p.zip --trust-answers --report r",
        1,
    );
    assert_eq!(env.rows("r/summary.csv", "verdict"), ["AC", "WA"]);
}

#[test]
fn feedback_shows_a_sample_or_a_new_case_and_never_a_secret_one() {
    if !have("python") {
        return;
    }
    let env = env_with_doubling("");
    env.write("s/sample/1.in", "4 7 60606\n");
    env.write("s/sample/1.ans", "8\n14\n121212\n");
    env.write("s/hidden.in", "90909 7\n");
    env.write("s/hidden.ans", "181818\n14\n");
    env.write("class/kim.py", WRONG_ON_7);
    env.write("class/lee.py", DOUBLE.replace("int(word)", "(int(word) % 90000)"));
    env.write(
        "class/park.py",
        DOUBLE.replace("int(word)", "max(int(word), 2) + (word == '90909')"),
    );

    for (flag, report) in [("--trust-answers", "trusted"), ("--problem p/double.toml", "own")] {
        env.baem(
            &format!("grade class --students --feedback --cases s {flag} --report {report}"),
            1,
        );
        for (name, page) in env.files(&format!("{report}/feedback")) {
            let page = String::from_utf8(page).unwrap();
            for secret in ["90909", "181818", "181819", "1818"] {
                assert!(!page.contains(secret), "{secret} in {report}/{name}");
            }
        }
    }
    assert!(env.read("trusted/feedback/kim.html").contains("60606"));
    // Of the suite's cases, park and lee fail only the secret one, which feedback must not show.
    // With `--problem`, baem can generate another case that park fails: any case with a 1 in it.
    // lee is wrong only on numbers larger than the generator prints, so lee gets no case.
    let has_case = |page: &str| env.read(page).contains("small case");
    assert!(has_case("own/feedback/park.html") && !has_case("trusted/feedback/park.html"));
    assert!(!has_case("own/feedback/lee.html"));
}

/// A shard is one part of a job that is split among several machines. The problem here is a variant
/// of Snake, in which the tail moves first.
#[test]
fn shards_of_a_variant_merge_without_the_problem_file() {
    if !have("python") {
        return;
    }
    let env = TestEnv::with_samples();
    env.copy("examples/problems/tail-first", "p");
    env.copy("examples/solvers/accepted", "a");
    env.remove("s/3.ans");
    let grade = "grade a/scan.py --cases s --problem p/problem.toml";
    env.baem(&format!("{grade} --report whole"), 1);
    env.baem(&format!("{grade} --shard 1/2 --report one"), 1);
    env.baem(&format!("{grade} --shard 2/2 --report two"), 0);
    env.baem("merge one two --report merged", 1);
    assert_eq!(env.rows("merged/summary.csv", "diagnosis"), ["solves the original problem"]);
    env.remove("whole/resume.journal");
    env.assert_same_results("whole", "merged");

    env.write("p/model.py", env.read("p/model.py") + "# changed");
    env.baem(&format!("{grade} --shard 2/2 --report changed"), 0);
    env.baem("merge one changed --report mixed", 2);
}

#[test]
fn export_never_mentions_snake_and_refuses_to_change_the_comparison() {
    if !have("python") {
        return;
    }
    let env = env_with_doubling("compare = 'lines'");
    env.write("s/sample/1.in", "1 2");
    env.write("s/2.in", "3");
    env.write("p/model.py", "for word in open(0).read().split(): print(word, '<', 9)");
    env.write("statement.md", "# Twice\n\nDouble each number.");
    let export = |flags: &str, code| {
        env.baem(&format!("export --problem p/double.toml --cases s {flags}"), code)
    };
    export("--format kattis --statement statement.md --out kattis", 2).stderr_has("validators");
    export("--format fps --out p.xml", 2).stderr_has("`--statement`");
    export("--format dmoj --out dmoj", 2).stderr_has("words-by-line");
    export("--format cms --statement statement.md --out cms", 2).stderr_has("words-in-place");
    export("--format flat --out flat", 0);
    assert_eq!(env.read("flat/2.out"), "1 < 9\n2 < 9\n");

    export("--format fps --statement statement.md --out p.xml", 0);
    assert!(!env.read("p.xml").to_lowercase().contains("snake"));
    env.baem("grade p/model.py --cases p.xml --trust-answers", 0);

    env.write("p/double.toml", "solution = 'model.py'\ncompare.tolerance = 0.1");
    export("--format oj --out oj", 2).stderr_has("a checker or a tolerance");
}
