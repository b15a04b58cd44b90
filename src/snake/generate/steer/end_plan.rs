//! Ends a generated game with loops, so that its answer depends on the exact length of the snake.
//!
//! A *lap* is a loop that brings the head back to a cell on which it has been. It ends in one of
//! two ways:
//!
//! - In a *near miss*, the head enters the cell that the tail has just left. A solver whose snake
//!   is too long dies there.
//! - In a *bite*, the head runs into the body. If it hits the very last segment, a solver whose
//!   snake is too short survives.
//!
//! Every loop on a grid has an even number of cells. A near miss needs a snake that is one cell
//! shorter than the loop, and so of odd length. A bite on the tail needs a snake as long as the
//! loop, and so of even length. In a plan with both, the snake eats one apple between them.
//!
//! The snake is always one cell longer than the number of apples that it has eaten. To *draw* a
//! value means to choose it at random.

use super::{CaseBuilder, Leg};
use crate::snake::game::{Ending, Side};
use crate::snake::generate::rng::Rng;

/// The number of random positions and sizes to try for a lap before giving up.
const LAP_TRIES: u32 = 10;

/// The fewest apples that a snake must eat to be long enough for a near miss.
pub const APPLES_FOR_NEAR_MISS: u32 = 2;

/// The fewest apples that a snake must eat to be long enough to bite itself.
pub const APPLES_FOR_BITE: u32 = 3;

/// The shape of a lap: a rectangle that starts and ends at the same corner, with two optional
/// variations.
#[derive(Clone, Copy)]
pub struct Lap {
    /// Whether the lap starts with a turn, so that the head comes back to a bend of the body.
    has_opening_turn: bool,
    /// Whether the far corner is folded inwards, so that the lap has turns to both sides.
    has_notch: bool,
}

impl Lap {
    /// A simple rectangle, which takes the fewest turns.
    pub const PLAIN: Self = Self { has_opening_turn: false, has_notch: false };

    /// Draws a shape for a lap of `cells`. Returns `None` if `max_turns` is too few for any lap.
    fn draw(rng: &mut Rng, cells: u32, max_turns: u32) -> Option<Self> {
        let extra_turns = max_turns.checked_sub(Self::PLAIN.turns())?;
        let has_opening_turn = extra_turns >= 1 && rng.chance(1, 3);

        // A notch needs a rectangle whose edges are at least 2 moves long, and two more turns.
        let notch_fits = cells >= 8 && extra_turns >= 2 + u32::from(has_opening_turn);
        let has_notch = notch_fits && rng.chance(1, 3);
        Some(Self { has_opening_turn, has_notch })
    }

    /// Returns the number of turns that the lap takes. A plain rectangle takes three, since the lap
    /// ends on arriving at the fourth corner.
    pub fn turns(self) -> u32 {
        3 + u32::from(self.has_opening_turn) + 2 * u32::from(self.has_notch)
    }
}

/// A lap that ends with the head running into the body.
#[derive(Clone, Copy)]
struct PlannedBite {
    lap: Lap,
    /// The number of the segment that is hit, where the head is segment 1. This number equals the
    /// length of the lap.
    segment: u32,
}

/// A plan for the end of a game: an optional near miss, and then an optional bite.
///
/// The `with_` methods silently leave out a lap for which there are too few turns or apples.
#[derive(Clone, Copy)]
pub struct EndPlan {
    /// The total number of apples eaten from the start of the game to the end of the plan.
    total_apples: u32,
    near_miss: Option<Lap>,
    bite: Option<PlannedBite>,
    /// The number of turns that the laps must leave unused, for the caller to use afterwards.
    reserved_turns: u32,
    /// The turns that further parts of the plan may still use.
    available_turns: u32,
}

impl EndPlan {
    /// Creates an empty plan whose parts may use up to `max_turns`.
    pub fn new(total_apples: u32, max_turns: u32) -> Self {
        Self {
            total_apples,
            near_miss: None,
            bite: None,
            reserved_turns: 0,
            available_turns: max_turns,
        }
    }

    /// Draws a plan that exposes a solver whose snake is too long and, if `total_apples` allows it,
    /// also a solver whose snake is too short.
    ///
    /// With an odd number of apples it has a near miss and a bite on the tail. With an even number
    /// the tail cannot be hit, so it has a near miss and, half of the time, a bite elsewhere.
    pub fn for_checking_length(rng: &mut Rng, total_apples: u32, max_turns: u32) -> Self {
        let plan = Self::new(total_apples, max_turns);
        if total_apples % 2 == 1 {
            plan.with_bite(rng, total_apples + 1).with_near_miss(rng)
        } else if rng.chance(1, 2) {
            plan.with_near_miss(rng).with_any_bite(rng)
        } else {
            plan.with_near_miss(rng)
        }
    }

