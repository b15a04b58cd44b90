//! The remarks, warnings and usage errors of the commands, as typed messages.

use std::path::PathBuf;

use crate::judge::{ByteSize, Protection};
use crate::progress::Phase;
use crate::snake::game::{Limits, Second};
use crate::snake::mistakes::Predicted;
use crate::text::{Message, Quoted, messages};

messages! {
    /// Information on stderr, which `--quiet` hides.
    pub enum Remark {
        TypeACase,
        WroteCases { cases: u64, path: PathBuf },
        Wrote(PathBuf),
        Added(PathBuf),
        AddedCases { cases: usize, path: PathBuf },
        SavedAnswers { answers: usize },
        Rewritten,
        Checked { cases: usize, valid: usize, invalid: usize, wrong_answers: Option<usize> },
        Resumed { results: usize },
        Seed(u64),
        PassedOver(Message),
        NobodysFiles(Message),
        NoNumber(Predicted),
        ReadsOutside,
    }

    /// A problem that does not stop the command.
    pub enum Warning {
        /// The value is the name of the operating system.
        NoSandbox(&'static str),
        PartialSandbox(Vec<Protection>),
        SmallStack(ByteSize),
        NoCache { cause: Message, variable: &'static str },
        PartialReport { folder: String },
        LimitsIgnored,
        NotCrossChecked { engine: &'static str },
    }

    /// A reason why a command cannot do what was asked.
    pub enum UsageError {
        UnknownChoice,
        NotWholeNumber { min: u64, max: u64 },
        BadGlob,
        UnknownLang(Quoted),
        NoThreads { jobs: usize, cause: String },
        BadVariable { variable: &'static str, cause: Message },
        NoOutFolder,
        FlagWithManifest { flag: &'static str },
        WriteWithStdin { flag: &'static str },
        DashAsOutput,
        NotOneCase,
        NoValidCase,
        NoTimeLimit,
        SuiteHasErrors,
        FixWithErrors,
        FixInPackage,
        NoSolver,
        NoSubmission,
        TooManyRuns { runs: u64, max: u64 },
        ManySolvers(usize),
        NothingToShrink,
        DoesNotBuild(Message),
        ShardWithoutSeed,
        LimitsPastSuite { own: Limits, asked: Limits },
        ReportIsShard,
        PastTheEnd { at: Second, last: Second },
        PageIsCase,
        NotAPage,
        SeeErrors { errors: usize },
        EmptyShard,
        NothingGraded,
    }

    /// A whole line on stderr or in the log, with its prefix.
    pub enum ConsoleLine {
        Warning(Message),
        Error(Message),
        PhaseEnded { phase: Phase, seconds: String },
    }
}
