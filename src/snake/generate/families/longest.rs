//! The `longest` family, whose games last about as long as the limits allow.
//!
//! The snake circles the largest board, and runs the whole length of an edge between two turns.
//!
//! A *family* is a named way to generate a case from a seed. A `Scope` holds the allowed ranges of
//! the board size, the number of apples and the number of turns.

use super::{Family, RANDOM_TRIES};
use crate::snake::coverage::max_crossings;
use crate::snake::game::{Case, Side, Violation};
use crate::snake::generate::rng::Rng;
use crate::snake::generate::scope::{Counts, Needs, Purpose, Scope, ScopeError};
use crate::snake::generate::steer::{CaseBuilder, EndPlan, Leg};

pub const FAMILY: Family = Family { name: "longest", narrow, draw };

/// Narrows `scope` to the largest board, and checks that the limits leave time to cross that board.
fn narrow(mut scope: Scope) -> Result<Scope, ScopeError> {
    scope.size = scope.size.at_least(scope.size.max);
    let needs = Needs { free_cells: 1, seconds: scope.size.max, ..Needs::default() };
    scope.narrowed_to(needs, Purpose::CircleTheEdge)
}

/// Generates one case, either with a randomly varied route or exactly along the edge of the board.
fn draw(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    let size = scope.size.max;
    let last_turn = scope.limits.last_turn();
    // The number of full-length runs, each followed by a turn, that the limits allow.
    let mut run_count = max_crossings(size, scope.turns.max, last_turn);
    let turns = scope.turns.at_least(run_count).min;
    if turns > run_count {
        // The case must list more turns than the snake can make, and each listed turn needs a
        // second of its own. So make only as many runs of `size - 1` seconds as leave one second
        // for each turn, and `size` seconds for the final run into the wall.
        run_count = run_count.min((last_turn - turns - size) / (size - 1));
    }

    // The snake must stay short enough to drive a loop that is 1 cell longer than itself.
    let apples_to_eat = scope.edible_apples(1).draw_near_ends(rng);
    let counts = Counts { turns, ..scope.draw_counts_for_eating(rng, apples_to_eat) };
    let mut builder = CaseBuilder::new(counts, scope.limits);

    // Some cases vary the route, as long as that shortens the game by at most a tenth.
    let longest_game = run_count * (size - 1) + size;
    let is_varied = rng.chance(3, 5)
        && builder.attempt(RANDOM_TRIES, |builder| {
            let circled = circle_with_variation(builder, rng, run_count, apples_to_eat);
            builder.coast(rng);
            circled && builder.now().next().0 >= longest_game - longest_game / 10
        });
    if !is_varied {
        let along_the_edge = vec![Leg::turning(size - 1, Side::Right); run_count as usize];
        builder.drive_and_eat(rng, &along_the_edge, apples_to_eat, 0);
    }
    builder.finish(rng)
}

/// Circles the board in either direction, sometimes a little inside the walls. Usually the last few
/// of the `turns` are spent on small loops, in which the head hits or just misses the body.
/// Otherwise one turn is left unused. Returns whether the snake completed the route.
fn circle_with_variation(
    builder: &mut CaseBuilder,
    rng: &mut Rng,
    turns: u32,
    apples_to_eat: u32,
) -> bool {
    // With the default limit of 100 turns this is 7, enough for two loops of three turns each.
    let turns_for_ending = turns / 14;
    let end_plan = if rng.chance(1, 4) {
        EndPlan::new(apples_to_eat, turns_for_ending).with_reserved_turns(1)
    } else {
        EndPlan::for_checking_length(rng, apples_to_eat, turns_for_ending)
    };
    let side = rng.pick(&Side::BOTH);
    // The inset is the number of cells by which a run stops short of the wall.
    let max_inset = rng.between(0, builder.size() / 64);
    let full_run = builder.size() - 1;

    // A run that stops short of a wall also shortens the next run in the opposite direction. This
    // array holds the number of cells to subtract from each of the next two runs.
    let mut shortenings = [0, 0];
    let mut route = Vec::new();
    if side == Side::Left {
        // To circle anticlockwise, the snake must first head south.
        route.push(Leg::turning(1, Side::Right));
        shortenings = [0, 1];
    }
    while (route.len() as u32) < turns - end_plan.turns() {
        let inset = rng.between(0, max_inset);
        route.push(Leg::turning(full_run.saturating_sub(shortenings[0] + inset), side));
        shortenings = [shortenings[1], inset];
    }

    let apples_before_ending = end_plan.draw_apples_before(rng);
    builder.drive_and_eat(rng, &route, apples_before_ending, 0)
        && builder.play_ending(rng, end_plan)
}
