//! The time and memory that one run took.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::ByteSize;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "StoredUsage", from = "StoredUsage")]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    /// The peak resident memory, or zero if the system cannot measure it.
    pub memory: ByteSize,
}

impl Usage {
    /// Returns the peak memory, or `None` if it was not measured.
    pub fn known_memory(self) -> Option<ByteSize> {
        Some(self.memory).filter(|memory| memory.as_bytes() > 0)
    }
}

/// The form in which `Usage` is saved in result files. Times are in microseconds.
#[derive(Serialize, Deserialize)]
struct StoredUsage {
    cpu_us: u64,
    wall_us: u64,
    memory_kib: u32,
}

impl From<Usage> for StoredUsage {
    fn from(usage: Usage) -> Self {
        Self {
            cpu_us: usage.cpu.as_micros() as u64,
            wall_us: usage.wall.as_micros() as u64,
            memory_kib: usage.memory.as_kib().try_into().unwrap_or(u32::MAX),
        }
    }
}

impl From<StoredUsage> for Usage {
    fn from(stored: StoredUsage) -> Self {
        Self {
            cpu: Duration::from_micros(stored.cpu_us),
            wall: Duration::from_micros(stored.wall_us),
            memory: ByteSize::kib(stored.memory_kib.into()),
        }
    }
}
