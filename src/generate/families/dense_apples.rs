//! The `dense-apples` family: many apples, of which the snake eats most.

use super::{Family, RANDOM_TRIES};
use crate::game::{Case, Side, Violation};
use crate::generate::rng::Rng;
use crate::generate::scope::{Counts, Needs, Purpose, Scope, ScopeError};
use crate::generate::steer::{CaseBuilder, WalkParams};

pub const FAMILY: Family = Family::new("dense-apples", narrow, draw);

const SIZE_DRAWS: usize = 32;

fn narrow(scope: Scope) -> Result<Scope, ScopeError> {
    let apples = scope.apples_on(scope.size.max).max;
    if apples == 0 {
        return Err(ScopeError::NoApple);
    }
    let needs = Needs { seconds: apples, ..Needs::default() };
    let scope = scope.meeting(needs, Purpose::Eat)?;
    // Only a middle band of sizes fails: room for many apples, but too small for long runs.
    if !can_eat_most(scope, scope.size.min) && !can_eat_most(scope, scope.size.max) {
        let (size, turns) = (scope.size.max, scope.turns.max);
        let eaten = spiral_cells(size, turns);
        return Err(ScopeError::CannotEat { turns, size, eaten, apples });
    }
    Ok(scope)
}

fn draw(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    let size = draw_size(scope, rng);
    let apples = scope.apples_on(size).max;
    let enough = |turns: &u32| spiral_cells(size, *turns) >= apples.into();
    let fewest_turns = (1..scope.turns.max).find(enough).unwrap_or(scope.turns.max);
    let turns = scope.turns.at_least(fewest_turns).draw(rng);
    let mut builder = CaseBuilder::new(Counts::new(size, apples, turns), scope.limits);
    let fed = builder.attempt(RANDOM_TRIES, |builder| {
        let stride = builder.draw_stride(rng, 2 + 4 * apples / turns);
        builder.walk_to_an_end(rng, WalkParams::new(stride, apples), 0);
        builder.coast(rng);
        4 * builder.eaten() >= 3 * apples
    });
    if !fed {
        spiral_inwards(&mut builder, apples);
    }
    builder.finish(rng)
}

/// Half of the boards are so small that the apples nearly fill them.
fn draw_size(scope: Scope, rng: &mut Rng) -> u32 {
    let crowded = scope.size.at_most(scope.apples.max.isqrt() * 3 / 2);
    let sizes = if rng.chance(1, 2) { crowded } else { scope.size };
    let drawn = std::iter::repeat_with(|| sizes.draw(rng)).take(SIZE_DRAWS);
    let found = drawn.chain([scope.size.max]).find(|&size| can_eat_most(scope, size));
    found.unwrap_or(scope.size.min)
}

fn can_eat_most(scope: Scope, size: u32) -> bool {
    2 * spiral_cells(size, scope.turns.max) > scope.apples_on(size).max.into()
}

/// The cells that a spiral enters with `turns`: its runs are N-1, then N-1, N-1, N-2, N-2, ...
fn spiral_cells(size: u32, turns: u32) -> u64 {
    let side = u64::from(size) - 1;
    let turns = u64::from(turns).min(2 * side);
    let pairs = turns / 2;
    side + pairs * (2 * side + 1 - pairs) + turns % 2 * (side - pairs)
}

fn spiral_inwards(builder: &mut CaseBuilder, apples: u32) {
    while builder.eaten() < apples {
        let open = builder.is_fresh(builder.head().step(builder.heading()));
        if !(open || builder.turn(Side::Right)) || !builder.advance(true) {
            return;
        }
    }
}
