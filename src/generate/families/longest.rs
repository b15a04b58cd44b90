use super::{FREE_TRIES, Family};
use crate::coverage::full_runs;
use crate::game::{Case, Side, Violation};
use crate::generate::Refusal;
use crate::generate::dice::Dice;
use crate::generate::scope::{Counts, Needs, Scope};
use crate::generate::steer::{Course, Finale, Leg};

pub const FAMILY: Family = Family {
    name: "longest",
    aim: "games of at least nine tenths of the longest possible, and that one too; X up to its limit",
    narrow,
    draw,
};

fn narrow(mut scope: Scope) -> Result<Scope, Refusal> {
    scope.size = scope.size.at_least(scope.size.most);
    let needs = Needs {
        free_cells: 1,
        seconds: scope.size.most,
        ..Needs::default()
    };
    scope.meeting(needs, "going round the edge")
}

fn draw(scope: Scope, dice: &mut Dice) -> Result<Case, Violation> {
    let (size, last_turn) = (scope.size.most, scope.limits.last_turn());
    let mut runs = full_runs(size, scope.turns.most, last_turn);
    let turns = scope.turns.at_least(runs).least;
    if turns > runs {
        // The turns that are never reached need seconds of their own.
        runs = runs.min((last_turn - turns - size) / (size - 1));
    }
    let meals = scope.meals(1).draw_edgy(dice);
    let counts = Counts {
        turns,
        ..scope.draw_around(dice, meals)
    };
    let mut course = Course::new(counts, scope.limits);
    let longest = runs * (size - 1) + size;
    let varied = dice.chance(3, 5)
        && course.attempt(FREE_TRIES, |course| {
            let circled = circle_freely(course, dice, runs, meals);
            course.coast(dice);
            circled && course.now().next().0 >= longest - longest / 10
        });
    if !varied {
        let edge = vec![Leg(size - 1, Some(Side::Right)); runs as usize];
        course.forage(dice, &edge, meals, 0);
    }
    course.finish(dice)
}

/// Goes round either way, at times a little short of the walls, and gives up a few runs for a
/// tight ending or for a turn that comes too late.
fn circle_freely(course: &mut Course, dice: &mut Dice, runs: u32, meals: u32) -> bool {
    let finale = match dice.chance(1, 4) {
        true => Finale::new(meals, runs / 14).with_spare_turns(1),
        false => Finale::tight(dice, meals, runs / 14),
    };
    let (side, last) = (dice.pick(&Side::BOTH), course.size() - 1);
    let most_inset = dice.between(0, course.size() / 64);
    // How far the snake is from the wall behind its next run, and behind the run after it.
    let mut insets = [0, 0];
    let mut route = Vec::new();
    if side == Side::Left {
        route.push(Leg(1, Some(Side::Right)));
        insets = [0, 1];
    }
    while (route.len() as u32) < runs - finale.turns() {
        let inset = dice.between(0, most_inset);
        route.push(Leg(last.saturating_sub(insets[0] + inset), Some(side)));
        insets = [insets[1], inset];
    }
    let early_meals = finale.draw_early_meals(dice);
    course.forage(dice, &route, early_meals, 0) && course.play(dice, finale)
}
