//! The errors of `merge`: why some shards cannot be joined.

use std::path::PathBuf;

use crate::job::Shard;
use crate::text::{Message, messages};

messages! {
    pub enum MergeError {
        /// The folder has no shard file.
        NoShard,
        Damaged(Message),
        /// The shard belongs to a different job than the shard in `other`.
        OtherJob { other: PathBuf, difference: Mismatch },
        /// The same shard was also given in `other`.
        Doubled { shard: Shard, other: PathBuf },
        /// The `grade` shard is unfinished, and can be resumed.
        PartialGrade(Shard),
        /// The `stress` shard is unfinished, and must be rerun.
        PartialStress(Shard),
        OneMissing(Shard),
        Missing(Vec<Shard>),
        /// Too many shards are missing to list. The value holds the first few.
        ManyMissing(Vec<Shard>),
        /// The shards do not contain each case exactly once.
        CasesIncomplete,
        /// The shards do not cover every solver.
        SolversIncomplete,
        /// The shards do not contain each run exactly once.
        RunsIncomplete,
        /// This shard has warm results for a solver whose warm and fresh runs disagreed in another
        /// shard.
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
        /// An entry that the heading does not account for.
        StrayEntry,
        /// A built-in case's name is not a plain file name.
        BadCaseName,
    }
}
