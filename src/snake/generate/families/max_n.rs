//! The `max-n` family, in which the snake eats in the last row and the last column of the largest
//! board.
//!
//! It catches solvers whose arrays are too small.
//!
//! A *family* is a named way to generate a case from a seed. A `Scope` holds the allowed ranges of
//! the board size, the number of apples and the number of turns.

use super::{Family, RANDOM_TRIES};
use crate::snake::game::{Case, Heading, Violation};
use crate::snake::generate::rng::Rng;
use crate::snake::generate::scope::{Counts, Needs, Purpose, Scope, ScopeError};
use crate::snake::generate::steer::{CaseBuilder, WalkParams};

pub const FAMILY: Family = Family { name: "max-n", narrow, draw };

/// The apples that are set aside for the last row and the last column.
const FAR_APPLES: u32 = 2;

/// Narrows `scope` to the largest board, and checks that the limits leave time to reach the bottom
/// right corner.
fn narrow(mut scope: Scope) -> Result<Scope, ScopeError> {
    scope.size = scope.size.at_least(scope.size.max);
    scope.apples = scope.apples.at_least(FAR_APPLES);
    let needs = Needs { seconds: 2 * scope.size.max, ..Needs::default() };
    scope.narrowed_to(needs, Purpose::ReachTheCorner)
}

/// Generates one case. The snake visits the last row and column, and then takes a random walk.
fn draw(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    let counts = scope.draw(rng);
    let mut builder = CaseBuilder::new(counts, scope.limits);
    let params = builder.draw_walk_params(rng, counts.apples);

    let succeeded =
        builder.attempt(RANDOM_TRIES, |builder| visit_far_sides(builder, rng, counts, params));
    if !succeeded {
        // Fall back on following the top row to the last column, and then that column down to the
        // bottom right corner. The first run stops one cell early, because `run_to_far_side` moves
        // one cell before it turns.
        builder.run(counts.size - 2);
        run_to_far_side(&mut builder, rng, counts, Heading::South);
    }

    builder.walk_and_maybe_bite(rng, params, 0);
    builder.finish(rng)
}

/// Visits the last row and the last column in a random order, with a short walk before each.
fn visit_far_sides(
    builder: &mut CaseBuilder,
    rng: &mut Rng,
    counts: Counts,
    params: WalkParams,
) -> bool {
    let mut headings = [Heading::East, Heading::South];
    rng.shuffle(&mut headings);
    let apples_to_eat = (params.apples_to_eat / 2).min(counts.apples.saturating_sub(FAR_APPLES));

    for heading in headings {
        // Spend at most a third of the remaining turns on this walk.
        let reserved_turns = rng.between(builder.turns_left() * 2 / 3, builder.turns_left());
        builder.walk(rng, WalkParams { apples_to_eat, ..params }, reserved_turns);
        if !run_to_far_side(builder, rng, counts, heading) {
            return false;
        }
    }
    true
}

/// Runs towards `heading` up to the wall, eats there if the case has apples, and turns along the
/// wall. Returns whether the snake arrived and ate.
fn run_to_far_side(
    builder: &mut CaseBuilder,
    rng: &mut Rng,
    counts: Counts,
    heading: Heading,
) -> bool {
    if !builder.face(rng, heading) {
        return false;
    }

    let distance = builder.room_ahead();
    let arrived = distance > 0 && builder.run(distance - 1) && builder.advance(true);
    let ate_if_possible =
        counts.apples == 0 || builder.eaten_apples().last() == Some(builder.head());
    builder.turn_safely(rng);
    arrived && ate_if_possible
}
