//! The `tail-chase` family: games that end on the cell that the tail is about to leave.

use super::{Family, RANDOM_TRIES};
use crate::game::{Case, Violation};
use crate::generate::rng::Rng;
use crate::generate::scope::{Needs, Purpose, Scope, ScopeError};
use crate::generate::steer::{BITE_MEALS, CaseBuilder, EndPlan, Lap};

pub const FAMILY: Family = Family::new("tail-chase", narrow, draw);

pub(super) fn narrow(scope: Scope) -> Result<Scope, ScopeError> {
    let needs = Needs {
        apples: BITE_MEALS,
        turns: Lap::PLAIN.turns(),
        seconds: BITE_MEALS + 1,
        ..Needs::default()
    };
    scope.meeting(needs, Purpose::HitTheBody)
}

fn draw(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    let meals = scope.meals(0).at_least(BITE_MEALS).draw_near_ends(rng);
    let meals = meals - (meals + 1) % 2;
    let mut builder = CaseBuilder::new(scope.draw_around(rng, meals), scope.limits);
    let from_the_start = rng.chance(1, 16);
    let walked = !from_the_start
        && builder.attempt(RANDOM_TRIES, |builder| {
            let end_plan =
                EndPlan::tight(rng, meals, builder.turns_left()).with_some_unreached(rng);
            builder.walk_to(rng, end_plan)
        });
    if !walked {
        builder.bite(rng, Lap::PLAIN, meals + 1, meals);
    }
    builder.finish_lean(rng, scope)
}
