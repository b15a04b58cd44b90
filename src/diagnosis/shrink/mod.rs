//! Shrinking a failing case, one valid case after another.
//!
//! A run of the solver costs as much as a thousand games of the reference. So each step proposes
//! many smaller cases, plays them all, and first runs those that are most like the known failures.

mod chunks;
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
use crate::game::{Case, Limits};
use odds::{Edit, Odds, Proposal};

pub use size::{CaseSize, digest};

/// The batch size is fixed, so that results do not depend on `--jobs`.
const BATCH: usize = 8;
/// Lines and seconds, summed over the proposals of one kind of edit in one step.
const WORK_PER_EDIT: usize = 400_000;

/// Decides whether a case still fails.
pub trait Predicate: Sync {
    /// False if the case is not worth a run.
    fn may_fail(&self, case: &Case) -> bool;
    fn first_failing(&mut self, cases: &[&Case]) -> Attempt;
    fn is_spent(&self) -> bool;
}

pub enum Attempt {
    /// The index of the case that failed.
    Failed(usize),
    NoneFailed,
    Spent,
}

/// `failures` are those known so far. Gives the smallest case that `predicate` found failing.
pub fn shrink(
    start: Case,
    failures: &[Features],
    limits: Limits,
    predicate: &mut impl Predicate,
) -> Case {
    let (mut best, mut odds) = (start, Odds::new(failures));
    let mut tried = FxHashSet::default();
    while !predicate.is_spent()
        && let Some(smaller) = step(&best, limits, &mut odds, &mut tried, predicate)
    {
        best = smaller;
    }
    best
}

fn step(
    best: &Case,
    limits: Limits,
    odds: &mut Odds,
    tried: &mut FxHashSet<u64>,
    predicate: &mut impl Predicate,
) -> Option<Case> {
    let mut waiting = candidates(best, limits, tried, &|| predicate.is_spent());
    loop {
        odds.sort_best_last(&mut waiting);
        let ranked = std::iter::from_fn(|| waiting.pop());
        let worth_a_run = ranked.filter(|it| predicate.may_fail(&it.case));
        let mut batch: Vec<_> = worth_a_run.take(BATCH).collect();
        if batch.is_empty() {
            return None;
        }
        let cases: Vec<_> = batch.iter().map(|it| &it.case).collect();
        let passed = match predicate.first_failing(&cases) {
            Attempt::Failed(index) => index,
            Attempt::NoneFailed => batch.len(),
            Attempt::Spent => return None,
        };
        for candidate in batch.drain(..passed) {
            odds.learn(&candidate, false);
            tried.insert(digest(&candidate.case));
        }
        if let Some(failed) = batch.into_iter().next() {
            odds.learn(&failed, true);
            return Some(failed.case);
        }
    }
}

/// On a large case each part takes long, so it stops early once `is_spent`.
fn candidates(
    best: &Case,
    limits: Limits,
    tried: &FxHashSet<u64>,
    is_spent: &(dyn Fn() -> bool + Sync),
) -> Vec<Proposal> {
    let case_size = CaseSize::of(best);
    let max = (WORK_PER_EDIT / (case_size.lines + case_size.answer.0 as usize)).clamp(4, 400);
    let mut proposed: Vec<(Edit, Case)> = line_edits::of(best, limits, max);
    if !is_spent() {
        proposed.extend(path_edits::of(best, limits, max));
    }
    if is_spent() {
        return Vec::new();
    }
    let mut seen = tried.clone();
    proposed.retain(|(_, case)| case.lines() <= case_size.lines && seen.insert(digest(case)));
    let before = (case_size, Features::of(best, case_size.answer));
    let weighed = proposed.into_par_iter().filter(|_| !is_spent());
    (weighed.filter_map(|(edit, case)| Proposal::new(edit, case, before))).collect()
}
