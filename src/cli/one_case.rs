//! Reading a single case from stdin, or from the argument of `replay` or `shrink`.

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

pub const STDIN: &str = "<stdin>";

/// Reads a file, stdin for `-`, or else a built-in case. Also returns the case's limits.
pub fn read(
    path: &Path,
    limits: Option<Limits>,
    console: &Console,
) -> Result<(Case, Limits), FileError> {
    let usual = limits.unwrap_or(Limits::BOJ);
    if path == Path::new("-") {
        return Ok((read_stdin(usual, console)?, usual));
    }
    if Listing::is_suite(path) {
        return Err(FileError::new(path, UsageError::NotOneCase));
    }
    if !path.exists() {
        let mut cases = built_in_cases()?.into_iter();
        if let Some((_, case)) = cases.find(|(name, _)| path == Path::new(name)) {
            return Ok((case, usual.union(Limits::BOJ)));
        }
    }
    let mut listing = Listing::of(&[path.to_owned()], limits, read_package);
    let file = listing.cases.remove(0);
    (listing.errors.pop()).map_or_else(|| Ok((read_file(&file)?, file.limits)), Err)
}

pub fn read_stdin(limits: Limits, console: &Console) -> Result<Case, FileError> {
    read_case(&stdin_bytes(console)?, limits).map_err(|error| error.in_file(STDIN.as_ref()))
}

pub fn stdin_bytes(console: &Console) -> Result<Vec<u8>, FileError> {
    if io::stdin().is_terminal() {
        console.remark(Remark::TypeACase);
    }
    read_bounded(io::stdin(), 0).at(STDIN.as_ref())
}

pub fn is_stdin(paths: &[PathBuf]) -> bool {
    paths == [Path::new("-")]
}
