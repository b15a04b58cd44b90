//! `baem gen` with the generators that a problem file names.
//!
//! Each generator is a program that prints a case for a seed. A case's *family* is the name of its
//! generator. A *manifest* is the CSV file that records the family, seed and hash of each case.

use std::path::Path;

use super::console::Console;
use super::exit::CommandError;
use super::messages::Remark;
use crate::files::{AtPath, FileError};
use crate::own_problem::{PlannedDraw, size_for_seed, suite_plan};
use crate::problem::{Limits, Problem};
use crate::progress::{Phase, Progress};
use crate::snake::generate::GenerateError;
use crate::suite::{CaseOrigin, GeneratedCase, Manifest, OWN_COLUMNS, PinnedHash, SuiteFolder};

/// A case that one of the problem's generators is to print.
pub struct PlannedOwnCase {
    draw: PlannedDraw,
    limits: Limits,
    /// The hash that the case must have, if it is regenerated from a manifest.
    pinned: Option<PinnedHash>,
}

/// Plans a suite from all the problem's generators.
pub fn plan_suite(
    problem: &dyn Problem,
    seed: u64,
    count: u32,
) -> Result<Vec<PlannedOwnCase>, CommandError> {
    // This fails if the problem has no generator.
    problem.generator(None, Limits::BOJ).map_err(CommandError::Other)?;
    let draws = suite_plan(problem.own_families(), seed, count).into_iter();
    Ok(draws.map(|draw| PlannedOwnCase { draw, limits: Limits::BOJ, pinned: None }).collect())
}

/// Plans the cases of `count` consecutive seeds of one family.
pub fn plan_family(
    family: &str,
    first_seed: u64,
    count: u32,
    limits: Limits,
) -> Result<Vec<PlannedOwnCase>, GenerateError> {
    let overflow = GenerateError::SeedOverflow { count, first: first_seed, max: u64::MAX };
    let last_seed = first_seed.checked_add(u64::from(count) - 1).ok_or(overflow)?;
    let plan_case = |seed| {
        let draw = PlannedDraw { name: format!("{family}-{seed}"), family: family.into(), seed };
        PlannedOwnCase { draw, limits, pinned: None }
    };
    Ok((first_seed..=last_seed).map(plan_case).collect())
}

/// Plans the cases that `manifest` lists.
pub fn plan_manifest(manifest: &Manifest) -> Result<Vec<PlannedOwnCase>, FileError> {
    manifest.each_case(|row, name, pinned| {
        let family = row.cell("family").to_owned();
        Ok(PlannedOwnCase {
            draw: PlannedDraw { name, family, seed: Manifest::seed_of(row)? },
            limits: Manifest::limits_of(row)?.unwrap_or(Limits::BOJ),
            pinned: Some(pinned),
        })
    })
}

/// Generates the planned cases into `folder`. `subtasks` is the content of the subtask table.
pub fn write_suite(
    folder: &SuiteFolder,
    problem: &dyn Problem,
    plan: Vec<PlannedOwnCase>,
    subtasks: Option<Vec<u8>>,
    console: &Console,
) -> Result<(), CommandError> {
    let count = plan.len() as u64;
    console.begin(Phase::Generating, count);
    let generate = |planned: &PlannedOwnCase| generated(problem, planned, &folder.path);
    console.warn_of_all(folder.store(
        &OWN_COLUMNS,
        plan.into_iter(),
        generate,
        subtasks,
        console,
    )?);
    console.remark(Remark::WroteCases { cases: count, path: folder.path.clone() });
    Ok(())
}

/// Generates and solves one case. Errors refer to the path that it would have in `folder`.
pub fn generated(
    problem: &dyn Problem,
    planned: &PlannedOwnCase,
    folder: &Path,
) -> Result<GeneratedCase, FileError> {
    let PlannedOwnCase { draw, limits, pinned } = planned;
    let generator = problem.generator(Some(&draw.family), *limits);
    let case = generator.and_then(|generator| generator.generate(draw.seed));
    let input = case.at(&folder.join(&draw.name))?.input;
    if let Some(pinned) = pinned {
        pinned.check(&input.to_bytes())?;
    }

    let origin = CaseOrigin {
        name: draw.name.clone(),
        family: draw.family.clone(),
        seed: draw.seed.to_string(),
        size: size_for_seed(draw.seed).to_string(),
        limits: if problem.has_snake_inputs() { limits.to_string() } else { String::new() },
        ..CaseOrigin::default()
    };
    GeneratedCase::of_own_problem(problem, &input, origin, folder)
}
