//! Choosing the example solvers for a Kattis package. Each must get the verdict of its folder
//! there.

use crate::diagnosis::Predictions;
use crate::game::{Case, Limits};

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
    pub fn under(limits: Limits) -> Self {
        use FailCondition::{Mistake, OutlastsTurns};
        // The other examples are written for the limits of BOJ.
        if !Limits::BOJ.allow(limits) {
            return Self(vec![example!("large", "accepted/sparse.cpp", None)]);
        }
        Self(vec![
            example!("solvers", "accepted/LastVisit.java", None),
            example!("solvers", "accepted/grid.c", None),
            example!("solvers", "accepted/scan.py", None),
            example!("solvers", "accepted/sparse.cpp", None),
            example!("solvers", "accepted/trail.rs", None),
            example!(
                "solvers",
                "run_time_error/TurnsOverrun.java",
                Some(OutlastsTurns(2))
            ),
            example!(
                "solvers",
                "time_limit_exceeded/waits_for_a_turn.rs",
                Some(OutlastsTurns(1))
            ),
            example!(
                "solvers",
                "wrong_answer/apple_stays.cpp",
                Some(Mistake("apple-stays"))
            ),
            example!(
                "solvers",
                "wrong_answer/start_unmarked.c",
                Some(Mistake("start-unmarked"))
            ),
            example!(
                "solvers",
                "wrong_answer/stops_at_last_turn.py",
                Some(OutlastsTurns(1))
            ),
            example!(
                "solvers",
                "wrong_answer/tail_first.rs",
                Some(Mistake("tail-first"))
            ),
        ])
    }

    pub fn consider(&mut self, case: &Case) {
        if self
            .0
            .iter()
            .all(|example| example.fail_condition.is_none())
        {
            return;
        }
        let predictions = Predictions::of(case);
        for example in &mut self.0 {
            example
                .fail_condition
                .take_if(|fail_condition| match *fail_condition {
                    FailCondition::Mistake(name) => predictions.first_to_fail(name).is_some(),
                    FailCondition::OutlastsTurns(seconds) => {
                        predictions.answer.0 >= case.last_turn().0 + seconds
                    }
                });
        }
    }

    /// Leaves out the wrong solvers that the suite does not catch.
    pub fn into_files(self) -> impl Iterator<Item = (String, String)> {
        let earning = self
            .0
            .into_iter()
            .filter(|example| example.fail_condition.is_none());
        earning.map(|it| (format!("submissions/{}", it.path), it.source.to_owned()))
    }
}
