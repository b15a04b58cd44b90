//! The subtasks of a suite, and the cases that each one's points depend on.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Points, Terms};
use crate::problem::{Input, Limits};
use crate::text::{Quoted, messages, quoted};

messages! {
    pub enum ScoringError {
        NoValidCase(Quoted),
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subtask {
    pub terms: Terms,
    /// Suite indices of this subtask's own cases. In a judge's package, a case may belong to
    /// several subtasks.
    pub cases: Vec<usize>,
    /// The indices of the other subtasks whose cases it must pass too.
    pub includes: Vec<usize>,
}

/// The subtasks of a suite, or an empty list if it has none. It is serialised in shard files.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subtasks(pub Vec<Subtask>);

impl Subtask {
    /// Returns the indices of subtasks whose limits are strictly narrower than `limits`. Subtasks
    /// with equal limits are not included, since the setter must have split them by some other
    /// criterion.
    pub fn included_by_limits(limits: Limits, all: impl Iterator<Item = Limits>) -> Vec<usize> {
        all.enumerate()
            .filter(|&(_, other)| limits != other && limits.allow(other))
            .map(|(index, _)| index)
            .collect()
    }
}

impl Subtasks {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn total(&self) -> Points {
        self.0.iter().map(|subtask| subtask.terms.points).sum()
    }

    /// Returns each subtask with all the cases that it must pass, in suite order.
    pub fn with_counted_cases(&self) -> Vec<(&Terms, Vec<usize>)> {
        self.0.iter().map(|subtask| (&subtask.terms, self.counted_cases(subtask))).collect()
    }

    /// Returns the cases that `subtask` must pass, in suite order.
    pub fn counted_cases(&self, subtask: &Subtask) -> Vec<usize> {
        let cases: BTreeSet<usize> = self
            .included_in(subtask)
            .chain([subtask])
            .flat_map(|part| part.cases.iter().copied())
            .collect();
        cases.into_iter().collect()
    }

    /// Fails if a subtask is worth points and has no case of its own, since it would give those
    /// points away.
    pub fn check_cases(&self) -> Result<(), ScoringError> {
        let mut with_points = self.0.iter().filter(|subtask| subtask.terms.points > Points::ZERO);
        match with_points.find(|subtask| subtask.cases.is_empty()) {
            Some(empty) => Err(ScoringError::NoValidCase(quoted(&empty.terms.name))),
            None => Ok(()),
        }
    }

    /// Returns the subtasks to add a new case to: the narrowest ones whose limits allow it. Wider
    /// subtasks get the case by including those.
    pub fn narrowest_allowing<'a>(&'a self, case: &'a Input) -> impl Iterator<Item = &'a Subtask> {
        let allows = |subtask: &Subtask| case.is_within(subtask.terms.limits);
        self.0
            .iter()
            .filter(move |subtask| allows(subtask) && !self.included_in(subtask).any(allows))
    }

    /// For each of a suite's cases, returns the index of the smallest subtask that owns it.
    pub fn owners(&self, case_count: usize) -> Vec<Option<usize>> {
        let mut by_size: Vec<_> = self.0.iter().enumerate().collect();
        by_size.sort_by_key(|(_, subtask)| subtask.cases.len());

        let mut owners = vec![None; case_count];
        for (index, subtask) in by_size {
            for &case in subtask.cases.iter().filter(|&&case| case < case_count) {
                owners[case].get_or_insert(index);
            }
        }
        owners
    }

    fn included_in<'a>(&'a self, subtask: &'a Subtask) -> impl Iterator<Item = &'a Subtask> {
        subtask.includes.iter().filter_map(|&index| self.0.get(index))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::snake::game::read_case;

    /// Makes subtasks of one case and 100 points each, which are named after their limits.
    fn subtasks(names: &[&str]) -> Subtasks {
        let all: Vec<Limits> = names.iter().map(|name| name.parse().unwrap()).collect();
        let subtasks = names.iter().zip(&all).enumerate().map(|(index, (name, &limits))| Subtask {
            terms: Terms { name: name.to_string(), points: Points::HUNDRED, limits },
            cases: vec![index],
            includes: Subtask::included_by_limits(limits, all.iter().copied()),
        });
        Subtasks(subtasks.collect())
    }

    #[test]
    fn a_subtask_includes_narrower_ones_and_not_equal_ones() {
        let subtasks = subtasks(&["k=0", "k=0", "n=5", "boj", "n=100"]);
        let counted: Vec<_> =
            subtasks.0.iter().map(|subtask| subtasks.counted_cases(subtask)).collect();
        assert_eq!(counted, [vec![0], vec![1], vec![2], vec![0, 1, 2, 3], vec![0, 1, 2, 4]]);
    }

    #[test]
    fn a_new_case_goes_to_the_narrowest_subtasks_that_allow_it() {
        let subtasks = subtasks(&["k=0", "n=5", "boj", "n=100"]);
        for (text, expected) in [
            ("3 0 1 1 D", &["k=0", "n=5"][..]),
            ("6 0 1 1 D", &["k=0"]),
            ("6 1 2 2 1 1 D", &["boj", "n=100"]),
            ("101 0 1 1 D", &[]),
        ] {
            let case = Input::new(read_case(text.as_bytes(), Limits::LARGE).unwrap());
            let narrowest: Vec<_> =
                subtasks.narrowest_allowing(&case).map(|subtask| &subtask.terms.name).collect();
            assert_eq!(narrowest, expected, "{text}");
        }
    }

    #[test]
    fn the_cases_of_an_included_subtask_do_not_stand_in_for_missing_ones() {
        let mut subtasks = subtasks(&["k=0", "boj"]);
        subtasks.0[1].cases.clear();
        let error = subtasks.check_cases().unwrap_err().to_string();
        assert!(error.starts_with("subtask `boj` has no valid case"), "{error}");
    }
}
