//! The `dense-apples` family, which has as many apples as possible and a snake that eats most of
//! them.
//!
//! A *family* is a named way to generate a case from a seed. A `Scope` holds the allowed ranges of
//! the board size, the number of apples and the number of turns.

use super::{Family, RANDOM_TRIES};
use crate::snake::game::{Case, Side, Violation};
use crate::snake::generate::rng::Rng;
use crate::snake::generate::scope::{Counts, Needs, Purpose, Scope, ScopeError};
use crate::snake::generate::steer::{CaseBuilder, WalkParams};

pub const FAMILY: Family = Family { name: "dense-apples", narrow, draw };

/// The number of random board sizes to try before falling back on the largest or the smallest.
const SIZE_TRIES: usize = 32;

/// Narrows `scope`, and checks that it has a board on which the fallback route, a spiral, eats more
/// than half of the apples.
fn narrow(scope: Scope) -> Result<Scope, ScopeError> {
    let apples = scope.apples_on(scope.size.max).max;
    if apples == 0 {
        return Err(ScopeError::NoApple);
    }
    let needs = Needs { seconds: apples, ..Needs::default() };
    let scope = scope.narrowed_to(needs, Purpose::Eat)?;

    // It is enough to check the smallest and the largest size, since `draw_size` falls back on one
    // of these two. A small board has few apples and a large board has long straight runs, so the
    // spiral does worst on the boards in between.
    if !can_eat_most(scope, scope.size.min) && !can_eat_most(scope, scope.size.max) {
        let size = scope.size.max;
        let turns = scope.turns.max;
        return Err(ScopeError::CannotEat {
            turns,
            size,
            eaten: spiral_cells(size, turns),
            apples,
        });
    }
    Ok(scope)
}

/// Generates one case. It tries random walks until one eats three quarters of the apples, and
/// drives the spiral if none does.
fn draw(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    let size = draw_size(scope, rng);
    let apples = scope.apples_on(size).max;
    let turns_to_eat_all = (1..scope.turns.max)
        .find(|&turns| spiral_cells(size, turns) >= apples.into())
        .unwrap_or(scope.turns.max);
    let turns = scope.turns.at_least(turns_to_eat_all).draw(rng);
    let mut builder = CaseBuilder::new(Counts { size, apples, turns }, scope.limits);

    let ate_enough = builder.attempt(RANDOM_TRIES, |builder| {
        // The stride is the longest straight run. A walk expects to enter `turns * stride / 4` new
        // cells, so this minimum gives it at least about one new cell for each apple.
        let stride = builder.draw_stride(rng, 2 + 4 * apples / turns);
        builder.walk_and_maybe_bite(rng, WalkParams::new(stride, apples), 0);
        builder.coast(rng);
        4 * builder.apples_eaten() >= 3 * apples
    });
    if !ate_enough {
        spiral_inwards(&mut builder, apples);
    }
    builder.finish(rng)
}

/// Chooses a random size of board on which the snake can eat most apples. Half of the time it
/// chooses among the boards that are small enough to be crowded.
fn draw_size(scope: Scope, rng: &mut Rng) -> u32 {
    // With a side of at most 1.5 * sqrt(apples), the apples can cover at least 4/9 of the board.
    let crowded_sizes = scope.size.at_most(scope.apples.max.isqrt() * 3 / 2);
    let sizes = if rng.chance(1, 2) { crowded_sizes } else { scope.size };

    for _ in 0..SIZE_TRIES {
        let size = sizes.draw(rng);
        if can_eat_most(scope, size) {
            return size;
        }
    }
    if can_eat_most(scope, scope.size.max) { scope.size.max } else { scope.size.min }
}

/// Returns whether a spiral can eat more than half of the apples on a board of `size`.
fn can_eat_most(scope: Scope, size: u32) -> bool {
    2 * spiral_cells(size, scope.turns.max) > scope.apples_on(size).max.into()
}

/// Returns how many cells an inward spiral enters if it may make `turns` turns.
///
/// The first straight run has `size - 1` cells. The others come in pairs of equal length: two of
/// `size - 1`, two of `size - 2`, and so on down to two of 1.
fn spiral_cells(size: u32, turns: u32) -> u64 {
    let first_run = u64::from(size) - 1;
    let turns = u64::from(turns).min(2 * first_run);

    let pairs = turns / 2;
    // This is twice the sum of the `pairs` numbers that count down from `first_run`.
    let cells_in_pairs = pairs * (2 * first_run + 1 - pairs);
    let unpaired_run = turns % 2 * (first_run - pairs);
    first_run + cells_in_pairs + unpaired_run
}

/// Drives the fallback route, a clockwise spiral with an apple on every cell, until the snake has
/// eaten `apples` or cannot go on.
fn spiral_inwards(builder: &mut CaseBuilder, apples: u32) {
    while builder.apples_eaten() < apples {
        let can_go_straight = builder.is_unvisited(builder.head().step(builder.heading()));
        if !can_go_straight && !builder.turn(Side::Right) {
            return;
        }
        if !builder.advance(true) {
            return;
        }
    }
}
