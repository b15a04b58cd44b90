//! The subtasks of a suite, and the cases that each one's points depend on.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Points, Terms};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subtask {
    pub terms: Terms,
    /// The indices in the suite of its own cases. In a judge's package, others may share them.
    pub cases: Vec<usize>,
    /// The indices of the other subtasks whose cases it must pass too.
    pub includes: Vec<usize>,
}

/// Empty for a suite without subtasks. Shards store it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subtasks(pub Vec<Subtask>);

impl Subtasks {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn total(&self) -> Points {
        self.0.iter().map(|it| it.terms.points).sum()
    }

    /// Each subtask with all the cases that it must pass, in suite order.
    pub fn with_counted_cases(&self) -> Vec<(&Terms, Vec<usize>)> {
        let counted = self.0.iter().map(|subtask| {
            let included = subtask.includes.iter().filter_map(|&it| self.0.get(it));
            let cases = included.chain([subtask]).flat_map(|it| &it.cases);
            let cases: BTreeSet<_> = cases.copied().collect();
            (&subtask.terms, cases.into_iter().collect())
        });
        counted.collect()
    }

    /// For each of a suite's `cases`, the index of the smallest subtask that has it as its own.
    pub fn owners(&self, cases: usize) -> Vec<Option<usize>> {
        let mut by_size: Vec<_> = self.0.iter().enumerate().collect();
        by_size.sort_by_key(|(_, subtask)| subtask.cases.len());
        let mut owners = vec![None; cases];
        for (index, subtask) in by_size {
            for &case in subtask.cases.iter().filter(|&&case| case < cases) {
                owners[case].get_or_insert(index);
            }
        }
        owners
    }
}
