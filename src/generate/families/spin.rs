//! The `spin` family: turns in the first seconds, then a long run of turns to one side.

use super::{Family, RANDOM_TRIES};
use crate::game::{Case, Side, Violation};
use crate::generate::rng::Rng;
use crate::generate::scope::{Needs, Purpose, Scope, ScopeError};
use crate::generate::steer::{CaseBuilder, EndPlan, Leg, WalkParams};

pub const FAMILY: Family = Family::new("spin", narrow, draw);

/// Any other pair of two letters leaves the board.
const OPENING: [Leg; 2] = [Leg(1, Some(Side::Right)), Leg(1, Some(Side::Left))];

fn narrow(scope: Scope) -> Result<Scope, ScopeError> {
    let needs = Needs { size: 3, turns: 6, free_cells: 4, ..Needs::default() };
    scope.meeting(needs, Purpose::Spin)
}

fn draw(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    let meals = scope.meals(1).draw_near_ends(rng);
    let mut builder = CaseBuilder::new(scope.draw_around(rng, meals), scope.limits);
    let turns = builder.turns_left();
    let min_run = (turns / 2).max(4);
    let spun = builder.attempt(RANDOM_TRIES, |builder| {
        let end_plan = EndPlan::tight(rng, meals, turns - 2 - min_run);
        let max_run = turns - 2 - end_plan.turns();
        let runs = [max_run, rng.between(min_run, max_run)];
        let left_after_run = turns - 2 - rng.pick(&runs);
        let strides = [1, 2, builder.draw_stride(rng, 2), builder.draw_stride(rng, 2)];
        let (stride, side) = (rng.pick(&strides), rng.pick(&Side::BOTH));
        // A snake that turns one way soon hits itself, unless it is short for its stride.
        let meals = end_plan.draw_early_meals(rng).min(2 * stride);
        let params = |side| WalkParams { only: Some(side), ..WalkParams::new(stride, meals) };
        if !builder.drive(&OPENING, |_| rng.chance(meals.into(), 8 + u64::from(meals))) {
            return false;
        }
        builder.walk(rng, params(side), left_after_run);
        let ran = builder.turns_left() == left_after_run;
        builder.walk(rng, params(side.other()), end_plan.turns());
        builder.attempt(1, |builder| builder.play(rng, end_plan));
        ran
    });
    if !spun {
        let mut route = OPENING.to_vec();
        route.resize(turns as usize, Leg(1, Some(Side::Left)));
        builder.drive(&route, |_| false);
    }
    builder.finish_lean(rng, scope)
}
