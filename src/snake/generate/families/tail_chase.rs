//! The `tail-chase` family, whose games end with the head hitting the cell that the tail is about
//! to leave.
//!
//! It catches solvers that move the tail before they check for a collision.
//!
//! A *family* is a named way to generate a case from a seed. A `Scope` holds the allowed ranges of
//! the board size, the number of apples and the number of turns.

use super::{Family, RANDOM_TRIES};
use crate::snake::game::{Case, Violation};
use crate::snake::generate::rng::Rng;
use crate::snake::generate::scope::{Needs, Purpose, Scope, ScopeError};
use crate::snake::generate::steer::{APPLES_FOR_BITE, CaseBuilder, EndPlan, Lap};

pub const FAMILY: Family = Family { name: "tail-chase", narrow, draw };

/// Narrows `scope` so that it has the apples, turns and time for the smallest loop in which the
/// head hits the tail: a snake of four cells in a loop of four.
pub(super) fn narrow(scope: Scope) -> Result<Scope, ScopeError> {
    let needs = Needs {
        apples: APPLES_FOR_BITE,
        turns: Lap::PLAIN.turns(),
        seconds: APPLES_FOR_BITE + 1,
        ..Needs::default()
    };
    scope.narrowed_to(needs, Purpose::HitTheBody)
}

/// Generates one case, in which the snake drives a loop that is exactly as long as itself.
fn draw(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    // Every loop on a grid has an even number of cells. So the snake must have an even length, and
    // must eat an odd number of apples.
    let drawn = scope.edible_apples(0).at_least(APPLES_FOR_BITE).draw_near_ends(rng);
    let apples_to_eat = if drawn % 2 == 1 { drawn } else { drawn - 1 };
    let mut builder =
        CaseBuilder::new(scope.draw_counts_for_eating(rng, apples_to_eat), scope.limits);

    // The loop usually comes after a random walk. Occasionally, or if the walk fails, the loop
    // begins on the start cell instead.
    let skips_walk = rng.chance(1, 16);
    let walked = !skips_walk
        && builder.attempt(RANDOM_TRIES, |builder| {
            let end_plan = EndPlan::for_checking_length(rng, apples_to_eat, builder.turns_left())
                .with_some_unreached_turns(rng);
            builder.walk_and_play_ending(rng, end_plan)
        });
    if !walked {
        builder.bite(rng, Lap::PLAIN, apples_to_eat + 1, apples_to_eat);
    }
    builder.finish_with_fewer_turns(rng, scope)
}
