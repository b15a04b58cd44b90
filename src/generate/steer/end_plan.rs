//! Planning the end of a generated game so that the snake's exact length decides the answer.
//!
//! A near miss exposes a snake that is too long, and an ending on the tail one that is too short.
//! The first needs an odd length and the second an even one, so one apple is eaten between them.

use super::{CaseBuilder, Lap, WalkParams, Waypoint};
use crate::generate::rng::Rng;

const LAP_TRIES: u32 = 10;
/// The fewest apples to eat for a near miss, and for hitting the body.
pub const NEAR_MISS_MEALS: u32 = 2;
pub const BITE_MEALS: u32 = 3;

/// The last part of a path. What the turns or the apples do not allow is left out.
#[derive(Clone, Copy)]
pub struct EndPlan {
    /// The total number of apples eaten by the end.
    pub meals: u32,
    pub near_miss: Option<Lap>,
    /// The lap, and the segment that is hit.
    pub bite: Option<(Lap, u32)>,
    /// The turns that are left at the end.
    pub spare_turns: u32,
    turns_free: u32,
}

impl EndPlan {
    /// An empty plan that may take up to `turns`.
    pub fn new(meals: u32, turns: u32) -> Self {
        Self { meals, near_miss: None, bite: None, spare_turns: 0, turns_free: turns }
    }

    /// Both tight endings if the length is even, else the near miss and perhaps a bite.
    pub fn tight(rng: &mut Rng, meals: u32, turns: u32) -> Self {
        let end_plan = Self::new(meals, turns);
        if meals % 2 == 1 {
            end_plan.with_bite(rng, meals + 1).with_near_miss(rng)
        } else if rng.chance(1, 2) {
            end_plan.with_near_miss(rng).with_any_bite(rng)
        } else {
            end_plan.with_near_miss(rng)
        }
    }

    pub fn with_near_miss(mut self, rng: &mut Rng) -> Self {
        if self.meals >= NEAR_MISS_MEALS {
            self.near_miss = self.take_lap(rng, self.meals_at_near_miss() + 2);
        }
        self
    }

    pub fn with_bite(mut self, rng: &mut Rng, segment: u32) -> Self {
        if self.meals >= BITE_MEALS {
            self.bite = self.take_lap(rng, segment).map(|lap| (lap, segment));
        }
        self
    }

    /// The first and the last segment that can be hit are chosen most often.
    pub fn with_any_bite(self, rng: &mut Rng) -> Self {
        let last = self.meals.div_ceil(2).max(2);
        let choices = [2, last, rng.between(2, last), rng.between(2, last)];
        let segment = 2 * rng.pick(&choices);
        self.with_bite(rng, segment)
    }

    /// Reserves up to `turns` more.
    pub fn with_spare_turns(mut self, turns: u32) -> Self {
        let turns = turns.min(self.turns_free);
        self.spare_turns += turns;
        self.turns_free -= turns;
        self
    }

    /// Sometimes adds a few turns that the snake never reaches.
    pub fn with_some_unreached(self, rng: &mut Rng) -> Self {
        self.with_spare_turns(rng.pick(&[0, 0, 0, 0, 1, 3]))
    }

    pub fn turns(self) -> u32 {
        let laps = self.near_miss.into_iter().chain(self.bite.map(|bite| bite.0));
        laps.map(Lap::turns).sum::<u32>() + self.spare_turns
    }

    /// How many apples to eat before the plan starts. Apples in its laps make every earlier turn
    /// decide the answer.
    pub fn draw_early_meals(self, rng: &mut Rng) -> u32 {
        let kept = match (self.near_miss, self.bite) {
            (Some(_), _) => self.meals % 2 + rng.between(1, self.meals / 3),
            (None, Some((_, segment))) => rng.between(1, segment / 2),
            (None, None) => 0,
        };
        self.meals - kept
    }

    fn meals_at_near_miss(self) -> u32 {
        self.meals - self.meals % 2
    }

    fn take_lap(&mut self, rng: &mut Rng, cells: u32) -> Option<Lap> {
        let lap = Lap::draw(rng, cells, self.turns_free)?;
        self.turns_free -= lap.turns();
        Some(lap)
    }
}

impl CaseBuilder {
    /// Walks, visiting as many of `waypoints` as it can, up to the start of `end_plan`.
    pub fn walk_before(&mut self, rng: &mut Rng, end_plan: EndPlan, waypoints: &[Waypoint]) {
        let legs = self.turns_left().saturating_sub(end_plan.turns()).max(1);
        let meals = end_plan.draw_early_meals(rng).min(self.max_walk_meals());
        let params = WalkParams::new(self.draw_stride(rng, 2 + 2 * meals / legs), meals);
        self.walk_via(rng, params, end_plan.turns(), waypoints);
    }

    /// Walks through a few random waypoints, and plays `end_plan`.
    pub fn walk_to(&mut self, rng: &mut Rng, end_plan: EndPlan) -> bool {
        let waypoints = Waypoint::draw_some(rng);
        self.walk_before(rng, end_plan, &waypoints);
        self.play(rng, end_plan)
    }

    pub fn play(&mut self, rng: &mut Rng, end_plan: EndPlan) -> bool {
        let missed = end_plan.near_miss.is_none_or(|lap| {
            let meals = end_plan.meals_at_near_miss();
            self.attempt(LAP_TRIES, |builder| {
                builder.run_up(rng, lap, meals) && builder.near_miss(rng, lap, meals)
            })
        });
        missed
            && end_plan.bite.is_none_or(|(lap, segment)| {
                self.attempt(LAP_TRIES, |builder| {
                    builder.run_up(rng, lap, end_plan.meals)
                        && builder.bite(rng, lap, segment, end_plan.meals)
                })
            })
    }

    /// Moves to where a lap starts and ends: an empty cell or an apple, in the open or at a wall.
    fn run_up(&mut self, rng: &mut Rng, lap: Lap, meals: u32) -> bool {
        let room = self.room_ahead();
        let max = rng.pick(&[0, 1, 3, room.min(self.length())]);
        let cells = match lap.opening_turn {
            true if rng.chance(1, 3) => room,
            true => rng.between(self.can_turn_in(), max),
            false => rng.between(0, max),
        };
        let should_eat = self.eaten() < meals && rng.chance(1, 4);
        cells == 0 || (self.run(cells - 1) && self.advance(should_eat))
    }
}
