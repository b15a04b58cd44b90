//! The result types that all jobs share: `SolverResult` for one solver, and `JobResult` for the
//! whole job.
//!
//! A *shard* is the part of a job that one machine runs, with `--shard`. A *fresh* run starts a new
//! process. A *warm* run reuses a *host*, an interpreter or JVM that is already running. An
//! *assembly* is one guess at which of a submission's files make up the program.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::investigate::SanitizerFinding;
use super::{Assigned, Diagnostics, Earned, Expectation, Share};
use crate::diagnosis::Diagnosis;
use crate::files::encoding::to_nfc;
use crate::judge::{Cause, RunResult, SourceLine, Verdict, WarmStatus};
use crate::patch::Patch;
use crate::problem::{Problem, ProblemError};
use crate::submissions::{Expected, ExpectedScores, Submission};
use crate::subtask::Points;
use crate::text::{Message, Separator, ToMessage, messages};

/// The part of a solver's result that depends on the kind of job.
pub trait Runs: Serialize + DeserializeOwned {
    /// The cases that the job ran the solvers on.
    type Cases;
    /// The text appended to a solver's note when the solver has a verdict but did not finish all
    /// its runs. `None` appends nothing.
    const PARTIAL_CAUSE: Option<Cause>;

    /// Returns the run that gives the solver its verdict, or `None` for a pass.
    fn deciding_run(&self) -> Option<&RunResult>;

    /// Returns a second failure of a different kind, such as a crash after a wrong answer. The
    /// verdict alone would not reveal it.
    fn hidden_failure(&self) -> Option<&RunResult>;

    /// Whether anything was judged. False if every run is `SKIP` or `MISSING`.
    fn has_results(&self) -> bool;

    /// Returns whether these runs earn none, some or all of the points. Jobs without points return
    /// `Unknown`.
    fn earned(&self, _cases: &Self::Cases) -> Earned {
        Earned::Unknown
    }

    /// Returns the points that these runs earn. Returns `None` if the job has no points, or if they
    /// depend on cases that were not run.
    fn score(&self, _cases: &Self::Cases) -> Option<Points> {
        None
    }
}

pub struct JobResult<R: Runs> {
    pub cases: R::Cases,
    pub solvers: Vec<SolverResult<R>>,
    pub diagnostics: Diagnostics,
}

/// One solver's result. The field names are part of the shard format.
///
/// Only the `Problem` can deserialize a diagnosis, so a shard is first read with `D` as raw JSON.
#[derive(Debug, Serialize, Deserialize)]
pub struct SolverResult<R, D = Diagnosis> {
    pub name: String,
    /// Empty for the saved outputs of `diff`.
    pub language: String,
    pub expected: Expected,
    /// The points that the solver must earn, if an `expected.csv` lists it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expected_score: Option<Points>,
    /// The cases that this shard ran the solver on.
    pub share: Share,
    pub warm: WarmStatus,
    /// Whether some runs are missing because of an interrupt or a failure in baem itself.
    pub is_partial: bool,
    pub runs: R,
    /// Why the solver fails. `None` if it failed no case, or if nothing is known about the cause.
    pub diagnosis: Option<D>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sanitizer: Option<SanitizerFinding>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub patch: Option<Patch>,
    /// Index into `Submission::other_assemblies`, if an alternative assembly was graded. Not
    /// serialized.
    #[serde(skip)]
    pub other_assembly: Option<usize>,
}

messages! {
    enum SolverNote {
        /// Describes the failure from `Runs::hidden_failure`.
        OnAnotherCase { verdict: Verdict, note: Message },
        /// A warm run and a fresh run disagreed, so only fresh runs were used.
        WarmMismatch,
        Sanitizer { report: Message, case: Option<String> },
    }
}

impl<R: Runs> JobResult<R> {
    /// Records the points that each solver must earn.
    pub fn expect_scores(&mut self, scores: &ExpectedScores) {
        for solver in &mut self.solvers {
            solver.expected_score = scores.of(&solver.name);
        }
    }

    pub fn is_partial(&self) -> bool {
        self.solvers.iter().any(|solver| solver.is_partial)
    }
}

