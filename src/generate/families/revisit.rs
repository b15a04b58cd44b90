use super::{FREE_TRIES, Family};
use crate::game::{Case, Second, Side, Violation};
use crate::generate::Refusal;
use crate::generate::dice::Dice;
use crate::generate::scope::{Counts, Needs, Scope};
use crate::generate::steer::{Course, Errand, Finale, Lap, Leg};

pub const FAMILY: Family = Family {
    name: "revisit",
    aim: "comes back over an eaten apple, its old trail and the start cell",
    narrow,
    draw,
};

/// For three errands and a finale.
const AMPLE_TURNS: u32 = 24;

fn narrow(scope: Scope) -> Result<Scope, Refusal> {
    let needs = Needs {
        apples: 1,
        turns: Lap::PLAIN.turns() + 2,
        free_cells: 1,
        seconds: 8,
        ..Needs::default()
    };
    scope.meeting(needs, "coming back over the trail")
}

fn draw(scope: Scope, dice: &mut Dice) -> Result<Case, Violation> {
    let meals = scope.meals(1).at_least(2).draw_edgy(dice);
    let counts = Counts {
        turns: scope.turns.at_least(AMPLE_TURNS).draw_edgy(dice),
        ..scope.draw_around(dice, meals)
    };
    let mut course = Course::new(counts, scope.limits);
    let roamed = course.attempt(FREE_TRIES, |course| {
        let mut errands = vec![Errand::Start, Errand::Meal, Errand::Trail];
        let more_meals = dice.between(0, (course.turns_left() / 10).min(6));
        errands.extend((0..more_meals).map(|_| Errand::Meal));
        dice.shuffle(&mut errands);
        // The near miss is what shows an apple that fed the snake again.
        let finale = Finale::tight(dice, meals, course.turns_left() / 2).with_some_unreached(dice);
        course.roam_before(dice, finale, &errands);
        course.has_revisited_each_kind() && course.play(dice, finale)
    });
    if !roamed {
        let most_cells = scope.spare_seconds() / 4 * 2;
        drive_round_twice(&mut course, dice, (meals / 2 * 2 + 2).clamp(4, most_cells));
    }
    course.finish_lean(dice, scope)
}

/// A lap from the start, and its beginning again, right behind the tail.
fn drive_round_twice(course: &mut Course, dice: &mut Dice, cells: u32) {
    let Some(mut route) = course.plan_lap(dice, Lap::PLAIN, cells) else {
        return;
    };
    let first_run = route[1];
    route.extend([Leg(1, Some(Side::Right)), first_run, Leg(1, None)]);
    course.drive(&route, |second| second != Second(2));
}
