//! The `random` family: a random walk that avoids dying early.

use super::Family;
use crate::game::{Case, Violation};
use crate::generate::rng::Rng;
use crate::generate::scope::Scope;
use crate::generate::steer::CaseBuilder;

pub const FAMILY: Family = Family::new("random", Ok, draw);

fn draw(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    let counts = scope.draw(rng);
    let mut builder = CaseBuilder::new(counts, scope.limits);
    let params = builder.draw_walk_params(rng, counts.apples);
    let unreached = if rng.chance(1, 4) { rng.between(0, counts.turns / 2) } else { 0 };
    builder.walk_to_an_end(rng, params, unreached);
    builder.finish(rng)
}
