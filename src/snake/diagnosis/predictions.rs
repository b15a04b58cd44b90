//! Simulates models on a case, and limits how much simulation a diagnosis may do.

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use crate::lock::locked;
use crate::snake::game::{AppleIndex, Case, Second, solve};
use crate::snake::mistakes::{Model, Predicted, SimulatedRun};

/// The shortest game whose runs are cached. A shorter one is faster to simulate than to look up.
const MIN_CACHED_GAME: Second = Second(200);
/// A model is simulated for twice as long as the correct game, but at least for this long.
const MIN_HORIZON: Second = Second(1 << 20);
/// The work of setting up a simulation, counted in simulated seconds.
const SETUP_WORK: u64 = 10;
/// Setting up this many apples takes as long as simulating one second.
const APPLES_PER_UNIT_OF_WORK: u64 = 32;

/// A case, with a cache of what models do on it. The diagnoses of all solvers can share one.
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
        let simulate = || model.play(&self.case, &self.apples, self.horizon(), |_, _| {});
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

    /// Returns the output of `model`, or `None` if it loses its tail and so could give any output.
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

    /// Returns the work of simulating the correct game, in the unit of [`WorkBudget`].
    pub fn work(&self) -> u64 {
        self.work_of(self.answer)
    }

    fn horizon(&self) -> Second {
        Second(self.answer.0.saturating_mul(2)).max(MIN_HORIZON)
    }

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
    /// A cached run costs the same, so that one solver's diagnosis does not depend on the others.
    pub fn play(&mut self, predictions: &Predictions, model: Model) -> Option<SimulatedRun> {
        if self.0 < predictions.work() {
            return None;
        }
        let run = predictions.run_of(model);
        let seconds = run.stop.map_or(predictions.horizon(), |(second, _)| second);
        self.0 = self.0.saturating_sub(predictions.work_of(seconds));
        Some(run)
    }
}
