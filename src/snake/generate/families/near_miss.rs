//! The `near-miss` family, in which the head enters the cell that the tail has just left, and
//! survives.
//!
//! It catches solvers whose snake is too long, or whose tail moves too late.
//!
//! A *family* is a named way to generate a case from a seed. A `Scope` holds the allowed ranges of
//! the board size, the number of apples and the number of turns.

use super::{Family, RANDOM_TRIES};
use crate::snake::game::{Case, Violation};
use crate::snake::generate::rng::Rng;
use crate::snake::generate::scope::{Needs, Purpose, Scope, ScopeError};
use crate::snake::generate::steer::{APPLES_FOR_NEAR_MISS, CaseBuilder, EndPlan, Lap, WalkParams};

pub const FAMILY: Family = Family { name: "near-miss", narrow, draw };

/// Narrows `scope` so that it has the apples, turns and time for the smallest near miss: a snake of
/// three cells in a loop of four.
fn narrow(scope: Scope) -> Result<Scope, ScopeError> {
    let needs = Needs {
        apples: APPLES_FOR_NEAR_MISS,
        turns: Lap::PLAIN.turns(),
        free_cells: 1,
        seconds: APPLES_FOR_NEAR_MISS + 2,
        ..Needs::default()
    };
    scope.narrowed_to(needs, Purpose::FollowTheTail)
}

/// Generates one case, in which the snake drives a loop that is one cell longer than itself.
fn draw(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    // Every loop on a grid has an even number of cells. So the snake must have an odd length, and
    // must eat an even number of apples.
    let drawn = scope.edible_apples(1).at_least(APPLES_FOR_NEAR_MISS).draw_near_ends(rng);
    let apples_to_eat = drawn - drawn % 2;
    let mut builder =
        CaseBuilder::new(scope.draw_counts_for_eating(rng, apples_to_eat), scope.limits);

    // The loop usually comes after a random walk. Occasionally, or if the walk fails, the loop
    // begins on the start cell instead.
    let skips_walk = rng.chance(1, 16);
    let walked = !skips_walk
        && builder.attempt(RANDOM_TRIES, |builder| {
            let turns_afterwards = rng.pick(&[0, 0, 1, 2]);
            let end_plan = EndPlan::for_checking_length(rng, apples_to_eat, builder.turns_left());
            builder.walk_and_play_ending(rng, end_plan.with_reserved_turns(turns_afterwards))
        });
    if !walked {
        builder.near_miss(rng, Lap::PLAIN, apples_to_eat);
    }

    // Spend the remaining turns on another walk. Skip this walk if the loops have left the snake
    // facing a wall or its own body, so that the game ends there.
    if !walked || builder.obstacle_ahead().is_none() {
        let params = WalkParams::new(builder.draw_stride(rng, 1), apples_to_eat);
        builder.turn_safely(rng);
        builder.walk(rng, params, 0);
    }
    builder.finish_with_fewer_turns(rng, scope)
}
