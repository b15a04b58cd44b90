//! The `spin` family, in which the snake turns in the first two seconds and then turns to the same
//! side many times in a row.
//!
//! It catches solvers that mishandle early turns, or whose direction index does not wrap around.
//!
//! A *family* is a named way to generate a case from a seed. A `Scope` holds the allowed ranges of
//! the board size, the number of apples and the number of turns.

use super::{Family, RANDOM_TRIES};
use crate::snake::game::{Case, Side, Violation};
use crate::snake::generate::rng::Rng;
use crate::snake::generate::scope::{Needs, Purpose, Scope, ScopeError};
use crate::snake::generate::steer::{CaseBuilder, EndPlan, Leg, WalkParams};

pub const FAMILY: Family = Family { name: "spin", narrow, draw };

/// The turns in seconds 1 and 2, one to each side. In the other order, the snake would leave the
/// board.
const OPENING: [Leg; 2] = [Leg::turning(1, Side::Right), Leg::turning(1, Side::Left)];

/// Narrows `scope` so that the snake can make the two turns of [`OPENING`] and then one full circle
/// of four turns. That takes a 3 x 3 board, and four cells without an apple.
fn narrow(scope: Scope) -> Result<Scope, ScopeError> {
    let needs = Needs { size: 3, turns: 6, free_cells: 4, ..Needs::default() };
    scope.narrowed_to(needs, Purpose::Spin)
}

/// Generates one case. It tries random routes, and drives a fixed route if they all fail.
fn draw(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    // The snake must stay short enough to drive a loop that is 1 cell longer than itself.
    let apples_to_eat = scope.edible_apples(1).draw_near_ends(rng);
    let mut builder =
        CaseBuilder::new(scope.draw_counts_for_eating(rng, apples_to_eat), scope.limits);

    let succeeded = builder.attempt(RANDOM_TRIES, |builder| spin(builder, rng, apples_to_eat));
    if !succeeded {
        // Fall back on the opening, followed by tight circles to the left.
        let mut route = OPENING.to_vec();
        route.resize(builder.turns_left() as usize, Leg::turning(1, Side::Left));
        builder.drive(&route, |_| false);
    }
    builder.finish_with_fewer_turns(rng, scope)
}

/// Drives the opening and then a streak of turns to one side, which uses at least half of all
/// turns. The remaining turns are spent on turning to the other side, and on final loops in which
/// the head hits or just misses the body. Returns whether the streak was completed.
fn spin(builder: &mut CaseBuilder, rng: &mut Rng, apples_to_eat: u32) -> bool {
    let min_streak = (builder.turns_left() / 2).max(4);
    let turns_after_opening = builder.turns_left() - OPENING.len() as u32;
    let end_plan =
        EndPlan::for_checking_length(rng, apples_to_eat, turns_after_opening - min_streak);

    let max_streak = turns_after_opening - end_plan.turns();
    let streaks = [max_streak, rng.between(min_streak, max_streak)];
    let turns_after_streak = turns_after_opening - rng.pick(&streaks);

    // The stride is the longest straight run between two turns.
    let strides = [1, 2, builder.draw_stride(rng, 2), builder.draw_stride(rng, 2)];
    let stride = rng.pick(&strides);
    let side = rng.pick(&Side::BOTH);

    // Cap the apples at twice the stride, because a longer snake that keeps turning to one side
    // soon bites itself.
    let early_apples = end_plan.draw_apples_before(rng).min(2 * stride);
    let walk_turning =
        |side| WalkParams { stride, apples_to_eat: early_apples, only_side: Some(side) };

    // The more apples the snake is to eat, the likelier it is to eat during the opening. With 8
    // apples, the chance is one half for each move.
    if !builder.drive(&OPENING, |_| rng.chance(early_apples.into(), 8 + u64::from(early_apples))) {
        return false;
    }
    builder.walk(rng, walk_turning(side), turns_after_streak);
    let completed_streak = builder.turns_left() == turns_after_streak;

    builder.walk(rng, walk_turning(side.other()), end_plan.turns());
    // The final loops are optional. `attempt` undoes them if they fail.
    builder.attempt(1, |builder| builder.play_ending(rng, end_plan));
    completed_streak
}
