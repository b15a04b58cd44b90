//! The `revisit` family: the head returns to the start, to eaten apples and to other old cells.

use super::{Family, RANDOM_TRIES};
use crate::game::{Case, Second, Side, Violation};
use crate::generate::rng::Rng;
use crate::generate::scope::{Counts, Needs, Purpose, Scope, ScopeError};
use crate::generate::steer::{CaseBuilder, EndPlan, Lap, Leg, Waypoint};

pub const FAMILY: Family = Family::new("revisit", narrow, draw);

/// Enough for three waypoints and an ending.
const AMPLE_TURNS: u32 = 24;

fn narrow(scope: Scope) -> Result<Scope, ScopeError> {
    let needs = Needs {
        apples: 1,
        turns: Lap::PLAIN.turns() + 2,
        free_cells: 1,
        seconds: 8,
        ..Needs::default()
    };
    scope.meeting(needs, Purpose::Revisit)
}

fn draw(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    let meals = scope.meals(1).at_least(2).draw_near_ends(rng);
    let counts = Counts {
        turns: scope.turns.at_least(AMPLE_TURNS).draw_near_ends(rng),
        ..scope.draw_around(rng, meals)
    };
    let mut builder = CaseBuilder::new(counts, scope.limits);
    let walked = builder.attempt(RANDOM_TRIES, |builder| {
        let mut waypoints = vec![Waypoint::Start, Waypoint::Meal, Waypoint::Trail];
        let more_meals = rng.between(0, (builder.turns_left() / 10).min(6));
        waypoints.extend((0..more_meals).map(|_| Waypoint::Meal));
        rng.shuffle(&mut waypoints);
        // The near miss exposes a solver that eats the same apple twice.
        let end_plan =
            EndPlan::tight(rng, meals, builder.turns_left() / 2).with_some_unreached(rng);
        builder.walk_before(rng, end_plan, &waypoints);
        builder.has_revisited_each_kind() && builder.play(rng, end_plan)
    });
    if !walked {
        let max_cells = scope.spare_seconds() / 4 * 2;
        drive_round_twice(&mut builder, rng, (meals / 2 * 2 + 2).clamp(4, max_cells));
    }
    builder.finish_lean(rng, scope)
}

/// A lap from the start, and its beginning again, right behind the tail.
fn drive_round_twice(builder: &mut CaseBuilder, rng: &mut Rng, cells: u32) {
    let Some(mut route) = builder.plan_lap(rng, Lap::PLAIN, cells) else {
        return;
    };
    let first_run = route[1];
    route.extend([Leg(1, Some(Side::Right)), first_run, Leg(1, None)]);
    builder.drive(&route, |second| second != Second(2));
}
