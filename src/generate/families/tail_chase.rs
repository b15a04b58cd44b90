use super::{FREE_TRIES, Family};
use crate::game::{Case, Violation};
use crate::generate::Refusal;
use crate::generate::dice::Dice;
use crate::generate::scope::{Needs, Scope};
use crate::generate::steer::{BITE_MEALS, Course, Finale, Lap};

pub const FAMILY: Family = Family {
    name: "tail-chase",
    aim: "ends with the head on exactly the tail's cell, at every even length",
    narrow,
    draw,
};

pub(super) fn narrow(scope: Scope) -> Result<Scope, Refusal> {
    let needs = Needs {
        apples: BITE_MEALS,
        turns: Lap::PLAIN.turns(),
        seconds: BITE_MEALS + 1,
        ..Needs::default()
    };
    scope.meeting(needs, "a lap into the body")
}

fn draw(scope: Scope, dice: &mut Dice) -> Result<Case, Violation> {
    let meals = scope.meals(0).at_least(BITE_MEALS).draw_edgy(dice);
    let meals = meals - (meals + 1) % 2;
    let mut course = Course::new(scope.draw_around(dice, meals), scope.limits);
    let from_the_start = dice.chance(1, 16);
    let roamed = !from_the_start
        && course.attempt(FREE_TRIES, |course| {
            let finale = Finale::tight(dice, meals, course.turns_left()).with_some_unreached(dice);
            course.roam_to(dice, finale)
        });
    if !roamed {
        course.bite(dice, Lap::PLAIN, meals + 1, meals);
    }
    course.finish_lean(dice, scope)
}
