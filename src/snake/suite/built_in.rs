//! Generating the cases of the built-in `contest` suite from its embedded manifest.

use std::path::Path;

use rayon::prelude::*;

use super::plan_of;
use crate::files::{AtPath, FileError};
use crate::snake::game::Case;
use crate::snake::generate::{CaseSpec, PlannedCase, Recipe, Rng};
use crate::suite::Manifest;

/// Returns the cases of the suite that `gen` writes by default, each with its name. The cases are
/// generated from the manifest, which avoids repeating the slow search that chose these cases.
pub fn built_in_cases() -> Result<Vec<(String, Case)>, FileError> {
    let cases = built_in_plan()?.into_par_iter().map(|spec| {
        let case = spec.case().at(Path::new(Recipe::DEFAULT))?;
        Ok((spec.name, case))
    });
    cases.collect()
}

/// Returns new cases from the generators of the built-in suite. `seed` determines the order of the
/// generators, and the case that each gives.
pub fn cases_like_built_in(seed: u64) -> impl Iterator<Item = Case> {
    let mut rng = Rng::new("unseen", seed);
    let mut plan = built_in_plan().unwrap_or_default();
    rng.shuffle(&mut plan);
    plan.into_iter().filter_map(move |spec| spec.generator.case(rng.below(u64::MAX)).ok())
}

fn built_in_plan() -> Result<Vec<CaseSpec>, FileError> {
    let text = include_str!("../../../cases/contest/manifest.csv");
    let Some(manifest) = Manifest::parse(text.to_owned(), Path::new(Recipe::DEFAULT))? else {
        return Ok(Vec::new());
    };
    let specs = plan_of(&manifest)?.into_iter().filter_map(|planned| match planned.case {
        PlannedCase::OfFamily(spec) => Some(spec),
        PlannedCase::Own(_) => None,
    });
    Ok(specs.collect())
}
