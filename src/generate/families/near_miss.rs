//! The `near-miss` family: the head enters the cell that the tail has just left, and survives.

use super::{Family, RANDOM_TRIES};
use crate::game::{Case, Violation};
use crate::generate::rng::Rng;
use crate::generate::scope::{Needs, Purpose, Scope, ScopeError};
use crate::generate::steer::{CaseBuilder, EndPlan, Lap, NEAR_MISS_MEALS, WalkParams};

pub const FAMILY: Family = Family::new("near-miss", narrow, draw);

fn narrow(scope: Scope) -> Result<Scope, ScopeError> {
    let needs = Needs {
        apples: NEAR_MISS_MEALS,
        turns: Lap::PLAIN.turns(),
        free_cells: 1,
        seconds: NEAR_MISS_MEALS + 2,
        ..Needs::default()
    };
    scope.meeting(needs, Purpose::FollowTheTail)
}

fn draw(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    let meals = scope.meals(1).at_least(NEAR_MISS_MEALS).draw_near_ends(rng);
    let meals = meals - meals % 2;
    let mut builder = CaseBuilder::new(scope.draw_around(rng, meals), scope.limits);
    let from_the_start = rng.chance(1, 16);
    let walked = !from_the_start
        && builder.attempt(RANDOM_TRIES, |builder| {
            let afterwards = rng.pick(&[0, 0, 1, 2]);
            let end_plan = EndPlan::tight(rng, meals, builder.turns_left());
            builder.walk_to(rng, end_plan.with_spare_turns(afterwards))
        });
    if !walked {
        builder.near_miss(rng, Lap::PLAIN, meals);
    }
    if builder.obstacle(builder.heading()).is_none() || !walked {
        let params = WalkParams::new(builder.draw_stride(rng, 1), meals);
        builder.turn_safely(rng);
        builder.walk(rng, params, 0);
    }
    builder.finish_lean(rng, scope)
}
