//! The cases that a counterexample must not be, since it is handed to a student.

use rustc_hash::FxHashSet;

use super::shrink::digest;
use crate::game::Case;

#[derive(Default)]
pub struct SecretCases(FxHashSet<u64>);

impl SecretCases {
    pub fn holds(&self, case: &Case) -> bool {
        self.0.contains(&digest(case))
    }
}

impl<'a> Extend<&'a Case> for SecretCases {
    fn extend<Cases: IntoIterator<Item = &'a Case>>(&mut self, cases: Cases) {
        self.0.extend(cases.into_iter().map(digest));
    }
}
