//! A result as journals and shards keep it. The names of the fields are part of those formats.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{ByteSize, Judged, Mode, Usage, Verdict};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredRun {
    verdict: Verdict,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    actual: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    note: String,
    usage: Option<Figures>,
    #[serde(default)]
    mode: Mode,
}

#[derive(Serialize, Deserialize)]
struct Figures {
    cpu_us: u64,
    wall_us: u64,
    memory_kib: u32,
}

impl From<Judged> for StoredRun {
    fn from(run: Judged) -> Self {
        Self {
            verdict: run.verdict,
            actual: run.actual,
            note: run.note,
            usage: run.usage.map(|usage| Figures {
                cpu_us: usage.cpu.as_micros() as u64,
                wall_us: usage.wall.as_micros() as u64,
                memory_kib: usage.memory.as_kib().try_into().unwrap_or(u32::MAX),
            }),
            mode: run.mode,
        }
    }
}

impl From<StoredRun> for Judged {
    fn from(run: StoredRun) -> Self {
        Self {
            verdict: run.verdict,
            actual: run.actual,
            note: run.note,
            usage: run.usage.map(|figures| Usage {
                cpu: Duration::from_micros(figures.cpu_us),
                wall: Duration::from_micros(figures.wall_us),
                memory: ByteSize::kib(figures.memory_kib.into()),
            }),
            mode: run.mode,
        }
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
