//! The `walls` family, in which the snake runs along the walls and then dies on one, often in a
//! corner.
//!
//! It catches off-by-one errors in the check for each of the four walls.
//!
//! A *family* is a named way to generate a case from a seed. A `Scope` holds the allowed ranges of
//! the board size, the number of apples and the number of turns.

use super::{Family, RANDOM_TRIES};
use crate::snake::game::{Case, Ending, Side, Violation};
use crate::snake::generate::rng::Rng;
use crate::snake::generate::scope::{Needs, Purpose, Scope, ScopeError};
use crate::snake::generate::steer::{CaseBuilder, EndPlan, Leg};

pub const FAMILY: Family = Family { name: "walls", narrow, draw };

/// Checks that the limits of `scope` leave time to cross its largest board.
fn narrow(scope: Scope) -> Result<Scope, ScopeError> {
    let needs = Needs { seconds: scope.size.max, ..Needs::default() };
    scope.narrowed_to(needs, Purpose::FollowAWall)
}

/// Generates one random case.
fn draw(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    // The snake must stay short enough to drive a loop that is 1 cell longer than itself.
    let apples_to_eat = scope.edible_apples(1).draw_near_ends(rng);
    let mut builder =
        CaseBuilder::new(scope.draw_counts_for_eating(rng, apples_to_eat), scope.limits);

    // No fallback is needed. If every try fails, the snake runs straight into the east wall.
    builder.attempt(RANDOM_TRIES, |builder| end_on_wall(builder, rng, apples_to_eat));
    builder.finish(rng)
}

/// Takes a random walk, follows some walls, and perhaps makes one final turn to a random side.
/// Returns whether the game then ends on a wall.
fn end_on_wall(builder: &mut CaseBuilder, rng: &mut Rng, apples_to_eat: u32) -> bool {
    let turns = builder.turns_left();
    // These turns are listed in the case, but the snake dies before it makes them.
    let unreached_turns = rng.pick(&[0, 0, 1, 2, 1 + turns / 2]).min(turns);
    let turns_at_walls = rng.pick(&[0, 1, 1, 2, 3, 4]);
    let has_final_turn = rng.chance(1, 2);
    let apples_on_last_run = rng.pick(&[0, 0, apples_to_eat.min(1), apples_to_eat / 4]);
    let turns_after_walls = unreached_turns + u32::from(has_final_turn);

    // End the walk with a loop in which the head just misses the tail, so that the length of the
    // snake matters too. Keep enough turns for everything that follows the loop.
    let end_plan = EndPlan::new(apples_to_eat - apples_on_last_run, turns)
        .with_reserved_turns(turns_at_walls + turns_after_walls)
        .with_near_miss(rng);
    let mut has_succeeded_so_far = builder.walk_and_play_ending(rng, end_plan);
    while has_succeeded_so_far && builder.turns_left() > turns_after_walls {
        has_succeeded_so_far = builder.run(builder.room_ahead()) && builder.turn_safely(rng);
    }

    // Choose the last straight run even if an earlier step has failed. Skipping this would change
    // the random numbers of the next try, and so the case for this seed.
    let room = builder.room_ahead();
    let last_run = if has_final_turn && builder.turns_left() > unreached_turns {
        let lengths = [1, room, rng.between(1, room)];
        Leg::turning(rng.pick(&lengths), rng.pick(&Side::BOTH))
    } else {
        Leg::straight(room)
    };

    has_succeeded_so_far
        && builder.drive_and_eat(rng, &[last_run], apples_to_eat, 0)
        && builder.coast(rng) == Ending::Wall
}
