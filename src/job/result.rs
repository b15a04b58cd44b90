//! The result types that all jobs share: `SolverResult` for one solver, and `JobResult` for the
//! whole job.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Assigned, Diagnostics, Expectation, Share};
use crate::diagnosis::Diagnosis;
use crate::files::encoding::composed;
use crate::judge::{Cause, RunResult, Verdict, WarmStatus};
use crate::submissions::Submission;
use crate::text::{Message, Separator, ToMessage, messages};

/// The part of a solver's result that depends on the kind of job.
pub trait Runs: Serialize + DeserializeOwned {
    /// What the job tried the solvers on.
    type Cases;
    /// The cause that is added to the note of a solver that has a verdict but unfinished runs.
    const IF_PARTIAL: Option<Cause>;

    /// The run that gives the solver its verdict; none for a pass.
    fn deciding_run(&self) -> Option<&RunResult>;

    /// Whether there was anything to judge: a source to build, or an output of some case.
    fn has_results(&self) -> bool;
}

pub struct JobResult<R: Runs> {
    pub cases: R::Cases,
    pub solvers: Vec<SolverResult<R>>,
    pub diagnostics: Diagnostics,
}

/// Shards store it under these field names.
#[derive(Debug, Serialize, Deserialize)]
pub struct SolverResult<R> {
    pub name: String,
    /// Empty for the saved outputs of `diff`.
    pub language: String,
    pub expected: Verdict,
    pub share: Share,
    pub warm: WarmStatus,
    /// Whether an interrupt, or a failure of baem's own, left runs undone.
    pub is_partial: bool,
    pub runs: R,
    /// None unless the solver has failed a case of Snake.
    pub diagnosis: Option<Diagnosis>,
}

messages! {
    enum SolverNote {
        WarmMismatch,
    }
}

impl<R: Runs> JobResult<R> {
    pub fn is_partial(&self) -> bool {
        self.solvers.iter().any(|solver| solver.is_partial)
    }
}

impl<R: Runs> SolverResult<R> {
    /// A result over all cases, without warm runs or a diagnosis.
    pub fn new(name: String, language: String, expected: Verdict, runs: R) -> Self {
        Self {
            name: composed(&name),
            language,
            expected,
            share: Share::WHOLE,
            warm: WarmStatus::Unused,
            is_partial: false,
            runs,
            diagnosis: None,
        }
    }

    pub(super) fn of(assigned: &Assigned<Submission>, runs: R) -> Self {
        let submission = assigned.item;
        let (name, language) = (
            submission.name.clone(),
            submission.solver.language().to_owned(),
        );
        Self {
            share: assigned.share,
            ..Self::new(name, language, submission.expected, runs)
        }
    }

    pub fn verdict(&self) -> Verdict {
        (self.runs.deciding_run()).map_or(Verdict::Accepted, |run| run.verdict)
    }

    pub fn expectation(&self) -> Expectation {
        Expectation::on(self.share, self.verdict(), self.expected)
    }

    /// All that the compiler said, if the solver does not build.
    pub fn whole_message(&self) -> Option<&str> {
        self.runs
            .deciding_run()?
            .cause
            .as_ref()?
            .error_message()?
            .whole
            .as_deref()
    }

    pub fn note(&self) -> Message {
        let mismatch = (self.warm == WarmStatus::Mismatch).then_some(SolverNote::WarmMismatch);
        let partial = R::IF_PARTIAL.filter(|_| self.is_partial && self.expectation().was_judged());
        let own = self.runs.deciding_run().map(RunResult::note);
        Message::join(
            Separator::Semicolon,
            [&own as &dyn ToMessage, &mismatch, &partial],
        )
    }
}
