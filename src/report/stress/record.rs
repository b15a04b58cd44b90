//! The part of a solver's record that tells what a search for a failing case found.
//!
//! A *family* is a named kind of generated case.

use std::path::{Path, PathBuf};

use crate::diagnosis::Counterexample;
use crate::job::SolverResult;
use crate::job::stress::{SearchOutcome, StressCases, StressRuns};
use crate::report::names::{COUNTEREXAMPLES, solver_file_stem};
use crate::report::record::SolverRecord;

/// The record of a solver of `stress`.
pub type StressRecord = SolverRecord<SearchDetails>;

pub struct SearchDetails {
    /// How many cases were tried, up to the first failure.
    pub tried: u64,
    /// The family of the failing case, or the job's family if no case failed.
    pub family: String,
    /// The seed of the failing case, or the job's seed if no case failed.
    pub seed: u64,
    /// The name of the generated case that the solver failed, before it was shrunk.
    pub found_on: Option<String>,
    pub counterexample: Option<Counterexample>,
    /// The input of a passed case on which a sanitizer found undefined behaviour.
    pub sanitizer_input: Option<String>,
    /// The path, within the report, of the file that holds `counterexample` or `sanitizer_input`.
    pub input_file: PathBuf,
}

impl SearchDetails {
    /// Sums up the search for `solver`, which is at `index` among the solvers of the job.
    pub fn new(index: usize, solver: &SolverResult<StressRuns>, cases: &StressCases) -> Self {
        let origin = match &solver.runs.outcome {
            SearchOutcome::Failed(origin, _) => Some(origin),
            SearchOutcome::Passed | SearchOutcome::NotRun(_) => None,
        };
        Self {
            tried: solver.runs.tried,
            family: origin.map_or(&cases.family, |origin| &origin.family).clone(),
            seed: origin.map_or(cases.seed, |origin| origin.seed),
            found_on: origin.map(|origin| origin.case.clone()),
            counterexample: solver.runs.counterexample().cloned(),
            sanitizer_input: solver.sanitizer.as_ref().and_then(|finding| finding.input.clone()),
            input_file: Path::new(COUNTEREXAMPLES)
                .join(solver_file_stem(index, &solver.name) + ".in"),
        }
    }
}
