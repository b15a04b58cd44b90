//! The `coast` family: games that go on long after the last turn.

use super::{Family, RANDOM_TRIES};
use crate::game::{Case, Ending, Side, Violation};
use crate::generate::rng::Rng;
use crate::generate::scope::{Needs, Purpose, Scope, ScopeError};
use crate::generate::steer::{CaseBuilder, EndPlan, Leg, WalkParams};

pub const FAMILY: Family = Family::new("coast", narrow, draw);

fn narrow(scope: Scope) -> Result<Scope, ScopeError> {
    let needs = Needs { free_cells: 3, seconds: 4 * scope.size.max, ..Needs::default() };
    scope.meeting(needs, Purpose::CrossAfterTurns)
}

fn draw(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    let meals = scope.meals(1).draw_near_ends(rng);
    let mut builder = CaseBuilder::new(scope.draw_around(rng, meals), scope.limits);
    let plan = rng.pick(&[meet_the_tail, meet_the_tail, cross_the_board, turn_early]);
    let walked = builder.attempt(RANDOM_TRIES, |builder| {
        plan(builder, rng, meals) && builder.turns_left() == 0 && builder.seconds_since_turn() > 0
    });
    if !walked {
        let (turn, full) = (Some(Side::Right), builder.room_ahead());
        // Small circles at the start, then the edge of the board.
        let mut route = vec![Leg(1, turn); (builder.turns_left() / 4 * 4) as usize];
        route.resize(builder.turns_left() as usize, Leg(full, turn));
        builder.drive(&route, |_| false);
        builder.drive_and_eat(rng, &[Leg(full, None)], meals.min(full - 1), 0);
    }
    builder.finish(rng)
}

/// Ends with a lap whose last run holds an apple or leads into the body.
fn meet_the_tail(builder: &mut CaseBuilder, rng: &mut Rng, meals: u32) -> bool {
    let end_plan = EndPlan::tight(rng, meals, builder.turns_left());
    if end_plan.turns() == 0 {
        return false;
    }
    builder.walk_before(rng, end_plan, &[]);
    builder.attempt(RANDOM_TRIES, |builder| {
        builder.play(rng, end_plan)
            && (builder.ate_since_turn()
                || builder.obstacle(builder.heading()) == Some(Ending::Body))
    })
}

fn cross_the_board(builder: &mut CaseBuilder, rng: &mut Rng, meals: u32) -> bool {
    let turns = builder.turns_left();
    let early_meals = meals - rng.between(0, meals / 4);
    let end_plan = EndPlan::new(early_meals, turns).with_spare_turns(2).with_near_miss(rng);
    let at_wall = builder.walk_to(rng, end_plan)
        && builder.run(builder.room_ahead())
        && builder.turn_safely(rng);
    if at_wall && builder.turns_left() > 0 {
        let along = rng.between(1, builder.room_ahead());
        if !(builder.run(along) && builder.turn_safely(rng)) {
            return false;
        }
    }
    let cells = builder.room_ahead();
    at_wall
        && cells + 1 == builder.size()
        && builder.drive_and_eat(rng, &[Leg(cells, None)], meals, 0)
        && builder.obstacle(builder.heading()) == Some(Ending::Wall)
}

/// Makes all turns near the start, so that much of the game comes after them.
fn turn_early(builder: &mut CaseBuilder, rng: &mut Rng, meals: u32) -> bool {
    let params = WalkParams::new(rng.between(2, 8), meals.min(builder.turns_left()) / 2);
    builder.walk(rng, params, 0);
    let cells = builder.room_ahead();
    2 * cells >= builder.size()
        && builder.drive_and_eat(rng, &[Leg(cells, None)], meals, 0)
        && (builder.ate_since_turn() || cells + 1 == builder.size())
}
