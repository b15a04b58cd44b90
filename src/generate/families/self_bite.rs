use super::{FREE_TRIES, Family, tail_chase};
use crate::game::{Case, Violation};
use crate::generate::dice::Dice;
use crate::generate::scope::Scope;
use crate::generate::steer::{BITE_MEALS, Course, Finale, Lap};

pub const FAMILY: Family = Family {
    name: "self-bite",
    aim: "ends on the body: any segment, a bend, the cell of an apple, the start cell",
    narrow: tail_chase::narrow,
    draw,
};

fn draw(scope: Scope, dice: &mut Dice) -> Result<Case, Violation> {
    let meals = scope.meals(0).at_least(BITE_MEALS).draw_edgy(dice);
    let mut course = Course::new(scope.draw_around(dice, meals), scope.limits);
    let on_the_start = dice.chance(1, 8);
    let roamed = !on_the_start
        && course.attempt(FREE_TRIES, |course| {
            let mut finale = Finale::new(meals, course.turns_left()).with_any_bite(dice);
            if dice.chance(3, 4) {
                finale = finale.with_near_miss(dice);
            }
            let finale = finale.with_some_unreached(dice);
            course.roam_to(dice, finale)
        });
    if !roamed {
        // The start cell is body only until the first move without an apple, and is then the tail.
        let length = meals.div_ceil(2) * 2;
        course.bite(dice, Lap::PLAIN, length, length - 1);
    }
    course.finish_lean(dice, scope)
}
