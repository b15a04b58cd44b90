//! Making a failing case smaller, one valid case after another.
//!
//! A run of the solver costs as much as a thousand games of the reference. So each step proposes
//! many smaller cases, plays them all, and runs first those that are most like the failures.

mod line_edits;
mod odds;
mod path;
mod path_edits;
#[cfg(test)]
mod tests;

use std::hash::{DefaultHasher, Hash, Hasher};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::diagnosis::Features;
use crate::game::{Case, Limits, Second, solve};
use odds::{Edit, Odds, Proposal};

/// Tried together. It does not follow the cores, or the result would.
const BATCH: usize = 8;
/// Lines and seconds, summed over the proposals of one kind of edit in one step.
const WORK_PER_EDIT: usize = 400_000;

/// What says whether a case still fails.
pub trait Predicate {
    /// False if the case is not worth a run.
    fn may_fail(&self, case: &Case) -> bool;
    fn first_failing(&mut self, cases: &[&Case]) -> Attempt;
    fn is_spent(&self) -> bool;
}

pub enum Attempt {
    /// With the place of the case.
    Failed(usize),
    NoneFailed,
    Spent,
}

/// How large a case is to a reader. The fields count in their order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct CaseSize {
    lines: usize,
    size: u32,
    answer: Second,
    last_turn: Second,
}

impl CaseSize {
    pub fn of(case: &Case) -> Self {
        Self {
            lines: case.lines(),
            size: case.size(),
            answer: solve(case).answer,
            last_turn: case.last_turn(),
        }
    }
}

pub fn digest(case: &Case) -> u64 {
    let mut hasher = DefaultHasher::new();
    case.hash(&mut hasher);
    hasher.finish()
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
    let mut waiting = candidates(best, limits, tried);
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
            Attempt::Failed(place) => place,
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

fn candidates(best: &Case, limits: Limits, tried: &FxHashSet<u64>) -> Vec<Proposal> {
    let case_size = CaseSize::of(best);
    let most = (WORK_PER_EDIT / (case_size.lines + case_size.answer.0 as usize)).clamp(4, 400);
    let mut proposed: Vec<(Edit, Case)> = line_edits::of(best, limits, most);
    proposed.extend(path_edits::of(best, limits, most));
    let mut seen = tried.clone();
    proposed.retain(|(_, case)| case.lines() <= case_size.lines && seen.insert(digest(case)));
    let before = (case_size, Features::of(best, case_size.answer));
    let weighed = proposed.into_par_iter();
    (weighed.filter_map(|(edit, case)| Proposal::new(edit, case, before))).collect()
}

/// Up to `most` stretches of `count` items, as ranges: every one if there are few enough, else the
/// whole, its halves, their halves and so on.
fn stretches(count: usize, most: usize) -> Vec<std::ops::Range<usize>> {
    if count * (count + 1) / 2 <= most {
        let from_each = (0..count).map(|start| (start + 1..=count).map(move |end| start..end));
        return from_each.flatten().collect();
    }
    let lengths = std::iter::successors(Some(count), |&it| (it > 1).then(|| it.div_ceil(2)));
    let levels = lengths.map(|length| {
        let starts = (0..count).step_by(length);
        starts.map(move |start| start..count.min(start + length))
    });
    levels.flatten().take(most).collect()
}
