//! The first line of `shard.jsonl`. A shard is one part of a job that was split across machines.
//! This line says which job the shard belongs to, and whether the shard finished.

use serde::{Deserialize, Serialize};

use super::error::Mismatch;
use crate::job::grade::StopRule;
use crate::job::stress::StressCases;
use crate::job::{Assigned, Conditions, Shard};
use crate::judge::{Fingerprint, RunSettings};
use crate::submissions::Submission;
use crate::subtask::Subtasks;
use crate::text::Message;
use crate::upgrade::SettingsFingerprints;

pub(super) const FORMAT: u32 = 4;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ShardHeading {
    pub(super) format: u32,
    pub shard: Shard,
    pub(super) identity: Identity,
    pub(super) work: Work,
    /// The resource limits and the sandbox that the solvers ran under.
    pub(super) conditions: Conditions,
    /// The number of solvers in the whole job.
    pub(super) solver_count: usize,
    /// The indices of this shard's solvers.
    pub(super) solvers: Vec<usize>,
    /// Whether the shard stopped before all of its runs were done.
    pub is_partial: bool,
    pub errors: Vec<Message>,
    pub warnings: Vec<Message>,
}

/// The command that the job ran, with the options that `merge` needs.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Work {
    Grade {
        /// When a failing solver's remaining cases are skipped.
        rule: StopRule,
        case_count: usize,
        /// The limits on the inputs, written as for `--limits`.
        limits: String,
        /// Whether the job ran with `--trust-answers`.
        is_trusted: bool,
        #[serde(default, skip_serializing_if = "Subtasks::is_empty")]
        subtasks: Subtasks,
    },
    Stress(StressCases),
}

/// Fingerprints (hashes) that identify a job, and so must match across all of its shards. No
/// fingerprint depends on the machine.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Identity {
    solvers: Fingerprint,
    cases: Fingerprint,
    #[serde(flatten)]
    settings: SettingsFingerprints,
    version: Fingerprint,
}

impl ShardHeading {
    /// Creates a heading. `cases` is a fingerprint of everything that determines which cases are
    /// run.
    pub fn new(
        shard: Shard,
        all_solvers: &[Submission],
        shard_solvers: &[Assigned<Submission>],
        (work, cases): (Work, Fingerprint),
        settings: &RunSettings,
    ) -> Self {
        Self {
            format: FORMAT,
            shard,
            identity: Identity {
                solvers: Fingerprint::default()
                    .and_all(all_solvers.iter().map(Submission::fingerprint)),
                cases,
                settings: SettingsFingerprints::of(settings),
                version: Fingerprint::default().and(env!("CARGO_PKG_VERSION")),
            },
            work,
            conditions: Conditions::of(settings),
            solver_count: all_solvers.len(),
            solvers: shard_solvers.iter().map(|assigned| assigned.index).collect(),
            is_partial: false,
            errors: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Returns the first difference between the two headings, or `None` if they belong to the same
    /// job.
    pub(super) fn mismatch(&self, other: &Self) -> Option<Mismatch> {
        let ours = &self.identity;
        let theirs = &other.identity;
        let settings_differ = !ours.settings.matches(&theirs.settings);
        Some(match (&self.work, &other.work) {
            _ if self.shard.count != other.shard.count => Mismatch::ShardCount,
            (Work::Grade { .. }, Work::Stress(_)) | (Work::Stress(_), Work::Grade { .. }) => {
                Mismatch::Command
            }
            (Work::Stress(ours), Work::Stress(theirs)) if ours.seed != theirs.seed => {
                Mismatch::Seed
            }
            _ if ours.cases != theirs.cases => Mismatch::Cases,
            _ if settings_differ => Mismatch::Settings,
            _ if ours.solvers != theirs.solvers => Mismatch::Solvers,
            _ if ours.version != theirs.version => Mismatch::Version,
            // The fingerprints match, but an option stored in `Work` differs.
            (ours, theirs) if ours != theirs => Mismatch::Settings,
            _ => return None,
        })
    }
}