impl<R> SolverResult<R, serde_json::Value> {
    /// Deserializes the raw diagnosis of a result that was read from a shard.
    pub(super) fn parse_with_problem(
        self,
        problem: &dyn Problem,
    ) -> Result<SolverResult<R>, ProblemError> {
        let diagnosis =
            self.diagnosis.map(|stored| Diagnosis::read(stored, problem)).transpose()?;
        Ok(SolverResult {
            name: self.name,
            language: self.language,
            expected: self.expected,
            expected_score: self.expected_score,
            share: self.share,
            warm: self.warm,
            is_partial: self.is_partial,
            runs: self.runs,
            diagnosis,
            sanitizer: self.sanitizer,
            patch: self.patch,
            other_assembly: self.other_assembly,
        })
    }
}

impl<R: Runs> SolverResult<R> {
    /// Creates a result over all cases, without warm runs or a diagnosis.
    pub fn new(name: String, language: String, expected: impl Into<Expected>, runs: R) -> Self {
        Self {
            name: to_nfc(&name),
            language,
            expected: expected.into(),
            expected_score: None,
            share: Share::WHOLE,
            warm: WarmStatus::Unused,
            is_partial: false,
            runs,
            diagnosis: None,
            sanitizer: None,
            patch: None,
            other_assembly: None,
        }
    }

    pub(super) fn of(assigned: &Assigned<Submission>, runs: R) -> Self {
        let submission = assigned.item;
        let name = submission.name.clone();
        let language = submission.solver.language().to_owned();
        Self { share: assigned.share, ..Self::new(name, language, submission.expected, runs) }
    }

    pub fn verdict(&self) -> Verdict {
        self.runs.deciding_run().map_or(Verdict::Accepted, |run| run.verdict)
    }

    pub fn expectation(&self, cases: &R::Cases) -> Expectation {
        let expectation =
            Expectation::on(self.share, self.verdict(), self.expected, || self.runs.earned(cases));
        if let Some(expected) = self.expected_score
            && let Some(earned) = self.runs.score(cases)
        {
            return expectation.with_score(expected, earned);
        }
        expectation
    }

    /// Whether the result should give exit code 1: it is unexpected, or the solver passes despite
    /// undefined behaviour.
    pub fn should_fail_job(&self, cases: &R::Cases) -> bool {
        self.expectation(cases).is_unexpected() || self.passes_by_luck()
    }

    /// Whether the solver is accepted although a sanitizer found undefined behaviour in it.
    pub fn passes_by_luck(&self) -> bool {
        self.sanitizer.is_some() && self.verdict() == Verdict::Accepted
    }

    /// Returns the line where the solver crashes, fails to compile or has undefined behaviour.
    pub fn source_line(&self) -> Option<&SourceLine> {
        let line_from_run = || self.runs.deciding_run()?.source_line();
        line_from_run()
            .or_else(|| self.sanitizer.as_ref()?.report.location.as_ref())
            .or_else(|| self.runs.hidden_failure()?.source_line())
    }

    /// Describes the sanitizer finding and its case. A counterexample has no name, so no case is
    /// mentioned for it.
    fn sanitizer_note(&self) -> Option<Message> {
        let SanitizerFinding { case, report, .. } = self.sanitizer.as_ref()?;
        let case = Some(case.clone()).filter(|name| !name.is_empty());
        Some(SolverNote::Sanitizer { report: report.to_message(), case }.into())
    }

    /// Returns the full compiler output, if the solver does not build.
    pub fn full_compiler_output(&self) -> Option<&str> {
        self.runs.deciding_run()?.cause.as_ref()?.error_message()?.whole.as_deref()
    }

    /// Returns the `note` column: the cause of the verdict, followed by any other remarks.
    pub fn note(&self) -> Message {
        let mismatch = (self.warm == WarmStatus::Mismatch).then_some(SolverNote::WarmMismatch);
        let partial =
            R::PARTIAL_CAUSE.filter(|_| self.is_partial && self.verdict() != Verdict::Skipped);
        let verdict_note = self.runs.deciding_run().map(RunResult::note);
        let hidden_failure_note =
            self.runs.hidden_failure().map(|run| note_on_another_case(run.verdict, run.note()));
        Message::join(
            Separator::Semicolon,
            [
                &verdict_note as &dyn ToMessage,
                &hidden_failure_note,
                &self.sanitizer_note(),
                &mismatch,
                &partial,
            ],
        )
    }
}

pub(super) fn note_on_another_case(verdict: Verdict, note: Message) -> Message {
    SolverNote::OnAnotherCase { verdict, note }.into()
}
