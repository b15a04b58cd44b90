//! The problem, the limits and the sandbox that a job ran under, as reports and shards record them.
//!
//! A *shard* is the part of a job that one machine runs, with `--shard`.

use serde::{Deserialize, Serialize};

use crate::judge::{ProblemIdentity, Protection, RunSettings, SandboxState};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Conditions {
    pub sandbox: SandboxState,
    /// The sandbox protections that were not enforced, sorted.
    #[serde(default)]
    pub gaps: Vec<Protection>,
    pub time_limit_ms: u64,
    pub memory_limit_kib: u64,
    pub output_limit_bytes: u64,
    /// Whether slower languages got extra time and memory.
    pub allowance: bool,
    /// The user's own problem, or `None` for Snake and for `--trust-answers`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub problem: Option<ProblemIdentity>,
}

impl Conditions {
    pub fn of(settings: &RunSettings) -> Self {
        Self {
            sandbox: settings.sandbox.state(),
            gaps: settings.sandbox.missing_protections(),
            time_limit_ms: settings.limits.cpu.as_millis() as u64,
            memory_limit_kib: settings.limits.memory.as_kib(),
            output_limit_bytes: settings.limits.output.as_bytes(),
            allowance: settings.use_allowance,
            problem: settings.problem.clone(),
        }
    }

    /// Combines the conditions of two shards. A sandbox protection counts as missing if either
    /// shard lacked it.
    pub fn union(mut self, other: &Self) -> Self {
        self.sandbox = self.sandbox.max(other.sandbox);
        self.gaps.extend(&other.gaps);
        self.gaps.sort_unstable();
        self.gaps.dedup();
        self
    }
}
