//! Upgrading format 1 journal lines, which stay in the file when a job is resumed.
//!
//! Their keys are hashes that can only be recomputed from the solver's inputs. So each solver's
//! lines are upgraded lazily, when its part of the journal is opened.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::fingerprints::format1_solver;
use super::run::Format1Run;
use crate::judge::{Fingerprint, RunResult, SolverInputs};

/// The format 1 lines of a journal, and the `Adoption` lines that refer to them.
#[derive(Default)]
pub struct OldJournalLines {
    /// The runs by key. Format 1 also stored flags as dummy runs under special keys.
    runs: HashMap<Fingerprint, Format1Run>,
    /// Maps the key of each `Adoption` line to the fingerprint that adopted the results.
    adopters: HashMap<Fingerprint, Fingerprint>,
}

#[derive(Deserialize)]
struct Format1Line {
    key: Fingerprint,
    #[serde(flatten)]
    run: Format1Run,
}

/// A line that ties a solver's format 1 results to its current fingerprint when they are first
/// resumed. This detects later changes to settings that the format 1 keys omit.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Adoption {
    key: Fingerprint,
    adopted_by: Fingerprint,
}

/// One solver's results and flags, recovered from format 1 lines.
#[derive(Default)]
pub struct UpgradedResults {
    /// The results that are still valid, each with the index of its case.
    pub runs: Vec<(usize, RunResult)>,
    pub has_warm_mismatch: bool,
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
