//! Storing and merging shards. A shard is one part of a job that was split across machines with
//! `--shard`. Each shard writes its results to a file, and `merge` combines these files into the
//! result of the whole job.

mod error;
mod file;
mod heading;
mod merge;
mod set;
#[cfg(test)]
mod tests;

pub use file::{SHARD_FILE, write_shard};
pub use heading::{ShardHeading, Work};
pub use merge::{Merged, merge};
pub use set::ShardSet;
