//! The `uniform` family, which chooses every value uniformly at random and makes no effort to keep
//! the snake alive. Most of its games end before the first turn.
//!
//! A *family* is a named way to generate a case from a seed. A `Scope` holds the allowed ranges of
//! the board size, the number of apples and the number of turns.

use super::Family;
use crate::snake::game::{Case, Cell, Second, Side, Turn, Violation};
use crate::snake::generate::rng::Rng;
use crate::snake::generate::scope::Scope;

/// This family accepts any scope unchanged, so its `narrow` function is just `Ok`.
pub const FAMILY: Family = Family { name: "uniform", narrow: Ok, draw };

/// Generates one random case.
fn draw(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    let counts = scope.draw(rng);
    let size = u64::from(counts.size);

    // The cells are numbered row by row from 0, while rows and columns are numbered from 1.
    let mut apples: Vec<Cell> = rng
        .distinct(counts.apples, size * size - 1)
        .into_iter()
        .map(|pick| pick + 1) // Index 0 is the start cell, which cannot have an apple.
        .map(|index| Cell { row: (index / size) as u32 + 1, col: (index % size) as u32 + 1 })
        .collect();
    rng.shuffle(&mut apples);

    let turns: Vec<Turn> = rng
        .distinct(counts.turns, scope.limits.last_turn().into())
        .into_iter()
        .map(|pick| Turn { at: Second(pick as u32 + 1), side: rng.pick(&Side::BOTH) })
        .collect();

    Case::new(counts.size, &apples, &turns, scope.limits)
}
