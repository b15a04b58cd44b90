//! The reasons for a run's verdict, as structured data. The variant and field names are stored in
//! files (the journal for `--resume`, and shards for `merge`), so they must not change.

use serde::{Deserialize, Serialize};

use super::stderr::{ErrorMessage, SanitizerReport};
use super::system::{Exceeded, Signal, StartError};
use super::{ByteSize, RunError, Verdict};
use crate::text::{Message, messages};

messages! {
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum Cause {
        EmptyOutput,
        /// The output contains the right answer, mixed with debug prints.
        AnswerAmongText,
        /// The output has debug prints, and this wrong number in the position of the answer.
        WrongAmongText(String),
        /// The output would be right without this character, which is written like `U+200B`.
        InvisibleCharacter(String),
        /// The words are right, but the line breaks or spaces are wrong, and the problem compares
        /// those too.
        Spacing,
        /// A checker rejected the output with this message.
        CheckerSays(String),
        /// The program printed an exception but exited with code 0. The exception was caught, or
        /// was thrown in another thread.
        Exception(ErrorMessage),
        ExitCode { code: i32, error: Option<ErrorMessage> },
        Killed { signal: Signal, error: Option<ErrorMessage> },
        NotStarted(StartError),
        Limit(Exceeded),
        /// A sanitizer found an error. This occurs only in sanitizer builds, which never decide a
        /// verdict.
        Sanitizer(SanitizerReport),

        CompileError(ErrorMessage),
        /// The compiler failed without printing a message.
        CompilerSilent { code: i32 },
        CompilerKilled(Signal),
        CompilerNotStarted(StartError),
        CompilerLimit(Exceeded),
        SourceTooLarge(ByteSize),
        ClassNameTooLong,

        /// `diff` found no saved output for this case.
        NoOutput,
        UnreadableOutput(Message),
        /// The case was skipped, since the solver had already timed out three times.
        AfterThirdTimeOut,
        /// The case was skipped, since the solver had already failed a case.
        AfterFirstFailure,
        /// The job stopped before it ran this case.
        NotReached,
        /// baem could not judge the solver. In a stress run, it had passed `cases` cases by then.
        NotJudged { error: RunError, cases: u64 },
        /// A cause that was stored as plain text, and so cannot be translated.
        Recorded(String),
    }

    /// An observation about a failure that may help to fix it.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum Hint {
        EmptyFile,
        OnlyComments,
        /// The source is C++, but has the extension `.c`.
        CppAsC,
        /// The sandbox probably denied access to a file.
        SandboxClosesFiles,
        /// The sandbox probably blocked a new process, a socket or a signal.
        SandboxRefusesCalls,
        /// The solver reads this local file instead of stdin.
        ReadsFile { name: String },
        /// The solver reads a file at a path that `--input-file` cannot provide, such as an
        /// absolute path.
        ReadsFileOutside { name: String },
        /// The solver writes the answer to this file instead of stdout.
        WritesFile { name: String },
        /// The solver never read stdin.
        NeverReads,
        MissingModule(String),
        /// The solver printed the right answer, and failed only because of its exit code.
        OnlyExitCode,
        /// The right answer was printed before the crash.
        AnsweredFirst,
        /// The source declares a name that the standard library also declares.
        NameTaken(String),
        VoidMain,
        NoMain,
        GlobalsTooLarge,
        VisualStudioFunction { name: String, standard: String },
        WindowsHeader(String),
        /// The source includes a Visual Studio project header, such as `stdafx.h`.
        PrecompiledHeader(String),
        MissingImport(String),
        /// Repeated runs on the same input gave these different outcomes.
        RepeatsDiffer(Vec<Repeat>),
    }

    /// The outcome of one of several runs on the same input.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum Repeat {
        Output(String),
        Verdict(Verdict),
    }
}

impl Cause {
    /// Returns the error that the compiler or the solver itself printed.
    pub fn error_message(&self) -> Option<&ErrorMessage> {
        match self {
            Self::ExitCode { error, .. } | Self::Killed { error, .. } => error.as_ref(),
            Self::CompileError(error) | Self::Exception(error) => Some(error),
            _ => None,
        }
    }

    pub(super) fn error_message_mut(&mut self) -> Option<&mut ErrorMessage> {
        match self {
            Self::ExitCode { error, .. } | Self::Killed { error, .. } => error.as_mut(),
            Self::CompileError(error) | Self::Exception(error) => Some(error),
            _ => None,
        }
    }

    /// Tells whether the cause might go away once something is installed, or on a less busy
    /// machine.
    pub(super) fn depends_on_machine(&self) -> bool {
        /// The shell's exit code for a command that is not found.
        const NOT_FOUND: i32 = 127;
        let reports_missing_file = |error: &ErrorMessage| {
            let markers =
                ["No such file", "file not found", "No module", "Cannot find", "ImportError"];
            markers.iter().any(|marker| error.text.contains(marker))
        };

        match self {
            Self::NotStarted(_) | Self::CompilerNotStarted(_) | Self::CompilerKilled(_) => true,
            Self::CompilerLimit(Exceeded::Clock(_) | Exceeded::Wall(_)) => true,
            Self::ExitCode { code: NOT_FOUND, .. } => true,
            Self::CompileError(error) if error.location.is_none() => true,
            _ => self.error_message().is_some_and(reports_missing_file),
        }
    }
}
