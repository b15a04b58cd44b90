use super::Family;
use crate::game::{Case, Violation};
use crate::generate::dice::Dice;
use crate::generate::scope::Scope;
use crate::generate::steer::Course;

pub const FAMILY: Family = Family {
    name: "random",
    aim: "a steered snake that roams, eats, and ends on a wall or on itself",
    narrow: Ok,
    draw,
};

fn draw(scope: Scope, dice: &mut Dice) -> Result<Case, Violation> {
    let counts = scope.draw(dice);
    let mut course = Course::new(counts, scope.limits);
    let gait = course.draw_gait(dice, counts.apples);
    let unreached = if dice.chance(1, 4) {
        dice.between(0, counts.turns / 2)
    } else {
        0
    };
    course.wander_to_an_end(dice, gait, unreached);
    course.finish(dice)
}
