//! The errors of `merge`: why some shards cannot be joined.

use std::path::PathBuf;

use crate::job::Shard;
use crate::text::{Message, messages};

messages! {
    pub enum MergeError {
        NoShard,
        Damaged(Message),
        OtherJob { other: PathBuf, difference: Mismatch },
        Doubled { shard: Shard, other: PathBuf },
        PartialGrade(Shard),
        PartialStress(Shard),
        OneMissing(Shard),
        Missing(Vec<Shard>),
        ManyMissing(Vec<Shard>),
        CasesIncomplete,
        SolversIncomplete,
        RunsIncomplete,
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

    pub enum Damage {
        EndsEarly,
        StrayEntry,
        BadCaseName,
    }
}
