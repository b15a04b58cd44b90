use super::{FREE_TRIES, Family};
use crate::game::{Case, Ending, Side, Violation};
use crate::generate::Refusal;
use crate::generate::dice::Dice;
use crate::generate::scope::{Needs, Scope};
use crate::generate::steer::{Course, Finale, Gait, Leg};

pub const FAMILY: Family = Family {
    name: "coast",
    aim: "after the last turn: apples, a bite or a near miss, or a full crossing of the board",
    narrow,
    draw,
};

fn narrow(scope: Scope) -> Result<Scope, Refusal> {
    let needs = Needs {
        free_cells: 3,
        seconds: 4 * scope.size.most,
        ..Needs::default()
    };
    scope.meeting(needs, "crossing the board after every turn is taken")
}

fn draw(scope: Scope, dice: &mut Dice) -> Result<Case, Violation> {
    let meals = scope.meals(1).draw_edgy(dice);
    let mut course = Course::new(scope.draw_around(dice, meals), scope.limits);
    let plan = dice.pick(&[meet_the_tail, meet_the_tail, cross_the_board, set_off_early]);
    let roamed = course.attempt(FREE_TRIES, |course| {
        plan(course, dice, meals) && course.turns_left() == 0 && course.seconds_since_turn() > 0
    });
    if !roamed {
        let (turn, full) = (Some(Side::Right), course.room_ahead());
        // Small circles at the start, then the edge of the board.
        let mut route = vec![Leg(1, turn); (course.turns_left() / 4 * 4) as usize];
        route.resize(course.turns_left() as usize, Leg(full, turn));
        course.drive(&route, |_| false);
        course.forage(dice, &[Leg(full, None)], meals.min(full - 1), 0);
    }
    course.finish(dice)
}

/// Ends with a lap whose last run holds an apple or leads into the body.
fn meet_the_tail(course: &mut Course, dice: &mut Dice, meals: u32) -> bool {
    let finale = Finale::tight(dice, meals, course.turns_left());
    if finale.turns() == 0 {
        return false;
    }
    course.roam_before(dice, finale, &[]);
    course.attempt(FREE_TRIES, |course| {
        course.play(dice, finale)
            && (course.ate_since_turn() || course.obstacle(course.heading()) == Some(Ending::Body))
    })
}

fn cross_the_board(course: &mut Course, dice: &mut Dice, meals: u32) -> bool {
    let turns = course.turns_left();
    let early_meals = meals - dice.between(0, meals / 4);
    let finale = Finale::new(early_meals, turns)
        .with_spare_turns(2)
        .with_near_miss(dice);
    let at_wall =
        course.roam_to(dice, finale) && course.run(course.room_ahead()) && course.turn_safely(dice);
    if at_wall && course.turns_left() > 0 {
        let along = dice.between(1, course.room_ahead());
        if !(course.run(along) && course.turn_safely(dice)) {
            return false;
        }
    }
    let cells = course.room_ahead();
    at_wall
        && cells + 1 == course.size()
        && course.forage(dice, &[Leg(cells, None)], meals, 0)
        && course.obstacle(course.heading()) == Some(Ending::Wall)
}

/// Spends the turns near the start, so that much of the game comes after them.
fn set_off_early(course: &mut Course, dice: &mut Dice, meals: u32) -> bool {
    let gait = Gait::new(dice.between(2, 8), meals.min(course.turns_left()) / 2);
    course.wander(dice, gait, 0);
    let cells = course.room_ahead();
    2 * cells >= course.size()
        && course.forage(dice, &[Leg(cells, None)], meals, 0)
        && (course.ate_since_turn() || cells + 1 == course.size())
}
