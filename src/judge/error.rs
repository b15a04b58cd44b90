//! The errors that keep a solver from being judged and are not its fault, such as a missing
//! compiler.

use serde::{Deserialize, Serialize};

use super::ByteSize;
use crate::files::FileError;
use crate::text::{Message, ToMessage, messages};

messages! {
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum RunError {
        Interrupted,
        NoToolchain(ToolchainError),
        /// The program got almost no CPU time, so its timing is meaningless.
        MachineBusy,
        NoSpace { folder: String },
        LauncherFailed(Message),
        /// Something outside baem removed or changed the build's files, each time they were built.
        BuildVanished,
        /// The program may have crashed only because the machine limits its stack to this size,
        /// which baem cannot raise.
        SmallStack(ByteSize),
        /// A file that baem needs cannot be read or written, a case cannot be made, or one of the
        /// problem's own programs failed.
        Input(Message),
        /// The `--time` of `stress` ended before the solver had passed this many cases.
        OutOfTime { needed: u64 },
    }

    /// Why this machine cannot build or run a language. `install` is the advice on how to install
    /// the toolchain, from the language's definition.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum ToolchainError {
        /// The language is recognised, but the language table has no commands for it.
        NoCommands { language: String },
        NotFound { program: String, install: Option<String> },
        DoesNotStart { program: String, install: Option<String> },
        CannotBuild { language: String, cause: Box<Message>, install: Option<String> },
        CannotRun { language: String, cause: Box<Message>, install: Option<String> },
        /// The toolchain works only outside the sandbox.
        NotInSandbox { language: String, cause: Box<Message> },
        /// No program in the temporary folder can be executed, as on a `noexec` mount.
        NothingStarts { language: String, folder: String },
    }
}

impl RunError {
    /// Tells whether the error leaves work that `--resume` could finish. Resuming does not help
    /// with a missing toolchain or an expired `--time`.
    pub fn leaves_work_undone(&self) -> bool {
        !matches!(self, Self::NoToolchain(_) | Self::OutOfTime { .. })
    }
}

impl From<FileError> for RunError {
    fn from(error: FileError) -> Self {
        Self::Input(error.to_message())
    }
}

impl From<ToolchainError> for RunError {
    fn from(error: ToolchainError) -> Self {
        Self::NoToolchain(error)
    }
}
