//! Limits how many runs and how much time baem spends on investigating why a solver fails.
//!
//! An investigation tests *models* (simulated solvers with known mistakes) by running the solver on
//! new cases. It then shrinks a failing case, and runs the solver with sanitizers.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::judge::RunResult;
use crate::lock::locked;
use crate::problem::TestDepth;

/// Which steps of an investigation are run, and the budget for them.
#[derive(Clone, Copy)]
pub struct Effort {
    /// How thoroughly candidate models are tested on new cases. With `None`, the solver is rerun
    /// only with sanitizers.
    pub(super) testing: Option<TestDepth>,
    /// Maximum number of runs for shrinking. A fast solver reaches this limit before the time
    /// budget runs out, so its shrunk case does not depend on the speed of the machine.
    pub(super) shrinking_runs: usize,
    /// The time for testing and shrinking together.
    pub(super) time: TimeBudget,
    pub(super) uses_sanitizers: bool,
}

/// A time budget in wall time and solver CPU time. Exceeding either ends the investigation.
#[derive(Clone, Copy)]
pub(super) struct TimeBudget {
    wall: Duration,
    /// The CPU time of the solver's runs.
    solver_cpu: Duration,
}

/// Tracks whether the current step of an investigation has used up its time budget.
pub(super) struct Stopwatch {
    start: Instant,
    solver_cpu: Mutex<Duration>,
    /// The elapsed times at which the current step must end.
    deadline: TimeBudget,
}

impl Effort {
    /// For a solver with too few results to investigate, or one whose cases are split across
    /// machines.
    pub const SANITIZERS_ONLY: Self = Self {
        testing: None,
        shrinking_runs: 0,
        time: TimeBudget::UNLIMITED,
        uses_sanitizers: true,
    };

    /// For `grade`, which runs extra cases only when the diagnosis is in doubt.
    pub const GRADE: Self =
        Self { testing: Some(TestDepth::WhereInDoubt), ..Self::SANITIZERS_ONLY };

    /// The budget for preparing the feedback for one failing student. It limits the solver's CPU
    /// time, so that a busy machine gives the same feedback as an idle one. The wall-time limit
    /// only guards against programs that sleep.
    pub const FEEDBACK: Self = Self {
        testing: Some(TestDepth::Full),
        shrinking_runs: 500,
        time: TimeBudget { wall: Duration::from_secs(300), solver_cpu: Duration::from_secs(10) },
        uses_sanitizers: true,
    };

    /// For the `stress` command, which investigates fully within `time`.
    pub const fn stress(time: Duration) -> Self {
        Self {
            testing: Some(TestDepth::Full),
            shrinking_runs: 3000,
            time: TimeBudget { wall: time, ..TimeBudget::UNLIMITED },
            uses_sanitizers: true,
        }
    }

    /// For the `shrink` command, which prints a case and no diagnosis. It uses the models only to
    /// predict which smaller cases will fail.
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

impl TimeBudget {
    const UNLIMITED: Self = Self { wall: Duration::MAX, solver_cpu: Duration::MAX };
}

impl Stopwatch {
    /// Starts without a deadline.
    pub fn start() -> Self {
        Self {
            start: Instant::now(),
            solver_cpu: Mutex::default(),
            deadline: TimeBudget::UNLIMITED,
        }
    }

    /// Sets the deadline to `quarters / 4` of `time`, measured from when the stopwatch started.
    pub fn set_deadline_in_quarters(&mut self, time: TimeBudget, quarters: u32) {
        self.deadline = TimeBudget {
            wall: time.wall / 4 * quarters,
            solver_cpu: time.solver_cpu / 4 * quarters,
        };
    }

    pub fn add_cpu_time(&self, run: &RunResult) {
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
    fn feedback_budget_counts_solver_cpu_time() {
        let usage = Some(Usage { cpu: Duration::from_secs(3), ..Usage::default() });
        let run = RunResult { usage, ..RunResult::new(Verdict::TimeLimit, None) };
        let mut stopwatch = Stopwatch::start();
        stopwatch.set_deadline_in_quarters(Effort::FEEDBACK.time, 2);
        stopwatch.add_cpu_time(&run);
        assert!(!stopwatch.is_past_deadline());
        stopwatch.add_cpu_time(&run);
        assert!(stopwatch.is_past_deadline());
        stopwatch.set_deadline_in_quarters(Effort::FEEDBACK.time, 4);
        assert!(!stopwatch.is_past_deadline());
    }
}
