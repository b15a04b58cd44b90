use super::{FREE_TRIES, Family};
use crate::game::{Case, Side, Violation, apple_room};
use crate::generate::Refusal;
use crate::generate::dice::Dice;
use crate::generate::scope::{Counts, Needs, Scope};
use crate::generate::steer::Course;

pub const FAMILY: Family = Family {
    name: "many-turns",
    aim: "L at its limit, and at least nine in ten of the turns taken",
    narrow,
    draw,
};

/// On a full board the snake grows every second, and is sure to outlive only this many turns.
const TURNS_ON_A_FULL_BOARD: u32 = 3;

fn narrow(scope: Scope) -> Result<Scope, Refusal> {
    let needs = Needs {
        free_cells: u32::from(scope.turns.most > TURNS_ON_A_FULL_BOARD),
        ..Needs::default()
    };
    scope.meeting(needs, "taking the turns")
}

fn draw(scope: Scope, dice: &mut Dice) -> Result<Case, Violation> {
    let (size, turns) = (scope.size.draw(dice), scope.turns.most);
    // A snake that covers much of the board soon has nowhere to turn.
    let apples = scope.apples.at_most(apple_room(size) / 2).draw(dice);
    let mut course = Course::new(
        Counts {
            size,
            apples,
            turns,
        },
        scope.limits,
    );
    let roamed = course.attempt(FREE_TRIES, |course| {
        let gait = course.draw_gait(dice, apple_room(size) / 3);
        course.wander_to_an_end(dice, gait, 0);
        course.turns_left() <= turns / 10
    });
    if !roamed {
        // Round the four cells at the start, where the snake stays too short to bite itself.
        while course.turns_left() > 0 && course.run(1) && course.turn(Side::Right) {}
    }
    course.finish(dice)
}
