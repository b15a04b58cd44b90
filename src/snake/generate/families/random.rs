//! The `random` family, in which the snake takes a random walk and avoids dying early.
//!
//! A *family* is a named way to generate a case from a seed. A `Scope` holds the allowed ranges of
//! the board size, the number of apples and the number of turns.

use super::Family;
use crate::snake::game::{Case, Violation};
use crate::snake::generate::rng::Rng;
use crate::snake::generate::scope::Scope;
use crate::snake::generate::steer::CaseBuilder;

/// This family accepts any scope unchanged, so its `narrow` function is just `Ok`.
pub const FAMILY: Family = Family { name: "random", narrow: Ok, draw };

/// Generates one random case.
fn draw(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    let counts = scope.draw(rng);
    let mut builder = CaseBuilder::new(counts, scope.limits);

    let params = builder.draw_walk_params(rng, counts.apples);
    // In a quarter of the cases, leave up to half of the turns for after the snake has died.
    let unreached_turns = if rng.chance(1, 4) { rng.between(0, counts.turns / 2) } else { 0 };
    builder.walk_and_maybe_bite(rng, params, unreached_turns);
    builder.finish(rng)
}
