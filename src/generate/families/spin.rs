use super::{FREE_TRIES, Family};
use crate::game::{Case, Side, Violation};
use crate::generate::Refusal;
use crate::generate::dice::Dice;
use crate::generate::scope::{Needs, Scope};
use crate::generate::steer::{Course, Finale, Gait, Leg};

pub const FAMILY: Family = Family {
    name: "spin",
    aim: "turns in seconds 1 and 2, one of each letter, then a long run of one letter",
    narrow,
    draw,
};

/// Any other pair of two letters leaves the board.
const OPENING: [Leg; 2] = [Leg(1, Some(Side::Right)), Leg(1, Some(Side::Left))];

fn narrow(scope: Scope) -> Result<Scope, Refusal> {
    let needs = Needs {
        size: 3,
        turns: 6,
        free_cells: 4,
        ..Needs::default()
    };
    scope.meeting(needs, "a full circle after both letters")
}

fn draw(scope: Scope, dice: &mut Dice) -> Result<Case, Violation> {
    let meals = scope.meals(1).draw_edgy(dice);
    let mut course = Course::new(scope.draw_around(dice, meals), scope.limits);
    let turns = course.turns_left();
    let least_run = (turns / 2).max(4);
    let spun = course.attempt(FREE_TRIES, |course| {
        let finale = Finale::tight(dice, meals, turns - 2 - least_run);
        let most_run = turns - 2 - finale.turns();
        let runs = [most_run, dice.between(least_run, most_run)];
        let left_after_run = turns - 2 - dice.pick(&runs);
        let strides = [
            1,
            2,
            course.draw_stride(dice, 2),
            course.draw_stride(dice, 2),
        ];
        let (stride, side) = (dice.pick(&strides), dice.pick(&Side::BOTH));
        // A snake that turns one way soon meets itself, unless it is short for its stride.
        let meals = finale.draw_early_meals(dice).min(2 * stride);
        let gait = |side| Gait {
            only: Some(side),
            ..Gait::new(stride, meals)
        };
        if !course.drive(&OPENING, |_| {
            dice.chance(meals.into(), 8 + u64::from(meals))
        }) {
            return false;
        }
        course.wander(dice, gait(side), left_after_run);
        let ran = course.turns_left() == left_after_run;
        course.wander(dice, gait(side.other()), finale.turns());
        course.attempt(1, |course| course.play(dice, finale));
        ran
    });
    if !spun {
        let mut route = OPENING.to_vec();
        route.resize(turns as usize, Leg(1, Some(Side::Left)));
        course.drive(&route, |_| false);
    }
    course.finish_lean(dice, scope)
}
