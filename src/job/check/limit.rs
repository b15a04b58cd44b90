//! Proposes a time limit from the times of the solutions, and checks the margin around it.
//!
//! `PASS_FACTOR`, `TIME_OUT_FACTOR` and the rounding to whole seconds are the defaults of the
//! Kattis problem format, which BAPCtools also uses.
//!
//! A solution is a program whose expected result the problem's author has stated. An *allowance* is
//! the extra time or memory that a slower language gets.

use std::sync::Arc;
use std::time::Duration;

use super::times::{RequiredOutcome, SolverTime, SubtaskTimes};
use crate::job::JobResult;
use crate::job::grade::SuiteRuns;
use crate::judge::{RunSettings, SolverLimits};

/// The limit should be at least this many times the slowest run that must pass.
pub const PASS_FACTOR: f64 = 2.0;
/// A solution that must time out should take at least this many times the limit.
pub const TIME_OUT_FACTOR: f64 = 1.5;

/// A proposed limit is a multiple of the first of these steps that satisfies both `PASS_FACTOR` and
/// `TIME_OUT_FACTOR`.
const STEPS: [Duration; 2] = [Duration::from_secs(1), Duration::from_millis(100)];
/// To measure their times, solutions may run this many times as long as the stated or default
/// limit. Each repeated measurement multiplies their time by this factor again.
const OVERTIME_FACTOR: u32 = 4;
/// Without a stated limit, solutions never get more time than this.
const MAX_MEASURING_LIMIT: Duration = Duration::from_secs(16);

/// The generous time limit under which the solutions are run.
#[derive(Clone, Copy)]
pub struct MeasuringLimit {
    pub time: Duration,
    /// The real limit, if the user or the package states one.
    stated: Option<Duration>,
}

/// A must-pass run and a must-time-out run whose times are so close that no limit satisfies both
/// `PASS_FACTOR` and `TIME_OUT_FACTOR`.
#[derive(Clone, Copy)]
pub struct ThinMargin {
    pub to_pass: SolverTime,
    pub to_time_out: SolverTime,
}

/// The times of the solutions, and what follows from them for the time limit.
pub struct TimeLimitEvidence {
    pub subtasks: Vec<SubtaskTimes>,
    /// The proposed limit. There is none if the margin is too thin, or if the slowest run that must
    /// pass is not known.
    pub suggested: Option<Duration>,
    pub thin_margin: Option<ThinMargin>,
    /// The limit that decides the verdicts: the stated one, or else the limit that the must-pass
    /// runs need.
    pub limit: Duration,
    pub is_stated: bool,
    /// The value of `limit` for each solution, with the allowance of its language.
    pub solver_limits: Vec<Duration>,
    /// A higher limit under which to measure again, if some runs were stopped before their real
    /// time was known.
    pub measure_again: Option<MeasuringLimit>,
}

impl MeasuringLimit {
    pub fn first(stated: Option<Duration>) -> Self {
        Self { time: stated.unwrap_or(SolverLimits::BOJ.cpu) * OVERTIME_FACTOR, stated }
    }

    /// Returns a higher limit to measure under, unless a limit is stated or the maximum is reached.
    fn next(self) -> Option<Self> {
        let can_rise = self.stated.is_none() && self.time < MAX_MEASURING_LIMIT;
        can_rise.then_some(Self { time: self.time * OVERTIME_FACTOR, ..self })
    }
}

impl TimeLimitEvidence {
    /// Examines a job that ran under `measuring`. `settings` give the allowances of the languages.
    pub fn of(
        job: &JobResult<SuiteRuns>,
        measuring: MeasuringLimit,
        settings: &RunSettings,
    ) -> Self {
        let limit_of =
            |solver: usize, base| settings.time_limit_in(&job.solvers[solver].language, base);
        let subtasks = SubtaskTimes::of(job, |solver| limit_of(solver, measuring.time));
        let with_required_outcome = |required_outcome| {
            subtasks
                .iter()
                .flat_map(|times| times.with_required_outcome(required_outcome))
                .collect::<Vec<_>>()
        };
        let search = LimitSearch {
            to_pass: with_required_outcome(RequiredOutcome::MustPass),
            to_time_out: with_required_outcome(RequiredOutcome::MustTimeOut),
            limit_of: &limit_of,
        };

        let LimitProposal { suggested, thin_margin, needed, is_certain } = search.propose();
        let limit = measuring.stated.unwrap_or(needed.min(measuring.time));
        let needs_more_time = !is_certain || needed > measuring.time;
        Self {
            subtasks,
            suggested,
            thin_margin,
            limit,
            is_stated: measuring.stated.is_some(),
            solver_limits: (0..job.solvers.len()).map(|solver| limit_of(solver, limit)).collect(),
            measure_again: measuring.next().filter(|_| needs_more_time),
        }
    }

