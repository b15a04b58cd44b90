//! The steps of one run, which the `Runner` in `local.rs` calls: starting the program in a new
//! process (*fresh*) or in a runtime that is already running (*warm*), and choosing the verdict.

mod call;
mod classify;
mod fresh;
mod local_file;
mod warm;

pub use call::Call;
pub use classify::{classify, failure_of};
pub use fresh::{FreshRun, call_fresh, run_fresh};
pub use warm::HostPool;
