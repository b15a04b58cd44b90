//! The search of `stress`: running case after case until the solver fails one or its budget ends.
//!
//! A *fresh* run starts a new process. A *warm* run reuses a *host*, an interpreter or JVM that is
//! already running. A *mismatch* is a case on which a warm run and a fresh run disagree. A solver's
//! *share* is the cases that this machine runs it on: all of them, unless `--shard` splits the job.

use std::time::{Duration, Instant};

use super::source::SourcedCase;
use super::{CaseSource, Origin};
use crate::diagnosis::FailedCase;
use crate::job::Share;
use crate::job::investigate::SolverUnderTest;
use crate::judge::{HeaviestRuns, RunError, RunResult, Runner, TestCase};
use crate::problem::Problem;
use crate::progress::{Phase, Progress};

/// Maximum number of cases per batch. Cores are redistributed among the solvers between batches.
const MAX_BATCH: u64 = 256;
/// A passed case is rerun with sanitizers if it is small and its number is below this. Large cases
/// are left out, because each takes seconds under a sanitizer.
const SANITIZED_CASES: u64 = 120;
const MAX_SANITIZED_INPUT: usize = 16 * 1024;

/// The search budget per solver, from `--runs` and `--time`.
#[derive(Debug, Clone, Copy)]
pub struct Budget {
    runs: Option<u64>,
    time: Option<Duration>,
}

/// One solver's search. It is run a second time after a warm mismatch.
pub struct Search<'a> {
    pub problem: &'a dyn Problem,
    pub source: &'a CaseSource,
    pub budget: Budget,
    pub share: Share,
    pub progress: &'a dyn Progress,
    /// The steps of the budget that have been reported to `progress`.
    pub reported_steps: u64,
}

pub struct SearchResult {
    /// How many cases the solver passed, counting from the start of its share.
    pub passed: u64,
    /// The longest CPU time among the passed cases.
    pub slowest: Duration,
    /// The small passed cases, which are to be run again with sanitizers.
    pub small_passes: Vec<TestCase>,
    /// The failing case, confirmed by a fresh run. This is an error if time ran out before enough
    /// cases passed for `AC`.
    pub failure: Result<Option<FailingCase>, RunError>,
}

pub struct FailingCase {
    pub origin: Origin,
    pub failed: FailedCase,
}

enum Trial {
    /// The test case is kept only if it is small, because a batch of large cases would exhaust
    /// memory.
    Passed(RunResult, Option<TestCase>),
    Failed(FailingCase),
}

impl Budget {
    const DEFAULT_TIME: Duration = Duration::from_secs(10);
    /// A solver must pass this many cases for `AC`, unless `--runs` gives another number.
    const DEFAULT_MIN_PASSES: u64 = 100;

    pub fn new(runs: Option<u64>, time: Option<Duration>) -> Self {
        Self { runs, time }
    }

    pub fn max_runs(self) -> u64 {
        self.runs.unwrap_or(u64::MAX)
    }

    fn needed_runs(self) -> u64 {
        self.runs.unwrap_or(Self::DEFAULT_MIN_PASSES)
    }

    /// Whether case `number` should still run after `elapsed`. Only an explicit `--time` can end
    /// the search before the minimum number of cases for `AC`.
    fn allows(self, number: u64, elapsed: Duration) -> bool {
        match self.time {
            Some(time) => number < self.max_runs() && elapsed < time,
            None if self.runs.is_some() => number < self.max_runs(),
            None => number < self.needed_runs() || elapsed < Self::DEFAULT_TIME,
        }
    }

    /// Returns the progress phase (counted in runs or in seconds) and the number of steps per
    /// solver.
    pub(super) fn steps(self) -> (Phase, u64) {
        let seconds = self.time.unwrap_or(Self::DEFAULT_TIME).as_secs();
        match self.runs {
            Some(runs) => (Phase::StressingByRuns, runs),
            None => (Phase::StressingBySeconds, seconds.max(1)),
        }
    }
}

