//! Tight endings, which make the apples and turns before them decide the answer.
//!
//! A near miss shows a snake that is too long, and an ending on the tail one that is too short.
//! The first needs an odd length and the second an even one, so one apple lies between them.

use super::{Course, Errand, Gait, Lap};
use crate::generate::dice::Dice;

const LAP_TRIES: u32 = 10;
/// The fewest meals for a near miss, and for a bite.
pub const NEAR_MISS_MEALS: u32 = 2;
pub const BITE_MEALS: u32 = 3;

/// The last stretch of a course. What the turns or the meals do not allow is left out.
#[derive(Clone, Copy)]
pub struct Finale {
    /// Eaten in all, at its end.
    pub meals: u32,
    pub near_miss: Option<Lap>,
    /// With the segment that is hit.
    pub bite: Option<(Lap, u32)>,
    /// Turns that are left when it is over.
    pub spare_turns: u32,
    turns_free: u32,
}

impl Finale {
    /// One with nothing in it yet, that may take up to `turns`.
    pub fn new(meals: u32, turns: u32) -> Self {
        Self {
            meals,
            near_miss: None,
            bite: None,
            spare_turns: 0,
            turns_free: turns,
        }
    }

    /// Both tight endings if the length is even, else the near miss and perhaps a bite.
    pub fn tight(dice: &mut Dice, meals: u32, turns: u32) -> Self {
        let finale = Self::new(meals, turns);
        if meals % 2 == 1 {
            finale.with_bite(dice, meals + 1).with_near_miss(dice)
        } else if dice.chance(1, 2) {
            finale.with_near_miss(dice).with_any_bite(dice)
        } else {
            finale.with_near_miss(dice)
        }
    }

    pub fn with_near_miss(mut self, dice: &mut Dice) -> Self {
        if self.meals >= NEAR_MISS_MEALS {
            self.near_miss = self.take_lap(dice, self.meals_at_near_miss() + 2);
        }
        self
    }

    pub fn with_bite(mut self, dice: &mut Dice, segment: u32) -> Self {
        if self.meals >= BITE_MEALS {
            self.bite = self.take_lap(dice, segment).map(|lap| (lap, segment));
        }
        self
    }

    /// The first and the last segment that can be hit come up most often.
    pub fn with_any_bite(self, dice: &mut Dice) -> Self {
        let last = self.meals.div_ceil(2).max(2);
        let choices = [2, last, dice.between(2, last), dice.between(2, last)];
        let segment = 2 * dice.pick(&choices);
        self.with_bite(dice, segment)
    }

    /// Keeps back up to `turns` more.
    pub fn with_spare_turns(mut self, turns: u32) -> Self {
        let turns = turns.min(self.turns_free);
        self.spare_turns += turns;
        self.turns_free -= turns;
        self
    }

    /// Now and then, a few turns that the snake never reaches.
    pub fn with_some_unreached(self, dice: &mut Dice) -> Self {
        self.with_spare_turns(dice.pick(&[0, 0, 0, 0, 1, 3]))
    }

    pub fn turns(self) -> u32 {
        let laps = self
            .near_miss
            .into_iter()
            .chain(self.bite.map(|bite| bite.0));
        laps.map(Lap::turns).sum::<u32>() + self.spare_turns
    }

    /// How much to eat before it starts. Apples in its laps make every turn before them decide.
    pub fn draw_early_meals(self, dice: &mut Dice) -> u32 {
        let kept = match (self.near_miss, self.bite) {
            (Some(_), _) => self.meals % 2 + dice.between(1, self.meals / 3),
            (None, Some((_, segment))) => dice.between(1, segment / 2),
            (None, None) => 0,
        };
        self.meals - kept
    }

    fn meals_at_near_miss(self) -> u32 {
        self.meals - self.meals % 2
    }

    fn take_lap(&mut self, dice: &mut Dice, cells: u32) -> Option<Lap> {
        let lap = Lap::draw(dice, cells, self.turns_free)?;
        self.turns_free -= lap.turns();
        Some(lap)
    }
}

impl Course {
    /// Roams, running what it can of `errands`, up to the start of `finale`.
    pub fn roam_before(&mut self, dice: &mut Dice, finale: Finale, errands: &[Errand]) {
        let legs = self.turns_left().saturating_sub(finale.turns()).max(1);
        let meals = finale.draw_early_meals(dice).min(self.most_roaming_meals());
        let gait = Gait::new(self.draw_stride(dice, 2 + 2 * meals / legs), meals);
        self.roam(dice, gait, finale.turns(), errands);
    }

    /// Roams with a few errands of its own choice, and plays `finale`.
    pub fn roam_to(&mut self, dice: &mut Dice, finale: Finale) -> bool {
        let errands = Errand::draw_some(dice);
        self.roam_before(dice, finale, &errands);
        self.play(dice, finale)
    }

    pub fn play(&mut self, dice: &mut Dice, finale: Finale) -> bool {
        let missed = finale.near_miss.is_none_or(|lap| {
            let meals = finale.meals_at_near_miss();
            self.attempt(LAP_TRIES, |course| {
                course.run_up(dice, lap, meals) && course.near_miss(dice, lap, meals)
            })
        });
        missed
            && finale.bite.is_none_or(|(lap, segment)| {
                self.attempt(LAP_TRIES, |course| {
                    course.run_up(dice, lap, finale.meals)
                        && course.bite(dice, lap, segment, finale.meals)
                })
            })
    }

    /// Runs to where a lap starts and ends: an empty cell or an apple, in the open or at a wall.
    fn run_up(&mut self, dice: &mut Dice, lap: Lap, meals: u32) -> bool {
        let room = self.room_ahead();
        let most = dice.pick(&[0, 1, 3, room.min(self.length())]);
        let cells = match lap.opening_turn {
            true if dice.chance(1, 3) => room,
            true => dice.between(self.can_turn_in(), most),
            false => dice.between(0, most),
        };
        let hungry = self.eaten() < meals && dice.chance(1, 4);
        cells == 0 || (self.run(cells - 1) && self.advance(hungry))
    }
}
