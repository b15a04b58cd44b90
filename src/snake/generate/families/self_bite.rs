//! The `self-bite` family, whose games end with the head hitting a random segment of the body.
//!
//! A *family* is a named way to generate a case from a seed. A `Scope` holds the allowed ranges of
//! the board size, the number of apples and the number of turns. A *bite* is the head hitting the
//! body, and a *lap* is the loop that leads to it.

use super::{Family, RANDOM_TRIES, tail_chase};
use crate::snake::game::{Case, Violation};
use crate::snake::generate::rng::Rng;
use crate::snake::generate::scope::Scope;
use crate::snake::generate::steer::{APPLES_FOR_BITE, CaseBuilder, EndPlan, Lap};

/// The smallest bite is one on the tail, so this family narrows its scope as `tail-chase` does.
pub const FAMILY: Family = Family { name: "self-bite", narrow: tail_chase::narrow, draw };

/// Generates one random case.
fn draw(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    // The snake must stay short enough to drive a loop that is exactly as long as itself.
    let apples_to_eat = scope.edible_apples(0).at_least(APPLES_FOR_BITE).draw_near_ends(rng);
    let mut builder =
        CaseBuilder::new(scope.draw_counts_for_eating(rng, apples_to_eat), scope.limits);

    // The lap usually comes after a random walk. Occasionally, or if the walk fails, the lap begins
    // on the start cell instead.
    let skips_walk = rng.chance(1, 8);
    let walked = !skips_walk
        && builder.attempt(RANDOM_TRIES, |builder| {
            let mut end_plan = EndPlan::new(apples_to_eat, builder.turns_left()).with_any_bite(rng);
            if rng.chance(3, 4) {
                end_plan = end_plan.with_near_miss(rng);
            }
            end_plan = end_plan.with_some_unreached_turns(rng);
            builder.walk_and_play_ending(rng, end_plan)
        });

    if !walked {
        // The head must hit the start cell, and the tail stays there only while the snake eats in
        // every second. So the lap must be exactly as long as the snake. That length must be even,
        // like the length of every loop on a grid.
        let length = apples_to_eat.next_multiple_of(2);
        builder.bite(rng, Lap::PLAIN, length, length - 1);
    }
    builder.finish_with_fewer_turns(rng, scope)
}
