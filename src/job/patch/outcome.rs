//! The outcome of the search for one solver's patch: a small edit that makes the solver pass.

use std::time::Duration;

use crate::judge::RunError;
use crate::patch::Patch;
use crate::text::{Message, messages};

pub type PatchOutcome = Result<Patch, NoPatch>;

messages! {
    /// Why a solver gets no patch.
    pub enum NoPatch {
        /// baem has no parser for the solver's language, or no source of the solver.
        Language,
        TooLarge,
        /// Every edit was tried, and none made the solver pass.
        NoneHolds { edits: usize },
        OutOfTime { edits: usize, time: Duration },
        /// There are no new cases to test a patch on. The message says why.
        NoNewCases(Message),
        /// A patch in C or C++ could not be tested for undefined behaviour.
        NoSanitizers(Message),
        Stopped(RunError),
    }
}

impl From<RunError> for NoPatch {
    fn from(error: RunError) -> Self {
        Self::Stopped(error)
    }
}
