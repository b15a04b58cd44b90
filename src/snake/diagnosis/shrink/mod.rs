//! Shrinks a case on which a solver fails to a small case on which it still fails. Every case along
//! the way is a valid input.
//!
//! One run of a solver costs as much as a thousand simulated games. So each step edits the current
//! case into many smaller cases, called *proposals*, and simulates them all. The solver is then run
//! first on the proposals whose games are most like those of the known failures.

mod line_edits;
mod odds;
mod path;
mod path_edits;
mod size;
#[cfg(test)]
mod tests;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::Features;
use crate::problem::{Attempt, Input, Predicate};
use crate::snake::game::{Case, Limits};
use odds::{FailureEstimates, Proposal};

pub use size::{CaseSize, digest};

/// The number of proposals that are run together. It is fixed, so that the result does not depend
/// on `--jobs`.
const BATCH_SIZE: usize = 8;
/// The work that one kind of edit may cause in one step, which limits its number of proposals. The
/// work for one proposal is estimated as the number of lines in the current case plus the number of
/// seconds in its game.
const WORK_PER_EDIT: usize = 400_000;
/// The number of proposals for each kind of edit is clamped to this range, whatever
/// [`WORK_PER_EDIT`] would allow.
const MIN_PROPOSALS_PER_EDIT: usize = 4;
const MAX_PROPOSALS_PER_EDIT: usize = 400;

/// Shrinks the failing case `start`, and returns the smallest failing case that was found.
///
/// `predicate` runs the solver to check whether a case fails, and has a budget for doing so.
/// `failures` describes the games of the failing cases that are already known.
pub fn shrink(
    start: Case,
    failures: &[Features],
    limits: Limits,
    predicate: &mut dyn Predicate,
) -> Case {
    let mut smallest = start;
    let mut odds = FailureEstimates::new(failures);
    let mut passed = FxHashSet::default();
    while !predicate.is_out_of_budget()
        && let Some(smaller) = find_smaller(&smallest, limits, &mut odds, &mut passed, predicate)
    {
        smallest = smaller;
    }
    smallest
}

/// Runs the solver on proposals, the most promising first, and returns the first that fails.
/// Returns `None` if none fails or the budget is used up.
///
/// The hashes of the proposals that pass are added to `passed`, and every result updates `odds`,
/// the estimates by which proposals are ranked.
fn find_smaller(
    current: &Case,
    limits: Limits,
    odds: &mut FailureEstimates,
    passed: &mut FxHashSet<u64>,
    predicate: &mut dyn Predicate,
) -> Option<Case> {
    let mut untried = proposals(current, limits, passed, &|| predicate.is_out_of_budget());
    loop {
        odds.sort_best_last(&mut untried);
        let (mut batch, inputs): (Vec<Proposal>, Vec<Input>) = std::iter::from_fn(|| untried.pop())
            .filter_map(|proposal| {
                let input = Input::new(proposal.case.clone());
                predicate.may_fail(&input).then_some((proposal, input))
            })
            .take(BATCH_SIZE)
            .unzip();
        if batch.is_empty() {
            return None;
        }

        let pass_count = match predicate.first_failing(&inputs) {
            Attempt::Failed(index) => index,
            Attempt::NoneFailed => batch.len(),
            Attempt::OutOfBudget => return None,
        };
        for proposal in batch.drain(..pass_count) {
            odds.learn(&proposal, false);
            passed.insert(digest(&proposal.case));
        }
        if let Some(failed) = batch.into_iter().next() {
            odds.learn(&failed, true);
            return Some(failed.case);
        }
    }
}

/// Returns the smaller cases that one edit of `current` gives, except those that are known to pass.
///
/// This is slow on a large case, so it gives up as soon as the budget for shrinking is used up.
fn proposals(
    current: &Case,
    limits: Limits,
    passed: &FxHashSet<u64>,
    is_out_of_budget: &(dyn Fn() -> bool + Sync),
) -> Vec<Proposal> {
    let size = CaseSize::of(current);
    let work_per_proposal = size.lines + size.answer.0 as usize;
    let max_per_edit =
        (WORK_PER_EDIT / work_per_proposal).clamp(MIN_PROPOSALS_PER_EDIT, MAX_PROPOSALS_PER_EDIT);

    let mut edited = line_edits::propose(current, limits, max_per_edit);
    if !is_out_of_budget() {
        edited.extend(path_edits::propose(current, limits, max_per_edit));
    }
    if is_out_of_budget() {
        return Vec::new();
    }

    let mut seen = passed.clone();
    edited.retain(|(_, case)| case.lines() <= size.lines && seen.insert(digest(case)));
    let features = Features::of(current, size.answer);
    edited
        .into_par_iter()
        .filter(|_| !is_out_of_budget())
        .filter_map(|(edit, case)| Proposal::new(edit, case, size, features))
        .collect()
}
