//! The `walls` family: games that end on each of the four walls and in their corners.

use super::{Family, RANDOM_TRIES};
use crate::game::{Case, Ending, Side, Violation};
use crate::generate::rng::Rng;
use crate::generate::scope::{Needs, Purpose, Scope, ScopeError};
use crate::generate::steer::{CaseBuilder, EndPlan, Leg};

pub const FAMILY: Family = Family::new("walls", narrow, draw);

fn narrow(scope: Scope) -> Result<Scope, ScopeError> {
    let needs = Needs { seconds: scope.size.max, ..Needs::default() };
    scope.meeting(needs, Purpose::FollowAWall)
}

fn draw(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    let meals = scope.meals(1).draw_near_ends(rng);
    let mut builder = CaseBuilder::new(scope.draw_around(rng, meals), scope.limits);
    // If nothing else works, the snake runs along the first row into the east wall.
    builder.attempt(RANDOM_TRIES, |builder| {
        let unreached = rng.pick(&[0, 0, 1, 2, 1 + builder.turns_left() / 2]);
        let unreached = unreached.min(builder.turns_left());
        let (walls, swerves) = (rng.pick(&[0, 1, 1, 2, 3, 4]), rng.chance(1, 2));
        let early_meals = meals - rng.pick(&[0, 0, meals.min(1), meals / 4]);
        let end_plan = EndPlan::new(early_meals, builder.turns_left())
            .with_spare_turns(unreached + walls + u32::from(swerves))
            .with_near_miss(rng);
        let mut alive = builder.walk_to(rng, end_plan);
        while builder.turns_left() > unreached + u32::from(swerves) && alive {
            alive = builder.run(builder.room_ahead()) && builder.turn_safely(rng);
        }
        let room = builder.room_ahead();
        let last_run = if swerves && builder.turns_left() > unreached {
            let runs = [1, room, rng.between(1, room)];
            Leg(rng.pick(&runs), Some(rng.pick(&Side::BOTH)))
        } else {
            Leg(room, None)
        };
        alive
            && builder.drive_and_eat(rng, &[last_run], meals, 0)
            && builder.coast(rng) == Ending::Wall
    });
    builder.finish(rng)
}
