//! Comparing a solver's result with its expected result, which comes from its folder, such as
//! `wrong_answer/`, or from its row in `expected.csv`.
//!
//! A solver's *share* is the cases that this machine runs it on: all of them, unless `--shard`
//! splits the job.

use super::Share;
use crate::judge::Verdict;
use crate::submissions::Expected;
use crate::subtask::Points;

/// Whether a solver earned none, some or all of the points.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Earned {
    Nothing,
    Part,
    All,
    /// The job gives no points, or they depend on cases that were not run.
    Unknown,
}

#[derive(Debug, Clone, Copy)]
pub struct Expectation {
    pub verdict: Verdict,
    pub expected: Expected,
    /// The expected and the earned score, if they differ.
    pub missed_score: Option<MissedScore>,
    is_met: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct MissedScore {
    pub expected: Points,
    pub earned: Points,
}

impl Expectation {
    /// Returns the expectation of a solver that should be accepted.
    pub fn of_accepted(verdict: Verdict) -> Self {
        let is_met = verdict == Verdict::Accepted;
        Self { verdict, expected: Expected::ACCEPTED, missed_score: None, is_met }
    }

    /// Checks `verdict` against `expected`. `earned` is called only if the expectation depends on
    /// points.
    pub fn on(
        share: Share,
        verdict: Verdict,
        expected: Expected,
        earned: impl FnOnce() -> Earned,
    ) -> Self {
        // A shard that runs only some cases may miss the expected failure, so any verdict counts as
        // expected.
        if share != Share::WHOLE && expected != Expected::ACCEPTED {
            return Self { verdict, expected: verdict.into(), missed_score: None, is_met: true };
        }

        let is_met = match expected {
            // Kattis has no verdict for memory, and counts running out of it as a run-time error.
            Expected::Verdict(Verdict::RunTimeError) => {
                matches!(verdict, Verdict::RunTimeError | Verdict::MemoryLimit)
            }
            Expected::Verdict(expected) => verdict == expected,
            Expected::AnyFailure => verdict.fails_a_case(),
            Expected::SomePoints => {
                verdict.fails_a_case() && matches!(earned(), Earned::Part | Earned::Unknown)
            }
            Expected::TooSlow => {
                matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::RunTimeError)
            }
        };
        Self { verdict, expected, missed_score: None, is_met }
    }

    /// Also requires the solver to have earned exactly `expected` points.
    pub fn with_score(self, expected: Points, earned: Points) -> Self {
        if earned == expected {
            return self;
        }
        Self { missed_score: Some(MissedScore { expected, earned }), is_met: false, ..self }
    }

    pub fn was_judged(self) -> bool {
        self.verdict != Verdict::Skipped
    }

    /// Whether the solver was judged and its result differs from the expected one.
    pub fn is_unexpected(self) -> bool {
        self.was_judged() && !self.is_met
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn running_out_of_memory_counts_as_a_run_time_error_but_not_the_reverse() {
        for (folder, verdict, is_unexpected) in [
            ("run_time_error", Verdict::RunTimeError, false),
            ("run_time_error", Verdict::MemoryLimit, false),
            ("run_time_error", Verdict::TimeLimit, true),
            ("memory_limit_exceeded", Verdict::MemoryLimit, false),
            ("memory_limit_exceeded", Verdict::RunTimeError, true),
        ] {
            let expected = Expected::named(folder).unwrap();
            let expectation = Expectation::on(Share::WHOLE, verdict, expected, || Earned::Unknown);
            assert_eq!(expectation.is_unexpected(), is_unexpected, "{folder} {verdict:?}");
        }
    }

    #[test]
    fn folders_that_allow_several_verdicts_still_reject_the_others() {
        use Verdict::{Accepted, CompileError, TimeLimit, WrongAnswer};
        for (folder, verdict, earned, is_unexpected) in [
            ("partially_accepted", WrongAnswer, Earned::Part, false),
            ("partially_accepted", TimeLimit, Earned::Unknown, false),
            ("partially_accepted", WrongAnswer, Earned::Nothing, true),
            ("partially_accepted", WrongAnswer, Earned::All, true),
            ("partially_accepted", Accepted, Earned::Unknown, true),
            ("partially_accepted", CompileError, Earned::Unknown, true),
            ("rejected", WrongAnswer, Earned::Nothing, false),
            ("rejected", Accepted, Earned::All, true),
            ("rejected", CompileError, Earned::Nothing, true),
            ("brute_force", TimeLimit, Earned::Part, false),
            ("brute_force", WrongAnswer, Earned::Part, true),
            ("brute_force", Accepted, Earned::All, true),
        ] {
            let expected = Expected::named(folder).unwrap();
            let expectation = Expectation::on(Share::WHOLE, verdict, expected, || earned);
            assert_eq!(
                expectation.is_unexpected(),
                is_unexpected,
                "{folder} {verdict:?} {earned:?}"
            );
        }
    }
}
