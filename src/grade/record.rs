//! How one solver stands in a job, and what a resumed job takes over from the journal.

use super::{Journal, RunTable};
use crate::judge::{Fingerprint, Mode, RunError};

pub struct Record {
    pub card: RunTable,
    /// The first thing that kept the solver from being judged in full.
    pub obstacle: Option<RunError>,
    /// Whether its heaviest warm runs have been made again, fresh.
    pub is_confirmed: bool,
    pub is_distrusted: bool,
}

/// Under which the journal keeps what it knows of one solver.
#[derive(Clone, Copy)]
pub struct Keys<'a> {
    /// By itself, that of a compile error.
    pub solver: Fingerprint,
    pub cases: &'a [Fingerprint],
}

impl Keys<'_> {
    pub fn run(self, case: usize) -> Fingerprint {
        self.solver.and(self.cases[case])
    }

    pub fn distrusted(self) -> Fingerprint {
        self.solver.and("distrusted")
    }

    pub fn confirmed(self) -> Fingerprint {
        self.solver.and("confirmed").and_all(self.cases)
    }
}

impl Record {
    pub fn new(card: RunTable) -> Self {
        Self {
            card,
            obstacle: None,
            is_confirmed: false,
            is_distrusted: false,
        }
    }

    pub fn is_done(&self) -> bool {
        self.card.is_whole() && (self.is_confirmed || self.card.heaviest_warm_runs().is_empty())
    }

    pub fn distrust(&mut self) {
        self.is_distrusted = true;
        self.card.refuse_warm_runs();
    }

    /// Gives the number of results that still hold.
    pub fn take_from(&mut self, journal: &Journal, keys: Keys, mode: Mode) -> usize {
        if let Some(compile_error) = journal.take_earlier(keys.solver) {
            self.card.record_for_rest(compile_error);
            return 1;
        }
        if mode == Mode::Fresh {
            self.card.refuse_warm_runs();
        } else if journal.take_earlier(keys.distrusted()).is_some() {
            self.distrust();
        }
        let mut taken = 0;
        for case in 0..keys.cases.len() {
            if let Some(run) = journal.take_earlier(keys.run(case))
                && self.card.lacks(case)
            {
                self.card.record(case, run);
                taken += usize::from(!self.card.lacks(case));
            }
        }
        self.is_confirmed =
            self.card.is_whole() && journal.take_earlier(keys.confirmed()).is_some();
        taken
    }
}
