//! Stretches of a course that families put together.

use super::Course;
use crate::game::{Ending, Heading, Side};
use crate::generate::dice::Dice;

/// Bounds the time and memory of one case under the `large` profile.
const MOST_WANDERED_SECONDS: u32 = 4_000_000;
const BITE_TURNS: u32 = 3;
const BITE_TRIES: u32 = 12;

/// How a snake wanders.
#[derive(Clone, Copy)]
pub struct Gait {
    /// The longest run between two turns.
    pub stride: u32,
    /// How many apples it should have eaten by the end.
    pub meals: u32,
}

impl Course {
    /// A stride of at least `least`, as far as the board and the time allow.
    pub fn draw_stride(&self, dice: &mut Dice, least: u32) -> u32 {
        let seconds = self.limits.last_turn().min(MOST_WANDERED_SECONDS);
        let most = (self.counts.size - 1).min(seconds / self.counts.turns);
        dice.between(least.min(most), most)
    }

    /// A gait for a snake that eats at least half of the apples, and at most `most_meals`.
    pub fn draw_gait(&self, dice: &mut Dice, most_meals: u32) -> Gait {
        let meals = dice.between(self.counts.apples.div_ceil(2), self.counts.apples);
        Gait {
            stride: self.draw_stride(dice, 2),
            meals: meals.min(most_meals),
        }
    }

    /// Roams, eating, until only `spare_turns` are left, backing out of dead ends.
    /// On a crowded board it may give up sooner. The snake is alive either way.
    pub fn wander(&mut self, dice: &mut Dice, gait: Gait, spare_turns: u32) {
        let mut legs = Vec::new();
        let mut patience = 30 + self.turns_left() / 2;
        let (mut most_legs, mut setbacks) = (0, 0);
        while self.turns_left() > spare_turns {
            legs.push(self.mark());
            if self.leg(dice, gait, self.turns_left() - spare_turns) {
                if legs.len() > most_legs {
                    (most_legs, setbacks) = (legs.len(), 0);
                }
            } else if patience == 0 {
                return;
            } else {
                // The longer it is stuck, the further back the cause is likely to lie.
                (patience, setbacks) = (patience - 1, setbacks + 1);
                let kept = legs
                    .len()
                    .saturating_sub(dice.between(1, setbacks) as usize);
                self.rewind(legs[kept]);
                legs.truncate(kept);
            }
        }
    }

    /// One run and one safe turn.
    fn leg(&mut self, dice: &mut Dice, gait: Gait, legs_left: u32) -> bool {
        // A low guess at the fresh cells to come, so that the meals are over in time.
        let cells_to_come =
            (u64::from(legs_left) * u64::from(gait.stride) / 4).min(self.fresh_cells() / 2);
        for _ in 0..dice.between(1, gait.stride) {
            let meals_left = gait.meals.saturating_sub(self.eaten());
            if !self.advance(dice.chance(meals_left.into(), cells_to_come)) {
                break;
            }
        }
        self.turn_safely(dice)
    }

    /// Turns to a side where the next move is survived.
    pub fn turn_safely(&mut self, dice: &mut Dice) -> bool {
        let mut sides = Side::BOTH;
        dice.shuffle(&mut sides);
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
