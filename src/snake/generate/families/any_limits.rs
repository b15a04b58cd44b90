//! The `any-limits` family, which works under limits that are too tight for the other families.
//!
//! It lays out a path of rectangles and random straight runs. Then it chooses the number of apples
//! so that, where the path crosses itself, the snake is likely to run into itself or just miss its
//! tail. That is only likely: the family does not guarantee any particular kind of game.
//!
//! A *family* is a named way to generate a case from a seed. A `Scope` holds the allowed ranges of
//! the board size, the number of apples and the number of turns.

use rustc_hash::FxHashMap;

use super::Family;
use crate::snake::coverage::FaultyKey;
use crate::snake::game::{Case, Cell, Side, Violation};
use crate::snake::generate::rng::Rng;
use crate::snake::generate::scope::{Counts, Scope};
use crate::snake::generate::steer::PlainPath;

/// This family accepts any scope unchanged, so its `narrow` function is just `Ok`.
pub const FAMILY: Family = Family { name: "any-limits", narrow: Ok, draw };

/// The path starts no further run after this second. None of the mistakes and game situations that
/// a suite should cover needs a longer game.
const MAX_SECONDS: u32 = 12_000;

/// Generates one random case.
fn draw(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    let size = scope.size.draw_near_ends(rng);
    let apple_range = scope.apples_on(size);
    let turns =
        if rng.chance(1, 2) { scope.turns.max } else { rng.between(0, scope.turns.max.min(12)) };

    // The path has a short opening, a middle and a short ending, each with a shape of its own.
    let opening_turns = rng.between(0, 3);
    let ending_turns = rng.between(0, 7);
    let mut path = PlainPath::new(scope, size);
    for total_turns in [opening_turns.min(turns), turns.saturating_sub(ending_turns), turns] {
        extend_path(&mut path, rng, total_turns, apple_range.max);
    }
    path.run_to_wall();

    let max_apples = apple_range.max as usize;
    let mut apples = draw_apples_on_path(&path.cells, rng, max_apples);

    // Sometimes add a decoy apple. A solver that encodes a cell in a faulty way, for example as
    // `10 * row + column`, confuses the decoy's cell with a cell on the path.
    let key = rng.pick(&FaultyKey::ALL);
    let decoy = key.colliding_cells(rng.pick(&path.cells), size).next();
    let wants_decoy = apples.len() < max_apples && rng.chance(1, 3);
    if let Some(cell) = decoy
        && wants_decoy
        && cell != Cell::START
        && !apples.contains(&cell)
    {
        apples.push(cell);
    }

    // `finish` pads the case with extra apples and turns up to these counts.
    let counts = Counts {
        size,
        apples: rng.pick(&[apple_range.min, apple_range.min, apple_range.min, apple_range.max]),
        turns: match rng.below(4) {
            0 => scope.turns.max,
            1 => scope.turns.at_least(path.turns_taken() + 1).min,
            _ => scope.turns.min,
        },
    };
    let pads_with_late_turns = rng.chance(1, 4);
    path.finish(rng, apples, counts, pads_with_late_turns)
}

/// Extends `path` until it has `total_turns` turns, either around one rectangle or with random
/// runs.
fn extend_path(path: &mut PlainPath, rng: &mut Rng, total_turns: u32, max_apples: u32) {
    let room = path.room_ahead();
    let mut edges =
        [draw_run_length(rng, room, max_apples), draw_run_length(rng, room, max_apples)];
    if rng.chance(1, 4) {
        edges[1] = edges[0];
    }
    let rectangle_side = if rng.chance(2, 3) { Some(rng.pick(&Side::BOTH)) } else { None };

    while path.turns_taken() < total_turns && path.now() < MAX_SECONDS {
        let cells = match rectangle_side {
            Some(_) => edges[path.turns_taken() as usize % 2],
            None => draw_run_length(rng, path.room_ahead(), max_apples),
        };
        if !path.run_before_turn(cells) {
            return;
        }

        // Only the last turn of this part of the path may lead straight into a wall.
        let side = rectangle_side.unwrap_or_else(|| rng.pick(&Side::BOTH));
        let may_hit_wall = path.turns_taken() + 1 == total_turns && rng.chance(1, 6);
        if may_hit_wall || path.room_to(side) > 0 {
            path.turn(side);
        } else {
            path.turn(side.other());
        }
    }
}

