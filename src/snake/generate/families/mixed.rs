//! The `mixed` family, which picks one of the other families at random for each seed.
//!
//! A *family* is a named way to generate a case from a seed. A `Scope` holds the allowed ranges of
//! the board size, the number of apples and the number of turns.

use super::{
    Family, coast, dense_apples, longest, many_turns, max_n, near_miss, random, revisit, self_bite,
    spin, tail_chase, tiny, walls,
};
use crate::snake::game::{Case, Violation};
use crate::snake::generate::rng::Rng;
use crate::snake::generate::scope::Scope;

/// This family accepts any scope unchanged, so its `narrow` function is just `Ok`.
pub const FAMILY: Family = Family { name: "mixed", narrow: Ok, draw };

/// The families that are mixed, each with its relative frequency. Any change to this table would
/// change the case that a seed gives, so newer families are not added.
const WEIGHTS: [(Family, usize); 13] = [
    (random::FAMILY, 6),
    (max_n::FAMILY, 2),
    (dense_apples::FAMILY, 4),
    (many_turns::FAMILY, 2),
    (longest::FAMILY, 6),
    (tail_chase::FAMILY, 16),
    (near_miss::FAMILY, 8),
    (self_bite::FAMILY, 10),
    (revisit::FAMILY, 15),
    (coast::FAMILY, 8),
    (spin::FAMILY, 4),
    (walls::FAMILY, 10),
    (tiny::FAMILY, 9),
];

/// Picks a family at random according to [`WEIGHTS`], and lets it generate the case.
fn draw(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    // Each family that can generate a case within `scope` is listed as many times as its weight.
    // The list is never empty, because `random` accepts any scope.
    let mut choices = Vec::new();
    for (family, weight) in &WEIGHTS {
        if let Ok(narrowed) = (family.narrow)(scope) {
            choices.extend(std::iter::repeat_n((family, narrowed), *weight));
        }
    }

    let (family, narrowed) = rng.pick(&choices);
    (family.draw)(narrowed, rng)
}
