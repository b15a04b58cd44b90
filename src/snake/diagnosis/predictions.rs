//! Simulates models on a case, and limits how much simulation a diagnosis may do. A *model* is a
//! simulated solver with known mistakes. Seconds here are those of the game, with one move in each.

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use crate::lock::locked;
use crate::snake::game::{AppleIndex, Case, Second, solve};
use crate::snake::mistakes::{Model, Predicted, SimulatedRun};

/// The shortest game whose runs are cached. A shorter game is faster to simulate again than to look
/// up.
const MIN_CACHED_GAME: Second = Second(200);
/// A model's game may never end, so its simulation is cut off. The cut-off is at twice the length
/// of the correct game, but never earlier than this.
const MIN_CUTOFF: Second = Second(1 << 20);
/// The work of setting up a simulation, counted in simulated seconds.
const SETUP_WORK: u64 = 10;
/// Setting up this many apples takes as long as simulating one second.
const APPLES_PER_UNIT_OF_WORK: u64 = 32;

/// A case, with a cache of what models do on it. The diagnoses of all solvers can share the same
/// cache.
pub struct Predictions {
    pub case: Case,
    pub answer: Second,
    apples: AppleIndex,
    cached_runs: Mutex<FxHashMap<Model, SimulatedRun>>,
}

impl Predictions {
    pub fn of(case: Case) -> Self {
        let answer = solve(&case).answer;
        Self::with_answer(case, answer)
    }

    pub fn with_answer(case: Case, answer: Second) -> Self {
        Self { apples: AppleIndex::compact(&case), case, answer, cached_runs: Mutex::default() }
    }

    /// Returns what `model` does on the case.
    pub fn run_of(&self, model: Model) -> SimulatedRun {
        let simulate = || model.play(&self.case, &self.apples, self.cutoff(), |_, _| {});
        if self.answer < MIN_CACHED_GAME {
            return simulate();
        }
        if let Some(&run) = locked(&self.cached_runs).get(&model) {
            return run;
        }
        // The lock is not held during the simulation, so that other threads need not wait for it.
        let run = simulate();
        locked(&self.cached_runs).insert(model, run);
        run
    }

    /// Returns the output of `model`, or `None` if the simulated solver loses track of where its
    /// tail is. A real solver could give any output after that.
    pub fn certain_output(&self, model: Model) -> Option<Predicted> {
        let run = self.run_of(model);
        (!run.lost_tail).then_some(run.predicted)
    }

    /// Returns the first of `models` that fails the case.
    pub fn first_to_fail(&self, models: &[Model]) -> Option<Model> {
        models.iter().copied().find(|&model| self.run_of(model).predicted != self.right_output())
    }

    pub fn right_output(&self) -> Predicted {
        Predicted::Prints(self.answer.0)
    }

    /// Returns the cost of simulating the correct game, in simulated seconds.
    pub fn work(&self) -> u64 {
        self.work_of(self.answer)
    }

    /// Returns the second at which a simulation is stopped if its game has not ended.
    fn cutoff(&self) -> Second {
        Second(self.answer.0.saturating_mul(2)).max(MIN_CUTOFF)
    }

    /// Returns the cost of simulating a game of this length, including the setup.
    fn work_of(&self, seconds: Second) -> u64 {
        u64::from(seconds.0)
            + SETUP_WORK
            + self.case.apples().len() as u64 / APPLES_PER_UNIT_OF_WORK
    }
}

/// The remaining simulation budget, in simulated seconds.
///
/// The budget counts work and not wall time, so that a diagnosis is the same on every machine.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct WorkBudget(pub u64);

impl WorkBudget {
    /// Simulates `model` and deducts the cost, or returns `None` if the budget is too small.
    ///
    /// A cached run is charged like a new one. The cache is shared between solvers, and one
    /// solver's diagnosis must not depend on which runs the others have cached.
    pub fn play(&mut self, predictions: &Predictions, model: Model) -> Option<SimulatedRun> {
        if self.0 < predictions.work() {
            return None;
        }
        let run = predictions.run_of(model);
        let seconds = run.stop.map_or(predictions.cutoff(), |(second, _)| second);
        self.0 = self.0.saturating_sub(predictions.work_of(seconds));
        Some(run)
    }
}
