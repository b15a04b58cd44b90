//! Steering the snake in a loop, so that its head hits the body or only just misses the tail.

use super::{CaseBuilder, Leg};
use crate::game::{Ending, Side};
use crate::generate::rng::Rng;

/// The shape of a lap: a rectangle, entered and left at one corner.
#[derive(Clone, Copy)]
pub struct Lap {
    /// Whether the lap starts with a turn, so that the head comes back to a corner of the body.
    pub(super) opening_turn: bool,
    /// Whether the far corner is folded inwards, so that the lap turns both ways.
    notch: bool,
}

impl Lap {
    pub const PLAIN: Self = Self { opening_turn: false, notch: false };

    /// A shape for a lap of `cells`, with at most `turns`.
    pub fn draw(rng: &mut Rng, cells: u32, turns: u32) -> Option<Self> {
        let spare = turns.checked_sub(Self::PLAIN.turns())?;
        let opening_turn = spare >= 1 && rng.chance(1, 3);
        let notch = cells >= 8 && spare >= 2 + u32::from(opening_turn) && rng.chance(1, 3);
        Some(Self { opening_turn, notch })
    }

    pub fn turns(self) -> u32 {
        3 + u32::from(self.opening_turn) + 2 * u32::from(self.notch)
    }
}

impl CaseBuilder {
    /// The route of a lap of `cells`, an even number, up to the cell before the head's present one.
    pub fn plan_lap(&self, rng: &mut Rng, lap: Lap, cells: u32) -> Option<Vec<Leg>> {
        let opening = lap.opening_turn.then(|| rng.pick(&Side::BOTH));
        let heading = opening.map_or(self.heading(), |side| self.heading().turned(side));
        let room = |heading| self.head().cells_to_wall(heading, self.counts.size);
        let (half, thinnest) = (cells / 2, 1 + u32::from(lap.notch));
        let mut sides = Side::BOTH;
        rng.shuffle(&mut sides);
        let (side, min, max) = sides.into_iter().find_map(|side| {
            let min = half.saturating_sub(room(heading.turned(side))).max(thinnest);
            let max = room(heading).min(half.saturating_sub(thinnest));
            (min <= max).then_some((side, min, max))
        })?;
        let width = rng.between(min, max);
        let (height, turn) = (half - width, Some(side));
        let mut route = vec![Leg(0, opening), Leg(width, turn)];
        if lap.notch {
            let (across, along) = (rng.between(1, height - 1), rng.between(1, width - 1));
            route.extend([Leg(across, turn), Leg(along, Some(side.other()))]);
            route.extend([Leg(height - across, turn), Leg(width - along, turn)]);
        } else {
            route.extend([Leg(height, turn), Leg(width, turn)]);
        }
        route.push(Leg(height - 1, None));
        Some(route)
    }

    /// Drives a lap and leaves the head facing `segment`, with `meals` eaten in all.
    pub fn bite(&mut self, rng: &mut Rng, lap: Lap, segment: u32, meals: u32) -> bool {
        self.drive_lap(rng, lap, segment, meals, 0)
            && self.obstacle(self.heading()) == Some(Ending::bite(segment == meals + 1))
    }

    /// Drives a lap into the cell that the tail has just left, with `meals`, an even number, eaten.
    pub fn near_miss(&mut self, rng: &mut Rng, lap: Lap, meals: u32) -> bool {
        self.drive_lap(rng, lap, meals + 2, meals, 1) && !self.just_ate() && self.run(1)
    }

    fn drive_lap(
        &mut self,
        rng: &mut Rng,
        lap: Lap,
        cells: u32,
        meals: u32,
        empty_cells: u32,
    ) -> bool {
        let route = self.plan_lap(rng, lap, cells);
        route.is_some_and(|route| self.drive_and_eat(rng, &route, meals, empty_cells))
            && self.eaten() == meals
    }
}
