//! Splitting a job's solvers and cases among shards, for `--shard I/N`.
//!
//! Whole solvers are assigned round-robin, so that each is built once. If the solvers do not divide
//! evenly, the cases of each leftover solver are split across all shards.
//!
//! A *shard* is the part of a job that one machine runs, with `--shard`. A *share* is the subset of
//! the cases on which one shard runs one solver.

use std::fmt::{self, Display};
use std::num::NonZeroU32;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::text::{messages, same_in_every_language};

messages! {
    pub enum ShardFlagError {
        Malformed,
    }
}

impl std::error::Error for ShardFlagError {}

same_in_every_language!(Shard);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// Counted from 1.
    pub number: NonZeroU32,
    pub count: NonZeroU32,
}

/// The cases of one solver that are assigned to a shard, by their indices.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Share {
    /// The index of the first case. The share contains every `step`-th case from there.
    first: u32,
    step: NonZeroU32,
}

/// A solver that a shard has work for.
pub struct Assigned<'a, T> {
    /// The index among all solvers of the job.
    pub index: usize,
    pub item: &'a T,
    pub share: Share,
}

impl Shard {
    /// The single shard of a job that is not split.
    pub const ONLY: Self = Self { number: NonZeroU32::MIN, count: NonZeroU32::MIN };

    /// Returns the solvers that this shard has work for, in a job with this many cases.
    pub fn assign<T>(self, solvers: &[T], cases: u64) -> Vec<Assigned<'_, T>> {
        let assigned = solvers.iter().enumerate().filter_map(|(index, item)| {
            let share = self.share_of(index, solvers.len())?;
            (share.count_below(cases) > 0).then_some(Assigned { index, item, share })
        });
        assigned.collect()
    }

    /// Returns the cases on which this shard runs the solver with this index, or `None` if the
    /// solver belongs wholly to another shard.
    fn share_of(self, solver: usize, solver_count: usize) -> Option<Share> {
        let shard_index = self.number.get() as usize - 1;
        let shard_count = self.count.get() as usize;
        let unsplit_solver_count = solver_count - solver_count % shard_count;
        if solver < unsplit_solver_count {
            return (solver % shard_count == shard_index).then_some(Share::WHOLE);
        }
        // Rotate the starting shard for each split solver, so that leftover cases are spread
        // evenly.
        let first = (shard_index + shard_count - solver % shard_count) % shard_count;
        Some(Share { first: first as u32, step: self.count })
    }
}

impl Share {
    /// The share that contains every case.
    pub const WHOLE: Self = Self { first: 0, step: NonZeroU32::MIN };

    /// Whether the case with this index is in the share.
    pub fn holds(self, case: usize) -> bool {
        case % self.step.get() as usize == self.first as usize
    }

    /// Returns the index among all cases of this share's `nth` case. Both are counted from 0.
    pub fn case(self, nth: u64) -> u64 {
        nth.saturating_mul(self.step.get().into()).saturating_add(self.first.into())
    }

    /// Returns how many of the first `cases` cases are in this share.
    pub fn count_below(self, cases: u64) -> u64 {
        cases.saturating_sub(self.first.into()).div_ceil(self.step.get().into())
    }
}

impl FromStr for Shard {
    type Err = ShardFlagError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let shard = text.split_once('/').and_then(|(number, count)| {
            Some(Self { number: number.parse().ok()?, count: count.parse().ok()? })
        });
        shard.filter(|shard| shard.number <= shard.count).ok_or(ShardFlagError::Malformed)
    }
}

impl Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_are_assigned_to_exactly_one_shard_and_balanced() {
        for (solvers, cases, count) in [(1, 100, 3), (11, 100, 3), (6, 7, 3), (3, 1, 4), (9, 5, 64)]
        {
            let all = vec![(); solvers];
            let mut runs = Vec::new();
            let mut loads = Vec::new();
            for number in 1..=count {
                let shard: Shard = format!("{number}/{count}").parse().unwrap();
                let before = runs.len();
                for Assigned { index, share, .. } in shard.assign(&all, cases) {
                    let cases_by_position =
                        (0..share.count_below(cases)).map(|index| share.case(index));
                    let cases_by_membership = (0..cases).filter(|&case| share.holds(case as usize));
                    assert!(cases_by_position.clone().eq(cases_by_membership));
                    runs.extend(cases_by_position.map(|case| index as u64 * cases + case));
                }
                loads.push(runs.len() - before);
            }
            runs.sort_unstable();
            assert!(runs.into_iter().eq(0..solvers as u64 * cases));
            let spread = loads.iter().max().unwrap() - loads.iter().min().unwrap();
            assert!(spread <= solvers % count, "{loads:?}");
        }
    }

    #[test]
    fn malformed_or_out_of_range_shards_are_rejected() {
        for text in ["0/3", "4/3", "1/0", "1", "1/3/5", "-1/3", "a/b", ""] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}
