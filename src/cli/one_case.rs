//! Reads a single case from stdin, or from the argument of `replay` or `shrink`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::console::Console;
use super::messages::{Remark, UsageError};
use crate::files::read::read_bounded;
use crate::files::{AtPath, FileError};
use crate::package::read_package;
use crate::problem::{Input, Limits, Problem};
use crate::suite::Listing;

/// The name of stdin in error messages.
pub const STDIN: &str = "<stdin>";

/// A case, and the limits under which it is legal.
pub struct CaseWithLimits {
    pub case: Input,
    pub limits: Limits,
}

/// Reads the case of `problem` that `path` names. `-` means stdin. If no such file exists, `path`
/// may be the name of a built-in case.
pub fn read(
    path: &Path,
    problem: &dyn Problem,
    limits: Option<Limits>,
    console: &Console,
) -> Result<CaseWithLimits, FileError> {
    let limits_or_default = limits.unwrap_or(Limits::BOJ);
    if path == Path::new("-") {
        let case = read_stdin(problem, limits_or_default, console)?;
        return Ok(CaseWithLimits { case, limits: limits_or_default });
    }
    if Listing::is_suite(path) {
        return Err(FileError::new(path, UsageError::NotOneCase));
    }
    if !path.exists() {
        let mut built_in = problem.built_in_suite()?.cases.into_iter();
        if let Some(case) = built_in.find(|case| path == Path::new(&case.name)) {
            let limits = limits_or_default.union(Limits::BOJ);
            return Ok(CaseWithLimits { case: case.input, limits });
        }
    }

    let mut listing = Listing::of(&[path.to_owned()], limits, read_package);
    listing.require_problem(problem.identity())?;
    if let Some(error) = listing.errors.pop() {
        return Err(error);
    }
    let file = &listing.cases[0];
    Ok(CaseWithLimits { case: file.validate(problem)?.required()?, limits: file.limits })
}

/// Reads a valid case of `problem` from stdin.
pub fn read_stdin(
    problem: &dyn Problem,
    limits: Limits,
    console: &Console,
) -> Result<Input, FileError> {
    let path = Path::new(STDIN);
    problem.validate(stdin_bytes(console)?, path, limits).at(path)?.required()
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
