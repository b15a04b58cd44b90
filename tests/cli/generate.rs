//! Tests `gen`, which generates suites, and which files it may overwrite.
//!
//! A *family* is a kind of case that is generated from a seed. A *recipe* says which families make
//! up a suite. A suite's *manifest* records how each case was made, so that `gen` can make it
//! again.

use crate::support::{TestEnv, files_in, repository_path};
use crate::toolchains::have;

#[test]
fn the_committed_contest_suite_is_what_gen_writes() {
    let env = TestEnv::new();
    env.baem("gen --out a", 0).stderr_has("Wrote 100 cases to a");
    assert!(
        env.files("a") == files_in(&repository_path("cases/contest")),
        "run `cargo run -- gen --out cases/contest --force`"
    );
    env.baem("validate a --strict", 0);
    let solved = env.baem("solve a --engine scan", 0);
    env.write("solved.csv", solved.stdout);
    let columns = "case answer ending";
    assert_eq!(env.rows("a/manifest.csv", columns), env.rows("solved.csv", columns));
    for row in env.rows("solved.csv", "case answer") {
        let (case, answer) = row.split_once(' ').unwrap();
        assert_eq!(env.read(&format!("a/{case}.ans")), format!("{answer}\n"));
    }
}

#[test]
fn another_seed_changes_the_suite_but_not_the_samples() {
    let env = TestEnv::new();
    env.copy("cases/contest", "a");
    env.baem("gen contest --out b --seed 1", 0);
    let [default_hashes, reseeded_hashes] =
        ["a", "b"].map(|suite| env.rows(&format!("{suite}/manifest.csv"), "sha256"));
    assert_eq!(default_hashes[..3], reseeded_hashes[..3]);
    assert!(
        default_hashes.iter().zip(&reseeded_hashes).filter(|(one, other)| one != other).count()
            > 90
    );
}

#[test]
fn the_contest_suite_is_sorted_by_size_for_any_job_count() {
    let env = TestEnv::new();
    env.baem("gen --seed 3 --jobs 1 --out one", 0);
    env.baem("gen --seed 3 --jobs 8 --out eight", 0);
    assert!(env.files("one") == env.files("eight"));
    let total_size =
        |row: &String| row.split(' ').map(|count| count.parse::<u32>().unwrap()).sum::<u32>();
    let counts = env.rows("one/manifest.csv", "n k l");
    assert!(counts[3..].iter().map(total_size).is_sorted());
    assert_eq!(env.rows("one/manifest.csv", "family")[..3], ["sample"; 3]);
}

#[test]
fn nothing_is_written_if_a_recipe_sets_pass_audit_and_its_cases_fail_the_audit() {
    let env = TestEnv::new();
    let group = "[[cases]]\nfamily = \"tiny\"\ncount = 5\ncandidates = 20\n";
    env.write("r.toml", format!("format = 1\npass_audit = true\n{group}"));
    env.baem("gen r.toml --out a", 2).stderr_has("r.toml: no choice of its cases passes the audit");
    assert!(!env.path("a").exists());
    env.write("r.toml", format!("format = 1\n{group}"));
    env.baem("gen r.toml --out a", 0).stderr_has("Wrote 5 cases");
}

/// Returns an environment with the recipe `c/r.toml`. Its one subtask takes the user's own cases:
/// one from a hand-written file, and two from a generator script.
fn env_with_own_cases() -> TestEnv {
    let env = TestEnv::new();
    env.write(
        "c/r.toml",
        "format = 3\n[[subtasks]]\nname = 'a'\npoints = 5\nlimits = { n = 9 }\n\
         cases = [{ files = '손 케이스/*.in' }, { command = 'turn.py {seed} 9', count = 2 }]",
    );
    env.write("c/손 케이스/one.in", "5 0\r\n1 2 d");
    env.write("c/turn.py", "import sys\nprint(sys.argv[2], 0, 1, 1 + int(sys.argv[1]) % 7, 'D')");
    env
}

#[test]
fn a_users_own_cases_are_listed_in_the_manifest_and_can_be_regenerated() {
    if !have("python") {
        return;
    }
    let env = env_with_own_cases();
    env.baem("gen c/r.toml --out s", 0);
    env.baem("validate s --strict", 0);
    let rows = env.rows("s/manifest.csv", "case family source");
    assert_eq!(rows[0], "a/001-one file ../c/손 케이스/one.in");
    let seed = &env.rows("s/manifest.csv", "seed")[2];
    assert_eq!(rows[2], format!("a/003-turn command ../c/turn.py {seed} 9"));
    env.baem("gen s/manifest.csv --out again", 0);
    assert!(env.files("again") == env.files("s"));

    // After the generator has changed, generating from the manifest fails, because the cases differ
    // from the recorded ones. Generating from the recipe replaces the suite.
    env.write("c/turn.py", "print(4, 0, 1, 1, 'L')");
    env.baem("gen s/manifest.csv --out changed", 2).stderr_has("s/manifest.csv:3: ");
    env.baem("gen c/r.toml --out s --force", 0);
    assert_eq!(env.read("s/a/002-turn.ans"), "2\n");
    env.write("keep.toml", "format = 3\ncases = [{ files = 's/a/002-turn.in' }]");
    env.baem("gen keep.toml --out s --force", 2).stderr_has("002-turn.in: is a case of the recipe");
    env.write("s/a/001-one.in", "edited");
    env.baem("gen c/r.toml --out s --force", 2).stderr_has("001-one.in");
}

