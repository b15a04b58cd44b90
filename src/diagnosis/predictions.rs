//! What models would do on one case, and the budget of simulated seconds that this is paid from.

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use crate::game::{AppleIndex, Case, Second, solve};
use crate::lock::locked;
use crate::mistakes::{Model, SimulatedRun, Predicted};

/// A shorter game is played again faster than it is looked up.
const CACHED_GAME: Second = Second(200);
/// What it takes to start a game, in simulated seconds.
const SETUP_WORK: u64 = 10;

pub struct Predictions {
    pub case: Case,
    pub answer: Second,
    apples: AppleIndex,
    played: Mutex<FxHashMap<Model, SimulatedRun>>,
}

impl Predictions {
    pub fn of(case: Case) -> Self {
        let answer = solve(&case).answer;
        Self::with_answer(case, answer)
    }

    pub fn with_answer(case: Case, answer: Second) -> Self {
        Self { apples: AppleIndex::compact(&case), case, answer, played: Mutex::default() }
    }

    pub fn played(&self, model: Model) -> SimulatedRun {
        let play = || model.play(&self.case, &self.apples, self.horizon(), |_, _| {});
        if self.answer < CACHED_GAME {
            return play();
        }
        let cached = locked(&self.played).get(&model).copied();
        cached.unwrap_or_else(|| {
            let played = play();
            locked(&self.played).insert(model, played);
            played
        })
    }

    /// None where the model has lost its tail.
    pub fn certain(&self, model: Model) -> Option<Predicted> {
        let played = self.played(model);
        (!played.lost_tail).then_some(played.predicted)
    }

    pub fn first_to_fail(&self, models: &[Model]) -> Option<Model> {
        (models.iter().copied()).find(|&model| self.played(model).predicted != self.right())
    }

    pub fn right(&self) -> Predicted {
        Predicted::Prints(self.answer.0)
    }

    /// The work of the right game, in simulated seconds.
    pub fn work(&self) -> u64 {
        self.work_of(self.answer)
    }

    fn horizon(&self) -> Second {
        Second(self.answer.0.saturating_mul(2).max(1 << 20))
    }

    fn work_of(&self, seconds: Second) -> u64 {
        u64::from(seconds.0) + SETUP_WORK + self.case.apples().len() as u64 / 32
    }
}

/// Simulated seconds. It counts work and not time, so that a diagnosis repeats on any machine.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct WorkBudget(pub u64);

impl WorkBudget {
    /// None if too little is left. A game that another diagnosis has played costs the same.
    pub fn play(&mut self, predictions: &Predictions, model: Model) -> Option<SimulatedRun> {
        let played = (self.0 >= predictions.work()).then(|| predictions.played(model))?;
        let seconds = played.stop.map_or(predictions.horizon(), |stop| stop.0);
        self.0 = self.0.saturating_sub(predictions.work_of(seconds));
        Some(played)
    }
}
