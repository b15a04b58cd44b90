//! The `self-bite` family, whose games end with the head hitting a random segment of the body.

use super::{Family, RANDOM_TRIES, tail_chase};
use crate::snake::game::{Case, Violation};
use crate::snake::generate::rng::Rng;
use crate::snake::generate::scope::Scope;
use crate::snake::generate::steer::{APPLES_FOR_BITE, CaseBuilder, EndPlan, Lap};

pub const FAMILY: Family = Family { name: "self-bite", narrow: tail_chase::narrow, draw };

fn draw(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    let apples_to_eat = scope.edible_apples(0).at_least(APPLES_FOR_BITE).draw_near_ends(rng);
    let mut builder =
        CaseBuilder::new(scope.draw_counts_for_eating(rng, apples_to_eat), scope.limits);

    // The bite usually follows a random walk. Occasionally, or if that fails, it is on the start
    // cell.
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
        // The tail stays on the start cell only while the snake eats in every second. So the lap
        // must be exactly as long as the snake, and that length must be even.
        let length = apples_to_eat.next_multiple_of(2);
        builder.bite(rng, Lap::PLAIN, length, length - 1);
    }
    builder.finish_with_fewer_turns(rng, scope)
}
