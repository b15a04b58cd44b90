//! The `any-limits` family: rectangles and free runs, with a length that makes one return a hit or a
//! near miss. It promises nothing, and so works under limits that are too tight for the others.

use rustc_hash::FxHashMap;

use super::Family;
use crate::coverage::Key;
use crate::game::{Case, Cell, Side, Violation};
use crate::generate::rng::Rng;
use crate::generate::scope::{Counts, Scope};
use crate::generate::steer::PlainPath;

pub const FAMILY: Family = Family::new("any-limits", Ok, draw);

/// No situation needs a later turn.
const LAST_TURN: u32 = 12_000;

fn draw(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    let size = scope.size.draw_near_ends(rng);
    let (mut path, apples) = (PlainPath::new(scope, size), scope.apples_on(size));
    let turns = match rng.chance(1, 2) {
        true => scope.turns.max,
        false => rng.between(0, scope.turns.max.min(12)),
    };
    let [start, end] = [3, 7].map(|most| rng.between(0, most));
    for until in [start.min(turns), turns.saturating_sub(end), turns] {
        drive(&mut path, rng, until, apples.max);
    }
    path.run_to_wall();
    let mut meals = meals(&path.cells, rng, apples.max as usize);
    let twin = (rng.pick(&Key::ALL).twins(rng.pick(&path.cells), size)).next();
    let has_room = meals.len() < apples.max as usize && rng.chance(1, 3);
    meals.extend(twin.filter(|it| has_room && *it != Cell::START && !meals.contains(it)));
    let counts = Counts {
        size,
        apples: rng.pick(&[apples.min, apples.min, apples.min, apples.max]),
        turns: match rng.below(4) {
            0 => scope.turns.max,
            1 => scope.turns.at_least(path.turns_taken() + 1).min,
            _ => scope.turns.min,
        },
    };
    let ends_at_limit = rng.chance(1, 4);
    path.finish(rng, meals, counts, ends_at_limit)
}

/// Turns until the path has `until` turns, either round one rectangle or freely.
fn drive(path: &mut PlainPath, rng: &mut Rng, until: u32, apples: u32) {
    let length = |rng: &mut Rng, room: u32| match rng.below(10) {
        0..=2 => 1,
        3 => 2,
        4 => rng.between(1, 4),
        5 => room.saturating_sub(rng.between(1, 2)),
        6 => rng.between(1, room),
        7 => rng.between(apples / 8, apples / 2),
        _ => u32::MAX,
    };
    let room = path.room(None);
    let sides = [length(rng, room), length(rng, room)];
    let sides = if rng.chance(1, 4) { [sides[0]; 2] } else { sides };
    let rectangle = rng.chance(2, 3).then(|| rng.pick(&Side::BOTH));
    while path.turns_taken() < until && path.now() < LAST_TURN {
        let cells = match rectangle {
            Some(_) => sides[path.turns_taken() as usize % 2],
            None => length(rng, path.room(None)),
        };
        if !path.run_before_turn(cells) {
            return;
        }
        let side = rectangle.unwrap_or_else(|| rng.pick(&Side::BOTH));
        let may_end = path.turns_taken() + 1 == until && rng.chance(1, 6);
        let is_open = may_end || path.room(Some(side)) > 0;
        path.turn(if is_open { side } else { side.other() });
    }
}

/// Up to `max` cells of the path for apples.
fn meals(cells: &[Cell], rng: &mut Rng, max: usize) -> Vec<Cell> {
    let (mut visits, mut new_cells, mut loops) = (FxHashMap::default(), Vec::new(), Vec::new());
    for (second, &cell) in cells.iter().enumerate() {
        match visits.insert(cell, second) {
            Some(earlier) if second - earlier <= max + 2 => {
                loops.push((second - earlier, new_cells.len()))
            }
            None if second > 0 => new_cells.push(cell),
            _ => {}
        }
    }
    let (count, available) = match rng.below(8) {
        0 => (rng.below(4) as usize, new_cells.len()),
        _ if loops.is_empty() => (rng.pick(&[0, 1, max]), new_cells.len()),
        1 => (max, rng.pick(&loops).1),
        kind => {
            let (cells, available) = if kind < 4 { loops[0] } else { rng.pick(&loops) };
            (cells - rng.pick(&[0, 1, 1, 2, 2, 2]), available)
        }
    };
    let later = new_cells.split_off(available);
    // Late meals are the likeliest to be survived, and early ones feed the first loop.
    match rng.below(4) {
        0 => {}
        1 => new_cells.reverse(),
        2 => {
            new_cells.reverse();
            let any = rng.below(available as u64) as usize;
            new_cells[..(any + 1).min(available)].rotate_right(available.min(1));
        }
        _ => rng.shuffle(&mut new_cells),
    }
    new_cells.truncate(count);
    new_cells.extend(later.into_iter().take(rng.pick(&[0, 0, 1, 2])));
    new_cells.truncate(max);
    new_cells
}
