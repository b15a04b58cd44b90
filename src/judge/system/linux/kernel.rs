//! Detecting the kernel's Landlock and seccomp support, and listing the system paths that programs
//! need.

use std::path::{Path, PathBuf};
use std::{env, fs, ptr};

use super::syscalls;
use crate::judge::system::Kernel;

/// Lowers the Landlock version that is used, to test how baem behaves on an older kernel.
const LOWERED_LANDLOCK: &str = "BAEM_LANDLOCK_ABI";

/// Asks the kernel which parts of the sandbox it supports.
pub fn detect_kernel() -> Option<Kernel> {
    const ASK_FOR_VERSION: libc::c_uint = 1;
    // SAFETY: with this flag the call reads no memory. The crate does not tell the version.
    let abi = unsafe {
        libc::syscall(libc::SYS_landlock_create_ruleset, ptr::null::<u8>(), 0usize, ASK_FOR_VERSION)
    };

    let lowered = env::var(LOWERED_LANDLOCK).ok();
    let ceiling = lowered.and_then(|abi| abi.parse().ok()).unwrap_or(u8::MAX);
    Some(Kernel {
        landlock_abi: abi.clamp(0, ceiling.into()) as u8,
        seccomp: syscalls::can_be_filtered(),
    })
}

/// Returns what any program must read in order to start. That is not all of `/usr`, since
/// containers keep their work in `/usr/src`, and not all of `/etc`, which holds keys.
pub fn system_paths() -> Vec<PathBuf> {
    const PARTS: &str = "bin sbin lib lib32 lib64 libexec include share";
    const OTHERS: &str = "/nix/store /gnu/store /etc/ld.so.cache /etc/localtime \
        /etc/ssl/openssl.cnf /etc/pki/tls/openssl.cnf /etc/crypto-policies \
        /dev/zero /dev/random /dev/urandom /proc/cpuinfo /proc/meminfo /sys/devices/system/cpu";
    let parts = ["/", "/usr", "/usr/local"]
        .into_iter()
        .flat_map(|prefix| PARTS.split(' ').map(|part| Path::new(prefix).join(part)));

    // A distribution's JDK has its settings there, under a name with its version.
    let settings = fs::read_dir("/etc").into_iter().flatten().flatten();
    let java = settings.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b"java"));
    parts
        .chain(OTHERS.split_whitespace().map(PathBuf::from))
        .chain(java.map(|entry| entry.path()))
        .collect()
}
