//! The `longest` family: games that last as long as the limits allow.

use super::{Family, RANDOM_TRIES};
use crate::coverage::full_runs;
use crate::game::{Case, Side, Violation};
use crate::generate::rng::Rng;
use crate::generate::scope::{Counts, Needs, Purpose, Scope, ScopeError};
use crate::generate::steer::{CaseBuilder, EndPlan, Leg};

pub const FAMILY: Family = Family::new("longest", narrow, draw);

fn narrow(mut scope: Scope) -> Result<Scope, ScopeError> {
    scope.size = scope.size.at_least(scope.size.max);
    let needs = Needs { free_cells: 1, seconds: scope.size.max, ..Needs::default() };
    scope.meeting(needs, Purpose::CircleTheEdge)
}

fn draw(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    let (size, last_turn) = (scope.size.max, scope.limits.last_turn());
    let mut runs = full_runs(size, scope.turns.max, last_turn);
    let turns = scope.turns.at_least(runs).min;
    if turns > runs {
        // The turns that are never reached need seconds of their own.
        runs = runs.min((last_turn - turns - size) / (size - 1));
    }
    let meals = scope.meals(1).draw_near_ends(rng);
    let counts = Counts { turns, ..scope.draw_around(rng, meals) };
    let mut builder = CaseBuilder::new(counts, scope.limits);
    let longest = runs * (size - 1) + size;
    let varied = rng.chance(3, 5)
        && builder.attempt(RANDOM_TRIES, |builder| {
            let circled = circle_freely(builder, rng, runs, meals);
            builder.coast(rng);
            circled && builder.now().next().0 >= longest - longest / 10
        });
    if !varied {
        let edge = vec![Leg(size - 1, Some(Side::Right)); runs as usize];
        builder.drive_and_eat(rng, &edge, meals, 0);
    }
    builder.finish(rng)
}

/// Circles the board in either direction, sometimes a little inside the walls, and keeps a few
/// turns for a tight ending or an unreached turn.
fn circle_freely(builder: &mut CaseBuilder, rng: &mut Rng, runs: u32, meals: u32) -> bool {
    let end_plan = match rng.chance(1, 4) {
        true => EndPlan::new(meals, runs / 14).with_spare_turns(1),
        false => EndPlan::tight(rng, meals, runs / 14),
    };
    let (side, last) = (rng.pick(&Side::BOTH), builder.size() - 1);
    let max_inset = rng.between(0, builder.size() / 64);
    // How far the snake is from the wall behind its next run, and behind the run after it.
    let mut insets = [0, 0];
    let mut route = Vec::new();
    if side == Side::Left {
        route.push(Leg(1, Some(Side::Right)));
        insets = [0, 1];
    }
    while (route.len() as u32) < runs - end_plan.turns() {
        let inset = rng.between(0, max_inset);
        route.push(Leg(last.saturating_sub(insets[0] + inset), Some(side)));
        insets = [insets[1], inset];
    }
    let early_meals = end_plan.draw_early_meals(rng);
    builder.drive_and_eat(rng, &route, early_meals, 0) && builder.play(rng, end_plan)
}
