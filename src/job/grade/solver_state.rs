//! The progress of one solver in a `grade` job, and restoring it from the journal.

use super::journal::{Flag, SolverJournal};
use super::run_table::RunTable;
use crate::judge::{Mode, RunError, RunResult, Runner, WarmPolicy};

/// One solver's results in the journal, each with the index of its case.
pub struct EarlierRuns(Vec<(usize, RunResult)>);

impl EarlierRuns {
    pub fn take(journal: &SolverJournal, case_count: usize) -> Self {
        let runs = (0..case_count).filter_map(|case| Some((case, journal.take_run(Some(case))?)));
        Self(runs.collect())
    }

    /// Whether these runs include warm results, but the journal does not record that the program
    /// qualifies for warm runs.
    pub fn need_warm_qualification(&self, journal: &SolverJournal) -> bool {
        self.0.iter().any(|(_, run)| run.mode == Mode::Warm) && !journal.has_flag(Flag::Qualified)
    }

    /// Drops the warm results, unless the program qualifies for warm runs.
    pub fn check_warm_qualification(
        &mut self,
        journal: &SolverJournal,
        runner: &dyn Runner,
    ) -> Result<(), RunError> {
        if runner.qualifies_for_warm_runs()? {
            journal.record_flag(Flag::Qualified);
        } else {
            self.0.retain(|(_, run)| run.mode == Mode::Fresh);
        }
        Ok(())
    }
}

pub struct SolverState {
    pub table: RunTable,
    /// The first error that kept the solver from being judged in full.
    pub error: Option<RunError>,
    /// Whether the solver's heaviest warm runs have been confirmed by fresh runs.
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

    pub fn restore_compile_error(&mut self, error: RunResult) {
        self.table.record_for_rest(error);
        self.reused = 1;
    }

    pub fn restore(&mut self, earlier: EarlierRuns, journal: &SolverJournal, policy: &WarmPolicy) {
        if journal.has_flag(Flag::WarmMismatch) {
            policy.record_mismatch();
        }
        for (case, run) in earlier.0 {
            if self.table.is_pending(case)
                && policy.accepts(&run, self.table.is_deciding_case(case))
            {
                self.table.record(case, run);
                self.reused += 1;
            }
        }
        self.is_confirmed = self.table.is_complete() && journal.has_flag(Flag::HeaviestConfirmed);
    }
}
