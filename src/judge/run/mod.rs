//! The steps of one run, which the `Runner` in `local.rs` calls: starting the program fresh or
//! warm, and choosing the verdict.

mod classify;
mod fresh;
mod local_file;
mod warm;

pub use classify::classify;
pub use fresh::{FreshRun, run_fresh};
pub use warm::HostPool;
