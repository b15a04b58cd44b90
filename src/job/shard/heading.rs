//! The first line of `shard.jsonl`: which job the shard is a part of, and how it ended.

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
    pub(super) conditions: Conditions,
    /// The number of solvers in the whole job.
    pub(super) solver_count: usize,
    /// The indices of this shard's solvers.
    pub(super) solvers: Vec<usize>,
    pub is_partial: bool,
    pub errors: Vec<Message>,
    pub warnings: Vec<Message>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Work {
    Grade {
        rule: StopRule,
        case_count: usize,
        limits: String,
        is_trusted: bool,
        #[serde(default, skip_serializing_if = "Subtasks::is_empty")]
        subtasks: Subtasks,
    },
    Stress(StressCases),
}

/// Fingerprints that must match across all shards of a job. None of them depends on the machine.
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
        all: &[Submission],
        own: &[Assigned<Submission>],
        (work, cases): (Work, Fingerprint),
        settings: &RunSettings,
    ) -> Self {
        Self {
            format: FORMAT,
            shard,
            identity: Identity {
                solvers: Fingerprint::default().and_all(all.iter().map(Submission::fingerprint)),
                cases,
                settings: SettingsFingerprints::of(settings),
                version: Fingerprint::default().and(env!("CARGO_PKG_VERSION")),
            },
            work,
            conditions: Conditions::of(settings),
            solver_count: all.len(),
            solvers: own.iter().map(|assigned| assigned.index).collect(),
            is_partial: false,
            errors: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Returns the first way in which the two differ, or `None` if both are parts of one job.
    pub(super) fn mismatch(&self, other: &Self) -> Option<Mismatch> {
        let own = &self.identity;
        let theirs = &other.identity;
        let settings_differ = !own.settings.matches(&theirs.settings);
        Some(match (&self.work, &other.work) {
            _ if self.shard.count != other.shard.count => Mismatch::ShardCount,
            (Work::Grade { .. }, Work::Stress(_)) | (Work::Stress(_), Work::Grade { .. }) => {
                Mismatch::Command
            }
            (Work::Stress(own), Work::Stress(theirs)) if own.seed != theirs.seed => Mismatch::Seed,
            _ if own.cases != theirs.cases => Mismatch::Cases,
            _ if settings_differ => Mismatch::Settings,
            _ if own.solvers != theirs.solvers => Mismatch::Solvers,
            _ if own.version != theirs.version => Mismatch::Version,
            (own, theirs) if own != theirs => Mismatch::Settings,
            _ => return None,
        })
    }
}
