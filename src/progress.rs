//! The trait through which long work reports progress and checks for Ctrl-C.

use rayon::prelude::*;

use crate::files::FileError;
use crate::text::messages;

messages! {
    /// A stage of a command, which has a progress bar of its own.
    #[derive(Copy)]
    pub enum Phase {
        Searching,
        Generating,
        Solving,
        Validating,
        CheckingCases,
        HashingCases,
        Examining,
        Exporting,
        ReadingOutputs,
        ReadingSubmissions,
        Grading,
        Diagnosing,
        Sanitizing,
        StressingByRuns,
        StressingBySeconds,
        Shrinking,
        TryingToolchains,
        WritingReport,
    }
}

/// The largest report that is still written after Ctrl-C. A larger one would take too long, and its
/// results are in the journal anyway.
const MAX_ROWS_AFTER_INTERRUPT: u64 = 150_000;

impl Phase {
    /// Whether the phase handles Ctrl-C promptly, and then saves the finished results.
    pub fn saves_results(self, steps: u64) -> bool {
        match self {
            Self::WritingReport => steps <= MAX_ROWS_AFTER_INTERRUPT,
            Self::Grading
            | Self::Diagnosing
            | Self::Sanitizing
            | Self::StressingByRuns
            | Self::StressingBySeconds
            | Self::Shrinking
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

/// Does `work` on each item, on all threads, as one phase. The results keep the items' order.
pub fn in_parallel<Item: Sync, Done: Send>(
    phase: Phase,
    items: &[Item],
    progress: &dyn Progress,
    work: impl Fn(&Item) -> Done + Sync,
) -> Result<Vec<Done>, WorkError> {
    progress.begin(phase, items.len() as u64);
    advance_in_parallel(items, progress, work)
}

/// Does the same as [`in_parallel`], within a phase that has begun.
pub fn advance_in_parallel<Item: Sync, Done: Send>(
    items: &[Item],
    progress: &dyn Progress,
    work: impl Fn(&Item) -> Done + Sync,
) -> Result<Vec<Done>, WorkError> {
    // Threads take the items one by one, since a few items may take most of the time.
    let results = items.par_iter().with_max_len(1).map(|item| {
        progress.check_interrupt()?;
        let done = work(item);
        progress.advance(1);
        Ok(done)
    });
    results.collect()
}

/// For tests, which show no progress and are never interrupted.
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
