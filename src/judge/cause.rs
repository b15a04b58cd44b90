//! Why a run got its verdict, as data. Journals and shards store it under these names.

use serde::{Deserialize, Serialize};

use super::stderr::ErrorMessage;
use super::system::{Exceeded, Signal, StartError};
use super::{ByteSize, RunError, Verdict};
use crate::text::{Message, messages};

messages! {
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum Cause {
        EmptyOutput,
        /// The right answer is there, among debug prints.
        AnswerAmongText,
        ExitCode { code: i32, error: Option<ErrorMessage> },
        Killed { signal: Signal, error: Option<ErrorMessage> },
        NotStarted(StartError),
        Limit(Exceeded),

        CompileError(ErrorMessage),
        CompilerSilent { code: i32 },
        CompilerKilled(Signal),
        CompilerNotStarted(StartError),
        CompilerLimit(Exceeded),
        SourceTooLarge(ByteSize),
        ClassNameTooLong,

        NoOutput,
        UnreadableOutput(Message),
        AfterThirdTimeOut,
        AfterFirstFailure,
        NotReached,
        /// `cases` had passed by then, in a stress run.
        NotJudged { error: RunError, cases: u64 },
        /// The note that a journal or a shard of format 1 stored.
        Recorded(String),
    }

    /// A hint that may lead to the fix.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum Hint {
        EmptyFile,
        OnlyComments,
        CppAsC,
        SandboxClosesFiles,
        SandboxRefusesCalls,
        ReadsFile { name: String },
        /// `--input-file` cannot offer this path.
        ReadsFileOutside { name: String },
        WritesFile { name: String },
        RepeatsDiffer(Vec<Repeat>),
    }

    /// What one of several runs on the same input gave.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum Repeat {
        Output(String),
        Verdict(Verdict),
    }
}

impl Cause {
    /// What the compiler or the solver itself said.
    pub fn error_message(&self) -> Option<&ErrorMessage> {
        match self {
            Self::ExitCode { error, .. } | Self::Killed { error, .. } => error.as_ref(),
            Self::CompileError(error) => Some(error),
            _ => None,
        }
    }
}
