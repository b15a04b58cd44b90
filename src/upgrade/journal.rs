//! Upgrading the lines of format 1 in a journal, which stay in its file when a job resumes it.
//!
//! Their keys are hashes that only the solver's own inputs reproduce. So the lines of a solver are
//! upgraded when its part of the journal is opened.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::fingerprints::format1_solver;
use super::run::Format1Run;
use crate::judge::{Fingerprint, RunResult, SolverInputs};

/// The lines of a journal that are of format 1, or that say whose those are.
#[derive(Default)]
pub struct OldJournalLines {
    /// Format 1 also stored a flag as a run, under a key of its own.
    runs: HashMap<Fingerprint, Format1Run>,
    /// The `Adoption` lines, by their keys.
    adopters: HashMap<Fingerprint, Fingerprint>,
}

#[derive(Deserialize)]
struct Format1Line {
    key: Fingerprint,
    #[serde(flatten)]
    run: Format1Run,
}

/// A line that ties a solver's old results to the fingerprint that first resumed them. A later
/// change to a setting that format 1 left out of its keys is then noticed.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Adoption {
    key: Fingerprint,
    adopted_by: Fingerprint,
}

/// What the old lines say about one solver.
#[derive(Default)]
pub struct UpgradedResults {
    /// The results that still hold, each with the index of its case.
    pub runs: Vec<(usize, RunResult)>,
    pub has_warm_mismatch: bool,
    pub is_heaviest_confirmed: bool,
    /// A line that the caller must append to the journal.
    pub new_line: Option<Adoption>,
}

impl OldJournalLines {
    /// Takes in a line that is no entry of today's format. A damaged line is ignored.
    pub fn add(&mut self, line: &[u8]) {
        if let Ok(Adoption { key, adopted_by }) = serde_json::from_slice(line) {
            self.adopters.insert(key, adopted_by);
        } else if let Ok(Format1Line { key, run }) = serde_json::from_slice(line) {
            self.runs.insert(key, run);
        }
    }

    /// Upgrades and hands over the results of one solver. `fingerprint` is the one that it has
    /// today, and `cases` are the fingerprints of the suite's cases.
    pub fn take_results(
        &mut self,
        solver: &SolverInputs,
        fingerprint: Fingerprint,
        cases: &[Fingerprint],
    ) -> UpgradedResults {
        if self.runs.is_empty() {
            return UpgradedResults::default();
        }

        let old_fingerprint = format1_solver(solver);
        let key = old_fingerprint.and("adopted");
        let new_line = match self.adopters.get(&key) {
            None => Some(Adoption { key, adopted_by: fingerprint }),
            Some(&adopter) if adopter == fingerprint => None,
            Some(_) => return UpgradedResults::default(),
        };

        let mut runs = Vec::new();
        for (index, case) in cases.iter().enumerate() {
            if let Some(run) = self.runs.remove(&old_fingerprint.and(case))
                && !run.is_outdated(solver.language.as_deref())
            {
                runs.push((index, run.into()));
            }
        }

        let mismatch_key = old_fingerprint.and("distrusted");
        let confirmed_key = old_fingerprint.and("confirmed").and_all(cases);
        UpgradedResults {
            runs,
            has_warm_mismatch: self.runs.contains_key(&mismatch_key),
            is_heaviest_confirmed: self.runs.contains_key(&confirmed_key),
            new_line,
        }
    }
}
