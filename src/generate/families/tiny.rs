//! The `tiny` family: the smallest boards, often full of apples.

use super::Family;
use crate::game::{Case, Side, Violation};
use crate::generate::rng::Rng;
use crate::generate::scope::{Counts, Scope, ScopeError};
use crate::generate::steer::{CaseBuilder, EndPlan, WalkParams};

pub const FAMILY: Family = Family::new("tiny", narrow, draw);

const MAX_SIZE: u32 = 4;
/// Tries are very cheap on such a board, and most of them fail.
const TRIES: u32 = 40;

fn narrow(mut scope: Scope) -> Result<Scope, ScopeError> {
    if scope.size.min > MAX_SIZE {
        let (max, needed) = (MAX_SIZE, scope.size.min);
        return Err(ScopeError::BoardTooLarge { max, needed });
    }
    scope.size = scope.size.at_most(MAX_SIZE);
    Ok(scope)
}

fn draw(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    let size = scope.size.draw(rng);
    let full = rng.chance(1, 4);
    let (apples, turns) = match full {
        true => (scope.apples_on(size).max, scope.turns.at_least(size * size).min),
        false => {
            let max_turns = rng.pick(&[3, 8, 16, 40]);
            (scope.apples_on(size).draw(rng), scope.turns.at_most(max_turns).draw(rng))
        }
    };
    let mut builder = CaseBuilder::new(Counts::new(size, apples, turns), scope.limits);
    let meals = rng.between(apples / 2, apples);
    let ended = match full {
        true => builder.attempt(TRIES, |builder| eat_all(builder, rng, apples)),
        false if rng.chance(1, 3) => false,
        false => builder.attempt(TRIES, |builder| {
            let end_plan = EndPlan::tight(rng, meals, turns);
            builder.walk_to(rng, end_plan)
        }),
    };
    if !ended {
        builder.walk(rng, WalkParams::new(size - 1, meals), 1);
        // The last turn may lead anywhere.
        builder.run(rng.between(0, builder.room_ahead()));
        builder.turn(rng.pick(&Side::BOTH));
    }
    builder.finish_lean(rng, scope)
}

/// Goes from apple to apple, and then in any direction.
fn eat_all(builder: &mut CaseBuilder, rng: &mut Rng, apples: u32) -> bool {
    let mut ways = [None, Some(Side::Left), Some(Side::Right)];
    while builder.eaten() < apples {
        rng.shuffle(&mut ways);
        let moved = ways.into_iter().any(|way| {
            let heading = way.map_or(builder.heading(), |side| builder.heading().turned(side));
            builder.is_fresh(builder.head().step(heading))
                && way.is_none_or(|side| builder.turn(side))
        });
        if !(moved && builder.advance(true)) {
            return false;
        }
    }
    rng.pick(&ways).is_none_or(|side| builder.turn(side))
}
