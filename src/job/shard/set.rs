//! Checks that a set of shards, the parts of a job that was split across machines, is complete: all
//! from one job, with none missing, duplicated or unfinished.

use std::collections::BTreeSet;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use super::Work;
use super::error::MergeError;
use super::file::OpenShard;
use crate::files::FileError;
use crate::job::{Conditions, Diagnostics, Shard};

const MAX_MISSING_LISTED: usize = 10;

/// All the shards of one job. They are sorted by number, and there is at least one.
pub struct ShardSet(pub(super) Vec<OpenShard>);

impl ShardSet {
    /// Opens the shard in each of the given report folders, and fails unless the set is complete.
    pub fn open(first: &Path, others: &[PathBuf]) -> Result<Self, FileError> {
        let shards = [first]
            .into_iter()
            .chain(others.iter().map(PathBuf::as_path))
            .map(OpenShard::in_folder);
        let mut shards: Vec<_> = shards.collect::<Result<_, _>>()?;
        shards.sort_by_key(|open| open.heading.shard.number);
        // Compare every pair. A shard in format 1 records fewer settings, so it can match two newer
        // shards that do not match each other.
        for (index, later) in shards.iter().enumerate() {
            for earlier in shards[..index].iter().rev() {
                check_pair(earlier, later)?;
            }
        }
        if let Some(OpenShard { folder, heading }) =
            shards.iter().find(|open| open.heading.is_partial)
        {
            let error = match heading.work {
                Work::Grade { .. } => MergeError::PartialGrade(heading.shard),
                Work::Stress(_) => MergeError::PartialStress(heading.shard),
            };
            return Err(FileError::new(folder, error));
        }
        let set = Self(shards);
        match set.find_missing() {
            Some(error) => Err(set.error(error)),
            None => Ok(set),
        }
    }

    /// Returns the resource limits and the sandbox state of the whole job. A sandbox protection is
    /// reported as missing if it was missing in any shard.
    pub fn conditions(&self) -> Conditions {
        let all = self.0.iter().map(|open| &open.heading.conditions);
        all.fold(self.0[0].heading.conditions.clone(), Conditions::union)
    }

    /// Collects the errors and warnings of all shards. Repeated errors are listed once, because all
    /// shards load the same suite and so report the same invalid cases.
    pub(super) fn diagnostics(&self) -> Diagnostics {
        let mut diagnostics = Diagnostics::default();
        let mut seen = BTreeSet::new();
        for OpenShard { folder, heading } in &self.0 {
            for error in heading.errors.iter().filter(|error| seen.insert(error.in_english())) {
                diagnostics.error(error);
            }
            for warning in &heading.warnings {
                diagnostics.warn(FileError::new(folder, warning.clone()));
            }
        }
        diagnostics
    }

    /// Returns an error about the whole set, reported against the first shard's folder.
    pub(super) fn error(&self, error: MergeError) -> FileError {
        FileError::new(&self.0[0].folder, error)
    }

    /// Returns an error that lists the missing shards, or `None` if no shard is missing.
    fn find_missing(&self) -> Option<MergeError> {
        let count = self.0[0].heading.shard.count;
        let present: BTreeSet<_> = self.0.iter().map(|open| open.heading.shard.number).collect();
        let numbers = (1..=count.get()).filter_map(NonZeroU32::new);
        let mut missing = numbers
            .filter(|number| !present.contains(number))
            .map(|number| Shard { number, count });
        let listed_shards: Vec<_> = missing.by_ref().take(MAX_MISSING_LISTED).collect();
        match listed_shards[..] {
            [] => None,
            [one] => Some(MergeError::OneMissing(one)),
            _ if missing.next().is_some() => Some(MergeError::ManyMissing(listed_shards)),
            _ => Some(MergeError::Missing(listed_shards)),
        }
    }
}

/// Fails if the two shards belong to different jobs, or are the same shard of one job.
fn check_pair(earlier: &OpenShard, later: &OpenShard) -> Result<(), FileError> {
    let shard = earlier.heading.shard;
    let other = earlier.folder.clone();
    let error = match earlier.heading.mismatch(&later.heading) {
        Some(difference) => MergeError::OtherJob { other, difference },
        None if shard == later.heading.shard => MergeError::Doubled { shard, other },
        None => return Ok(()),
    };
    Err(FileError::new(&later.folder, error))
}
