//! What a stress run found. Shards store it, so the names of the fields are part of their format.

use serde::{Deserialize, Serialize};

use super::Origin;
use crate::diagnosis::Diagnosis;
use crate::game::{Case, Second};
use crate::judge::{DISTRUST_NOTE, Diagnostics, Expectation, RunResult, Verdict, joined};
use crate::shard::Share;

pub struct Stressing {
    pub solvers: Vec<Stressed>,
    pub diagnostics: Diagnostics,
    pub was_interrupted: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Stressed {
    pub name: String,
    pub language: String,
    pub expected: Verdict,
    pub share: Share,
    /// Whether a warm run of it was seen to differ from a fresh one.
    pub is_distrusted: bool,
    /// The cases that were tried, up to the first that it failed.
    pub runs: u64,
    pub outcome: Outcome,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Passed,
    /// With where the case came from before it was shrunk.
    Failed(Origin, Box<Counterexample>),
    /// `CE` or `SKIP`, with the reason.
    NotRun(RunResult),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Counterexample {
    pub case: Case,
    pub answer: Second,
    pub run: RunResult,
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
    pub fn deciding_run(&self) -> Option<&RunResult> {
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

    pub fn standing(&self) -> Expectation {
        Expectation::on(self.share, self.verdict(), self.expected)
    }

    pub fn note(&self) -> String {
        let own = self.deciding_run().map_or("", |run| &run.note);
        joined(
            [own]
                .into_iter()
                .chain(self.is_distrusted.then_some(DISTRUST_NOTE)),
        )
    }
}
