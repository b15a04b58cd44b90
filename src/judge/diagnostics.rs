//! What kept the solvers of a job from being judged, as the user is told of it.

use std::collections::BTreeMap;
use std::path::Path;

use super::{RunError, Solver};
use crate::files::FileError;
use crate::files::printable::counted;

#[derive(Default)]
pub struct Diagnostics {
    /// Bad input, and baem's own failures. No solver is blamed for them.
    pub errors: Vec<FileError>,
    pub warnings: Vec<String>,
}

impl Diagnostics {
    /// A missing toolchain is a fault only for a solver that was named by itself.
    pub fn of<'a>(solvers: impl Iterator<Item = (&'a Solver, Option<RunError>)>) -> Self {
        let (mut errors, mut skipped_by_advice) = (Vec::new(), BTreeMap::new());
        for (solver, error) in solvers {
            match error {
                Some(RunError::NoToolchain(advice)) if !solver.named_alone => {
                    *skipped_by_advice.entry(advice).or_insert(0) += 1;
                }
                Some(error) => errors.push(FileError::new(Path::new(&solver.name), error)),
                None => {}
            }
        }
        let warnings = skipped_by_advice
            .into_iter()
            .map(|(advice, count)| format!("{} skipped: {advice}", counted(count, "solver")));
        Self {
            errors,
            warnings: warnings.collect(),
        }
    }
}
