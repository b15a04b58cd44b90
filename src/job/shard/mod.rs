//! What a shard stores for `merge`, and joining shards into the result of one job.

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
