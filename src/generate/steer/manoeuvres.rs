//! Stretches of a course that families put together.

use super::{Course, Gait};
use crate::game::{Ending, Heading, Side};
use crate::generate::dice::Dice;

const BITE_TURNS: u32 = 3;
const BITE_TRIES: u32 = 12;

impl Course {
    /// Turns to a side where the next move is survived.
    pub fn turn_safely(&mut self, dice: &mut Dice) -> bool {
        let mut sides = Side::BOTH;
        dice.shuffle(&mut sides);
        self.turn_to_first_safe(sides)
    }

    pub(super) fn turn_to_first_safe(&mut self, sides: [Side; 2]) -> bool {
        let safe = sides
            .into_iter()
            .find(|&side| self.obstacle(self.heading().turned(side)).is_none());
        safe.is_some_and(|side| self.turn(side))
    }

    /// Goes straight for `cells`, without eating.
    pub fn run(&mut self, cells: u32) -> bool {
        (0..cells).all(|_| self.advance(false))
    }

    /// Turns until the snake faces `heading`, a cell's run before each turn.
    pub fn face(&mut self, dice: &mut Dice, heading: Heading) -> bool {
        while self.heading() != heading {
            let direct = Side::BOTH
                .into_iter()
                .find(|&side| self.heading().turned(side) == heading);
            let turned = self.run(1)
                && match direct {
                    Some(side) => self.turn(side),
                    None => self.turn_safely(dice),
                };
            if !turned {
                return false;
            }
        }
        true
    }

    /// Goes straight on up to the last second that the snake survives, and says what it hits.
    pub fn coast(&mut self, dice: &mut Dice) -> Ending {
        loop {
            if self.must_turn() && !self.turn_safely(dice) {
                self.turn(dice.pick(&Side::BOTH));
            }
            if let Some(ending) = self.obstacle(self.heading()) {
                return ending;
            }
            self.advance(false);
        }
    }

    /// Wanders until only `spare_turns` are left. More often than not, it spends the last three
    /// on a loop into its own body, which a wanderer would seldom hit by chance.
    pub fn wander_to_an_end(&mut self, dice: &mut Dice, gait: Gait, spare_turns: u32) {
        if dice.chance(3, 5) {
            self.wander(dice, gait, spare_turns + BITE_TURNS);
            if self.attempt(BITE_TRIES, |course| course.bite(dice)) {
                return;
            }
        }
        self.wander(dice, gait, spare_turns);
    }

    /// Drives round a rectangle that is no longer than the snake.
    fn bite(&mut self, dice: &mut Dice) -> bool {
        let half_loop = self.length() / 2;
        if half_loop < 2 {
            return false;
        }
        let half_loop = if dice.chance(1, 3) {
            half_loop
        } else {
            dice.between(2, half_loop)
        };
        let width = dice.between(1, half_loop - 1);
        let side = dice.pick(&Side::BOTH);
        let runs = [width, half_loop - width, width];
        runs.into_iter()
            .all(|cells| self.run(cells) && self.turn(side))
            && self.coast(dice) != Ending::Wall
    }
}