#[test]
fn gen_fails_on_a_users_case_outside_its_subtasks_limits_or_on_a_bad_generator() {
    if !have("python") {
        return;
    }
    for (file, text, error) in [
        ("c/손 케이스/one.in", "\n10 0 1 2 D", "one.in:2: "),
        ("c/turn.py", "print(10, 0, 1, 2, 'D')", "line 1 of its output is invalid"),
        ("c/turn.py", "raise ValueError('oops')", "oops"),
        ("c/turn.py", "import os\nprint(os.urandom(9))", "is not repeatable"),
    ] {
        let env = env_with_own_cases();
        env.write(file, text);
        env.baem("gen c/r.toml --out s", 2).stderr_has(error);
        assert!(!env.path("s").exists());
    }
}

#[test]
fn a_case_depends_on_its_family_seed_and_ranges_alone() {
    let env = TestEnv::new();
    let list = env.baem("gen --list", 0).stdout;
    let families: Vec<_> = list.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(
        families.join(" "),
        "random uniform max-n dense-apples many-turns longest tail-chase near-miss self-bite \
         revisit coast spin walls tiny mixed any-limits extremes long-snake full-lists"
    );
    for family in families {
        let gen_command = format!("gen --family {family} --n 4..30");
        env.baem(&format!("{gen_command} --seed 5 --count 20 --jobs 1 --out one/{family}"), 0);
        env.baem(&format!("{gen_command} --seed 5 --count 20 --jobs 8 --out eight/{family}"), 0);
        let single_case = env.baem(&format!("{gen_command} --seed 17"), 0);
        assert_eq!(single_case.stdout, env.read(&format!("one/{family}/{family}-17.in")));
    }
    assert_eq!(env.files("one"), env.files("eight"));
}

#[test]
fn manifest_regenerates_its_suite_or_reports_the_changed_row() {
    let env = TestEnv::new();
    let recipe = "format = 1\nsamples = true\nlimits = { n = 300 }\n[[cases]]\nfamily = \"max-n\"\ncount = 2\nk = \"3..9\"\n";
    env.write("mine.toml", recipe);
    env.baem("gen mine.toml --seed 9 --out a", 0);
    let manifest = env.read("a/manifest.csv");
    assert!(manifest.starts_with("case,family,seed,n,k,l,answer,ending,sha256,limits,ranges\n"));
    assert_eq!(env.rows("a/manifest.csv", "case n")[3..], ["004-max-n 300", "005-max-n 300"]);
    env.baem("gen a/manifest.csv --out b", 0);
    assert_eq!(env.files("a"), env.files("b"));

    env.write("changed.csv", manifest.replace("k=3..9", "k=20"));
    env.baem("gen changed.csv --out c", 2)
        .stderr_has("changed.csv:5: case `004-max-n` does not match this sha256");
    assert!(!env.path("c").exists());
}

#[test]
fn a_suite_is_read_under_its_own_limits() {
    let env = TestEnv::new();
    env.baem("gen --family max-n --limits large --n 5000 --k 5 --l 5 --out big", 0);
    env.baem("solve big --cross-check", 0).stdout_has("max-n-0,");
    env.baem("solve big --engine grid", 2).stderr_has("N 5000 is too large for the grid engine");
    env.baem("validate big --limits boj", 1).stdout_has("N 5000 is outside 2..100");
}

#[test]
fn tighter_limits_clamp_the_ranges_of_a_recipe() {
    let env = TestEnv::new();
    env.baem("gen contest --limits 'n=50 k=30' --out a", 0);
    env.baem("validate a --limits 'n=50 k=30'", 0);
    assert!(env.rows("a/manifest.csv", "n k").contains(&"50 30".to_owned()));
}

#[test]
fn force_replaces_only_what_an_earlier_gen_wrote() {
    let env = TestEnv::new();
    env.baem("gen --family random --count 3 --out a", 0);
    env.write("a/mine.in", "typed");
    env.write("a/random-2.in", "edited");
    let before = env.files("a");
    env.baem("gen --family uniform --out a", 2).stderr_has("a: is not empty");
    env.baem("gen --family random --count 3 --out a --force", 2)
        .stderr_has("a/random-2.in: is in the way");
    assert_eq!(env.files("a"), before);

    env.baem("gen --family uniform --out a --force", 0);
    let names =
        ["manifest.csv", "mine.in", "random-2.ans", "random-2.in", "uniform-0.ans", "uniform-0.in"];
    assert_eq!(env.names("a"), names);
    assert_eq!(env.read("a/random-2.in"), "edited");
}

#[test]
fn force_rejects_manifest_paths_outside_the_folder() {
    let env = TestEnv::new();
    env.baem("gen --family random --out a", 0);
    env.write("precious.ans", "9");
    env.write("a/manifest.csv", env.read("a/manifest.csv").replace("random-0", "../precious"));
    env.baem("gen --out a --force", 2)
        .stderr_has("a/manifest.csv:2: case `../precious` is not a plain file name");
    assert_eq!(env.read("precious.ans"), "9");
}

#[test]
fn impossible_requests_are_rejected_with_a_reason() {
    let env = TestEnv::new();
    env.write("r.toml", "format = 1\n[[cases]]\nfamily = \"randum\"\n");
    for (arguments, reason) in [
        ("--family random --n 3 --k 9 --out a", "a 3 x 3 board has room for 8 apples"),
        ("--family random --n 101 --out a", "N 101 is outside 2..100"),
        ("--family random --l 9..3 --out a", "`9..3` is empty"),
        ("--family random --count 2", "give `--out DIR`"),
        (
            "--family random --count 2 --seed 18446744073709551615 --out a",
            "exceed the largest seed",
        ),
        ("r.toml --out a", "r.toml:3: family `randum` is not one of"),
        ("contets --out a", "contets: no such file, and not a built-in recipe"),
    ] {
        env.baem(&format!("gen {arguments}"), 2).stderr_has(reason);
        assert!(!env.path("a").exists());
    }
}
