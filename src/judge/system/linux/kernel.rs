//! Detecting the kernel's Landlock and seccomp support, and listing the system paths that programs
//! need.

use std::path::{Path, PathBuf};
use std::{env, fs, ptr};

use super::syscalls;
use crate::judge::system::Kernel;

/// An environment variable that caps the Landlock version, to test how baem behaves on an older
/// kernel.
const LANDLOCK_ABI_VARIABLE: &str = "BAEM_LANDLOCK_ABI";

/// Asks the kernel which parts of the sandbox it supports.
pub fn detect_kernel() -> Option<Kernel> {
    /// `LANDLOCK_CREATE_RULESET_VERSION`, which makes the call return the Landlock version.
    const ASK_FOR_VERSION: libc::c_uint = 1;
    // SAFETY: with this flag the call reads no memory. The landlock crate does not expose the
    // version.
    let abi = unsafe {
        libc::syscall(libc::SYS_landlock_create_ruleset, ptr::null::<u8>(), 0usize, ASK_FOR_VERSION)
    };

    let abi_variable = env::var(LANDLOCK_ABI_VARIABLE).ok();
    let max_abi = abi_variable.and_then(|abi| abi.parse().ok()).unwrap_or(u8::MAX);
    // Without Landlock the call returns -1, which is clamped to version 0.
    Some(Kernel {
        landlock_abi: abi.clamp(0, max_abi.into()) as u8,
        seccomp: syscalls::is_seccomp_available(),
    })
}

/// Returns the system paths that every program needs in order to start. `/usr` and `/etc` are only
/// partly allowed: containers keep user files in `/usr/src`, and `/etc` holds private keys.
pub fn system_paths() -> Vec<PathBuf> {
    const SUBFOLDERS: &str = "bin sbin lib lib32 lib64 libexec include share";
    const OTHER_PATHS: &str = "/nix/store /gnu/store /etc/ld.so.cache /etc/localtime \
        /etc/ssl/openssl.cnf /etc/pki/tls/openssl.cnf /etc/crypto-policies \
        /dev/zero /dev/random /dev/urandom /proc/cpuinfo /proc/meminfo /sys/devices/system/cpu";
    let parts = ["/", "/usr", "/usr/local"]
        .into_iter()
        .flat_map(|prefix| SUBFOLDERS.split(' ').map(|part| Path::new(prefix).join(part)));

    // Also allow `/etc/java*`, where a distribution's JDK keeps its configuration.
    let settings = fs::read_dir("/etc").into_iter().flatten().flatten();
    let java = settings.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b"java"));
    parts
        .chain(OTHER_PATHS.split_whitespace().map(PathBuf::from))
        .chain(java.map(|entry| entry.path()))
        .collect()
}
