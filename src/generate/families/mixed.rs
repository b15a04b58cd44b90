//! The `mixed` family: each seed picks one of the other families, by weight.

use super::{
    Family, coast, dense_apples, longest, many_turns, max_n, near_miss, random, revisit, self_bite,
    spin, tail_chase, tiny, walls,
};
use crate::game::{Case, Violation};
use crate::generate::rng::Rng;
use crate::generate::scope::Scope;

pub const FAMILY: Family = Family::new("mixed", Ok, draw);

/// Never change these: adding a family would change the bytes that `mixed` gives.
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

fn draw(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    let weighted = WEIGHTS.iter().flat_map(|(family, weight)| {
        let able = (family.narrow)(scope).map(|narrowed| (family.draw, narrowed));
        able.into_iter().flat_map(|lot| std::iter::repeat_n(lot, *weight))
    });
    // Never empty: `random` meets any ranges.
    let (draw, scope) = rng.pick(&weighted.collect::<Vec<_>>());
    draw(scope, rng)
}
