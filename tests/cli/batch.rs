//! Helpers that grade several solvers on one case, and check the result of each solver.

use crate::support::{SAMPLE, TestEnv};

/// A solver's file name, its source, and its expected result. A solver whose name has no dot is a
/// shell script.
///
/// The result is a verdict, optionally followed by the start of the note in `summary.csv`. In the
/// result, `…` matches any text.
pub type SolverExpectation<'a> = (&'a str, &'a [u8], &'a str);

/// Grades the solvers on the first sample, whose answer is 9, and checks their results.
#[track_caller]
pub fn assert_results(flags: &str, solvers: &[SolverExpectation]) -> TestEnv {
    let env = TestEnv::new();
    assert_results_in(&env, flags, solvers);
    env
}

/// Does the same as `assert_results`, in an environment that the caller has prepared.
#[track_caller]
pub fn assert_results_in(env: &TestEnv, flags: &str, solvers: &[SolverExpectation]) {
    env.write("s/1.in", SAMPLE);
    let mut paths = Vec::new();
    for (name, source, _) in solvers {
        let path = format!("class/{name}");
        if name.contains('.') {
            env.write(&path, source);
        } else {
            env.script(&path, str::from_utf8(source).unwrap());
        }
        paths.push(shlex::try_quote(&path).unwrap().into_owned());
    }
    let paths = paths.join(" ");
    let files_before = env.files("class");
    let any_fails = solvers.iter().any(|(_, _, result)| *result != "AC");
    env.baem(&format!("grade {paths} --cases s --report r {flags}"), any_fails.into());
    let rows = env.rows("r/summary.csv", "verdict note");
    assert_eq!(rows.len(), solvers.len());
    for (row, (name, _, result)) in rows.iter().zip(solvers) {
        assert!(matches_result(row, result), "{name}: {row}\nis not: {result}");
    }
    assert_eq!(env.files("class"), files_before);
}

/// Returns whether `row` matches the expected `result`. A verdict alone matches only a row without
/// a note.
fn matches_result(row: &str, result: &str) -> bool {
    let mut pieces = result.split('…');
    let rest = row.strip_prefix(pieces.next().unwrap());
    let rest = pieces.fold(rest, |rest, piece| Some(rest?.split_once(piece)?.1));
    rest.is_some_and(|rest| rest.is_empty() || result.contains(' '))
}
