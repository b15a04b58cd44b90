//! Whether the sandbox is on, partial or off on this machine, and which protections are missing.

use serde::{Deserialize, Serialize, Serializer};
use strum::VariantArray;

use crate::judge::system::{Kernel, Protection, detect_kernel, is_portable};

/// Whether programs run in the sandbox, and if so, which sandbox features the kernel has.
#[derive(Debug, Clone, Copy)]
pub enum Sandbox {
    On(Kernel),
    Off,
}

/// How complete the sandbox is, as shown in a report's `about.csv`. The variants are ordered from
/// strongest to weakest.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum SandboxState {
    On,
    /// The sandbox is on, but the system lacks a protection.
    Partial,
    Off,
}

impl Sandbox {
    /// Returns the sandbox, with as many protections as this system offers.
    pub fn detect() -> Self {
        let kernel = detect_kernel().filter(|_| !is_portable());
        kernel.map_or(Self::Off, Self::On)
    }

    pub fn kernel(self) -> Option<Kernel> {
        match self {
            Self::On(kernel) => Some(kernel),
            Self::Off => None,
        }
    }

    /// Tells whether `protection` is in force.
    pub fn enforces(self, protection: Protection) -> bool {
        self.kernel().is_some_and(|kernel| kernel.enforces(protection))
    }

    /// Tells whether solvers can neither read nor change the user's files.
    pub fn guards_files(self) -> bool {
        self.enforces(Protection::Reading) && self.enforces(Protection::Writing)
    }

    pub fn state(self) -> SandboxState {
        match self {
            Self::Off => SandboxState::Off,
            Self::On(_) if self.missing_protections().is_empty() => SandboxState::On,
            Self::On(_) => SandboxState::Partial,
        }
    }

    /// Returns the protections that are not in force.
    pub fn missing_protections(self) -> Vec<Protection> {
        let all = Protection::VARIANTS.iter().copied();
        all.filter(|&protection| !self.enforces(protection)).collect()
    }
}

/// Serializes only whether the sandbox is on. The value goes into a hash of the settings, which
/// must match for results from several machines to be merged. Leaving out the kernel's features
/// lets those machines have different kernels.
impl Serialize for Sandbox {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bool(self.kernel().is_some())
    }
}
