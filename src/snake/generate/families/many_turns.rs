//! The `many-turns` family, which lists as many turns as possible and lets the snake make at least
//! nine tenths of them.
//!
//! A *family* is a named way to generate a case from a seed. A `Scope` holds the allowed ranges of
//! the board size, the number of apples and the number of turns.

use super::{Family, RANDOM_TRIES};
use crate::snake::game::{Case, Side, Violation, max_apples_on_board};
use crate::snake::generate::rng::Rng;
use crate::snake::generate::scope::{Counts, Needs, Purpose, Scope, ScopeError};
use crate::snake::generate::steer::{CaseBuilder, Leg};

pub const FAMILY: Family = Family { name: "many-turns", narrow, draw };

/// On a board full of apples the snake grows in every second, so it is only sure to survive this
/// many turns.
const TURNS_ON_A_FULL_BOARD: u32 = 3;

/// Narrows `scope` so that one cell has no apple, unless there are very few turns. The snake can
/// then stay short enough to circle a 2 x 2 square for as long as it needs.
fn narrow(scope: Scope) -> Result<Scope, ScopeError> {
    let needs = Needs {
        free_cells: u32::from(scope.turns.max > TURNS_ON_A_FULL_BOARD),
        ..Needs::default()
    };
    scope.narrowed_to(needs, Purpose::Turn)
}

/// Generates one case. It tries random walks, and drives a fixed route if none makes enough turns.
fn draw(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    let size = scope.size.draw(rng);
    let turns = scope.turns.max;
    // Cap the apples at half of the board, because a longer snake soon has nowhere to turn.
    let apples = scope.apples.at_most(max_apples_on_board(size) / 2).draw(rng);
    let mut builder = CaseBuilder::new(Counts { size, apples, turns }, scope.limits);

    let succeeded = builder.attempt(RANDOM_TRIES, |builder| {
        // The snake eats at most enough to fill a third of the board.
        let params = builder.draw_walk_params(rng, max_apples_on_board(size) / 3);
        builder.walk_and_maybe_bite(rng, params, 0);
        builder.turns_left() <= turns / 10
    });
    if !succeeded {
        // Fall back on circling the four cells at the start, where the snake stays too short to run
        // into itself.
        let circles = vec![Leg::turning(1, Side::Right); turns as usize];
        builder.drive(&circles, |_| false);
    }
    builder.finish(rng)
}
