//! The progress of one solver in a `grade` job, and restoring it from the journal.

use super::journal::{Flag, SolverJournal};
use super::run_table::RunTable;
use crate::judge::{RunError, WarmPolicy};

pub struct SolverState {
    pub table: RunTable,
    /// The first error that kept the solver from being judged in full.
    pub error: Option<RunError>,
    /// Whether its heaviest warm runs have been repeated fresh.
    pub is_confirmed: bool,
    /// How many results came from the journal.
    pub reused: usize,
}

impl SolverState {
    pub fn new(table: RunTable) -> Self {
        Self { table, error: None, is_confirmed: false, reused: 0 }
    }

    pub fn is_done(&self) -> bool {
        self.table.is_complete()
            && (self.is_confirmed || self.table.heaviest_warm_runs().is_empty())
    }

    pub fn restore(&mut self, journal: &SolverJournal, policy: &WarmPolicy, cases: usize) {
        if let Some(compile_error) = journal.take_run(None) {
            self.table.record_for_rest(compile_error);
            self.reused = 1;
            return;
        }
        if journal.has_flag(Flag::WarmMismatch) {
            policy.record_mismatch();
        }
        for case in 0..cases {
            if let Some(run) = journal.take_run(Some(case))
                && self.table.is_pending(case)
                && policy.accepts(&run, self.table.decides(case))
            {
                self.table.record(case, run);
                self.reused += 1;
            }
        }
        self.is_confirmed = self.table.is_complete() && journal.has_flag(Flag::HeaviestConfirmed);
    }
}