impl Search<'_> {
    /// Runs cases until one fails or the budget is spent. Stops early on a warm mismatch.
    pub fn run(&mut self, runner: &dyn Runner, subject: &SolverUnderTest) -> SearchResult {
        let policy = &subject.policy;
        let budget = self.budget;
        let share = self.share;
        let start = Instant::now();
        let is_within_budget = |&nth: &u64| {
            let elapsed = if nth == 0 { Duration::ZERO } else { start.elapsed() };
            budget.allows(share.case(nth), elapsed)
        };
        let had_mismatch = policy.has_mismatch();
        let mut heaviest = HeaviestRuns::default();
        let mut result = SearchResult {
            passed: 0,
            slowest: Duration::ZERO,
            small_passes: Vec::new(),
            failure: Ok(None),
        };

        while matches!(result.failure, Ok(None))
            && policy.has_mismatch() == had_mismatch
            && is_within_budget(&result.passed)
        {
            // Batches are short at first, so that a slow solver shows progress too.
            let batch_size = (result.passed / 8).clamp(MAX_BATCH / 8, MAX_BATCH);
            let trials = subject.pool.in_order(
                (result.passed..result.passed + batch_size).take_while(is_within_budget),
                |nth| self.try_case(share.case(nth), runner, subject),
                |trial| !matches!(trial, Ok(Trial::Passed(..))),
            );
            for trial in trials {
                match trial {
                    Ok(Trial::Passed(run, small_case)) => {
                        heaviest.consider(share.case(result.passed), &run);
                        result.passed += 1;
                        result.slowest = result.slowest.max(run.usage.unwrap_or_default().cpu);
                        result.small_passes.extend(small_case);
                    }
                    Ok(Trial::Failed(failure)) => result.failure = Ok(Some(failure)),
                    Err(error) => result.failure = Err(error),
                }
            }
            match budget.runs {
                Some(_) => self.report_progress(share.case(result.passed)),
                None => self.report_progress(start.elapsed().as_secs()),
            }
        }

        if matches!(result.failure, Ok(None)) {
            let needed = budget.needed_runs();
            result.failure = if share.case(result.passed) < needed {
                Err(RunError::OutOfTime { needed })
            } else {
                let load = |number| self.problem.test_case("", &self.load(number)?.input);
                policy.confirm_heaviest(runner, heaviest, load).map(|_| None)
            };
        }
        result
    }

    /// Advances `progress` to `step`.
    pub fn report_progress(&mut self, step: u64) {
        let step = step.clamp(self.reported_steps, self.budget.steps().1);
        self.progress.advance(step - self.reported_steps);
        self.reported_steps = step;
    }

    fn try_case(
        &self,
        number: u64,
        runner: &dyn Runner,
        subject: &SolverUnderTest,
    ) -> Result<Trial, RunError> {
        let SourcedCase { origin, input } = self.load(number)?;
        let test_case = self.problem.test_case(&origin.case, &input)?;
        let run = subject.policy.judge(runner, &test_case, || true)?;
        self.problem.confirm_failure(&input, &test_case, &run)?;
        if !run.passed() {
            let failed = FailedCase::unnamed(input, test_case.expected, run);
            return Ok(Trial::Failed(FailingCase { origin, failed }));
        }
        let is_kept = is_worth_sanitizing(number, &test_case);
        Ok(Trial::Passed(run, is_kept.then_some(test_case)))
    }

    fn load(&self, number: u64) -> Result<SourcedCase, RunError> {
        self.source.case(number).map_err(RunError::Input)
    }
}

fn is_worth_sanitizing(number: u64, case: &TestCase) -> bool {
    number < SANITIZED_CASES && case.input.len() <= MAX_SANITIZED_INPUT
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::Input;
    use crate::snake::Snake;
    use crate::snake::game::{Limits, read_case};

    #[test]
    fn every_built_in_case_is_run_with_sanitizers_but_no_large_case() {
        for (number, case) in (0..).zip(Snake.built_in_suite().unwrap().cases) {
            let case = Snake.test_case(&case.name, &case.input).unwrap();
            assert!(is_worth_sanitizing(number, &case), "{}", case.name);
        }
        let turns: String = (1..=10_000).map(|second| format!(" {second} D")).collect();
        let limits: Limits = "large".parse().unwrap();
        let large = read_case(format!("1000 0 10000{turns}").as_bytes(), limits).unwrap();
        assert!(!is_worth_sanitizing(100, &Snake.test_case("", &Input::new(large)).unwrap()));
    }

    #[test]
    fn the_default_time_never_cuts_the_first_hundred_cases_short() {
        let hour = Duration::from_secs(3600);
        let budget = Budget::new(None, None);
        assert!(budget.allows(99, hour) && !budget.allows(100, hour));
        assert!(budget.allows(5000, Duration::from_secs(9)));
        let counted = Budget::new(Some(500), None);
        assert!(counted.allows(499, hour) && !counted.allows(500, Duration::ZERO));
    }
}
