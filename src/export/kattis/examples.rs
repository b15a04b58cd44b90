//! Choosing the example solvers for a Kattis package. Each must get the verdict of its folder
//! there.

use std::path::Path;

use crate::diagnosis::Predictions;
use crate::export::solvers::PackedSolver;
use crate::game::{Case, Limits};
use crate::mistakes::models_named;
use crate::submissions::verdict_named;
use crate::suite::Suite;

/// What a case must have for a wrong solver to fail it.
#[derive(Clone, Copy)]
enum FailCondition {
    Mistake(&'static str),
    /// The game ends at least this many seconds after the last turn.
    OutlastsTurns(u32),
}

struct Example {
    path: &'static str,
    source: &'static str,
    /// None for a correct solver, or once a case has met the condition.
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

pub struct Choice(Vec<Example>);

impl Choice {
    pub fn for_suite(suite: &Suite) -> Self {
        use FailCondition::{Mistake, OutlastsTurns};
        // The other examples are written for the limits of BOJ.
        if !Limits::BOJ.allow(suite.limits) {
            return Self(vec![example!("large", "accepted/sparse.cpp", None)]);
        }
        let mut all = vec![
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
        // One that fails some subtasks only would not get the verdict of its folder.
        all.retain(|it| it.fail_condition.is_none() || suite.subtasks.is_empty());
        Self(all)
    }

    pub fn consider(&mut self, case: &Case) {
        if self.0.iter().all(|example| example.fail_condition.is_none()) {
            return;
        }
        let predictions = Predictions::of(case.clone());
        for example in &mut self.0 {
            example.fail_condition.take_if(|fail_condition| match *fail_condition {
                FailCondition::Mistake(name) => models_named(name)
                    .is_ok_and(|forms| predictions.first_to_fail(&forms).is_some()),
                FailCondition::OutlastsTurns(seconds) => {
                    predictions.answer.0 >= case.last_turn().0 + seconds
                }
            });
        }
    }

    /// Leaves out the wrong solvers that the suite does not catch.
    pub fn into_solvers(self) -> Vec<PackedSolver> {
        let earning = self.0.into_iter().filter(|example| example.fail_condition.is_none());
        let solvers = earning.filter_map(|Example { path, source, .. }| {
            let (folder, language) = (path.split('/').next()?, path.rsplit('.').next()?);
            let language = if language == "py" { "python" } else { language };
            Some(PackedSolver::new(
                Path::new(path),
                language,
                source.into(),
                verdict_named(folder)?,
            ))
        });
        solvers.collect()
    }
}
