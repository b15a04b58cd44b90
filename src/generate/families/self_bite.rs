//! The `self-bite` family: games that end with the head hitting a chosen segment of the body.

use super::{Family, RANDOM_TRIES, tail_chase};
use crate::game::{Case, Violation};
use crate::generate::rng::Rng;
use crate::generate::scope::Scope;
use crate::generate::steer::{BITE_MEALS, CaseBuilder, EndPlan, Lap};

pub const FAMILY: Family = Family { name: "self-bite", narrow: tail_chase::narrow, draw };

fn draw(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    let meals = scope.meals(0).at_least(BITE_MEALS).draw_near_ends(rng);
    let mut builder = CaseBuilder::new(scope.draw_around(rng, meals), scope.limits);
    let on_the_start = rng.chance(1, 8);
    let walked = !on_the_start
        && builder.attempt(RANDOM_TRIES, |builder| {
            let mut end_plan = EndPlan::new(meals, builder.turns_left()).with_any_bite(rng);
            if rng.chance(3, 4) {
                end_plan = end_plan.with_near_miss(rng);
            }
            let end_plan = end_plan.with_some_unreached(rng);
            builder.walk_to(rng, end_plan)
        });
    if !walked {
        // The start cell is body only until the first move without an apple, and is then the tail.
        let length = meals.div_ceil(2) * 2;
        builder.bite(rng, Lap::PLAIN, length, length - 1);
    }
    builder.finish_lean(rng, scope)
}
