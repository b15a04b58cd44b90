//! What a shard leaves for `merge`, and joining those into the results of one job. Never prints.

mod file;
mod grading;
mod identity;
mod set;
mod stressing;

pub use file::{ShardFile, Work};
pub use set::{Joined, ShardSet};
