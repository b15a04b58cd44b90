//! The `tail-chase` family, whose games end with the head hitting the cell that the tail is about
//! to leave.
//!
//! It catches solvers that move the tail before they check for a collision.

use super::{Family, RANDOM_TRIES};
use crate::snake::game::{Case, Violation};
use crate::snake::generate::rng::Rng;
use crate::snake::generate::scope::{Needs, Purpose, Scope, ScopeError};
use crate::snake::generate::steer::{APPLES_FOR_BITE, CaseBuilder, EndPlan, Lap};

pub const FAMILY: Family = Family { name: "tail-chase", narrow, draw };

/// Requires the apples, turns and time for the smallest loop in which the snake bites itself.
pub(super) fn narrow(scope: Scope) -> Result<Scope, ScopeError> {
    let needs = Needs {
        apples: APPLES_FOR_BITE,
        turns: Lap::PLAIN.turns(),
        seconds: APPLES_FOR_BITE + 1,
        ..Needs::default()
    };
    scope.narrowed_to(needs, Purpose::HitTheBody)
}

fn draw(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    // Only a snake of even length can hit its tail, so the number of apples must be odd.
    let drawn = scope.edible_apples(0).at_least(APPLES_FOR_BITE).draw_near_ends(rng);
    let apples_to_eat = if drawn % 2 == 1 { drawn } else { drawn - 1 };
    let mut builder =
        CaseBuilder::new(scope.draw_counts_for_eating(rng, apples_to_eat), scope.limits);

    // The loop usually follows a random walk. Occasionally, or if that fails, it begins at the
    // start.
    let skips_walk = rng.chance(1, 16);
    let walked = !skips_walk
        && builder.attempt(RANDOM_TRIES, |builder| {
            let end_plan = EndPlan::testing_length(rng, apples_to_eat, builder.turns_left())
                .with_some_unreached_turns(rng);
            builder.walk_and_play_ending(rng, end_plan)
        });
    if !walked {
        builder.bite(rng, Lap::PLAIN, apples_to_eat + 1, apples_to_eat);
    }
    builder.finish_with_fewer_turns(rng, scope)
}
