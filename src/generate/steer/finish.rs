//! Turning a steered path into a case, by adding the apples and turns that the snake never reaches.

use rustc_hash::FxHashSet;

use super::CaseBuilder;
use crate::coverage::Key;
use crate::game::{Case, Cell, Heading, Second, Side, Turn, Violation};
use crate::generate::rng::Rng;
use crate::generate::scope::Scope;

/// The most unreached turns that `finish_lean` lists, if the ranges allow.
const LEAN_UNREACHED_TURNS: u32 = 3;

impl CaseBuilder {
    /// Lets the snake run to its end, and fills up K and L without changing the game.
    pub fn finish(mut self, rng: &mut Rng) -> Result<Case, Violation> {
        self.coast(rng);
        let mut apples: Vec<Cell> = self.meals().chain(self.uneaten_apples(rng)).collect();
        rng.shuffle(&mut apples);
        let unreached = self.unreached_turns(rng);
        self.turns.extend(unreached);
        // Checking a large case takes memory too.
        drop((self.trail, self.visits));
        Case::new(self.counts.size, &apples, &self.turns, self.limits)
    }

    /// Like [`finish`](Self::finish), but lowers L where many turns are left over.
    pub fn finish_lean(mut self, rng: &mut Rng, scope: Scope) -> Result<Case, Violation> {
        if self.turns_left() > LEAN_UNREACHED_TURNS {
            let listed = self.turns.len() as u32 + rng.between(0, 1);
            self.counts.turns = scope.turns.at_least(listed).min;
        }
        self.finish(rng)
    }

    /// Apples that are never eaten, mostly on cells where a buggy solver would eat them.
    fn uneaten_apples(&self, rng: &mut Rng) -> Vec<Cell> {
        let size = self.counts.size;
        let wanted = self.counts.apples - self.eaten();
        // Where free cells are scarce, rejection sampling would take too long.
        if self.fresh_cells() - u64::from(wanted) < u64::from(size).pow(2) / 4 {
            let board = (1..=size).flat_map(|row| (1..=size).map(move |col| Cell { row, col }));
            let fresh: Vec<Cell> = board.filter(|&cell| self.is_fresh(cell)).collect();
            let picks = rng.distinct(wanted, self.fresh_cells());
            return picks.into_iter().map(|pick| fresh[pick as usize]).collect();
        }
        let mut taken = FxHashSet::default();
        let mut uneaten_apples = Vec::new();
        while uneaten_apples.len() < wanted as usize {
            let second = Second(rng.below(self.now().next().0.into()) as u32);
            let on_path = self.trail.cell_at(second);
            let cell = match rng.below(4) {
                0 => on_path.step(rng.pick(&Heading::CLOCKWISE)),
                1 | 2 => {
                    let twin = rng.pick(&Key::ALL).twins(on_path, size).next();
                    twin.unwrap_or(on_path)
                }
                _ => Cell { row: rng.between(1, size), col: rng.between(1, size) },
            };
            if self.is_fresh(cell) && taken.insert(cell) {
                uneaten_apples.push(cell);
            }
        }
        uneaten_apples
    }

    /// Turns from the fatal second on. The move of a second comes before its turn.
    fn unreached_turns(&self, rng: &mut Rng) -> Vec<Turn> {
        let (count, fatal) = (self.turns_left(), self.now().next());
        let seconds_left = self.limits.last_turn().saturating_sub(self.now().0);
        let window = if rng.chance(1, 2) { seconds_left } else { seconds_left.min(2 * count) };
        let mut offsets = rng.distinct(count, window.into());
        if let Some(first) = offsets.first_mut().filter(|_| rng.chance(1, 4)) {
            *first = 0;
        }
        if let Some(last) = offsets.last_mut().filter(|_| rng.chance(1, 4)) {
            *last = u64::from(seconds_left) - 1;
        }
        let turns = offsets.into_iter().map(|offset| Turn {
            at: Second(fatal.0 + offset as u32),
            side: rng.pick(&Side::BOTH),
        });
        turns.collect()
    }
}
