//! The `revisit` family, in which the head returns to the start, to the cell of an eaten apple, and
//! to some other visited cell.
//!
//! It catches solvers that do not clear a cell after the snake has left it or eaten its apple.
//!
//! A *family* is a named way to generate a case from a seed. A `Scope` holds the allowed ranges of
//! the board size, the number of apples and the number of turns. A *waypoint* is a cell that the
//! snake visits during a random walk, and a *lap* is a rectangular loop.

use super::{Family, RANDOM_TRIES};
use crate::snake::game::{Case, Second, Side, Violation};
use crate::snake::generate::rng::Rng;
use crate::snake::generate::scope::{Counts, Needs, Purpose, Scope, ScopeError};
use crate::snake::generate::steer::{CaseBuilder, EndPlan, Lap, Leg, Waypoint};

pub const FAMILY: Family = Family { name: "revisit", narrow, draw };

/// This many turns are enough to visit three waypoints and then end the game with laps.
const PREFERRED_MIN_TURNS: u32 = 24;

/// Narrows `scope` so that the fallback route in [`circle_and_retrace`] is always possible. At its
/// smallest, that route drives a lap of four cells and two more turns, and eats on some of the
/// cells.
fn narrow(scope: Scope) -> Result<Scope, ScopeError> {
    let needs = Needs {
        apples: 1,
        turns: Lap::PLAIN.turns() + 2,
        free_cells: 1,
        seconds: 8,
        ..Needs::default()
    };
    scope.narrowed_to(needs, Purpose::Revisit)
}

/// Generates one case. It tries random walks, and drives a fixed route if none revisits all three
/// kinds of cell.
fn draw(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    // The snake must stay short enough to drive a loop that is 1 cell longer than itself.
    let apples_to_eat = scope.edible_apples(1).at_least(2).draw_near_ends(rng);
    let turns = scope.turns.at_least(PREFERRED_MIN_TURNS).draw_near_ends(rng);
    let counts = Counts { turns, ..scope.draw_counts_for_eating(rng, apples_to_eat) };
    let mut builder = CaseBuilder::new(counts, scope.limits);

    let succeeded = builder.attempt(RANDOM_TRIES, |builder| {
        let mut waypoints = vec![Waypoint::Start, Waypoint::EatenApple, Waypoint::EmptyCell];
        // Return to up to six more eaten apples, at most one for every ten turns.
        let extra_waypoints = rng.between(0, (builder.turns_left() / 10).min(6));
        waypoints.extend(std::iter::repeat_n(Waypoint::EatenApple, extra_waypoints as usize));
        rng.shuffle(&mut waypoints);

        // End with a lap in which the head just misses the tail. This catches a solver whose snake
        // is too long because it ate an apple twice.
        let end_plan = EndPlan::for_checking_length(rng, apples_to_eat, builder.turns_left() / 2)
            .with_some_unreached_turns(rng);
        builder.walk_until_ending(rng, end_plan, &waypoints);
        builder.has_revisited_each_kind_of_cell() && builder.play_ending(rng, end_plan)
    });

    if !succeeded {
        // There must be time to drive the lap twice, and a lap has an even number of cells. So take
        // half of the available seconds, rounded down to an even number.
        let max_lap_cells = scope.spare_seconds() / 4 * 2;
        // Two cells of the lap get no apple: the start, and one that is left empty on purpose.
        let lap_cells = (apples_to_eat / 2 * 2 + 2).clamp(4, max_lap_cells);
        circle_and_retrace(&mut builder, rng, lap_cells);
    }
    builder.finish_with_fewer_turns(rng, scope)
}

/// Drives the fallback route: a lap from the start, and then the beginning of that lap again.
fn circle_and_retrace(builder: &mut CaseBuilder, rng: &mut Rng, lap_cells: u32) {
    let Some(mut route) = builder.plan_lap(rng, Lap::PLAIN, lap_cells) else {
        return;
    };
    // `route[0]` is an empty placeholder for a turn before the lap.
    let first_run = route[1];
    route.extend([Leg::turning(1, Side::Right), first_run, Leg::straight(1)]);

    // The cell of second 2 gets no apple, so that the snake also revisits an empty cell.
    builder.drive(&route, |second| second != Second(2));
}
