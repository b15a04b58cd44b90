//! The `many-turns` family, which lists as many turns as possible and lets the snake make at least
//! nine tenths of them.

use super::{Family, RANDOM_TRIES};
use crate::snake::game::{Case, Side, Violation, apple_room};
use crate::snake::generate::rng::Rng;
use crate::snake::generate::scope::{Counts, Needs, Purpose, Scope, ScopeError};
use crate::snake::generate::steer::{CaseBuilder, Leg};

pub const FAMILY: Family = Family { name: "many-turns", narrow, draw };

/// On a board full of apples the snake grows in every second, so it is only sure to survive this
/// many turns.
const TURNS_ON_A_FULL_BOARD: u32 = 3;

/// Requires one cell without an apple if there are many turns, so that the snake can circle.
fn narrow(scope: Scope) -> Result<Scope, ScopeError> {
    let needs = Needs {
        free_cells: u32::from(scope.turns.max > TURNS_ON_A_FULL_BOARD),
        ..Needs::default()
    };
    scope.narrowed_to(needs, Purpose::Turn)
}

fn draw(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    let size = scope.size.draw(rng);
    let turns = scope.turns.max;
    // Cap the apples at half of the board, because a longer snake soon has nowhere to turn.
    let apples = scope.apples.at_most(apple_room(size) / 2).draw(rng);
    let mut builder = CaseBuilder::new(Counts { size, apples, turns }, scope.limits);

    let succeeded = builder.attempt(RANDOM_TRIES, |builder| {
        let params = builder.draw_walk_params(rng, apple_room(size) / 3);
        builder.walk_and_maybe_bite(rng, params, 0);
        builder.turns_left() <= turns / 10
    });
    if !succeeded {
        // Fall back on circling the four cells at the start, where the snake stays too short to
        // bite.
        let circles = vec![Leg::turning(1, Side::Right); turns as usize];
        builder.drive(&circles, |_| false);
    }
    builder.finish(rng)
}
