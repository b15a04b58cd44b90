//! Reads a single case from stdin, or from the argument of `replay` or `shrink`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::console::Console;
use super::messages::{Remark, UsageError};
use crate::files::read::read_bounded;
use crate::files::{AtPath, FileError};
use crate::package::read_package;
use crate::snake::game::{Case, Limits, read_case};
use crate::snake::suite::{built_in_cases, read_file};
use crate::suite::Listing;

/// The name of stdin in error messages.
pub const STDIN: &str = "<stdin>";

/// A case, and the limits under which it is legal.
pub struct CaseWithLimits {
    pub case: Case,
    pub limits: Limits,
}

/// Reads the case that `path` names: stdin for `-`, or a file, or else a built-in case.
pub fn read(
    path: &Path,
    limits: Option<Limits>,
    console: &Console,
) -> Result<CaseWithLimits, FileError> {
    let limits_or_default = limits.unwrap_or(Limits::BOJ);
    if path == Path::new("-") {
        let case = read_stdin(limits_or_default, console)?;
        return Ok(CaseWithLimits { case, limits: limits_or_default });
    }
    if Listing::is_suite(path) {
        return Err(FileError::new(path, UsageError::NotOneCase));
    }
    if !path.exists() {
        let built_in = built_in_cases()?.into_iter().find(|(name, _)| path == Path::new(name));
        if let Some((_, case)) = built_in {
            return Ok(CaseWithLimits { case, limits: limits_or_default.union(Limits::BOJ) });
        }
    }

    let mut listing = Listing::of(&[path.to_owned()], limits, read_package);
    if let Some(error) = listing.errors.pop() {
        return Err(error);
    }
    let file = &listing.cases[0];
    Ok(CaseWithLimits { case: read_file(file)?, limits: file.limits })
}

pub fn read_stdin(limits: Limits, console: &Console) -> Result<Case, FileError> {
    read_case(&stdin_bytes(console)?, limits).map_err(|error| error.in_file(STDIN.as_ref()))
}

/// Reads all of stdin. A user at a terminal is told that baem is waiting for a case.
pub fn stdin_bytes(console: &Console) -> Result<Vec<u8>, FileError> {
    if io::stdin().is_terminal() {
        console.remark(Remark::TypeACase);
    }
    read_bounded(io::stdin(), 0).at(STDIN.as_ref())
}

/// Whether the only path is `-`.
pub fn is_stdin(paths: &[PathBuf]) -> bool {
    paths == [Path::new("-")]
}
