//! Upgrading the format 1 lines of a journal, the log of finished runs that `--resume` reads. The
//! old lines stay in the file when a job is resumed.
//!
//! The key of each line is a fingerprint: a hash of the solver, its settings and the case. A key
//! can only be recognised by computing that hash again. So a solver's lines are not upgraded until
//! that solver is about to be graded.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::fingerprints::format1_solver;
use super::run::Format1Run;
use crate::judge::{Fingerprint, RunResult, SolverInputs};

/// The format 1 lines of a journal, and the `Adoption` lines that refer to them.
#[derive(Default)]
pub struct OldJournalLines {
    /// The runs by key. Format 1 also stored boolean facts about a solver as dummy runs, under
    /// special keys.
    runs: HashMap<Fingerprint, Format1Run>,
    /// The `Adoption` lines, as a map from `key` to `adopted_by`.
    adopters: HashMap<Fingerprint, Fingerprint>,
}

#[derive(Deserialize)]
struct Format1Line {
    key: Fingerprint,
    #[serde(flatten)]
    run: Format1Run,
}

/// A line that records a solver's current fingerprint at the time when its format 1 results are
/// first reused.
///
/// The format 1 keys omit some settings, so they cannot show that such a setting has changed. The
/// current fingerprint covers every setting. Once it differs from `adopted_by`, the old results are
/// no longer used.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Adoption {
    key: Fingerprint,
    adopted_by: Fingerprint,
}

/// One solver's results and the state of its warm runs, recovered from format 1 lines.
#[derive(Default)]
pub struct UpgradedResults {
    /// The results that are still valid, each with the index of its case.
    pub runs: Vec<(usize, RunResult)>,
    /// Whether a warm run, in a reused interpreter or JVM, gave a different result than a new
    /// process did.
    pub has_warm_mismatch: bool,
    /// Whether the warm runs that took the most time and memory were repeated in new processes, to
    /// measure them accurately.
    pub is_heaviest_confirmed: bool,
    /// A line that the caller must append to the journal.
    pub new_line: Option<Adoption>,
}

impl OldJournalLines {
    /// Records a line that did not parse in the current format. A damaged line is ignored.
    pub fn add(&mut self, line: &[u8]) {
        if let Ok(Adoption { key, adopted_by }) = serde_json::from_slice(line) {
            self.adopters.insert(key, adopted_by);
        } else if let Ok(Format1Line { key, run }) = serde_json::from_slice(line) {
            self.runs.insert(key, run);
        }
    }

    /// Removes one solver's results and returns them upgraded. `fingerprint` is the solver's
    /// current fingerprint, and `cases` are the fingerprints of the suite's cases.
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