/// Draws the length of a straight run when the wall is `room` cells ahead. It favours very short
/// runs, and runs that end at or just before the wall.
fn draw_run_length(rng: &mut Rng, room: u32, max_apples: u32) -> u32 {
    /// A run always stops at the wall, so this length means "as far as possible".
    const UP_TO_THE_WALL: u32 = u32::MAX;

    match rng.below(10) {
        0..=2 => 1,
        3 => 2,
        4 => rng.between(1, 4),
        5 => room.saturating_sub(rng.between(1, 2)),
        6 => rng.between(1, room),
        7 => rng.between(max_apples / 8, max_apples / 2),
        _ => UP_TO_THE_WALL,
    }
}

/// A place where the path returns to a cell that it has visited.
#[derive(Clone, Copy)]
struct PathLoop {
    /// The number of seconds since the previous visit.
    length: usize,
    /// The number of different cells, apart from the start, that the path visits before the loop
    /// closes. Only apples on those cells can lengthen the snake in time for the loop.
    cells_before: usize,
}

/// Chooses up to `max_apples` cells of `path` for apples. Usually their number makes the snake
/// about as long as one of the loops in the path.
fn draw_apples_on_path(path: &[Cell], rng: &mut Rng, max_apples: usize) -> Vec<Cell> {
    // List the cells in the order of their first visit. Also list the loops that are short enough
    // for a snake with `max_apples` to hit itself or just miss its tail.
    let mut last_visits = FxHashMap::default();
    let mut cells = Vec::new();
    let mut loops = Vec::new();
    for (second, &cell) in path.iter().enumerate() {
        match last_visits.insert(cell, second) {
            Some(earlier) if second - earlier <= max_apples + 2 => {
                loops.push(PathLoop { length: second - earlier, cells_before: cells.len() });
            }
            None if second > 0 => cells.push(cell),
            _ => {}
        }
    }

    // Decide on the number of apples, and on how many of the first cells they are chosen from.
    let (apple_count, cell_count) = match rng.below(8) {
        0 => (rng.below(4) as usize, cells.len()),
        _ if loops.is_empty() => (rng.pick(&[0, 1, max_apples]), cells.len()),
        1 => (max_apples, rng.pick(&loops).cells_before),
        roll => {
            let target = if roll < 4 { loops[0] } else { rng.pick(&loops) };
            // The snake is one cell longer than the number of apples that it has eaten. So
            // subtracting 0 makes the head hit the body, 1 makes it hit the tail, and 2 makes it
            // just miss the tail.
            (target.length - rng.pick(&[0, 1, 1, 2, 2, 2]), target.cells_before)
        }
    };
    let later_cells = cells.split_off(cell_count);

    // The first `apple_count` cells get the apples, so put the preferred cells first. Apples early
    // on the path make the snake long before the first loop. Apples late on the path keep the snake
    // short, so that it survives until the chosen loop.
    match rng.below(4) {
        0 => {}
        1 => cells.reverse(),
        2 => {
            // Prefer the late cells, but move one random cell to the front.
            cells.reverse();
            let index = rng.below(cell_count as u64) as usize;
            if cell_count > 0 {
                cells[..=index].rotate_right(1);
            }
        }
        _ => rng.shuffle(&mut cells),
    }

    let mut apples = cells;
    apples.truncate(apple_count);
    // Sometimes add one or two apples on the cells that come after the chosen loop.
    apples.extend(later_cells.into_iter().take(rng.pick(&[0, 0, 1, 2])));
    apples.truncate(max_apples);
    apples
}
