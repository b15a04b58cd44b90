//! The log messages that `--verbose` prints about builds and runs.

use std::ffi::OsString;

use super::interface::FreshReason;
use super::{RunResult, Verdict};
use crate::text::{Message, Separator, ToMessage, messages, shell_word};

messages! {
    pub enum JudgeEvent {
        Builds { command: Message },
        Runs { command: Message },
        CacheHit,
        SameCompileError,
        BuiltByShortcut,
        NoShortcut(ShortcutMiss),
        BuildsAgain,
        RunsAlone,
        FreshRun { case: String, reason: FreshReason },
        AllFresh(FreshReason),
        Confirmed { case: String },
        Mismatch { case: String, warm: RunSummary, fresh: RunSummary },
    }

    /// Why a source is built by the plain command.
    pub enum ShortcutMiss {
        TooFewSources,
        HeaderNotFirst,
        HeaderNotReady,
        NoCompilerHost(Message),
        Failed,
    }

    pub enum RunSummary {
        Of { verdict: Verdict, output: String },
    }
}

impl JudgeEvent {
    /// Logs the event. `subject` names the solver, or one of baem's own programs.
    pub fn log(self, subject: &str) {
        log::info!("{}: {self}", subject.to_message());
    }
}

impl From<&RunResult> for RunSummary {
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
