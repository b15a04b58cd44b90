//! Starting, sandboxing, monitoring and killing processes on Linux.
//!
//! Programs are started by a *launcher*, a separate process of the baem binary that does nothing
//! else. A child's peak memory starts at that of its parent, so the parent must be small for the
//! measurement to be accurate.
//!
//! A launcher adopts the orphaned descendants of the programs that it starts. It runs one program
//! at a time, so every orphan belongs to the current program and is killed with it. When baem dies,
//! the launcher sees its pipe close and kills the program too.

mod client;
mod confinement;
mod hosting;
mod kernel;
mod launcher_rss;
mod proc_snapshot;
mod processes;
mod protocol;
mod relay;
mod serve;
mod spawn;
mod syscalls;
mod watch;

pub use client::LauncherProcess;
pub use kernel::{detect_kernel, system_paths};
pub use processes::{is_supported, stack_limit};
pub use serve::serve_if_launcher;
