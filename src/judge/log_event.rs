//! The log messages that `--verbose` prints about builds and runs.
//!
//! A *fresh* run is a new process, and a *warm* run reuses a runtime that is already running. A
//! *shortcut* is a faster way to build: a precompiled header, or a compiler that keeps running.

use std::ffi::OsString;

use super::interface::FreshReason;
use super::{RunResult, Verdict};
use crate::text::{Message, Separator, ToMessage, messages, shell_word};

messages! {
    pub enum JudgeEvent {
        /// The command that is about to build a source.
        Builds { command: Message },
        /// The command that runs a built solver.
        Runs { command: Message },
        CacheHit,
        /// The build was skipped, since an identical source had failed to compile.
        SameCompileError,
        BuiltByShortcut,
        NoShortcut(ShortcutMiss),
        /// The solver is rebuilt, since its build files were removed or changed.
        BuildsAgain,
        /// A run or a build that timed out is repeated with no other program running.
        RunsAlone,
        /// One case falls back to a fresh run.
        FreshRun { case: String, reason: FreshReason },
        /// All further runs of the solver are fresh.
        AllFresh(FreshReason),
        /// A fresh run gave the same result as the warm run.
        Confirmed { case: String },
        Mismatch { case: String, warm: LoggedRun, fresh: LoggedRun },
    }

    /// Why a source is built by the normal build command, without a shortcut.
    pub enum ShortcutMiss {
        /// Too few sources would use the shortcut for it to save time.
        TooFewSources,
        /// The source does not start with a slow standard header, or has several files.
        HeaderNotFirst,
        /// The precompiled header is still being built, or failed to build.
        HeaderNotReady,
        NoCompilerHost(Message),
        /// The shortcut failed without an error in the source.
        Failed,
    }

    pub enum LoggedRun {
        Of { verdict: Verdict, output: String },
    }
}

impl JudgeEvent {
    /// Logs the event. `subject` names the solver, or one of baem's own programs.
    pub fn log(self, subject: &str) {
        log::info!("{}: {self}", subject.to_message());
    }
}

impl From<&RunResult> for LoggedRun {
    fn from(run: &RunResult) -> Self {
        let verdict = run.verdict;
        let output = run.output.clone();
        Self::Of { verdict, output }
    }
}

/// Formats a command so that it can be pasted into a shell.
pub fn command_line(words: &[OsString]) -> Message {
    let quoted = words.iter().map(|word| shell_word(&word.to_string_lossy()));
    Message::join(Separator::Space, quoted)
}
