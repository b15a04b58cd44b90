//! Plans *heavy* games: the games that give a slow solver the most work under some limits.
//!
//! One kind of slow solver scans the snake's whole body every second, and another scans the list of
//! apples or turns. The plans are worked out by arithmetic, without playing a game. `work.rs` uses
//! them to decide how much work a suite should demand, and the `long-snake` and `full-lists`
//! generators turn them into cases.

use super::bound::{MAX_PLAYED_SECONDS, spiral_runs};
use crate::snake::game::{Limits, Side, max_apples_on_board};

/// A straight run, and the turn at its end.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub cells: u32,
    pub turn: Side,
}

/// A route from the start cell, on which a long snake can stay alive. It is a *lap* if it returns
/// to the start and so can be repeated.
pub struct HeavyRoute {
    shape: RouteShape,
    stretches: Vec<Stretch>,
}

#[derive(Clone, Copy, PartialEq)]
enum RouteShape {
    /// Laps along the walls. They give the longest game, but the snake can be only about four times
    /// as long as the board is wide.
    Edge,
    /// A spiral inwards, which has room for a snake of any length but cannot be repeated.
    Spiral,
    /// Laps that spiral inwards and then come back out beside their own track.
    DoubleSpiral,
}

/// A game that is heavy for a solver that scans the list of apples or turns. A snake of one cell
/// circles a square and eats nothing, so the list of apples never gets shorter.
pub struct ListScanGame {
    /// The number of moves along each side of the square.
    pub side: u32,
    /// The game lasts about this long.
    pub seconds: u32,
    /// At least this many apples fit beside the snake's path.
    pub uneaten_apples: u32,
}

/// Returns the latest second in which a heavy game may turn. It is early enough for the final run
/// into a wall to end within `MAX_PLAYED_SECONDS`.
pub fn last_heavy_turn(limits: Limits) -> u32 {
    limits.last_turn().min(MAX_PLAYED_SECONDS - limits.size())
}

/// Plans a game that lasts as long as possible, and has as many uneaten apples as possible.
pub fn list_scan_game(limits: Limits) -> ListScanGame {
    let size = limits.size();
    let last_turn = last_heavy_turn(limits);
    // The snake turns once every `side` seconds. Choose the smallest square on which it does not
    // run out of turns before `last_turn`, because a small square leaves the most room for apples.
    let side = last_turn.div_ceil(limits.turns()).min(size - 1);
    let seconds_of_turning = last_turn.min(side.saturating_mul(limits.turns()));

    // The path covers the four sides of the square, two more cells if the snake must circle on the
    // spot to use up its turns, and a last run to a wall. That run crosses at least half of the
    // board, which adds `size / 2` seconds.
    let path_cells = 4 * side + 2 + size;
    ListScanGame {
        side,
        seconds: seconds_of_turning + size / 2,
        uneaten_apples: limits.apples().min(max_apples_on_board(size).saturating_sub(path_cells)),
    }
}

impl HeavyRoute {
    /// Returns the route on which a scan of the body takes the most steps.
    pub fn for_body_scan(limits: Limits) -> Self {
        let size = limits.size();
        let edge = Self::of_right_turns(RouteShape::Edge, [size - 1; 4]);
        let spiral_cells = max_apples_on_board(size).min(last_heavy_turn(limits) + size);
        let spiral = Self::of_right_turns(RouteShape::Spiral, spiral_runs(size, spiral_cells));

        // Try double spirals with room for all, three quarters and half of the apples. A spiral
        // with fewer rings has a shorter snake, but longer runs. If the turns are few, its game
        // lasts longer and can be more work.
        let double_spirals = [4, 3, 2]
            .into_iter()
            .filter_map(|quarters| Self::double_spiral(size, limits.max_apples() / 4 * quarters));

        double_spirals.chain([spiral]).fold(edge, |best, route| {
            if route.body_scan_work(limits) > best.body_scan_work(limits) { route } else { best }
        })
    }

    /// Creates a route that turns right after each of `runs`.
    fn of_right_turns(shape: RouteShape, runs: impl IntoIterator<Item = u32>) -> Self {
        let stretches = runs.into_iter().map(|cells| Stretch { cells, turn: Side::Right });
        Self { shape, stretches: stretches.collect() }
    }

    /// Returns a lap with room for a snake that has eaten `meals` apples, as far as the board
    /// allows. Returns `None` if the spiral would have fewer than two runs.
    ///
    /// The board is divided into blocks of 2 x 2 cells. The lap follows a spiral of such blocks:
    /// inwards along their outer cells, and back along their inner cells.
    fn double_spiral(size: u32, meals: u32) -> Option<Self> {
        // Each block has room for four cells of the snake.
        let block_runs: Vec<u32> = spiral_runs(size / 2, meals / 4 + 1).collect();
        let [first, middle @ .., last] = block_runs.as_slice() else {
            return None;
        };
        let right = |cells| Stretch { cells, turn: Side::Right };
        let left = |cells| Stretch { cells, turn: Side::Left };

        // Go inwards, turn round in the last block, come back out, and turn round at the start.
        // Between two bends, a run of `n` blocks is `2n + 1` moves along the outer cells, and
        // `2n - 1` moves along the inner cells.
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

    /// Returns how many apples the snake can eat without biting itself, if it eats one in every
    /// second from the start.
    pub fn meals(&self, limits: Limits) -> u32 {
        // The snake has one cell more than it has eaten apples. On a lap, another cell must stay
        // free between the head and the tail.
        let room = if self.is_lap() { self.cells() - 2 } else { self.cells() };
        room.min(limits.apples())
    }

    /// Returns a lower bound on the sum of the snake's lengths over all seconds of the game.
    pub(super) fn body_scan_work(&self, limits: Limits) -> u64 {
        let seconds = u64::from(self.seconds_survived(limits));
        let growing_seconds = seconds.min(self.meals(limits).into());
        let final_length = growing_seconds + 1;
        // While the snake eats, its lengths are 1, 2, 3 and so on. After that its length is fixed.
        growing_seconds * final_length / 2 + (seconds - growing_seconds) * final_length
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

        // Count the full laps, and then the stretches of the last, incomplete lap.
        let mut seconds = laps * self.cells();
        for (turns, stretch) in (laps * turns_per_lap..).zip(&self.stretches) {
            if turns == limits.turns() {
                return seconds + stretch.cells;
            }
            if seconds + stretch.cells > last_turn {
                // The snake must make its last turn before the end of this stretch. If it is at the
                // edge of the board, it can then still cross to the other side.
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

    /// Returns the number of moves in the route, or in one lap of it.
    fn cells(&self) -> u32 {
        self.stretches.iter().map(|stretch| stretch.cells).sum()
    }
}
