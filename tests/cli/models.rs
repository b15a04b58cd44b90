//! Tests that baem diagnoses real programs with the right model, and that `solve --mistake`
//! predicts the outputs of a model.
//!
//! A *model* is baem's simulation of a wrong solver that makes up to three known mistakes. A
//! *composed* model has several mistakes, or a mistake that happens only under a condition, which
//! is written in square brackets.

use crate::support::TestEnv;
use crate::toolchains::have;

/// Returns a Python solver with `bugs` enabled. `bugs` is the entries of a Python dictionary that
/// maps each bug to the condition under which it happens.
fn with_bugs(bugs: &str) -> String {
    include_str!("../fixtures/switchable_bugs.py")
        .replace("BUGS = {}", &format!("BUGS = {{{bugs}}}"))
}

/// The bugs to enable in each solver, and the model that its diagnosis must name. No model matches
/// the last solver.
const SOLVERS: [(&str, &str); 5] = [
    ("'walls-near': 'after-last-turn'", "wall-near (east, south) [after-last-turn]"),
    ("'start-unmarked': 'always', 'apple-stays': 'always'", "start-unmarked + apple-stays"),
    (
        "'ends-at-area': 'after-last-turn'",
        "time-capped (after second N*N; prints nothing) [after-last-turn]",
    ),
    ("'path-of-area': 'always'", "seconds-overflow (after second N*N)"),
    ("'apple-stays': 'in-row-3'", ""),
];

fn env_with_solvers() -> TestEnv {
    let env = TestEnv::new();
    for (number, (bugs, _)) in SOLVERS.iter().enumerate() {
        env.write(&format!("s/{number}.py"), with_bugs(bugs));
    }
    env
}

#[test]
fn stress_names_a_composed_model_with_its_fix_or_says_where_the_game_goes_wrong() {
    if !have("python") {
        return;
    }
    let env = env_with_solvers();
    env.baem("stress s --seed 1 --runs 300 --shrink-time 5m --report r", 1)
        .stdout_has("A wall is a cell too far in. This happens only after the last turn.")
        .stdout_has(
            "  fix       Compare the code that runs after the last turn with the rest. Check `<`",
        )
        .stdout_has("--mistake 'start-unmarked + apple-stays'")
        .stdout_has(" | path[second] = (row, col)")
        .stdout_has("  cause     No known mistake explains all of the results.\n")
        .stdout_has("            The solver is right if this game is cut short before second");
    assert_eq!(env.rows("r/stress.csv", "model"), SOLVERS.map(|(_, model)| model));
    let line = with_bugs("").lines().position(|line| line.contains("path[second]")).unwrap() + 1;
    assert_eq!(env.rows("r/stress.csv", "line"), ["", "", "", &line.to_string(), ""]);
}

#[test]
fn the_model_column_of_grade_predicts_each_output_on_other_cases() {
    if !have("python") {
        return;
    }
    let env = env_with_solvers();
    let printed = env.baem("grade s --report r", 1);
    assert!(!printed.stdout.contains("not tested"));
    assert_eq!(env.rows("r/summary.csv", "model"), SOLVERS.map(|(_, model)| model));
    env.baem("gen --family mixed --n 2..6 --seed 77 --count 60 --out new", 0);
    for (number, (_, model)) in SOLVERS.iter().enumerate().take(4) {
        env.baem(&format!("grade s/{number}.py --cases new --report g"), 1);
        env.write("predicted.csv", env.baem(&format!("solve new --mistake '{model}'"), 0).stdout);
        assert_eq!(env.rows("predicted.csv", "case answer"), env.rows("g/runs.csv", "case actual"));
    }
}

#[test]
fn diff_says_that_a_composed_model_was_not_tested() {
    let env = TestEnv::new();
    env.copy("cases/contest", "data");
    let table = env.baem("solve data --mistake 'tail-first + wall-far (south)'", 0).stdout;
    env.write("outputs.csv", table.replacen("answer", "output", 1));
    env.baem("diff outputs.csv --cases data --report r", 1)
        .stdout_has("was not tested on new cases");
    assert_eq!(env.rows("r/summary.csv", "model"), ["tail-first + wall-far (south)"]);
}

#[test]
fn solve_and_replay_accept_a_model_and_explain_why_an_invalid_model_is_rejected() {
    let env = TestEnv::new();
    env.write("a.in", "2\n0\n1\n1 D\n");
    let solve = |model: &str, code| env.baem(&format!("solve a.in --mistake '{model}'"), code);
    assert_eq!(solve("wall-far (south) [after-last-turn] + one-long", 0).stdout, "5\n");
    assert_eq!(solve("turns-overrun", 0).stderr_has("a solver crashes").stdout, "");
    solve("tail-frist", 2).stderr_has("`tail-frist` is not one of start-unmarked, ");
    solve("wall-far (up)", 2).stderr_has("is not a variant of that mistake");
    solve("tail-first [often]", 2).stderr_has("those are after-last-turn, ");
    solve("never-turns [at-turn]", 2).stderr_has("never-turns takes no condition");
    solve(&["one-long"; 4].join(" + "), 2).stderr_has("at most 3 mistakes");
    env.baem("solve a.in --mistake one-long --write", 2);
    env.baem("replay a.in --mistake 'wall-far (south) [after-last-turn] + one-long'", 0)
        .stdout_has("With this mistake a solver prints 5.");
}
