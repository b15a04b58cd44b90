//! Trying case after case, until the solver fails one or its budget ends.

use std::time::{Duration, Instant};

use super::crew::Subject;
use super::{Origin, Programme};
use crate::game::Case;
use crate::judge::{Judged, RunError};
use crate::progress::Progress;

/// After this many cases the cores are shared out anew.
const STRETCH: u64 = 256;

/// What one solver may use. The first that runs out ends the hunt.
#[derive(Debug, Clone, Copy)]
pub struct Budget {
    runs: Option<u64>,
    time: Option<Duration>,
}

pub struct Hunt {
    /// The cases that it passed, which are the first of the programme.
    pub passed: u64,
    /// The most CPU time that one of those took.
    pub slowest: Duration,
    pub end: Result<Option<Catch>, RunError>,
}

pub struct Catch {
    pub origin: Origin,
    pub case: Case,
    pub run: Judged,
}

impl Budget {
    const USUAL_TIME: Duration = Duration::from_secs(10);

    pub fn new(runs: Option<u64>, time: Option<Duration>) -> Self {
        let usual = runs.is_none().then_some(Self::USUAL_TIME);
        Self {
            runs,
            time: time.or(usual),
        }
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

/// Advances `progress` by all the steps of the budget.
pub fn hunt(
    subject: &Subject,
    programme: &Programme,
    budget: Budget,
    progress: &dyn Progress,
) -> Hunt {
    let (start, (_, steps), mut shown) = (Instant::now(), budget.steps(), 0);
    let is_due = |&number: &u64| {
        let in_time = budget.time.is_none_or(|time| start.elapsed() < time);
        number == 0 || (in_time && budget.runs.is_none_or(|runs| number < runs))
    };
    let attempt = |number| {
        let made = programme.case(number);
        let (origin, case) = made.map_err(|refusal| RunError::Tool(refusal.0))?;
        let run = subject.run(&case, None)?;
        Ok(match run.passed() {
            true => Tried::Passed(run.usage.unwrap_or_default().cpu),
            false => Tried::Failed(Box::new(Catch { origin, case, run })),
        })
    };
    let mut hunt = Hunt {
        passed: 0,
        slowest: Duration::ZERO,
        end: Ok(None),
    };
    while matches!(hunt.end, Ok(None)) && is_due(&hunt.passed) {
        // Short at first, so that a slow solver shows progress too.
        let stretch = (hunt.passed / 8).clamp(STRETCH / 8, STRETCH);
        let numbers = (hunt.passed..hunt.passed + stretch).take_while(is_due);
        let is_last = |tried: &Result<Tried, RunError>| !matches!(tried, Ok(Tried::Passed(_)));
        for tried in subject.crew.in_order(numbers, attempt, is_last) {
            match tried {
                Ok(Tried::Passed(cpu)) => {
                    hunt.passed += 1;
                    hunt.slowest = hunt.slowest.max(cpu);
                }
                Ok(Tried::Failed(catch)) => hunt.end = Ok(Some(*catch)),
                Err(error) => hunt.end = Err(error),
            }
        }
        let reached = (budget.runs).map_or(start.elapsed().as_secs().min(steps), |_| hunt.passed);
        progress.advance(reached - shown);
        shown = reached;
    }
    progress.advance(steps - shown);
    hunt
}

enum Tried {
    /// With its CPU time.
    Passed(Duration),
    Failed(Box<Catch>),
}
