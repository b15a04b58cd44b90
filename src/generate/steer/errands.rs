//! Places that a wanderer seldom finds by chance.

use super::route::APPROACH_TURNS;
use super::{Course, Gait, Lap};
use crate::game::{Cell, Second};
use crate::generate::dice::Dice;

/// The approach, and a turn to leave by.
const ERRAND_TURNS: u32 = APPROACH_TURNS + 1;
const ERRAND_TRIES: u32 = 4;

#[derive(Clone, Copy)]
pub enum Errand {
    /// Eats in a corner of the board.
    Corner,
    /// Comes back to the start cell.
    Start,
    /// Comes back to a cell where it ate.
    Meal,
    /// Comes back to a cell that had no apple.
    Trail,
    /// Follows its own tail for a while.
    Chase,
}

impl Errand {
    pub fn draw_some(dice: &mut Dice) -> Vec<Self> {
        let all = [
            Self::Corner,
            Self::Corner,
            Self::Start,
            Self::Meal,
            Self::Chase,
        ];
        (0..dice.between(0, 5)).map(|_| dice.pick(&all)).collect()
    }
}

impl Course {
    /// Wanders until only `spare_turns` are left, running what it can of `errands` on the way.
    pub fn roam(&mut self, dice: &mut Dice, gait: Gait, spare_turns: u32, errands: &[Errand]) {
        for (done, &errand) in (0..).zip(errands) {
            let to_do = errands.len() as u32 - done;
            let turns = self.turns_left().saturating_sub(spare_turns);
            let free_turns = turns.saturating_sub(to_do * ERRAND_TURNS);
            let meals = self.eaten() + gait.meals.saturating_sub(self.eaten()).div_ceil(to_do + 1);
            let kept = self.turns_left() - free_turns / (to_do + 1);
            self.wander(dice, Gait { meals, ..gait }, kept);
            self.attempt(ERRAND_TRIES, |course| {
                course.run_errand(dice, errand, gait.meals) && course.turns_left() >= spare_turns
            });
        }
        self.wander(dice, gait, spare_turns);
    }

    /// Whether it has come back to the start, to another cell where it ate, and to one where not.
    pub fn has_revisited_each_kind(&self) -> bool {
        let returns = self.trail.iter().filter_map(|step| step.earlier_visit);
        let (mut start, mut meal, mut trail) = (false, false, false);
        for then in returns.map(|visit| self.trail[visit.0 as usize]) {
            start |= then.cell == Cell::START;
            meal |= then.ate;
            trail |= !then.ate && then.cell != Cell::START;
        }
        start && meal && trail
    }

    /// Any of the four, the far one most often.
    fn draw_corner(&self, dice: &mut Dice) -> Cell {
        let last = self.counts.size;
        let (row, col) = dice.pick(&[(1, 1), (1, last), (last, 1), (last, last), (last, last)]);
        Cell { row, col }
    }

    /// Leaves the snake with a safe move to make.
    fn run_errand(&mut self, dice: &mut Dice, errand: Errand, most_meals: u32) -> bool {
        let target = match errand {
            Errand::Corner => Some(self.draw_corner(dice)),
            Errand::Start => Some(Cell::START),
            Errand::Meal => self.draw_old_cell(dice, true),
            Errand::Trail => self.draw_old_cell(dice, false),
            Errand::Chase => return self.chase_tail(dice, most_meals),
        };
        let hungry = self.eaten() < most_meals && dice.chance(3, 4);
        target.is_some_and(|target| self.drive_to(dice, target, hungry))
            && (self.obstacle(self.heading()).is_none() || self.turn_safely(dice))
    }

    /// A cell other than the start, where the snake has eaten, or has not.
    fn draw_old_cell(&self, dice: &mut Dice, ate: bool) -> Option<Cell> {
        let first_visits = (1..self.now().0).filter(|&second| self.was_fresh(Second(second)));
        let steps = first_visits.map(|second| self.trail[second as usize]);
        let cells: Vec<Cell> = steps
            .filter(|step| step.ate == ate)
            .map(|step| step.cell)
            .collect();
        (!cells.is_empty()).then(|| dice.pick(&cells))
    }

    fn chase_tail(&mut self, dice: &mut Dice, most_meals: u32) -> bool {
        let meals = self.eaten().next_multiple_of(2).max(2);
        if meals > most_meals || !self.near_miss(dice, Lap::PLAIN, meals) {
            return false;
        }
        let side = self.turns[self.turns.len() - 1].side;
        self.turn(side) && self.run(1)
    }
}
