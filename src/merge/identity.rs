//! What makes two shards parts of one job. It holds nothing that differs between machines.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::judge::{Fingerprint, Settings, Solver};

/// Each part under the words that name it in an error.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Identity(BTreeMap<String, Fingerprint>);

impl Identity {
    pub fn of(solvers: &[Solver], cases: Fingerprint, settings: &Settings) -> Self {
        let none = Fingerprint::default();
        let parts = [
            (
                "solvers",
                none.and_all(solvers.iter().map(Solver::fingerprint)),
            ),
            ("cases", cases),
            ("limits, languages or flags", settings.fingerprint()),
            ("versions of baem", none.and(env!("CARGO_PKG_VERSION"))),
        ];
        Self(parts.map(|(name, part)| (name.to_owned(), part)).into())
    }

    pub(super) fn difference(&self, other: &Self) -> Option<&str> {
        let mut parts = self.0.iter();
        let (name, _) = parts.find(|&(name, part)| other.0.get(name) != Some(part))?;
        Some(name)
    }
}
