//! The `long-snake` and `full-lists` families, whose games give a slow solver about the most work
//! that the ranges allow. They follow the plans in `coverage/heavy_games.rs`.
//!
//! A *family* is a named generator of cases, and its *scope* holds the ranges and limits that it
//! must respect. N is the size of the board, L the number of turns, and X the second of the last
//! turn.

use rustc_hash::FxHashSet;

use super::Family;
use crate::snake::coverage::{HeavyRoute, last_heavy_turn, list_scan_game};
use crate::snake::game::{Case, Side, Violation, max_apples_on_board};
use crate::snake::generate::rng::Rng;
use crate::snake::generate::scope::{Counts, Scope};
use crate::snake::generate::steer::PlainPath;

pub const LONG_SNAKE: Family = Family { name: "long-snake", narrow: Ok, draw: draw_long_snake };
pub const FULL_LISTS: Family = Family { name: "full-lists", narrow: Ok, draw: draw_full_lists };

/// N and X are each lowered at random by up to `1 / VARIATION` of their maximum.
const VARIATION: u32 = 32;
/// A game with fewer turns than this cannot spare any to end in a bite.
const MIN_TURNS_FOR_ENDING: u32 = 64;
/// This many turns to one side, a second apart, make a long snake bite itself.
const TURNS_TO_BITE: u32 = 3;

/// Generates a game with a long snake, which is slow for a solver that scans the body every second.
fn draw_long_snake(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    let scope = varied_scope(scope, rng);
    let limits = scope.limits;
    let route = HeavyRoute::for_body_scan(limits);
    let last_turn = last_heavy_turn(limits);

    // Half of the games end in a bite, so that a solver cannot pass by ignoring a long body.
    let can_spare_turns =
        limits.turns() >= MIN_TURNS_FOR_ENDING && last_turn / limits.size() >= MIN_TURNS_FOR_ENDING;
    let ending_turns = if can_spare_turns && rng.chance(1, 2) { TURNS_TO_BITE } else { 0 };

    let mut path = PlainPath::new(scope, limits.size());
    for stretch in route.stretches().take((limits.turns() - ending_turns) as usize) {
        let seconds_left = (last_turn - ending_turns).saturating_sub(path.now());
        if seconds_left == 0 || !path.run_before_turn(stretch.cells.min(seconds_left)) {
            break;
        }
        path.turn(stretch.turn);
    }
    for _ in 0..ending_turns {
        if path.run_before_turn(1) {
            path.turn(Side::Right);
        }
    }
    path.run_to_wall();

    let apples = path.cells_before_first_revisit(route.meals(limits) as usize);
    let counts = Counts { size: limits.size(), apples: scope.apples.min, turns: scope.turns.min };
    path.finish(rng, apples, counts, false)
}

/// Generates a long game with many apples and turns, which is slow for a solver that scans those
/// lists every second.
fn draw_full_lists(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    let mut scope = varied_scope(scope, rng);
    // Require all L turns. The path then shortens its last runs, so that every turn gets a second
    // of its own.
    scope.turns = scope.turns.at_least(scope.turns.max);
    let limits = scope.limits;
    let size = limits.size();
    let square_side = list_scan_game(limits).side;
    let last_turn = last_heavy_turn(limits);

    let mut path = PlainPath::new(scope, size);
    while path.now() < last_turn && path.run_before_turn(square_side) {
        // The last turn faces the farther wall, which makes the game longer.
        let is_last = path.turns_taken() + 1 == limits.turns() || path.now() >= last_turn;
        let is_left_turn = is_last && path.room_to(Side::Left) > path.room_to(Side::Right);
        path.turn(if is_left_turn { Side::Left } else { Side::Right });
    }
    path.run_to_wall();

    let path_cells = path.cells.iter().collect::<FxHashSet<_>>().len() as u32;
    let free_cells = max_apples_on_board(size) - (path_cells - 1);
    let apples = scope.apples_on(size).at_most(free_cells).max;
    path.finish(rng, Vec::new(), Counts { size, apples, turns: limits.turns() }, false)
}

/// Returns a scope whose limits are the upper ends of the ranges. N and X are lowered a little at
/// random, so that each seed gives another game with another answer.
fn varied_scope(scope: Scope, rng: &mut Rng) -> Scope {
    let max_size = scope.size.max;
    let size = if rng.chance(1, 2) {
        max_size
    } else {
        scope.size.at_least(max_size - max_size / VARIATION).draw(rng)
    };

    let turns = scope.turns.max;
    let max_last_turn = last_heavy_turn(scope.limits).min(turns.saturating_mul(size - 1));
    let last_turn = (max_last_turn - rng.between(0, max_last_turn / VARIATION)).max(turns);

    let fields = [("n", size), ("k", scope.apples_on(size).max), ("l", turns), ("x", last_turn)];
    let limits = scope
        .limits
        .with(fields.map(|(name, value)| (name, value.into())))
        .expect("the values are within the scope's own limits, and L is at most X");
    let mut varied = scope;
    varied.limits = limits;
    varied
}
