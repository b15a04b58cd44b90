//! The trait through which long-running work reports progress and checks for Ctrl-C.

use rayon::prelude::*;

use crate::files::FileError;
use crate::text::messages;

messages! {
    /// A stage of a command, which has a progress bar of its own.
    #[derive(Copy)]
    pub enum Phase {
        /// Searching for cases that cover what a generated suite still lacks.
        Searching,
        Generating,
        Solving,
        Validating,
        CheckingCases,
        HashingCases,
        /// Working out what each case covers, for `audit`.
        Examining,
        Exporting,
        ReadingOutputs,
        ReadingSubmissions,
        Grading,
        Diagnosing,
        /// Rerunning solvers with sanitizers, to find undefined behaviour.
        Sanitizing,
        /// Searching for a failing case with `stress`. Each step is one run.
        StressingByRuns,
        /// Searching for a failing case with `stress`, for a fixed time. Each step is one second.
        StressingBySeconds,
        /// Making a failing case smaller.
        Shrinking,
        Patching,
        /// Checking each language's compiler or interpreter, for `doctor`.
        TryingToolchains,
        WritingReport,
    }
}

/// The number of rows in the largest report that is still written after Ctrl-C. A larger report
/// would take too long, and its results are already saved in the journal that `--resume` reads.
const MAX_ROWS_AFTER_INTERRUPT: u64 = 150_000;

impl Phase {
    /// Whether the phase handles Ctrl-C promptly, and then saves the finished results. Such a phase
    /// gets more time to stop before baem is forced to exit. `steps` is the total number of steps
    /// in the phase.
    pub fn saves_results(self, steps: u64) -> bool {
        match self {
            Self::WritingReport => steps <= MAX_ROWS_AFTER_INTERRUPT,
            Self::Grading
            | Self::Diagnosing
            | Self::Sanitizing
            | Self::StressingByRuns
            | Self::StressingBySeconds
            | Self::Shrinking
            | Self::Patching
            | Self::TryingToolchains => true,
            _ => false,
        }
    }
}

/// The receiver of progress, such as the terminal's progress bar.
pub trait Progress: Sync {
    /// Starts a phase that has this many steps.
    fn begin(&self, phase: Phase, steps: u64);

    /// Reports that this many more steps are done.
    fn advance(&self, steps: u64);

    /// Whether the user has pressed Ctrl-C.
    fn is_interrupted(&self) -> bool;

    fn check_interrupt(&self) -> Result<(), WorkError> {
        if self.is_interrupted() { Err(WorkError::Interrupted) } else { Ok(()) }
    }
}

/// Why work ended before it was done.
#[derive(Debug)]
pub enum WorkError {
    Interrupted,
    File(FileError),
}

impl From<FileError> for WorkError {
    fn from(error: FileError) -> Self {
        Self::File(error)
    }
}

/// Starts `phase`, and calls `work` on the items in parallel, with one step per item. The results
/// are in the same order as the items.
pub fn in_parallel<Item: Sync, Output: Send>(
    phase: Phase,
    items: &[Item],
    progress: &dyn Progress,
    work: impl Fn(&Item) -> Output + Sync,
) -> Result<Vec<Output>, WorkError> {
    progress.begin(phase, items.len() as u64);
    advance_in_parallel(items, progress, work)
}

/// Does the same as [`in_parallel`], but within a phase that the caller has already started.
pub fn advance_in_parallel<Item: Sync, Output: Send>(
    items: &[Item],
    progress: &dyn Progress,
    work: impl Fn(&Item) -> Output + Sync,
) -> Result<Vec<Output>, WorkError> {
    // Threads take the items one by one, since a few items may take most of the time.
    let results = items.par_iter().with_max_len(1).map(|item| {
        progress.check_interrupt()?;
        let output = work(item);
        progress.advance(1);
        Ok(output)
    });
    results.collect()
}

/// A `Progress` for tests, which shows nothing and is never interrupted.
#[cfg(test)]
pub struct NoProgress;

#[cfg(test)]
impl Progress for NoProgress {
    fn begin(&self, _: Phase, _: u64) {}

    fn advance(&self, _: u64) {}

    fn is_interrupted(&self) -> bool {
        false
    }
}
