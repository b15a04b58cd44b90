//! Running a built program on one case, fresh or warm, and giving the run its verdict.

mod classify;
mod fresh;
mod local_file;
mod warm;

pub use classify::{classify, sandbox_hint};
pub use fresh::run_fresh;
pub use warm::HostPool;
