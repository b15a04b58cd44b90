//! The rule that other people's programs run without a sandbox only if the user agrees.

use std::env;
use std::path::PathBuf;

use super::console::Console;
use super::exit::CommandError;
use crate::files::archive::Archive;
use crate::submissions::{Submission, contains_only_examples};
use crate::text::messages;

messages! {
    enum Consent {
        /// Asks whether to run without a sandbox. The value is the name of the operating system,
        /// because the advice depends on it.
        Question(&'static str),
        /// The error if the user does not agree. The value is the same as for `Question`.
        Missing(&'static str),
    }
}

/// The programs that a job is about to run. `paths` are the paths given on the command line.
pub enum Programs<'a> {
    /// The work that the students of a class submitted.
    OfClass { paths: &'a [PathBuf] },
    /// The `solvers` that were named on the command line, or found under `paths`.
    Found { paths: &'a [PathBuf], solvers: &'a [Submission] },
}

impl Programs<'_> {
    /// Whether some programs may be third-party code that the user has never read. This is true for
    /// a class, and for several programs found in folders or zips. baem's bundled examples are
    /// trusted.
    pub(super) fn may_be_untrusted(&self) -> bool {
        match *self {
            Self::OfClass { paths } => !paths.iter().all(|path| contains_only_examples(path)),
            Self::Found { paths, solvers } => {
                let found_by_search =
                    solvers.iter().filter(|solver| !solver.is_named_directly).count();
                let mut searched_paths =
                    paths.iter().filter(|path| path.is_dir() || Archive::is_zip_path(path));
                found_by_search > 1 && !searched_paths.all(|path| contains_only_examples(path))
            }
        }
    }
}

/// Asks whether to run without a sandbox. Fails unless the user is at a terminal and answers yes.
pub(super) fn ask(console: &Console) -> Result<(), CommandError> {
    let system = env::consts::OS;
    match console.ask(Consent::Question(system)) {
        Some(answer) if is_yes(&answer) => Ok(()),
        _ => Err(CommandError::Other(Consent::Missing(system).into())),
    }
}

fn is_yes(answer: &str) -> bool {
    // A Korean keyboard layout types ㅛ for the Y key.
    ["y", "yes", "ㅛ", "예", "네"].contains(&answer.trim().to_lowercase().as_str())
}
