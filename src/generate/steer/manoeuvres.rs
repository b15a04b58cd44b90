//! Stretches of a course that families put together.

use super::{BITE_MEALS, Course, Finale, Gait, Lap};
use crate::game::{Ending, Heading, Side};
use crate::generate::dice::Dice;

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
            let direct = self.heading().side_towards(heading);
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
            self.wander(dice, gait, spare_turns + Lap::PLAIN.turns());
            let finale = Finale::new(self.eaten(), Lap::PLAIN.turns()).with_any_bite(dice);
            if self.eaten() >= BITE_MEALS && self.play(dice, finale) {
                return;
            }
        }
        self.wander(dice, gait, spare_turns);
    }
}
