//! The `coast` family, in which the snake keeps going straight after its last turn, and what
//! happens on that final run decides the answer.
//!
//! It catches solvers that stop at the last turn, or that no longer check for apples or for the
//! body after it.
//!
//! A *family* is a named way to generate a case from a seed. A `Scope` holds the allowed ranges of
//! the board size, the number of apples and the number of turns. An `EndPlan` ends a game with
//! *laps*, loops in which the head hits or just misses the body.

use super::{Family, RANDOM_TRIES};
use crate::snake::game::{Case, Ending, Side, Violation};
use crate::snake::generate::rng::Rng;
use crate::snake::generate::scope::{Needs, Purpose, Scope, ScopeError};
use crate::snake::generate::steer::{CaseBuilder, EndPlan, Leg, WalkParams};

pub const FAMILY: Family = Family { name: "coast", narrow, draw };

/// Narrows `scope` so that the fallback route in [`circle_and_follow_edge`] is always possible. The
/// route needs three cells without an apple next to the start, and the time to follow four edges.
fn narrow(scope: Scope) -> Result<Scope, ScopeError> {
    let needs = Needs { free_cells: 3, seconds: 4 * scope.size.max, ..Needs::default() };
    scope.narrowed_to(needs, Purpose::CrossAfterTurns)
}

/// Generates one case. It tries a random strategy, and drives a fixed route if that keeps failing.
fn draw(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    // The snake must stay short enough to drive a loop that is 1 cell longer than itself.
    let apples_to_eat = scope.edible_apples(1).draw_near_ends(rng);
    let mut builder =
        CaseBuilder::new(scope.draw_counts_for_eating(rng, apples_to_eat), scope.limits);

    // `end_with_lap` is listed twice, to make it twice as likely as each of the others.
    let strategies = [end_with_lap, end_with_lap, cross_the_board, turn_early];
    let strategy = rng.pick(&strategies);
    let succeeded = builder.attempt(RANDOM_TRIES, |builder| {
        strategy(builder, rng, apples_to_eat)
            && builder.turns_left() == 0
            && builder.seconds_since_turn() > 0
    });
    if !succeeded {
        circle_and_follow_edge(&mut builder, rng, apples_to_eat);
    }
    builder.finish(rng)
}

/// Ends the game with a lap whose last straight run has an apple or leads into the body.
fn end_with_lap(builder: &mut CaseBuilder, rng: &mut Rng, apples_to_eat: u32) -> bool {
    let end_plan = EndPlan::for_checking_length(rng, apples_to_eat, builder.turns_left());
    if end_plan.turns() == 0 {
        return false;
    }

    builder.walk_until_ending(rng, end_plan, &[]);
    builder.attempt(RANDOM_TRIES, |builder| {
        builder.play_ending(rng, end_plan)
            && (builder.ate_since_turn() || builder.obstacle_ahead() == Some(Ending::Body))
    })
}

/// Makes the last turn at a wall, so that the snake then crosses the whole board.
fn cross_the_board(builder: &mut CaseBuilder, rng: &mut Rng, apples_to_eat: u32) -> bool {
    let apples_before_crossing = apples_to_eat - rng.between(0, apples_to_eat / 4);
    let end_plan = EndPlan::new(apples_before_crossing, builder.turns_left())
        .with_reserved_turns(2)
        .with_near_miss(rng);

    // Run to a wall and turn to follow it. If the second reserved turn is left, use it to turn away
    // from that wall.
    let follows_wall = builder.walk_and_play_ending(rng, end_plan)
        && builder.run(builder.room_ahead())
        && builder.turn_safely(rng);
    if !follows_wall {
        return false;
    }
    if builder.turns_left() > 0 {
        let cells_along_wall = rng.between(1, builder.room_ahead());
        if !builder.run(cells_along_wall) || !builder.turn_safely(rng) {
            return false;
        }
    }

    let cells = builder.room_ahead();
    let crosses_whole_board = cells + 1 == builder.size();
    crosses_whole_board
        && builder.drive_and_eat(rng, &[Leg::straight(cells)], apples_to_eat, 0)
        && builder.obstacle_ahead() == Some(Ending::Wall)
}

/// Makes all turns near the start, and then crosses at least half of the board.
fn turn_early(builder: &mut CaseBuilder, rng: &mut Rng, apples_to_eat: u32) -> bool {
    let params = WalkParams::new(rng.between(2, 8), apples_to_eat.min(builder.turns_left()) / 2);
    builder.walk(rng, params, 0);

    let cells = builder.room_ahead();
    let crosses_whole_board = cells + 1 == builder.size();
    2 * cells >= builder.size()
        && builder.drive_and_eat(rng, &[Leg::straight(cells)], apples_to_eat, 0)
        && (builder.ate_since_turn() || crosses_whole_board)
}

/// Drives the fallback route. It uses up the turns four at a time in small circles at the start,
/// makes the remaining ones in the corners of the board, and ends with a run along one edge.
fn circle_and_follow_edge(builder: &mut CaseBuilder, rng: &mut Rng, apples_to_eat: u32) {
    let edge = builder.room_ahead();
    let turns = builder.turns_left() as usize;

    // `turns / 4 * 4` rounds down to a whole number of circles.
    let mut route = vec![Leg::turning(1, Side::Right); turns / 4 * 4];
    route.resize(turns, Leg::turning(edge, Side::Right));
    builder.drive(&route, |_| false);
    builder.drive_and_eat(rng, &[Leg::straight(edge)], apples_to_eat.min(edge - 1), 0);
}
