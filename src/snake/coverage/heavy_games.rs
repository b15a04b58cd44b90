//! Plans the games that give a slow solver the most work under some limits.
//!
//! The plans are worked out by arithmetic, without playing a game. They set the bounds in
//! `work.rs`, and the `long-snake` and `full-lists` families turn them into cases.

use super::bound::{MAX_PLAYED_SECONDS, spiral_runs};
use crate::snake::game::{Limits, Side, apple_room};

/// A straight run, and the turn at its end.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub cells: u32,
    pub turn: Side,
}

/// A route from the start cell, on which a long snake can stay alive.
pub struct HeavyRoute {
    shape: RouteShape,
    stretches: Vec<Stretch>,
}

#[derive(Clone, Copy, PartialEq)]
enum RouteShape {
    /// Laps along the walls. They last longest, but hold only a snake of about 4N cells.
    Edge,
    /// A spiral inwards, which holds any snake but cannot be repeated.
    Spiral,
    /// Laps that spiral inwards and then come back out beside their own track.
    DoubleSpiral,
}

/// A game in which a snake of one cell circles a square, and eats nothing.
pub struct ListScanGame {
    /// The number of moves along each side of the square.
    pub side: u32,
    /// The game lasts about this long.
    pub seconds: u32,
    /// At least this many apples fit beside the snake's path.
    pub uneaten_apples: u32,
}

/// Returns the last second in which a heavy game turns.
pub fn last_heavy_turn(limits: Limits) -> u32 {
    limits.last_turn().min(MAX_PLAYED_SECONDS - limits.size())
}

/// Plans the longest game that leaves the most apples uneaten.
pub fn list_scan_game(limits: Limits) -> ListScanGame {
    let size = limits.size();
    let last_turn = last_heavy_turn(limits);
    // The smallest square on which the turns last long enough leaves the most room for apples.
    let side = last_turn.div_ceil(limits.turns()).min(size - 1);
    let seconds_of_turning = last_turn.min(side.saturating_mul(limits.turns()));

    // The path covers the square, two more cells if the snake must spin to use up its turns, and a
    // last run to a wall. That run crosses at least half of the board.
    let path_cells = 4 * side + 2 + size;
    ListScanGame {
        side,
        seconds: seconds_of_turning + size / 2,
        uneaten_apples: limits.apples().min(apple_room(size).saturating_sub(path_cells)),
    }
}

impl HeavyRoute {
    /// Returns the route on which a scan of the body takes the most steps.
    pub fn for_body_scan(limits: Limits) -> Self {
        let size = limits.size();
        let edge = Self::of_right_turns(RouteShape::Edge, [size - 1; 4]);
        let spiral_cells = apple_room(size).min(last_heavy_turn(limits) + size);
        let spiral = Self::of_right_turns(RouteShape::Spiral, spiral_runs(size, spiral_cells));

        // A shallower spiral holds a shorter snake, but has longer runs. That can be more work if
        // the turns are few.
        let double_spirals = [4, 3, 2]
            .into_iter()
            .filter_map(|quarters| Self::double_spiral(size, limits.max_apples() / 4 * quarters));

        double_spirals.chain([spiral]).fold(edge, |best, route| {
            if route.body_scan_work(limits) > best.body_scan_work(limits) { route } else { best }
        })
    }

    fn of_right_turns(shape: RouteShape, runs: impl IntoIterator<Item = u32>) -> Self {
        let stretches = runs.into_iter().map(|cells| Stretch { cells, turn: Side::Right });
        Self { shape, stretches: stretches.collect() }
    }

    /// Returns a lap with room for a snake that has eaten `meals` apples, as far as the board
    /// allows. Returns `None` if that lap would not bend.
    ///
    /// The board is divided into blocks of 2 x 2 cells. The lap follows a spiral of such blocks:
    /// inwards along their outer cells, and back along their inner cells.
    fn double_spiral(size: u32, meals: u32) -> Option<Self> {
        let block_runs: Vec<u32> = spiral_runs(size / 2, meals / 4 + 1).collect();
        let [first, middle @ .., last] = block_runs.as_slice() else {
            return None;
        };
        let right = |cells| Stretch { cells, turn: Side::Right };
        let left = |cells| Stretch { cells, turn: Side::Left };

        let mut stretches: Vec<_> = block_runs.iter().map(|run| right(2 * run + 1)).collect();
        stretches.extend([right(1), left(2 * last)]);
        stretches.extend(middle.iter().rev().map(|run| left(2 * run - 1)));
        stretches.extend([right(2 * first), right(1)]);
        Some(Self { shape: RouteShape::DoubleSpiral, stretches })
    }

    /// Returns the stretches in order. They repeat without end if the route is a lap.
    pub fn stretches(&self) -> impl Iterator<Item = Stretch> {
        let count = if self.is_lap() { usize::MAX } else { self.stretches.len() };
        self.stretches.iter().copied().cycle().take(count)
    }

    /// Returns how many apples the snake can eat from the first second on, and still stay alive.
    pub fn meals(&self, limits: Limits) -> u32 {
        // On a lap, one cell must stay free between the head and the tail.
        let room = if self.is_lap() { self.cells() - 2 } else { self.cells() };
        room.min(limits.apples())
    }

    /// Returns a lower bound on the sum of the snake's lengths over all seconds of the game.
    pub(super) fn body_scan_work(&self, limits: Limits) -> u64 {
        let seconds = u64::from(self.seconds_survived(limits));
        let growing = seconds.min(self.meals(limits).into());
        growing * (growing + 1) / 2 + (seconds - growing) * (growing + 1)
    }

    /// Returns a lower bound on how long the snake lives before its turns or its time run out.
    fn seconds_survived(&self, limits: Limits) -> u32 {
        let last_turn = last_heavy_turn(limits);
        let turns_per_lap = self.stretches.len() as u32;
        let laps = if self.is_lap() {
            (limits.turns() / turns_per_lap).min(last_turn / self.cells())
        } else {
            0
        };

        let mut seconds = laps * self.cells();
        for (turns, stretch) in (laps * turns_per_lap..).zip(&self.stretches) {
            if turns == limits.turns() {
                return seconds + stretch.cells;
            }
            if seconds + stretch.cells > last_turn {
                // The snake turns early. From the edge, it can then still cross the board.
                let crossing = if self.shape == RouteShape::Edge { limits.size() - 2 } else { 0 };
                return last_turn + crossing;
            }
            seconds += stretch.cells;
        }
        seconds
    }

    fn is_lap(&self) -> bool {
        self.shape != RouteShape::Spiral
    }

    fn cells(&self) -> u32 {
        self.stretches.iter().map(|stretch| stretch.cells).sum()
    }
}
