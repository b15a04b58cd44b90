//! The result of `stress` for one solver. The field and variant names are part of the shard format.
//!
//! A *shard* is the part of a job that one machine runs, with `--shard`. A *family* is a named kind
//! of generated case.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{CaseSource, Origin};
use crate::diagnosis::Counterexample;
use crate::job::{Runs, SolverResult};
use crate::judge::{Cause, RunResult, Verdict};
use crate::problem::{Limits, NamedInput, Problem, ProblemError};

/// Where the generated cases of a job came from.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct StressCases {
    pub seed: u64,
    pub family: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct StressRuns {
    /// How many cases were tried, up to the first failure.
    pub tried: u64,
    pub outcome: SearchOutcome,
    /// A failure of another kind than the counterexample's, such as a crash.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hidden_failure: Option<RunResult>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SearchOutcome {
    Passed,
    /// The solver failed a case. `Origin` identifies the original case, before shrinking.
    Failed(Origin, Box<Counterexample>),
    /// The solver does not compile, or could not be judged.
    NotRun(RunResult),
}

impl Runs for StressRuns {
    type Cases = StressCases;
    const PARTIAL_CAUSE: Option<Cause> = None;

    fn deciding_run(&self) -> Option<&RunResult> {
        match &self.outcome {
            SearchOutcome::Passed => None,
            SearchOutcome::Failed(_, found) => Some(&found.run),
            SearchOutcome::NotRun(run) => Some(run),
        }
    }

    fn hidden_failure(&self) -> Option<&RunResult> {
        self.hidden_failure.as_ref()
    }

    fn has_results(&self) -> bool {
        self.deciding_run().is_none_or(|run| run.verdict != Verdict::Skipped)
    }
}

impl StressRuns {
    pub fn new(tried: u64, outcome: SearchOutcome) -> Self {
        Self { tried, outcome, hidden_failure: None }
    }

    /// Returns the case that the solver failed, as `source` gave it before shrinking.
    pub fn original_failure(&self, source: &CaseSource) -> Option<NamedInput> {
        let SearchOutcome::Failed(origin, _) = &self.outcome else { return None };
        let input = source.case(origin.number).ok()?.input;
        Some(NamedInput { name: origin.case.clone(), input })
    }

    pub fn counterexample(&self) -> Option<&Counterexample> {
        match &self.outcome {
            SearchOutcome::Failed(_, found) => Some(found),
            _ => None,
        }
    }

    /// Has `problem` validate and parse the counterexample's input, after it was read from a shard.
    pub(in crate::job) fn parse_with_problem(
        &mut self,
        problem: &dyn Problem,
    ) -> Result<(), ProblemError> {
        if let SearchOutcome::Failed(origin, found) = &mut self.outcome {
            let validity =
                problem.validate(found.case.to_bytes(), Path::new(&origin.case), Limits::LARGE)?;
            found.case = validity.required().map_err(|error| error.cause)?;
            found.has_replay = problem.has_replays();
        }
        Ok(())
    }

    /// Merges the shards' results. The earliest failure wins, as it would in an unsharded job.
    pub fn merge(mut parts: Vec<SolverResult<Self>>) -> Option<SolverResult<Self>> {
        let cases_to_failure = |part: &SolverResult<Self>| match &part.runs.outcome {
            SearchOutcome::Failed(origin, _) => origin.number.saturating_add(1),
            _ => u64::MAX,
        };
        // Sort to the front the result that will represent the solver. Prefer the earliest failure,
        // then a solver that could not be run, and then a pass with a sanitizer finding.
        parts.sort_by_key(|part| {
            (cases_to_failure(part), part.runs.deciding_run().is_none(), part.sanitizer.is_none())
        });
        let end = cases_to_failure(parts.first()?);
        parts[0].runs.tried = parts
            .iter()
            .map(|part| part.runs.tried.min(part.share.count_below(end)))
            .fold(0, u64::saturating_add);
        Some(parts.swap_remove(0))
    }
}
