//! The `extremes` family, which gives simple cases that reach the bounds of any limits, such as the
//! longest snake or the longest game. Its board always has the largest size.

use super::Family;
use crate::snake::coverage::{Bound, max_crossings, spiral_runs};
use crate::snake::game::{Case, Limits, Side, Violation, apple_room};
use crate::snake::generate::rng::Rng;
use crate::snake::generate::scope::{Counts, Scope};
use crate::snake::generate::steer::PlainPath;

pub const FAMILY: Family = Family { name: "extremes", narrow: Ok, draw };

/// The extreme that one case is built to reach.
#[derive(Clone, Copy, PartialEq)]
enum Extreme {
    LongestSnake,
    LongestGame,
    /// The snake makes as many turns as the limits allow.
    MostTurnsTaken,
    /// The snake eats an apple at the far side of the board.
    FarthestApple,
    /// K, L and X are all at their limits.
    LargestInput,
}

impl Extreme {
    const ALL: [Self; 5] = [
        Self::LongestSnake,
        Self::LongestGame,
        Self::MostTurnsTaken,
        Self::FarthestApple,
        Self::LargestInput,
    ];
}

/// Returns `false` if no case of this family can reach `bound` under `limits`, so that a search can
/// skip generating these large cases.
pub fn may_reach(bound: Bound, limits: Limits) -> bool {
    match bound {
        Bound::MinSize => limits.size() == 2,
        Bound::FullBoard => limits.max_apples() == apple_room(limits.size()),
        // On a larger board, the shortest game needs a left turn in second 1. This family has one
        // only if its turns fill every second up to the limit on X.
        Bound::ShortestGame => limits.size() == 2 || limits.last_turn() <= limits.turns(),
        _ => true,
    }
}

fn draw(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    let extreme = rng.pick(&Extreme::ALL);
    let size = scope.size.max;
    let apple_range = scope.apples_on(size);

    let mut path = PlainPath::new(scope, size);
    for cells in run_lengths(extreme, scope, rng) {
        if path.run_before_turn(cells) {
            let turns_back_east = extreme == Extreme::FarthestApple && path.turns_taken() == 1;
            path.turn(if turns_back_east { Side::Left } else { Side::Right });
        }
    }
    path.run_to_wall();

    let apples = match extreme {
        Extreme::LongestSnake => path.cells_before_first_revisit(apple_range.max as usize),
        Extreme::FarthestApple if apple_range.max > 0 => vec![path.cells[path.cells.len() - 1]],
        _ => Vec::new(),
    };

    let is_largest_input = extreme == Extreme::LargestInput;
    let counts = if is_largest_input {
        Counts { size, apples: apple_range.max, turns: scope.turns.max }
    } else {
        Counts { size, apples: apple_range.min, turns: scope.turns.min }
    };
    path.finish(rng, apples, counts, is_largest_input)
}

/// Returns the length of the straight run before each turn of the path that reaches `extreme`.
fn run_lengths(extreme: Extreme, scope: Scope, rng: &mut Rng) -> Vec<u32> {
    let size = scope.size.max;
    let last_turn = scope.limits.last_turn();

    match extreme {
        Extreme::LongestSnake => spiral_runs(size, scope.apples_on(size).max).collect(),
        Extreme::LongestGame => {
            let run_count = max_crossings(size, scope.turns.max, last_turn).max(1);
            vec![size - 1; run_count as usize]
        }
        Extreme::MostTurnsTaken => vec![1; scope.turns.max as usize],
        // If the snake must turn before it reaches the top-right corner, a single turn takes it to the
        // last row but not the last column. Two early turns take it to the last column instead.
        Extreme::FarthestApple if last_turn < size - 1 && rng.chance(1, 2) => vec![1, 1],
        Extreme::FarthestApple => vec![size - 1],
        Extreme::LargestInput => Vec::new(),
    }
}
