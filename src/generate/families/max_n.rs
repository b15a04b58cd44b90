//! The `max-n` family: the largest board, with visits to its last row and column.

use super::{Family, RANDOM_TRIES};
use crate::game::{Case, Heading, Violation};
use crate::generate::rng::Rng;
use crate::generate::scope::{Counts, Needs, Purpose, Scope, ScopeError};
use crate::generate::steer::{CaseBuilder, WalkParams};

pub const FAMILY: Family = Family::new("max-n", narrow, draw);

/// One apple for the far row, and one for the far column.
const FAR_APPLES: u32 = 2;

fn narrow(mut scope: Scope) -> Result<Scope, ScopeError> {
    scope.size = scope.size.at_least(scope.size.max);
    scope.apples = scope.apples.at_least(FAR_APPLES);
    let needs = Needs { seconds: 2 * scope.size.max, ..Needs::default() };
    scope.meeting(needs, Purpose::ReachTheCorner)
}

fn draw(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    let counts = scope.draw(rng);
    let mut builder = CaseBuilder::new(counts, scope.limits);
    let params = builder.draw_walk_params(rng, counts.apples);
    if !builder.attempt(RANDOM_TRIES, |builder| tour(builder, rng, counts, params)) {
        // Along the top to the far column, then down to the far corner.
        builder.run(counts.size - 2);
        run_to_far_side(&mut builder, rng, counts, Heading::South);
    }
    builder.walk_to_an_end(rng, params, 0);
    builder.finish(rng)
}

/// Visits both far sides, with some wandering before each.
fn tour(builder: &mut CaseBuilder, rng: &mut Rng, counts: Counts, params: WalkParams) -> bool {
    let mut sides = [Heading::East, Heading::South];
    rng.shuffle(&mut sides);
    let meals = (params.meals / 2).min(counts.apples.saturating_sub(FAR_APPLES));
    sides.into_iter().all(|heading| {
        let spare_turns = rng.between(builder.turns_left() * 2 / 3, builder.turns_left());
        builder.walk(rng, WalkParams { meals, ..params }, spare_turns);
        run_to_far_side(builder, rng, counts, heading)
    })
}

/// Runs up to the east or south wall, eats there if the case has apples, and turns along it.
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
    let fed = counts.apples == 0 || builder.meals().last() == Some(builder.head());
    builder.turn_safely(rng);
    arrived && fed
}
