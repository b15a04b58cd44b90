//! The remarks, warnings and usage errors of the commands, as typed messages.
//!
//! A *manifest* is the file that records how a suite was generated. A *shard* is one part of a job
//! that is split across machines. An *engine* is one of baem's reference solvers.

use std::path::PathBuf;

use crate::judge::{ByteSize, Protection};
use crate::progress::Phase;
use crate::snake::game::{Limits, Second};
use crate::snake::mistakes::Predicted;
use crate::text::{Message, Quoted, messages};

messages! {
    /// Information on stderr, which `--quiet` hides.
    pub enum Remark {
        /// Prompts a user at a terminal to enter a case on stdin.
        TypeACase,
        WroteCases { cases: u64, path: PathBuf },
        Wrote(PathBuf),
        /// `stress --add-to` saved a counterexample to this file.
        Added(PathBuf),
        AddedCases { cases: usize, path: PathBuf },
        SavedAnswers { answers: usize },
        /// `validate --fix` rewrote a case in the canonical form.
        Rewritten,
        /// The totals of `validate`.
        Checked { cases: usize, valid: usize, invalid: usize, wrong_answers: Option<usize> },
        /// How many results `--resume` reused from the earlier, unfinished job.
        Resumed { results: usize },
        /// The random seed that `stress` picked.
        Seed(u64),
        /// Lists paths that were ignored as dependencies, build output or project files.
        PassedOver(Message),
        /// Lists files that were ignored because they are not a student's submission.
        UnownedFiles(Message),
        /// The simulated mistake prints no answer. The value says what happens instead.
        NoNumber(Predicted),
        /// The simulated mistake reads out of bounds, so its output is unpredictable.
        ReadsOutside,
    }

    /// A problem that does not stop the command.
    pub enum Warning {
        /// The value is the name of the operating system.
        NoSandbox(&'static str),
        /// Lists the protections that the sandbox cannot enforce on this system.
        PartialSandbox(Vec<Protection>),
        /// The system's hard stack limit is below the memory limit.
        SmallStack(ByteSize),
        /// The build cache is unusable. `variable` is the environment variable that relocates it.
        NoCache { cause: Message, variable: &'static str },
        /// The job did not finish. Tells the user how to resume it.
        PartialReport { folder: String },
        /// `--limits` has no effect when regenerating from a manifest.
        LimitsIgnored,
        /// The answer was not cross-checked, because the game is too large for every engine except
        /// `engine`.
        NotCrossChecked { engine: &'static str },
    }

    /// A reason why a command cannot do what was asked.
    pub enum UsageError {
        UnknownChoice,
        NotWholeNumber { min: u64, max: u64 },
        BadGlob,
        UnknownLang(Quoted),
        NoThreads { jobs: usize, cause: String },
        /// An environment variable has an invalid value.
        BadVariable { variable: &'static str, cause: Message },
        NoOutFolder,
        /// `flag` cannot be used when regenerating from a manifest.
        FlagWithManifest { flag: &'static str },
        /// `flag` writes files, but the case came from stdin.
        WriteWithStdin { flag: &'static str },
        /// `-` was given as an output path.
        DashAsOutput,
        /// A suite was given where a single case is expected.
        NotOneCase,
        NoValidCase,
        /// A solver timed out, but neither the package nor the user set a time limit.
        NoTimeLimit,
        /// `export` was given a suite with errors.
        SuiteHasErrors,
        /// `audit --fix` was given a suite with errors.
        FixWithErrors,
        /// `audit --fix` was given an online judge's package.
        FixInPackage,
        NoSolver,
        NoSubmission,
        TooManyRuns { runs: u64, max: u64 },
        /// `shrink` needs exactly one solver, but found this many.
        ManySolvers(usize),
        /// The solver passes the case given to `shrink`.
        NothingToShrink,
        DoesNotBuild(Message),
        ShardWithoutSeed,
        /// The requested limits (`asked`) exceed the limits of the `--add-to` suite (`own`).
        LimitsPastSuite { own: Limits, asked: Limits },
        /// The output folder of `merge` is also one of its inputs.
        ReportIsShard,
        /// `replay --at` is after the last second of the game.
        PastTheEnd { at: Second, last: Second },
        /// The `--html` path ends in `.in`, so writing it could overwrite a case.
        PageIsCase,
        /// The `--html` path exists and is not a page that baem wrote.
        NotAPage,
        /// Points the user to errors that were printed earlier.
        SeeErrors { errors: usize },
        /// No runs were assigned to this shard.
        EmptyShard,
        /// Every verdict is `SKIP` or `MISSING`.
        NothingGraded,
    }

    /// A whole line on stderr or in the log, with its prefix.
    pub enum ConsoleLine {
        Warning(Message),
        Error(Message),
        PhaseEnded { phase: Phase, seconds: String },
    }
}
