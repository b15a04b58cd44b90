//! The code that depends on the operating system: starting, monitoring and killing programs. All of
//! baem's `unsafe` code is in this module.

mod exit;
mod folders;
mod launch;
#[cfg(target_os = "linux")]
mod linux;
mod portable;
mod protection;
mod select;

pub use exit::{Exceeded, Exit, Limit, Signal, StartError};
pub use folders::{
    free_space, is_own_folder, link_to_device, remove_tree, restrict_to_owner, scratch_parent,
};
pub use launch::{Access, Finished, Launch, Launcher, PORTABLE_STACK, Role};
#[cfg(target_os = "linux")]
pub use linux::{detect_kernel, serve_if_launcher, stack_limit, system_paths};
pub use portable::set_stack_size;
pub use protection::{Kernel, Protection};
pub use select::{is_portable, run_unconfined, start_launcher};

/// Makes the allocator return large freed blocks to the system. By default glibc keeps freed blocks
/// of up to 32 MiB for reuse, separately for each thread. Large test cases free many such blocks,
/// so baem's memory use would stay high.
pub fn return_freed_memory_promptly() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: `mallopt` takes no pointer, and locks the allocator itself.
    unsafe {
        // Map blocks of 2 MiB or more separately, so that freeing one unmaps it.
        libc::mallopt(libc::M_MMAP_THRESHOLD, 2 << 20);
        // Shrink the heap when 4 MiB at its top are free.
        libc::mallopt(libc::M_TRIM_THRESHOLD, 4 << 20);
    }
}

/// Fallbacks for the Linux-only functions on other systems.
#[cfg(not(target_os = "linux"))]
mod elsewhere {
    pub fn detect_kernel() -> Option<super::Kernel> {
        None
    }

    pub fn serve_if_launcher() -> Option<std::io::Result<()>> {
        None
    }

    /// Returns `None`, since on these systems the stack size is set when a program is built.
    pub fn stack_limit() -> Option<crate::judge::ByteSize> {
        None
    }

    pub fn system_paths() -> Vec<std::path::PathBuf> {
        Vec::new()
    }
}
#[cfg(not(target_os = "linux"))]
pub use elsewhere::*;
