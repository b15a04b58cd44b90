use super::{FREE_TRIES, Family};
use crate::game::{Case, Ending, Side, Violation};
use crate::generate::Refusal;
use crate::generate::dice::Dice;
use crate::generate::scope::{Needs, Scope};
use crate::generate::steer::{Course, Finale, Leg};

pub const FAMILY: Family = Family {
    name: "walls",
    aim: "runs along the walls and ends on one, often in a corner or with turns never reached",
    narrow,
    draw,
};

fn narrow(scope: Scope) -> Result<Scope, Refusal> {
    let needs = Needs {
        seconds: scope.size.most,
        ..Needs::default()
    };
    scope.meeting(needs, "a run along a wall")
}

fn draw(scope: Scope, dice: &mut Dice) -> Result<Case, Violation> {
    let meals = scope.meals(1).draw_edgy(dice);
    let mut course = Course::new(scope.draw_around(dice, meals), scope.limits);
    // If nothing else works, the snake runs along the first row into the east wall.
    course.attempt(FREE_TRIES, |course| {
        let unreached = dice.pick(&[0, 0, 1, 2, 1 + course.turns_left() / 2]);
        let unreached = unreached.min(course.turns_left());
        let (walls, swerves) = (dice.pick(&[0, 1, 1, 2, 3, 4]), dice.chance(1, 2));
        let early_meals = meals - dice.pick(&[0, 0, meals.min(1), meals / 4]);
        let finale = Finale::new(early_meals, course.turns_left())
            .with_spare_turns(unreached + walls + u32::from(swerves))
            .with_near_miss(dice);
        let mut alive = course.roam_to(dice, finale);
        while course.turns_left() > unreached + u32::from(swerves) && alive {
            alive = course.run(course.room_ahead()) && course.turn_safely(dice);
        }
        let room = course.room_ahead();
        let last_run = if swerves && course.turns_left() > unreached {
            let runs = [1, room, dice.between(1, room)];
            Leg(dice.pick(&runs), Some(dice.pick(&Side::BOTH)))
        } else {
            Leg(room, None)
        };
        alive && course.forage(dice, &[last_run], meals, 0) && course.coast(dice) == Ending::Wall
    });
    course.finish(dice)
}
