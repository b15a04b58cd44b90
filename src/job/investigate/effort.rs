//! The budgets of an investigation.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::judge::RunResult;
use crate::lock::locked;
use crate::problem::TestDepth;

#[derive(Clone, Copy)]
pub struct Effort {
    /// How far the models are tested on new cases. With `None` the solver is not run again, except
    /// with sanitizers.
    pub(super) testing: Option<TestDepth>,
    /// The most runs that shrinking may take. They end it for a fast solver, so that the result does
    /// not depend on the clock.
    pub(super) shrinking_runs: usize,
    /// The time for testing and shrinking together.
    pub(super) time: Times,
    pub(super) uses_sanitizers: bool,
}

/// A span of time on each of the two clocks that can end an investigation.
#[derive(Clone, Copy)]
pub(super) struct Times {
    wall: Duration,
    /// The CPU time of the solver's runs.
    solver_cpu: Duration,
}

/// Tells when a step of an investigation has used up its part of the time.
pub(super) struct Stopwatch {
    start: Instant,
    solver_cpu: Mutex<Duration>,
    /// The readings at which the current step must end.
    deadline: Times,
}

impl Effort {
    /// For a solver whose results are too few, or are only a shard's part of them.
    pub const SANITIZERS_ONLY: Self =
        Self { testing: None, shrinking_runs: 0, time: Times::UNLIMITED, uses_sanitizers: true };

    /// `grade` only runs the cases that settle a doubt.
    pub const GRADE: Self =
        Self { testing: Some(TestDepth::WhereInDoubt), ..Self::SANITIZERS_ONLY };

    /// This is spent on each failing student of a class. It counts the solver's own time, so that a
    /// busy machine gives the same feedback. The wall time only stops a program that sleeps.
    pub const FEEDBACK: Self = Self {
        testing: Some(TestDepth::Full),
        shrinking_runs: 500,
        time: Times { wall: Duration::from_secs(300), solver_cpu: Duration::from_secs(10) },
        uses_sanitizers: true,
    };

    pub const fn stress(time: Duration) -> Self {
        Self {
            testing: Some(TestDepth::Full),
            shrinking_runs: 3000,
            time: Times { wall: time, ..Times::UNLIMITED },
            uses_sanitizers: true,
        }
    }

    /// `shrink` prints a case and no diagnosis, so it uses the models only to predict failures.
    pub const fn shrink(time: Duration) -> Self {
        Self {
            testing: Some(TestDepth::WithoutSearch),
            uses_sanitizers: false,
            ..Self::stress(time)
        }
    }

    pub(super) fn shrinks(self) -> bool {
        self.shrinking_runs > 0
    }
}

impl Times {
    const UNLIMITED: Self = Self { wall: Duration::MAX, solver_cpu: Duration::MAX };
}

impl Stopwatch {
    /// Starts without a deadline.
    pub fn start() -> Self {
        Self { start: Instant::now(), solver_cpu: Mutex::default(), deadline: Times::UNLIMITED }
    }

    /// Lets the next steps run until this many quarters of `time` have passed since the start.
    pub fn allow_quarters(&mut self, time: Times, quarters: u32) {
        self.deadline =
            Times { wall: time.wall / 4 * quarters, solver_cpu: time.solver_cpu / 4 * quarters };
    }

    pub fn count(&self, run: &RunResult) {
        *locked(&self.solver_cpu) += run.usage.unwrap_or_default().cpu;
    }

    pub fn is_past_deadline(&self) -> bool {
        self.start.elapsed() >= self.deadline.wall
            || *locked(&self.solver_cpu) >= self.deadline.solver_cpu
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::{Usage, Verdict};

    #[test]
    fn the_time_for_feedback_is_that_of_the_solvers_runs() {
        let usage = Some(Usage { cpu: Duration::from_secs(3), ..Usage::default() });
        let run = RunResult { usage, ..RunResult::new(Verdict::TimeLimit, None) };
        let mut stopwatch = Stopwatch::start();
        stopwatch.allow_quarters(Effort::FEEDBACK.time, 2);
        stopwatch.count(&run);
        assert!(!stopwatch.is_past_deadline());
        stopwatch.count(&run);
        assert!(stopwatch.is_past_deadline());
        stopwatch.allow_quarters(Effort::FEEDBACK.time, 4);
        assert!(!stopwatch.is_past_deadline());
    }
}
