//! The `many-turns` family: games in which the snake takes nearly the most turns allowed.

use super::{Family, RANDOM_TRIES};
use crate::game::{Case, Side, Violation, apple_room};
use crate::generate::rng::Rng;
use crate::generate::scope::{Counts, Needs, Purpose, Scope, ScopeError};
use crate::generate::steer::CaseBuilder;

pub const FAMILY: Family = Family::new("many-turns", narrow, draw);

/// On a full board the snake grows every second, and is sure to survive only this many turns.
const TURNS_ON_A_FULL_BOARD: u32 = 3;

fn narrow(scope: Scope) -> Result<Scope, ScopeError> {
    let needs = Needs {
        free_cells: u32::from(scope.turns.max > TURNS_ON_A_FULL_BOARD),
        ..Needs::default()
    };
    scope.meeting(needs, Purpose::Turn)
}

fn draw(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    let (size, turns) = (scope.size.draw(rng), scope.turns.max);
    // A snake that covers much of the board soon has nowhere to turn.
    let apples = scope.apples.at_most(apple_room(size) / 2).draw(rng);
    let mut builder = CaseBuilder::new(Counts::new(size, apples, turns), scope.limits);
    let walked = builder.attempt(RANDOM_TRIES, |builder| {
        let params = builder.draw_walk_params(rng, apple_room(size) / 3);
        builder.walk_to_an_end(rng, params, 0);
        builder.turns_left() <= turns / 10
    });
    if !walked {
        // Circle the four cells at the start, where the snake stays too short to hit itself.
        while builder.turns_left() > 0 && builder.run(1) && builder.turn(Side::Right) {}
    }
    builder.finish(rng)
}
