//! The `random` family, in which the snake takes a random walk and avoids dying early.

use super::Family;
use crate::snake::game::{Case, Violation};
use crate::snake::generate::rng::Rng;
use crate::snake::generate::scope::Scope;
use crate::snake::generate::steer::CaseBuilder;

pub const FAMILY: Family = Family { name: "random", narrow: Ok, draw };

fn draw(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    let counts = scope.draw(rng);
    let mut builder = CaseBuilder::new(counts, scope.limits);

    let params = builder.draw_walk_params(rng, counts.apples);
    let unreached_turns = if rng.chance(1, 4) { rng.between(0, counts.turns / 2) } else { 0 };
    builder.walk_and_maybe_bite(rng, params, unreached_turns);
    builder.finish(rng)
}
