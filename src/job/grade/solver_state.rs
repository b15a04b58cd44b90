//! The progress of one solver in a `grade` job, and restoring that progress from the journal, the
//! file in which an interrupted job saved its results.
//!
//! A *fresh* run starts a new process. A *warm* run saves that time by using a *host*: a Python,
//! JVM or Node.js process that is already running. A program *qualifies* for warm runs if it uses
//! only features that behave the same in both kinds of run.

use super::journal::{Flag, SolverJournal};
use super::run_table::RunTable;
use crate::judge::{Mode, RunError, RunResult, Runner, WarmPolicy};

/// One solver's results in the journal, each with the index of its case.
pub struct EarlierRuns(Vec<(usize, RunResult)>);

impl EarlierRuns {
    /// Takes all of the solver's saved results from the journal.
    pub fn take(journal: &SolverJournal, case_count: usize) -> Self {
        let runs = (0..case_count).filter_map(|case| Some((case, journal.take_run(Some(case))?)));
        Self(runs.collect())
    }

    /// Whether `check_warm_qualification` must be called before these results are reused. That is
    /// needed if some of them are warm, and the journal does not record that the program qualifies
    /// for warm runs.
    pub fn need_warm_qualification(&self, journal: &SolverJournal) -> bool {
        self.0.iter().any(|(_, run)| run.mode == Mode::Warm) && !journal.has_flag(Flag::Qualified)
    }

    /// Asks `runner` whether the program qualifies for warm runs. If so, records that in the
    /// journal. If not, discards the warm results.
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

/// The results and progress of one solver.
pub struct SolverState {
    pub table: RunTable,
    /// The first error that prevented a case from being judged.
    pub error: Option<RunError>,
    /// Whether the warm runs that took the most time and memory have been repeated as fresh runs.
    pub is_heaviest_confirmed: bool,
    /// How many results came from the journal.
    pub reused: usize,
}

impl SolverState {
    pub fn new(table: RunTable) -> Self {
        Self { table, error: None, is_heaviest_confirmed: false, reused: 0 }
    }

    /// Whether no case is left to run, and no warm run is left to repeat as a fresh run.
    pub fn is_done(&self) -> bool {
        self.table.is_complete()
            && (self.is_heaviest_confirmed || self.table.heaviest_warm_runs().is_empty())
    }

    /// Makes a compile error from the journal the result of every case.
    pub fn restore_compile_error(&mut self, error: RunResult) {
        self.table.record_for_remaining_cases(error);
        self.reused = 1;
    }

    /// Copies the saved results into the table. A warm result that `policy` does not accept is left
    /// out, so that its case is run again.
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
        self.is_heaviest_confirmed =
            self.table.is_complete() && journal.has_flag(Flag::HeaviestConfirmed);
    }
}
