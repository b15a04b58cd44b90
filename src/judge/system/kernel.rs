//! What this system offers to confine programs with, and which promises that keeps.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::{env, fs, ptr};

use serde::{Deserialize, Serialize};

use super::syscalls;

/// Lowers the Landlock version that is used, to try how baem does on an older kernel.
const LOWERED_LANDLOCK: &str = "BAEM_LANDLOCK_ABI";

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Kernel {
    /// 0 without Landlock.
    pub(super) landlock_abi: u8,
    pub(super) seccomp: bool,
}

/// A promise of the sandbox.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Protection {
    Reading,
    Writing,
    Attributes,
    Network,
    Signals,
    Processes,
    Environment,
}

impl Protection {
    pub const ALL: [Self; 7] = [
        Self::Reading,
        Self::Writing,
        Self::Attributes,
        Self::Network,
        Self::Signals,
        Self::Processes,
        Self::Environment,
    ];

    /// What it keeps a solver from doing.
    pub fn act(self) -> &'static str {
        match self {
            Self::Reading => "read your files",
            Self::Writing => "write outside its folder",
            Self::Attributes => "change the modes and dates of files",
            Self::Network => "use the network",
            Self::Signals => "signal other processes",
            Self::Processes => "start processes",
            Self::Environment => "see your environment",
        }
    }
}

impl Kernel {
    pub fn detect() -> Self {
        const ASK_FOR_VERSION: libc::c_uint = 1;
        // SAFETY: with this flag the call reads no memory. The crate does not tell the version.
        let abi = unsafe {
            libc::syscall(
                libc::SYS_landlock_create_ruleset,
                ptr::null::<u8>(),
                0usize,
                ASK_FOR_VERSION,
            )
        };
        let lowered = env::var(LOWERED_LANDLOCK).ok();
        let ceiling = lowered.and_then(|abi| abi.parse().ok()).unwrap_or(u8::MAX);
        Self {
            landlock_abi: abi.clamp(0, ceiling.into()) as u8,
            seccomp: syscalls::can_be_filtered(),
        }
    }

    pub fn keeps(self, protection: Protection) -> bool {
        let landlock = self.landlock_abi >= 1;
        match protection {
            // That of other processes is in `/proc`.
            Protection::Reading | Protection::Environment => landlock,
            // Landlock covers truncation from version 3.
            Protection::Writing => self.landlock_abi >= 3 || (landlock && self.seccomp),
            Protection::Signals => self.scopes_signals() || self.seccomp,
            Protection::Attributes | Protection::Network | Protection::Processes => self.seccomp,
        }
    }

    pub(super) fn scopes_signals(self) -> bool {
        self.landlock_abi >= 6
    }
}

impl Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.landlock_abi {
            0 => f.write_str("no Landlock")?,
            abi => write!(f, "Landlock {abi}")?,
        }
        f.write_str(if self.seccomp {
            ", seccomp"
        } else {
            ", no seccomp"
        })
    }
}

/// What any program needs to read in order to start. Not all of `/usr`, since containers keep
/// their work in `/usr/src`, and not all of `/etc`, which holds keys.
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
