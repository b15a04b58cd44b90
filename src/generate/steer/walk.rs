//! Steering the snake on a random walk that backtracks out of dead ends.

use super::CaseBuilder;
use crate::game::{Cell, Heading, Side};
use crate::generate::rng::Rng;

/// Bounds the time and memory of one case under the `large` profile.
const MAX_WALK_SECONDS: u32 = 4_000_000;
/// A longer snake soon traps itself, unless it keeps moving away from its body.
const MAX_MEALS_WITHOUT_DRIFT: u32 = 128;
/// A drift shows only over many strides, so that many must fit between two walls.
const DRIFTING_STRIDES_PER_SIDE: u32 = 64;
/// Even a drifting snake traps itself once it is many times as long as the board is wide.
const MAX_MEALS_PER_ROW: u32 = 3;
/// After this many dead ends in a row the walk continues from where it is. Backtracking further
/// would undo more than it gains.
const MAX_DEAD_ENDS: u32 = 40;

/// The parameters of a random walk.
#[derive(Clone, Copy)]
pub struct WalkParams {
    /// The longest run between two turns.
    pub stride: u32,
    /// How many apples the snake should have eaten by the end.
    pub meals: u32,
    /// The only side that the snake may turn to.
    pub only: Option<Side>,
}

impl WalkParams {
    pub fn new(stride: u32, meals: u32) -> Self {
        Self { stride, meals, only: None }
    }
}

/// The diagonal that a long snake favours at each turn.
#[derive(Clone, Copy)]
struct Drift([Heading; 2]);

impl Drift {
    fn draw(rng: &mut Rng) -> Self {
        let heading = rng.pick(&Heading::CLOCKWISE);
        Self([heading, heading.turned(Side::Right)])
    }

    /// Bounces off each wall that is at most `margin` cells ahead.
    fn bounced(self, head: Cell, size: u32, margin: u32) -> Self {
        Self(self.0.map(|heading| match head.cells_to_wall(heading, size) <= margin {
            true => heading.reversed(),
            false => heading,
        }))
    }

    /// Both sides, nearly always with the one that follows the drift first.
    fn rank_sides(self, rng: &mut Rng, heading: Heading) -> [Side; 2] {
        if self.0.contains(&heading.turned(Side::Left)) == rng.chance(7, 8) {
            [Side::Left, Side::Right]
        } else {
            [Side::Right, Side::Left]
        }
    }
}

impl CaseBuilder {
    /// A stride of at least `min`, as far as the board and the time allow.
    pub fn draw_stride(&self, rng: &mut Rng, min: u32) -> u32 {
        let seconds = self.limits.last_turn().min(MAX_WALK_SECONDS);
        let max = (self.counts.size - 1).min(seconds / self.counts.turns);
        let min = min.min(max);
        if self.counts.apples > MAX_MEALS_WITHOUT_DRIFT {
            let short = self.counts.size / DRIFTING_STRIDES_PER_SIDE;
            return rng.between(min, short.clamp(min, max));
        }
        rng.between(min, max)
    }

    /// A walk that eats at least half of the apples if there is room, and at most `max_meals`.
    pub fn draw_walk_params(&self, rng: &mut Rng, max_meals: u32) -> WalkParams {
        let meals = rng.between(self.counts.apples.div_ceil(2), self.counts.apples);
        let meals = meals.min(max_meals).min(self.max_walk_meals());
        WalkParams::new(self.draw_stride(rng, 2), meals)
    }

    pub(super) fn max_walk_meals(&self) -> u32 {
        (MAX_MEALS_PER_ROW * self.counts.size).max(MAX_MEALS_WITHOUT_DRIFT)
    }

    /// Walks and eats until only `spare_turns` are left. On a crowded board it may give up sooner.
    /// The snake is alive either way.
    pub fn walk(&mut self, rng: &mut Rng, params: WalkParams, spare_turns: u32) {
        let mut drift = (params.meals > MAX_MEALS_WITHOUT_DRIFT).then(|| Drift::draw(rng));
        let size = self.counts.size;
        let margin = params.stride.min(size / 4);
        let mut legs = Vec::new();
        let mut backtracks_left = 30 + self.turns_left() / 2;
        let (mut max_legs, mut dead_ends) = (0, 0);
        while self.turns_left() > spare_turns {
            legs.push(self.mark());
            self.run_and_eat(rng, params, self.turns_left() - spare_turns);
            drift = drift.map(|drift| drift.bounced(self.head(), size, margin));
            let turned = match (params.only, drift) {
                (Some(side), _) => self.turn_to_first_safe([side; 2]),
                (_, Some(drift)) => self.turn_to_first_safe(drift.rank_sides(rng, self.heading())),
                (None, None) => self.turn_safely(rng),
            };
            if turned {
                if legs.len() > max_legs {
                    (max_legs, dead_ends) = (legs.len(), 0);
                }
            } else if backtracks_left == 0 {
                return;
            } else {
                // The longer the walk is stuck, the further it backtracks.
                (backtracks_left, dead_ends) = (backtracks_left - 1, dead_ends + 1);
                let kept = legs.len().saturating_sub(rng.between(1, dead_ends) as usize);
                self.rewind(legs[kept]);
                legs.truncate(kept);
                if dead_ends == MAX_DEAD_ENDS {
                    drift = drift.map(|_| Drift::draw(rng));
                    (max_legs, dead_ends) = (kept, 0);
                }
            }
        }
    }

    /// One straight run, with its share of the apples.
    fn run_and_eat(&mut self, rng: &mut Rng, params: WalkParams, legs_left: u32) {
        // A low estimate of the fresh cells to come, so that the apples are eaten in time.
        let cells_to_come =
            (u64::from(legs_left) * u64::from(params.stride) / 4).min(self.fresh_cells() / 2);
        for _ in 0..rng.between(1, params.stride) {
            let meals_left = params.meals.saturating_sub(self.eaten());
            if !self.advance(rng.chance(meals_left.into(), cells_to_come)) {
                break;
            }
        }
    }
}
