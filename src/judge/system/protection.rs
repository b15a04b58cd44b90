//! What a kernel offers to confine programs with, and which promises that keeps.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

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
