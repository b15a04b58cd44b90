//! Chooses the example solvers for a Kattis package. Each solver must get the verdict that its
//! folder is named after.

use std::path::Path;

use crate::files::FileError;
use crate::package::PackedSolver;
use crate::snake::diagnosis::Predictions;
use crate::snake::game::{Case, Limits};
use crate::snake::mistakes::models_named;
use crate::snake::suite::case_in;
use crate::submissions::Expected;
use crate::suite::Suite;

/// The condition under which a case makes a wrong example solver fail.
#[derive(Clone, Copy)]
enum FailCondition {
    /// The case exposes the mistake with this name.
    Mistake(&'static str),
    /// The game ends at least this many seconds after the last turn.
    OutlastsTurns(u32),
}

struct Example {
    path: &'static str,
    source: &'static str,
    /// For a wrong solver, the condition under which it fails. This is set to `None` once a case of
    /// the suite meets the condition, and only examples with `None` are included. A correct solver
    /// has `None` from the start.
    fail_condition: Option<FailCondition>,
}

macro_rules! example {
    ($folder:literal, $path:literal, $fail_condition:expr) => {
        Example {
            path: $path,
            source: include_str!(concat!("../../../examples/", $folder, "/", $path)),
            fail_condition: $fail_condition,
        }
    };
}

/// Returns the correct example solvers, and each wrong one that fails some case of the suite.
pub fn solvers_for(suite: &Suite) -> Result<Vec<PackedSolver>, FileError> {
    let mut examples = candidates(suite);
    for case in &suite.cases {
        if examples.iter().all(|example| example.fail_condition.is_none()) {
            break;
        }
        let case = case_in(suite, case)?;
        let predictions = Predictions::of(case.clone());
        for example in &mut examples {
            example.fail_condition.take_if(|condition| condition.is_met(&case, &predictions));
        }
    }

    examples.retain(|example| example.fail_condition.is_none());
    Ok(examples.iter().filter_map(Example::packed).collect())
}

/// Returns the examples that suit the limits and the subtasks of `suite`.
fn candidates(suite: &Suite) -> Vec<Example> {
    use FailCondition::{Mistake, OutlastsTurns};

    // Only one example can handle more than the original limits of the problem on Baekjoon Online
    // Judge (BOJ).
    if !Limits::BOJ.allow(suite.limits) {
        return vec![example!("large", "accepted/sparse.cpp", None)];
    }
    let mut examples = vec![
        example!("solvers", "accepted/LastVisit.java", None),
        example!("solvers", "accepted/grid.c", None),
        example!("solvers", "accepted/scan.py", None),
        example!("solvers", "accepted/sparse.cpp", None),
        example!("solvers", "accepted/trail.rs", None),
        example!("solvers", "run_time_error/TurnsOverrun.java", Some(OutlastsTurns(2))),
        example!("solvers", "time_limit_exceeded/waits_for_a_turn.rs", Some(OutlastsTurns(1))),
        example!("solvers", "wrong_answer/apple_stays.cpp", Some(Mistake("apple-stays"))),
        example!("solvers", "wrong_answer/start_unmarked.c", Some(Mistake("start-unmarked"))),
        example!("solvers", "wrong_answer/stops_at_last_turn.py", Some(OutlastsTurns(1))),
        example!("solvers", "wrong_answer/tail_first.rs", Some(Mistake("tail-first"))),
    ];
    // Omit the wrong solvers if there are subtasks. A solver that fails only some subtasks would
    // not get the verdict of its folder.
    examples.retain(|example| example.fail_condition.is_none() || suite.subtasks.is_empty());
    examples
}

impl FailCondition {
    fn is_met(self, case: &Case, predictions: &Predictions) -> bool {
        match self {
            Self::Mistake(name) => {
                models_named(name).is_ok_and(|models| predictions.first_to_fail(&models).is_some())
            }
            Self::OutlastsTurns(seconds) => predictions.answer.0 >= case.last_turn().0 + seconds,
        }
    }
}

impl Example {
    fn packed(&self) -> Option<PackedSolver> {
        let (folder, name) = self.path.split_once('/')?;
        let (_, extension) = name.rsplit_once('.')?;
        let language = if extension == "py" { "python" } else { extension };
        let expected = Expected::named(folder)?;
        Some(PackedSolver::new(Path::new(self.path), language, self.source.into(), expected))
    }
}
