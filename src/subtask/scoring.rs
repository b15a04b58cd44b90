//! The subtasks of a suite, and the cases that a solver must pass to earn each subtask's points.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Points, SubtaskDefinition};
use crate::problem::{Input, Limits};
use crate::text::{Quoted, messages, quoted};

messages! {
    pub enum ScoringError {
        NoValidCase(Quoted),
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subtask {
    /// The subtask's name, points and input limits. Shards store it under the key `terms`.
    #[serde(rename = "terms")]
    pub definition: SubtaskDefinition,
    /// Suite indices of this subtask's own cases. In a suite read from an online judge's package, a
    /// case may belong to several subtasks.
    pub cases: Vec<usize>,
    /// The indices of other subtasks. A solver must also pass their cases to earn this subtask's
    /// points.
    pub includes: Vec<usize>,
}

/// The subtasks of a suite, or an empty list if the suite has none. This type is serialised in the
/// result files that `--shard` writes.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subtasks(pub Vec<Subtask>);

impl Subtask {
    /// Returns the indices of the subtasks whose cases also count for a subtask with these
    /// `limits`: the subtasks whose limits are strictly narrower. `all` has the limits of every
    /// subtask. Subtasks with equal limits are left out, since the problem's author must have
    /// separated them by some other criterion.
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
        self.0.iter().map(|subtask| subtask.definition.points).sum()
    }

    /// Returns each subtask's definition together with its
    /// [`required_cases`](Self::required_cases).
    pub fn with_required_cases(&self) -> Vec<(&SubtaskDefinition, Vec<usize>)> {
        self.0.iter().map(|subtask| (&subtask.definition, self.required_cases(subtask))).collect()
    }

    /// Returns the cases that a solver must pass to earn the points of `subtask`, in suite order.
    /// These are its own cases and the cases of the subtasks that it includes.
    pub fn required_cases(&self, subtask: &Subtask) -> Vec<usize> {
        let cases: BTreeSet<usize> = self
            .included_in(subtask)
            .chain([subtask])
            .flat_map(|part| part.cases.iter().copied())
            .collect();
        cases.into_iter().collect()
    }

    /// Fails if a subtask is worth points but has no case of its own, since solvers would earn
    /// those points without being tested for them.
    pub fn check_cases(&self) -> Result<(), ScoringError> {
        let mut with_points =
            self.0.iter().filter(|subtask| subtask.definition.points > Points::ZERO);
        match with_points.find(|subtask| subtask.cases.is_empty()) {
            Some(empty) => Err(ScoringError::NoValidCase(quoted(&empty.definition.name))),
            None => Ok(()),
        }
    }

    /// Returns the subtasks that a new case should be added to: the narrowest subtasks whose limits
    /// allow the case. The case need not be added to a wider subtask, which already requires the
    /// cases of the narrower ones.
    pub fn narrowest_allowing<'a>(&'a self, case: &'a Input) -> impl Iterator<Item = &'a Subtask> {
        let allows = |subtask: &Subtask| case.is_within(subtask.definition.limits);
        self.0
            .iter()
            .filter(move |subtask| allows(subtask) && !self.included_in(subtask).any(allows))
    }

    /// For each case of the suite, returns the index of the subtask that lists it in `cases`, or
    /// `None`. If several subtasks list a case, the subtask with the fewest cases is chosen.
    pub fn subtask_of_each_case(&self, case_count: usize) -> Vec<Option<usize>> {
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

    /// Returns the subtasks that `subtask` includes.
    fn included_in<'a>(&'a self, subtask: &'a Subtask) -> impl Iterator<Item = &'a Subtask> {
        subtask.includes.iter().filter_map(|&index| self.0.get(index))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::snake::game::read_case;

    /// Makes subtasks of one case and 100 points each. Each name is also parsed as the subtask's
    /// limits.
    fn subtasks(names: &[&str]) -> Subtasks {
        let all: Vec<Limits> = names.iter().map(|name| name.parse().unwrap()).collect();
        let subtasks = names.iter().zip(&all).enumerate().map(|(index, (name, &limits))| Subtask {
            definition: SubtaskDefinition {
                name: name.to_string(),
                points: Points::HUNDRED,
                limits,
            },
            cases: vec![index],
            includes: Subtask::included_by_limits(limits, all.iter().copied()),
        });
        Subtasks(subtasks.collect())
    }

    #[test]
    fn a_subtask_is_read_as_shards_of_format_3_store_it() {
        let stored = r#"[{"terms":{"name":"k=0","points":100000000,"limits":"k=0"},"cases":[0],"includes":[]}]"#;
        assert_eq!(serde_json::from_str::<Subtasks>(stored).unwrap(), subtasks(&["k=0"]));
    }

    #[test]
    fn a_subtask_includes_narrower_ones_and_not_equal_ones() {
        let subtasks = subtasks(&["k=0", "k=0", "n=5", "boj", "n=100"]);
        let required: Vec<_> =
            subtasks.0.iter().map(|subtask| subtasks.required_cases(subtask)).collect();
        assert_eq!(required, [vec![0], vec![1], vec![2], vec![0, 1, 2, 3], vec![0, 1, 2, 4]]);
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
            let narrowest: Vec<_> = subtasks
                .narrowest_allowing(&case)
                .map(|subtask| &subtask.definition.name)
                .collect();
            assert_eq!(narrowest, expected, "{text}");
        }
    }

    #[test]
    fn a_subtask_needs_its_own_cases_even_if_it_includes_another_subtask() {
        let mut subtasks = subtasks(&["k=0", "boj"]);
        subtasks.0[1].cases.clear();
        let error = subtasks.check_cases().unwrap_err().to_string();
        assert!(error.starts_with("subtask `boj` has no valid case"), "{error}");
    }
}
