use super::{FREE_TRIES, Family};
use crate::game::{Case, Heading, Violation};
use crate::generate::Refusal;
use crate::generate::dice::Dice;
use crate::generate::scope::{Counts, Needs, Scope};
use crate::generate::steer::{Course, Gait};

pub const FAMILY: Family = Family {
    name: "max-n",
    aim: "N at its limit; the snake reaches the far row and the far column, and eats in both",
    narrow,
    draw,
};

/// One apple for the far row, and one for the far column.
const FAR_APPLES: u32 = 2;

fn narrow(mut scope: Scope) -> Result<Scope, Refusal> {
    scope.size = scope.size.at_least(scope.size.most);
    scope.apples = scope.apples.at_least(FAR_APPLES);
    let needs = Needs {
        seconds: 2 * scope.size.most,
        ..Needs::default()
    };
    scope.meeting(needs, "reaching the far corner")
}

fn draw(scope: Scope, dice: &mut Dice) -> Result<Case, Violation> {
    let counts = scope.draw(dice);
    let mut course = Course::new(counts, scope.limits);
    let gait = course.draw_gait(dice, counts.apples);
    if !course.attempt(FREE_TRIES, |course| tour(course, dice, counts, gait)) {
        // Along the top to the far column, then down to the far corner.
        course.run(counts.size - 2);
        run_to_far_side(&mut course, dice, counts, Heading::South);
    }
    course.wander_to_an_end(dice, gait, 0);
    course.finish(dice)
}

/// Visits both far sides, with some wandering before each.
fn tour(course: &mut Course, dice: &mut Dice, counts: Counts, gait: Gait) -> bool {
    let mut sides = [Heading::East, Heading::South];
    dice.shuffle(&mut sides);
    let meals = (gait.meals / 2).min(counts.apples.saturating_sub(FAR_APPLES));
    sides.into_iter().all(|heading| {
        let spare_turns = dice.between(course.turns_left() * 2 / 3, course.turns_left());
        course.wander(dice, Gait { meals, ..gait }, spare_turns);
        run_to_far_side(course, dice, counts, heading)
    })
}

/// Runs up to the east or south wall, eats there if the case has apples, and turns along it.
fn run_to_far_side(course: &mut Course, dice: &mut Dice, counts: Counts, heading: Heading) -> bool {
    if !course.face(dice, heading) {
        return false;
    }
    let distance = course.room_ahead();
    let arrived = distance > 0 && course.run(distance - 1) && course.advance(true);
    let fed = counts.apples == 0 || course.meals().last() == Some(course.head());
    course.turn_safely(dice);
    arrived && fed
}