    /// Adds a near miss. Its lap is one cell longer than the snake, so its length is the number of
    /// eaten apples plus 2.
    pub fn with_near_miss(mut self, rng: &mut Rng) -> Self {
        if self.total_apples >= APPLES_FOR_NEAR_MISS {
            self.near_miss = self.allocate_lap(rng, self.apples_at_near_miss() + 2);
        }
        self
    }

    /// Adds a bite on `segment`, which must be even.
    fn with_bite(mut self, rng: &mut Rng, segment: u32) -> Self {
        if self.total_apples >= APPLES_FOR_BITE {
            self.bite = self.allocate_lap(rng, segment).map(|lap| PlannedBite { lap, segment });
        }
        self
    }

    /// Adds a bite on a random segment. Of the segments that can be hit, the first and the last are
    /// the likeliest.
    pub fn with_any_bite(self, rng: &mut Rng) -> Self {
        // Only even segments from the fourth onwards can be hit, so draw `segment / 2` and double
        // it.
        let max_half = self.total_apples.div_ceil(2).max(2);
        let halves = [2, max_half, rng.between(2, max_half), rng.between(2, max_half)];
        let segment = 2 * rng.pick(&halves);
        self.with_bite(rng, segment)
    }

    /// Reserves `turns` more turns for use after the laps, or as many as are available.
    pub fn with_reserved_turns(mut self, turns: u32) -> Self {
        let turns = turns.min(self.available_turns);
        self.reserved_turns += turns;
        self.available_turns -= turns;
        self
    }

    /// Sometimes reserves a few turns, so that the case lists turns that the snake never reaches.
    pub fn with_some_unreached_turns(self, rng: &mut Rng) -> Self {
        self.with_reserved_turns(rng.pick(&[0, 0, 0, 0, 1, 3]))
    }

    /// Returns the number of turns that the plan needs, including the reserved ones.
    pub fn turns(self) -> u32 {
        let near_miss_turns = self.near_miss.map_or(0, Lap::turns);
        let bite_turns = self.bite.map_or(0, |bite| bite.lap.turns());
        near_miss_turns + bite_turns + self.reserved_turns
    }

    /// Draws how many apples the snake should eat before the plan starts.
    ///
    /// The other apples are placed on the laps. If a solver gets an earlier turn wrong, its snake
    /// misses those apples, so every earlier turn affects the answer.
    pub fn draw_apples_before(self, rng: &mut Rng) -> u32 {
        // With a near miss, up to a third of the apples are on its lap. If the total is odd, one
        // more apple is left for after the near miss. With only a bite, up to half of the lap has
        // apples.
        let apples_on_laps = match (self.near_miss, self.bite) {
            (Some(_), _) => self.total_apples % 2 + rng.between(1, self.total_apples / 3),
            (None, Some(bite)) => rng.between(1, bite.segment / 2),
            (None, None) => 0,
        };
        self.total_apples - apples_on_laps
    }

    /// Returns the number of apples eaten by the time of the near miss, which must be even.
    fn apples_at_near_miss(self) -> u32 {
        self.total_apples - self.total_apples % 2
    }

    /// Draws a lap of `cells`, and subtracts its turns from the available ones.
    fn allocate_lap(&mut self, rng: &mut Rng, cells: u32) -> Option<Lap> {
        let lap = Lap::draw(rng, cells, self.available_turns)?;
        self.available_turns -= lap.turns();
        Some(lap)
    }
}

/// Methods that drive laps.
impl CaseBuilder {
    /// Drives the laps of `plan`, and returns whether all of them succeeded.
    pub fn play_ending(&mut self, rng: &mut Rng, plan: EndPlan) -> bool {
        if let Some(lap) = plan.near_miss {
            let total_apples = plan.apples_at_near_miss();
            let succeeded = self.attempt(LAP_TRIES, |builder| {
                builder.approach_lap(rng, lap, total_apples)
                    && builder.near_miss(rng, lap, total_apples)
            });
            if !succeeded {
                return false;
            }
        }

        let Some(PlannedBite { lap, segment }) = plan.bite else {
            return true;
        };
        self.attempt(LAP_TRIES, |builder| {
            builder.approach_lap(rng, lap, plan.total_apples)
                && builder.bite(rng, lap, segment, plan.total_apples)
        })
    }

