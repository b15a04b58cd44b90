//! The protections that the sandbox offers, and which of them a given Linux kernel can enforce.
//!
//! The sandbox uses two kernel features: Landlock, which mainly restricts access to files, and
//! seccomp, which filters system calls.

use serde::{Deserialize, Serialize};

use crate::text::messages;

/// The parts of the sandbox that a Linux kernel supports.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Kernel {
    /// The version of Landlock, or 0 without it.
    pub landlock_abi: u8,
    pub seccomp: bool,
}

messages! {
    /// A kind of access that the sandbox blocks. The variant names appear in saved results, so they
    /// must not change.
    #[derive(Copy, PartialOrd, Ord, Serialize, Deserialize, strum::VariantArray)]
    #[serde(rename_all = "kebab-case")]
    pub enum Protection {
        /// Reading the user's files.
        Reading,
        /// Writing outside the program's own folders.
        Writing,
        /// Changing the modes and timestamps of files.
        Attributes,
        Network,
        /// Sending signals to other programs.
        Signals,
        /// Starting processes.
        Processes,
        /// Reading the user's environment variables.
        Environment,
    }
}

impl Kernel {
    /// Tells whether this kernel can enforce `protection`.
    pub fn enforces(self, protection: Protection) -> bool {
        let landlock = self.landlock_abi >= 1;
        match protection {
            // Other processes' environments are read through `/proc`, so blocking file reads
            // protects them too.
            Protection::Reading | Protection::Environment => landlock,
            // Landlock blocks truncation from version 3. Earlier versions need seccomp for that.
            Protection::Writing => self.landlock_abi >= 3 || (landlock && self.seccomp),
            Protection::Signals => self.scopes_signals() || self.seccomp,
            Protection::Attributes | Protection::Network | Protection::Processes => self.seccomp,
        }
    }

    /// Tells whether Landlock can keep a program from signalling processes outside its sandbox.
    pub(super) fn scopes_signals(self) -> bool {
        self.landlock_abi >= 6
    }
}
