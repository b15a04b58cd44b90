//! Trying case after case, until the solver fails one or its budget ends.

use std::time::{Duration, Instant};

use super::crew::Subject;
use super::{CaseSource, Origin};
use crate::game::Case;
use crate::judge::{Heaviest, Mode, RunError, RunResult};
use crate::progress::Progress;
use crate::shard::Share;

/// After this many cases the cores are shared out anew.
const STRETCH: u64 = 256;

/// What one solver may use. The first that runs out ends the hunt.
#[derive(Debug, Clone, Copy)]
pub struct Budget {
    runs: Option<u64>,
    time: Option<Duration>,
}

/// Made once for a solver, which it may go through more than once.
pub struct Hunter<'a> {
    pub source: &'a CaseSource,
    pub budget: Budget,
    pub share: Share,
    pub progress: &'a dyn Progress,
    /// The steps of the budget that `progress` has been told of.
    pub shown: u64,
}

pub struct Hunt {
    /// The cases that it passed, which are the first of its share.
    pub passed: u64,
    /// The most CPU time that one of those took.
    pub slowest: Duration,
    pub end: Result<Option<Catch>, RunError>,
}

/// A failure, in a fresh run.
pub struct Catch {
    pub origin: Origin,
    pub case: Case,
    pub run: RunResult,
}

impl Budget {
    const DEFAULT_TIME: Duration = Duration::from_secs(10);

    pub fn new(runs: Option<u64>, time: Option<Duration>) -> Self {
        let usual = runs.is_none().then_some(Self::DEFAULT_TIME);
        Self {
            runs,
            time: time.or(usual),
        }
    }

    pub fn most_runs(self) -> u64 {
        self.runs.unwrap_or(u64::MAX)
    }

    /// What the progress of one solver is counted in, and how many of those it has.
    pub(super) fn steps(self) -> (&'static str, u64) {
        match self.runs {
            Some(runs) => ("stressing (runs)", runs),
            None => {
                let seconds = self.time.map_or(0, |time| time.as_secs());
                ("stressing (seconds)", seconds.max(1))
            }
        }
    }
}

impl Hunter<'_> {
    /// Ends early if it comes to distrust the warm runs.
    pub fn hunt(&mut self, subject: &Subject) -> Hunt {
        let (start, budget, share) = (Instant::now(), self.budget, self.share);
        let is_due = |&index: &u64| {
            let in_time = index == 0 || budget.time.is_none_or(|time| start.elapsed() < time);
            in_time && share.case(index) < budget.most_runs()
        };
        let was_distrusted = subject.program.is_distrusted();
        let goes_on = |hunt: &Hunt| {
            matches!(hunt.end, Ok(None)) && subject.program.is_distrusted() == was_distrusted
        };
        let mut heaviest = Heaviest::default();
        let mut hunt = Hunt {
            passed: 0,
            slowest: Duration::ZERO,
            end: Ok(None),
        };
        while goes_on(&hunt) && is_due(&hunt.passed) {
            // Short at first, so that a slow solver shows progress too.
            let stretch = (hunt.passed / 8).clamp(STRETCH / 8, STRETCH);
            let indices = (hunt.passed..hunt.passed + stretch).take_while(is_due);
            let attempt = |index| self.attempt(subject, share.case(index));
            let is_last = |tried: &Result<Tried, RunError>| !matches!(tried, Ok(Tried::Passed(_)));
            for tried in subject.crew.in_order(indices, attempt, is_last) {
                match tried {
                    Ok(Tried::Passed(run)) => {
                        heaviest.consider(share.case(hunt.passed), &run);
                        hunt.passed += 1;
                        hunt.slowest = hunt.slowest.max(run.usage.unwrap_or_default().cpu);
                    }
                    Ok(Tried::Failed(catch)) => hunt.end = Ok(Some(*catch)),
                    Err(error) => hunt.end = Err(error),
                }
            }
            self.show((budget.runs).map_or(start.elapsed().as_secs(), |_| share.case(hunt.passed)));
        }
        for (number, warm) in heaviest.into_runs() {
            if goes_on(&hunt) {
                let confirmed = (self.case(number)).and_then(|(_, it)| subject.confirm(&it, &warm));
                hunt.end = confirmed.map(|_| None);
            }
        }
        hunt
    }

    /// Tells `progress` that it has come as far as `step`.
    pub fn show(&mut self, step: u64) {
        let step = step.clamp(self.shown, self.budget.steps().1);
        self.progress.advance(step - self.shown);
        self.shown = step;
    }

    fn attempt(&self, subject: &Subject, number: u64) -> Result<Tried, RunError> {
        let (origin, case) = self.case(number)?;
        let mut run = subject.screen(&case, None)?;
        if run.mode == Mode::Warm && !run.passed() {
            run = subject.confirm(&case, &run)?;
        }
        Ok(match run.passed() {
            true => Tried::Passed(run),
            false => Tried::Failed(Box::new(Catch { origin, case, run })),
        })
    }

    fn case(&self, number: u64) -> Result<(Origin, Case), RunError> {
        (self.source.case(number)).map_err(|refusal| RunError::Tool(refusal.0))
    }
}

enum Tried {
    Passed(RunResult),
    Failed(Box<Catch>),
}
