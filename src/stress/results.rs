//! What a stress run found.

use super::Origin;
use crate::diagnosis::Diagnosis;
use crate::game::{Case, Second};
use crate::judge::{Judged, Obstacles, Standing, Verdict};

pub struct Stressing {
    pub solvers: Vec<Stressed>,
    pub obstacles: Obstacles,
    pub was_interrupted: bool,
}

pub struct Stressed {
    pub name: String,
    pub language: String,
    pub expected: Verdict,
    /// The cases that were tried, up to the first that it failed.
    pub runs: u64,
    pub outcome: Outcome,
}

pub enum Outcome {
    Passed,
    /// With where the case came from before it was shrunk.
    Failed(Origin, Box<Counterexample>),
    /// `CE` or `SKIP`, with the reason.
    NotRun(Judged),
}

pub struct Counterexample {
    pub case: Case,
    pub answer: Second,
    pub run: Judged,
    pub diagnosis: Diagnosis,
    pub lines_before: usize,
}

impl Stressed {
    pub fn counterexample(&self) -> Option<&Counterexample> {
        match &self.outcome {
            Outcome::Failed(_, found) => Some(found),
            _ => None,
        }
    }

    /// The run that gives it its verdict; none for a pass.
    pub fn deciding_run(&self) -> Option<&Judged> {
        match &self.outcome {
            Outcome::Passed => None,
            Outcome::Failed(_, found) => Some(&found.run),
            Outcome::NotRun(run) => Some(run),
        }
    }

    pub fn verdict(&self) -> Verdict {
        self.deciding_run()
            .map_or(Verdict::Accepted, |run| run.verdict)
    }

    pub fn standing(&self) -> Standing {
        Standing {
            verdict: self.verdict(),
            expected: self.expected,
        }
    }

    pub fn note(&self) -> &str {
        self.deciding_run().map_or("", |run| &run.note)
    }
}
