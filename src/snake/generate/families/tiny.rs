//! The `tiny` family, which uses boards of up to 4 x 4 cells, often with an apple on every cell.
//!
//! A *family* is a named way to generate a case from a seed. A `Scope` holds the allowed ranges of
//! the board size, the number of apples and the number of turns.

use super::Family;
use crate::snake::game::{Case, Side, Violation};
use crate::snake::generate::rng::Rng;
use crate::snake::generate::scope::{Counts, Scope, ScopeError};
use crate::snake::generate::steer::{CaseBuilder, EndPlan, WalkParams};

pub const FAMILY: Family = Family { name: "tiny", narrow, draw };

const MAX_SIZE: u32 = 4;

/// The number of random paths to try. It is higher than in the other families, because on a tiny
/// board most tries fail and each is very cheap.
const TRIES: u32 = 40;

/// Narrows `scope` to the boards of at most [`MAX_SIZE`] rows. Fails if it allows no such board.
fn narrow(mut scope: Scope) -> Result<Scope, ScopeError> {
    if scope.size.min > MAX_SIZE {
        return Err(ScopeError::BoardTooLarge { max: MAX_SIZE, needed: scope.size.min });
    }
    scope.size = scope.size.at_most(MAX_SIZE);
    Ok(scope)
}

/// Generates one case. The snake either fills the board, or ends with loops in which the head hits
/// or just misses the body, or simply takes a random walk.
fn draw(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    let size = scope.size.draw(rng);
    let fills_board = rng.chance(1, 4);
    let counts = if fills_board {
        Counts {
            size,
            apples: scope.apples_on(size).max,
            turns: scope.turns.at_least(size * size).min,
        }
    } else {
        let max_turns = rng.pick(&[3, 8, 16, 40]);
        let apples = scope.apples_on(size).draw(rng);
        let turns = scope.turns.at_most(max_turns).draw(rng);
        Counts { size, apples, turns }
    };
    let apples_to_eat = rng.between(counts.apples / 2, counts.apples);
    let mut builder = CaseBuilder::new(counts, scope.limits);

    let has_planned_ending = if fills_board {
        builder.attempt(TRIES, |builder| eat_all(builder, rng, counts.apples))
    } else if rng.chance(1, 3) {
        false
    } else {
        builder.attempt(TRIES, |builder| {
            let end_plan = EndPlan::for_checking_length(rng, apples_to_eat, counts.turns);
            builder.walk_and_play_ending(rng, end_plan)
        })
    };

    if !has_planned_ending {
        // Take a random walk until one turn is left, and make that turn without checking that it is
        // safe.
        builder.walk(rng, WalkParams::new(size - 1, apples_to_eat), 1);
        builder.run(rng.between(0, builder.room_ahead()));
        builder.turn(rng.pick(&Side::BOTH));
    }
    builder.finish_with_fewer_turns(rng, scope)
}

/// Eats in every second until all `apples` are gone, and then faces a random direction.
fn eat_all(builder: &mut CaseBuilder, rng: &mut Rng, apples: u32) -> bool {
    let mut turn_choices = [None, Some(Side::Left), Some(Side::Right)];
    while builder.apples_eaten() < apples {
        rng.shuffle(&mut turn_choices);
        if !face_unvisited_cell(builder, &turn_choices) || !builder.advance(true) {
            return false;
        }
    }

    match rng.pick(&turn_choices) {
        Some(side) => builder.turn(side),
        None => true,
    }
}

/// Makes the first of `turn_choices` that is allowed and leads to an unvisited cell. `None` means
/// going straight on. Returns `false` if there is no such choice.
fn face_unvisited_cell(builder: &mut CaseBuilder, turn_choices: &[Option<Side>]) -> bool {
    for &choice in turn_choices {
        let heading = choice.map_or(builder.heading(), |side| builder.heading().turned(side));
        if !builder.is_unvisited(builder.head().step(heading)) {
            continue;
        }

        let is_facing_cell = match choice {
            Some(side) => builder.turn(side),
            None => true,
        };
        if is_facing_cell {
            return true;
        }
    }
    false
}