    /// Gives each run of `job` the verdict that it would have had under `self.limit`.
    pub fn apply_to(&self, job: &mut JobResult<SuiteRuns>) {
        for (solver, &limit) in job.solvers.iter_mut().zip(&self.solver_limits) {
            for (_, run) in &mut solver.runs.0 {
                if let Some(time_out) = run.as_time_out(limit) {
                    *run = Arc::new(time_out);
                }
            }
        }
    }

    /// Returns the runs that pass or time out as they must, but are closer to the limit than
    /// `PASS_FACTOR` or `TIME_OUT_FACTOR` allows.
    pub fn close_calls(&self) -> impl Iterator<Item = SolverTime> {
        let runs = self.subtasks.iter().flat_map(|subtask| subtask.times.iter().copied());
        runs.filter(|run| {
            let limit = self.solver_limits[run.solver];
            match run.required_outcome {
                Some(RequiredOutcome::MustPass) => run.time <= limit && !passes_safely(*run, limit),
                Some(RequiredOutcome::MustTimeOut) => {
                    run.time > limit && !times_out_safely(*run, limit)
                }
                None => false,
            }
        })
    }
}

fn passes_safely(run: SolverTime, limit: Duration) -> bool {
    run.time.mul_f64(PASS_FACTOR) <= limit
}

fn times_out_safely(run: SolverTime, limit: Duration) -> bool {
    run.time >= limit.mul_f64(TIME_OUT_FACTOR)
}

/// The runs that must pass under the limit, and the runs that must time out under it.
struct LimitSearch<'a> {
    to_pass: Vec<SolverTime>,
    to_time_out: Vec<SolverTime>,
    /// Takes a solution's index and a limit, and adds the allowance of that solution's language.
    limit_of: &'a dyn Fn(usize, Duration) -> Duration,
}

struct LimitProposal {
    suggested: Option<Duration>,
    thin_margin: Option<ThinMargin>,
    /// The suggested limit, or else the whole number of seconds that the must-pass runs need.
    needed: Duration,
    /// Whether the proposal would stay the same if the stopped runs were given more time.
    is_certain: bool,
}

impl LimitSearch<'_> {
    /// Looks for a limit in whole seconds, and then in tenths, that satisfies both factors.
    fn propose(&self) -> LimitProposal {
        let [whole_second, finest_step] = STEPS;
        let no_limit = LimitProposal {
            suggested: None,
            thin_margin: None,
            needed: self.lowest_limit(whole_second),
            is_certain: !self.to_pass.iter().any(|run| run.is_stopped),
        };
        let needs_highest_limit =
            self.to_pass.iter().max_by_key(|&&run| (self.limit_for(run, finest_step), run.time));
        let Some(&to_pass) = needs_highest_limit.filter(|_| no_limit.is_certain) else {
            return no_limit;
        };

        let mut too_fast = None;
        for step in STEPS {
            let limit = self.lowest_limit(step);
            let too_close: Vec<_> = self
                .to_time_out
                .iter()
                .filter(|&&run| !times_out_safely(run, (self.limit_of)(run.solver, limit)))
                .collect();
            // A stopped run would have taken longer than its measured time, so it does not prove
            // that the margin is too thin.
            too_fast = too_close
                .iter()
                .filter(|run| !run.is_stopped)
                .min_by_key(|run| run.time)
                .map(|run| **run);
            if too_fast.is_none() {
                let is_certain = too_close.is_empty();
                return LimitProposal {
                    suggested: Some(limit),
                    thin_margin: None,
                    needed: limit,
                    is_certain,
                };
            }
        }
        let thin_margin = too_fast.map(|to_time_out| ThinMargin { to_pass, to_time_out });
        LimitProposal { thin_margin, ..no_limit }
    }

    /// Returns the lowest multiple of `step` under which every must-pass run could take
    /// `PASS_FACTOR` times as long and still pass.
    fn lowest_limit(&self, step: Duration) -> Duration {
        self.to_pass.iter().map(|&run| self.limit_for(run, step)).max().unwrap_or(step)
    }

    /// Returns the lowest multiple of `step` under which `run` could take `PASS_FACTOR` times as
    /// long and still pass.
    fn limit_for(&self, run: SolverTime, step: Duration) -> Duration {
        let mut limit = step;
        while !passes_safely(run, (self.limit_of)(run.solver, limit)) {
            limit += step;
        }
        limit
    }
}
