use super::{FREE_TRIES, Family};
use crate::game::{Case, Violation};
use crate::generate::Refusal;
use crate::generate::dice::Dice;
use crate::generate::scope::{Needs, Scope};
use crate::generate::steer::{Course, Finale, Gait, Lap, NEAR_MISS_MEALS};

pub const FAMILY: Family = Family {
    name: "near-miss",
    aim: "the head enters the cell that the tail has just left, and lives",
    narrow,
    draw,
};

fn narrow(scope: Scope) -> Result<Scope, Refusal> {
    let needs = Needs {
        apples: NEAR_MISS_MEALS,
        turns: Lap::PLAIN.turns(),
        free_cells: 1,
        seconds: NEAR_MISS_MEALS + 2,
        ..Needs::default()
    };
    scope.meeting(needs, "a lap behind the tail")
}

fn draw(scope: Scope, dice: &mut Dice) -> Result<Case, Violation> {
    let meals = scope.meals(1).at_least(NEAR_MISS_MEALS).draw_edgy(dice);
    let meals = meals - meals % 2;
    let mut course = Course::new(scope.draw_around(dice, meals), scope.limits);
    let from_the_start = dice.chance(1, 16);
    let roamed = !from_the_start
        && course.attempt(FREE_TRIES, |course| {
            let afterwards = dice.pick(&[0, 0, 1, 2]);
            let finale = Finale::tight(dice, meals, course.turns_left());
            course.roam_to(dice, finale.with_spare_turns(afterwards))
        });
    if !roamed {
        course.near_miss(dice, Lap::PLAIN, meals);
    }
    if course.obstacle(course.heading()).is_none() || !roamed {
        let gait = Gait::new(course.draw_stride(dice, 1), meals);
        course.turn_safely(dice);
        course.wander(dice, gait, 0);
    }
    course.finish_lean(dice, scope)
}
