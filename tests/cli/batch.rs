//! Grading a handful of solvers on one case, each with the result that it must get.

use crate::support::{SAMPLE, TestEnv};

/// A file name, its content, and the verdict and note that it must get. `…` stands for any text,
/// and a note may go on at its end. A name without a dot is a shell script.
pub type Solver<'a> = (&'a str, &'a [u8], &'a str);

/// Grades on the first sample, whose answer is 9.
#[track_caller]
pub fn assert_results(flags: &str, solvers: &[Solver]) -> TestEnv {
    let env = TestEnv::new();
    assert_results_at(&env, flags, solvers);
    env
}

#[track_caller]
pub fn assert_results_at(env: &TestEnv, flags: &str, solvers: &[Solver]) {
    env.write("s/1.in", SAMPLE);
    let paths = solvers.iter().map(|(name, source, _)| {
        let path = format!("class/{name}");
        match name.contains('.') {
            true => env.write(&path, source),
            false => env.script(&path, str::from_utf8(source).unwrap()),
        }
        shlex::try_quote(&path).unwrap().into_owned()
    });
    let paths = paths.collect::<Vec<_>>().join(" ");
    let before = env.files("class");
    let any_fails = solvers.iter().any(|(_, _, result)| *result != "AC");
    env.baem(&format!("grade {paths} --cases s --report r {flags}"), any_fails.into());
    let rows = env.rows("r/summary.csv", "verdict note");
    assert_eq!(rows.len(), solvers.len());
    for (row, (name, _, result)) in rows.iter().zip(solvers) {
        assert!(fits(row, result), "{name}: {row}\nis not: {result}");
    }
    assert_eq!(env.files("class"), before);
}

/// A bare verdict means that there is no note.
fn fits(row: &str, result: &str) -> bool {
    let mut pieces = result.split('…');
    let rest = row.strip_prefix(pieces.next().unwrap());
    let rest = pieces.fold(rest, |rest, piece| Some(rest?.split_once(piece)?.1));
    rest.is_some_and(|rest| rest.is_empty() || result.contains(' '))
}
