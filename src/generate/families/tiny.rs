use super::Family;
use crate::game::{Case, Side, Violation};
use crate::generate::Refusal;
use crate::generate::dice::Dice;
use crate::generate::scope::{Counts, Scope};
use crate::generate::steer::{Course, Finale, Gait};

pub const FAMILY: Family = Family {
    name: "tiny",
    aim: "N from 2 to 4; some boards are full of apples, and the snake comes to fill them",
    narrow,
    draw,
};

const MOST_SIZE: u32 = 4;
/// Tries cost next to nothing on such a board, and most of them fail.
const TRIES: u32 = 40;

fn narrow(mut scope: Scope) -> Result<Scope, Refusal> {
    if scope.size.least > MOST_SIZE {
        return Err(Refusal(format!(
            "N is at most {MOST_SIZE} here, but these ranges need {}",
            scope.size.least
        )));
    }
    scope.size = scope.size.at_most(MOST_SIZE);
    Ok(scope)
}

fn draw(scope: Scope, dice: &mut Dice) -> Result<Case, Violation> {
    let size = scope.size.draw(dice);
    let full = dice.chance(1, 4);
    let (apples, turns) = match full {
        true => (
            scope.apples_on(size).most,
            scope.turns.at_least(size * size).least,
        ),
        false => {
            let most_turns = dice.pick(&[3, 8, 16, 40]);
            (
                scope.apples_on(size).draw(dice),
                scope.turns.at_most(most_turns).draw(dice),
            )
        }
    };
    let mut course = Course::new(
        Counts {
            size,
            apples,
            turns,
        },
        scope.limits,
    );
    let meals = dice.between(apples / 2, apples);
    let ended = match full {
        true => course.attempt(TRIES, |course| eat_all(course, dice, apples)),
        false if dice.chance(1, 3) => false,
        false => course.attempt(TRIES, |course| {
            let finale = Finale::tight(dice, meals, turns);
            course.roam_to(dice, finale)
        }),
    };
    if !ended {
        course.wander(dice, Gait::new(size - 1, meals), 1);
        // The last turn may lead anywhere.
        course.run(dice.between(0, course.room_ahead()));
        course.turn(dice.pick(&Side::BOTH));
    }
    course.finish_lean(dice, scope)
}

/// Goes from apple to apple, and then any way at all.
fn eat_all(course: &mut Course, dice: &mut Dice, apples: u32) -> bool {
    let mut ways = [None, Some(Side::Left), Some(Side::Right)];
    while course.eaten() < apples {
        dice.shuffle(&mut ways);
        let moved = ways.into_iter().any(|way| {
            let heading = way.map_or(course.heading(), |side| course.heading().turned(side));
            course.is_fresh(course.head().step(heading)) && way.is_none_or(|side| course.turn(side))
        });
        if !(moved && course.advance(true)) {
            return false;
        }
    }
    dice.pick(&ways).is_none_or(|side| course.turn(side))
}