    /// Drives a lap after which the next move hits `segment` of the body. The snake has then eaten
    /// exactly `total_apples`.
    pub fn bite(&mut self, rng: &mut Rng, lap: Lap, segment: u32, total_apples: u32) -> bool {
        let expected_ending = Ending::bite(segment == total_apples + 1);
        self.drive_lap(rng, lap, segment, total_apples, 0)
            && self.obstacle_ahead() == Some(expected_ending)
    }

    /// Drives a lap and enters the cell that the tail has just left. The snake has then eaten
    /// exactly `total_apples`, which must be even.
    pub fn near_miss(&mut self, rng: &mut Rng, lap: Lap, total_apples: u32) -> bool {
        // The last cell of the lap must have no apple. Eating would keep the tail in place for that
        // second, and the head would then hit it.
        self.drive_lap(rng, lap, total_apples + 2, total_apples, 1)
            && !self.just_ate()
            && self.run(1)
    }

    /// Draws the route of a lap of `cells`, which must be even. The route stops one move before the
    /// head is back on its current cell. Returns `None` if the walls leave no room for the lap.
    ///
    /// The first leg of the route has no moves. It only holds the opening turn, if the lap has one.
    pub fn plan_lap(&self, rng: &mut Rng, lap: Lap, cells: u32) -> Option<Vec<Leg>> {
        let opening_turn = if lap.has_opening_turn { Some(rng.pick(&Side::BOTH)) } else { None };
        let heading = opening_turn.map_or(self.heading(), |side| self.heading().turned(side));
        let room_towards = |heading| self.head().cells_to_wall(heading, self.counts.size);

        // The width is measured along `heading`, and the height across it. Choose a side on which
        // some width lets the rectangle fit on the board.
        let width_plus_height = cells / 2;
        let shortest_edge = 1 + u32::from(lap.has_notch);
        let max_width = room_towards(heading).min(width_plus_height.saturating_sub(shortest_edge));
        let min_width = |side| {
            let max_height = room_towards(heading.turned(side));
            width_plus_height.saturating_sub(max_height).max(shortest_edge)
        };
        let mut sides = Side::BOTH;
        rng.shuffle(&mut sides);
        let side = sides.into_iter().find(|&side| min_width(side) <= max_width)?;

        let width = rng.between(min_width(side), max_width);
        let height = width_plus_height - width;

        let mut route = vec![Leg { cells: 0, turn: opening_turn }, Leg::turning(width, side)];
        if lap.has_notch {
            let height_before_notch = rng.between(1, height - 1);
            let notch_width = rng.between(1, width - 1);
            route.extend([
                Leg::turning(height_before_notch, side),
                Leg::turning(notch_width, side.other()),
                Leg::turning(height - height_before_notch, side),
                Leg::turning(width - notch_width, side),
            ]);
        } else {
            route.extend([Leg::turning(height, side), Leg::turning(width, side)]);
        }
        route.push(Leg::straight(height - 1));
        Some(route)
    }

    /// Plans and drives a lap of `cells`. Fails unless the snake has then eaten exactly
    /// `total_apples`. The last `empty_final_cells` cells are not chosen for apples.
    fn drive_lap(
        &mut self,
        rng: &mut Rng,
        lap: Lap,
        cells: u32,
        total_apples: u32,
        empty_final_cells: u32,
    ) -> bool {
        let Some(route) = self.plan_lap(rng, lap, cells) else {
            return false;
        };
        self.drive_and_eat(rng, &route, total_apples, empty_final_cells)
            && self.apples_eaten() == total_apples
    }

    /// Goes straight on to the cell where a lap starts and ends. That cell is varied on purpose: it
    /// may have an apple or not, and may be next to a wall or not.
    fn approach_lap(&mut self, rng: &mut Rng, lap: Lap, total_apples: u32) -> bool {
        let room = self.room_ahead();
        let max_cells = rng.pick(&[0, 1, 3, room.min(self.length())]);
        // A lap with an opening turn can start right at the wall. The snake must also have moved
        // since its last turn before it can make the opening turn.
        let cells = if !lap.has_opening_turn {
            rng.between(0, max_cells)
        } else if rng.chance(1, 3) {
            room
        } else {
            rng.between(self.moves_until_turn_allowed(), max_cells)
        };
        let should_eat = self.apples_eaten() < total_apples && rng.chance(1, 4);

        cells == 0 || (self.run(cells - 1) && self.advance(should_eat))
    }
}
