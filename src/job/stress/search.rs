//! The search of `stress`: running case after case until the solver fails one or its budget ends.

use std::time::{Duration, Instant};

use super::subject::Subject;
use super::{CaseSource, Origin};
use crate::game::Case;
use crate::job::Share;
use crate::judge::{Heaviest, RunError, RunResult, TestCase};
use crate::progress::{Phase, Progress};

/// After this many cases the cores are divided again.
const MAX_BATCH: u64 = 256;

/// What one solver may use. The search ends when either limit is reached.
#[derive(Debug, Clone, Copy)]
pub struct Budget {
    runs: Option<u64>,
    time: Option<Duration>,
}

/// One solver's search. It is run a second time after a warm mismatch.
pub struct Search<'a> {
    pub source: &'a CaseSource,
    pub budget: Budget,
    pub share: Share,
    pub progress: &'a dyn Progress,
    /// The steps of the budget that have been reported to `progress`.
    pub shown: u64,
}

pub struct SearchResult {
    /// How many cases the solver passed; they are the first of its share.
    pub passed: u64,
    /// The most CPU time that a pass took.
    pub slowest: Duration,
    /// The case that the solver failed, in a fresh run.
    pub failure: Result<Option<TriedCase>, RunError>,
}

pub struct TriedCase {
    pub origin: Origin,
    pub case: Case,
    pub run: RunResult,
}

impl Budget {
    const DEFAULT_TIME: Duration = Duration::from_secs(10);

    pub fn new(runs: Option<u64>, time: Option<Duration>) -> Self {
        let time = time.or(runs.is_none().then_some(Self::DEFAULT_TIME));
        Self { runs, time }
    }

    pub fn max_runs(self) -> u64 {
        self.runs.unwrap_or(u64::MAX)
    }

    /// The unit of one solver's progress, and the number of steps.
    pub(super) fn steps(self) -> (Phase, u64) {
        let seconds = self.time.map_or(0, |time| time.as_secs());
        match self.runs {
            Some(runs) => (Phase::StressingByRuns, runs),
            None => (Phase::StressingBySeconds, seconds.max(1)),
        }
    }
}

impl Search<'_> {
    /// Ends early on a warm mismatch.
    pub fn run(&mut self, subject: Subject) -> SearchResult {
        let (start, budget, share) = (Instant::now(), self.budget, self.share);
        let Subject { runner, policy, pool, .. } = subject;
        let is_due = |&nth: &u64| {
            let in_time = nth == 0 || budget.time.is_none_or(|time| start.elapsed() < time);
            in_time && share.case(nth) < budget.max_runs()
        };
        let had_mismatch = policy.has_mismatch();
        let (mut passed, mut slowest, mut failure) = (0, Duration::ZERO, Ok(None));
        let mut heaviest = Heaviest::default();
        while matches!(failure, Ok(None))
            && policy.has_mismatch() == had_mismatch
            && is_due(&passed)
        {
            // Batches are short at first, so that a slow solver shows progress too.
            let batch = passed..passed + (passed / 8).clamp(MAX_BATCH / 8, MAX_BATCH);
            let attempt = |nth| {
                let (origin, case, test) = self.load(share.case(nth))?;
                let run = policy.judge(runner, &test, || true)?;
                // A batch of large cases would fill the memory, so those that pass are dropped.
                Ok(((!run.passed()).then_some((origin, case)), run))
            };
            let is_last = |tried: &Result<_, _>| !matches!(tried, Ok((None, _)));
            for tried in pool.in_order(batch.take_while(is_due), attempt, is_last) {
                match tried {
                    Ok((None, run)) => {
                        heaviest.consider(share.case(passed), &run);
                        passed += 1;
                        slowest = slowest.max(run.usage.unwrap_or_default().cpu);
                    }
                    Ok((Some((origin, case)), run)) => {
                        failure = Ok(Some(TriedCase { origin, case, run }));
                    }
                    Err(error) => failure = Err(error),
                }
            }
            self.show((budget.runs).map_or(start.elapsed().as_secs(), |_| share.case(passed)));
        }
        if matches!(failure, Ok(None)) {
            let confirmed =
                policy.confirm_heaviest(runner, heaviest, |number| Ok(self.load(number)?.2));
            failure = confirmed.map(|_| None);
        }
        SearchResult { passed, slowest, failure }
    }

    /// Advances `progress` to `step`.
    pub fn show(&mut self, step: u64) {
        let step = step.clamp(self.shown, self.budget.steps().1);
        self.progress.advance(step - self.shown);
        self.shown = step;
    }

    pub fn load(&self, number: u64) -> Result<(Origin, Case, TestCase), RunError> {
        let (origin, case) = (self.source.case(number)).map_err(|it| RunError::Input(it.into()))?;
        let test = TestCase::of(&origin.case, &case);
        Ok((origin, case, test))
    }
}
