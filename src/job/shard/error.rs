//! The errors of `merge`, which combines shards into one result. A shard is one part of a job that
//! was split across machines with `--shard`.

use std::path::PathBuf;

use crate::job::Shard;
use crate::text::{Message, messages};

messages! {
    pub enum MergeError {
        /// The folder has no shard file.
        NoShard,
        /// The shard file is corrupt, for the given reason.
        Damaged(Message),
        /// The shard belongs to a different job than the shard in `other`.
        OtherJob { other: PathBuf, difference: Mismatch },
        /// The same shard was given twice. `other` is the folder of the other copy.
        Doubled { shard: Shard, other: PathBuf },
        /// The `grade` shard is unfinished, and can be resumed.
        PartialGrade(Shard),
        /// The `stress` shard is unfinished, and must be rerun.
        PartialStress(Shard),
        OneMissing(Shard),
        /// Several shards are missing, and all are listed.
        Missing(Vec<Shard>),
        /// Too many shards are missing to list. The value holds the first few.
        ManyMissing(Vec<Shard>),
        /// The shards do not contain each case exactly once.
        CasesIncomplete,
        /// The shards do not cover every solver.
        SolversIncomplete,
        /// The shards do not contain each run exactly once.
        RunsIncomplete,
        /// This shard has warm results for a solver, from a reused interpreter or JVM. In another
        /// shard, a warm run of that solver gave a different result than a new process did, so its
        /// warm results cannot be trusted.
        WarmMismatch { solver: String },
    }

    /// The property that differs between two shards from different jobs.
    #[derive(Copy)]
    pub enum Mismatch {
        ShardCount,
        Command,
        Seed,
        Cases,
        Settings,
        Solvers,
        Version,
    }

    /// What is wrong with a corrupt shard file.
    pub enum Damage {
        EndsEarly,
        /// A line that should not be in the file: more solvers than the first line lists, or a case
        /// in a `stress` shard.
        StrayEntry,
        /// A built-in case's name is not a plain file name.
        BadCaseName,
    }
}
