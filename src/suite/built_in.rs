//! Generating the cases of the built-in `contest` suite from its embedded manifest.

use std::path::Path;

use rayon::prelude::*;

use super::{Manifest, Planned};
use crate::files::{AtPath, FileError};
use crate::game::Case;
use crate::generate::Recipe;

/// The named cases that the default recipe gives for the default seed. Generating them from the
/// manifest avoids the search.
pub fn built_in_cases() -> Result<Vec<(String, Case)>, FileError> {
    let name = Path::new(Recipe::DEFAULT);
    let manifest = include_str!("../../cases/contest/manifest.csv");
    let plan =
        Manifest::parse(manifest.to_owned(), name)?.map_or(Ok(Vec::new()), |it| it.plan())?;
    let cases = plan.into_par_iter().map(|Planned { spec, .. }| {
        let case = spec.case().at(name)?;
        Ok((spec.name, case))
    });
    cases.collect()
}
