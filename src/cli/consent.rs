//! The rule that other people's programs run without a sandbox only if the user agrees.

use std::env;
use std::path::PathBuf;

use super::console::Console;
use super::exit::CommandError;
use crate::files::archive::Archive;
use crate::submissions::{Submission, holds_only_examples};
use crate::text::messages;

messages! {
    enum Consent {
        /// Both name the operating system, on which the way to a sandbox depends.
        Question(&'static str),
        Missing(&'static str),
    }
}

/// What a job is about to run. `paths` are those that the user typed.
pub enum Programs<'a> {
    OfClass { paths: &'a [PathBuf] },
    Found { paths: &'a [PathBuf], solvers: &'a [Submission] },
}

impl Programs<'_> {
    /// Whether the user may never have seen some of them. That holds for a class, and for several
    /// programs from folders or zips, unless they are baem's own examples.
    pub(super) fn may_be_strangers(&self) -> bool {
        match *self {
            Self::OfClass { paths } => !paths.iter().all(|path| holds_only_examples(path)),
            Self::Found { paths, solvers } => {
                let unnamed = solvers.iter().filter(|solver| !solver.named_alone).count();
                let mut searched =
                    paths.iter().filter(|path| path.is_dir() || Archive::is_at(path));
                unnamed > 1 && !searched.all(|path| holds_only_examples(path))
            }
        }
    }
}

/// Fails unless the user is at a terminal, and answers yes.
pub(super) fn ask(console: &Console) -> Result<(), CommandError> {
    let system = env::consts::OS;
    match console.ask(Consent::Question(system)) {
        Some(answer) if is_yes(&answer) => Ok(()),
        _ => Err(CommandError::Other(Consent::Missing(system).into())),
    }
}

fn is_yes(answer: &str) -> bool {
    // A Korean keyboard gives ㅛ for the key Y.
    ["y", "yes", "ㅛ", "예", "네"].contains(&answer.trim().to_lowercase().as_str())
}
