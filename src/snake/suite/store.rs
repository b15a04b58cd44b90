//! Making the cases of a suite for Snake or a variant of it. `SuiteFolder` then writes them.
//!
//! A *setter's own case* is one that the problem's author supplied. A *family* is a built-in
//! generator. A *variant* is a problem with Snake's inputs and changed rules.

use std::path::Path;

use super::manifest::{columns, has_own_cases, origin_of, row_of, stored_row};
use super::own_input::{RunGenerator, own_input};
use super::{CaseToWrite, plan_of};
use crate::files::atomic::RenameWarning;
use crate::files::table::Row;
use crate::files::written::sha256;
use crate::files::{AtPath, FileError};
use crate::problem::Problem;
use crate::progress::{Progress, WorkError};
use crate::snake::game::{Case, Limits, canonical_answer, solve_twice};
use crate::snake::generate::PlannedCase;
use crate::suite::{
    CaseOrigin, EarlierCase, GeneratedCase, Manifest, OWN_COLUMNS, SuiteFolder, files_of_case,
};

/// A suite that is about to be written.
pub struct NewSuite<'a> {
    /// The cases in order. The list is lazy, because a suite can have a million of them.
    pub cases: Box<dyn Iterator<Item = CaseToWrite> + 'a>,
    pub count: u64,
    /// Whether any of `cases` is a setter's own, so that the manifest needs the column `source`.
    pub has_own_cases: bool,
    /// The contents of the subtasks file, if the suite has subtasks.
    pub subtasks: Option<Vec<u8>>,
}

impl NewSuite<'_> {
    /// Generates the suite into `folder`, with the answers of `problem`, which is Snake or a
    /// variant.
    pub fn store(
        self,
        folder: &SuiteFolder,
        problem: &dyn Problem,
        run_generator: RunGenerator,
        progress: &dyn Progress,
    ) -> Result<Vec<RenameWarning>, WorkError> {
        let is_variant = problem.identity().is_some();
        let generate = |planned: &CaseToWrite| {
            let case = input_of(planned, &folder.path, run_generator)?;
            let origin = origin_of(&planned.case, &folder.path)?;
            if !is_variant {
                return solve_case(&case, origin, &folder.path);
            }
            let [input_file, _] = files_of_case(&origin.name);
            let path = folder.path.join(input_file);
            let validity = problem.validate(case.to_string().into(), &path, Limits::LARGE);
            let input = validity.at(&path)?.required()?;
            GeneratedCase::of_own_problem(problem, &input, origin, &folder.path)
        };
        let columns = if is_variant { &OWN_COLUMNS } else { columns(self.has_own_cases) };
        folder.store(columns, self.cases, generate, self.subtasks, progress)
    }
}

/// Lets a new suite replace the earlier Snake suite that `manifest` describes. The earlier suite is
/// generated again, since that is the only way to tell whether the manifest was edited.
pub fn allow_replacing(
    folder: &mut SuiteFolder,
    manifest: &Manifest,
    progress: &dyn Progress,
) -> Result<(), WorkError> {
    let path = folder.path.clone();
    let earlier_case = |(planned, row): &(CaseToWrite, Row)| match &planned.case {
        PlannedCase::OfFamily(_) => generated_from_family(planned, &path).map(EarlierCase::from),
        // A setter's own case is not made again, since its file or its generator may have changed
        // on purpose. The stored row says what was written.
        PlannedCase::Own(own) => Ok(EarlierCase {
            name: own.name.clone(),
            input_sha256: row.cell("sha256").to_owned(),
            answer_sha256: sha256(format!("{}\n", row.cell("answer")).as_bytes()),
            row: stored_row(row),
        }),
    };
    let cases = plan_of(manifest)?.into_iter().zip(manifest.rows());
    folder.allow_replacing(columns(has_own_cases(manifest)), cases, earlier_case, progress)
}

/// Generates and solves a planned case that comes from one of Snake's families.
pub(super) fn generated_from_family(
    planned: &CaseToWrite,
    folder: &Path,
) -> Result<GeneratedCase, FileError> {
    let case = input_of(planned, folder, &|_, _| Ok(Vec::new()))?;
    solve_case(&case, origin_of(&planned.case, folder)?, folder)
}

/// Makes the input of a planned case. Fails if a manifest recorded a different hash for the input.
/// Errors refer to the path that the input would have in `folder`.
fn input_of(
    planned: &CaseToWrite,
    folder: &Path,
    run_generator: RunGenerator,
) -> Result<Case, FileError> {
    let case = match &planned.case {
        PlannedCase::OfFamily(spec) => {
            spec.case().at(&folder.join(&files_of_case(&spec.name)[0]))?
        }
        PlannedCase::Own(own) => own_input(own, run_generator)?,
    };
    if let Some(pinned) = &planned.pinned {
        pinned.check(case.to_string().as_bytes())?;
    }
    Ok(case)
}

/// Solves `case` under Snake's rules, and builds its files and its row of the manifest.
fn solve_case(case: &Case, origin: CaseOrigin, folder: &Path) -> Result<GeneratedCase, FileError> {
    let [input_file, _] = files_of_case(&origin.name);
    let outcome = solve_twice(case).at(&folder.join(input_file))?;
    let input = case.to_string().into_bytes();
    Ok(GeneratedCase {
        name: origin.name.clone(),
        answer: canonical_answer(outcome.answer),
        row: row_of(origin, case, outcome, sha256(&input)),
        input,
    })
}
