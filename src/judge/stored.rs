//! Usage and verdicts as journals and shards keep them. The names of the fields are part of those formats.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{ByteSize, Usage, Verdict};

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

/// For `#[serde(with)]`. `Usage` itself goes to and from the launcher in full precision.
pub(super) mod usage {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{StoredUsage, Usage};

    pub fn serialize<S: Serializer>(usage: &Option<Usage>, to: S) -> Result<S::Ok, S::Error> {
        usage.map(StoredUsage::from).serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Usage>, D::Error> {
        Ok(Option::<StoredUsage>::deserialize(from)?.map(Usage::from))
    }
}

impl From<Verdict> for &str {
    fn from(verdict: Verdict) -> Self {
        verdict.code()
    }
}

impl TryFrom<String> for Verdict {
    type Error = String;

    fn try_from(code: String) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|verdict| verdict.code() == code);
        known.ok_or_else(|| format!("`{code}` is no verdict"))
    }
}
