//! The `extremes` family, which gives simple cases that go as far as the limits allow, such as the
//! longest snake or the longest game. Its board always has the largest size.
//!
//! A *family* is a named way to generate a case from a seed. A `Scope` holds the allowed ranges of
//! the board size, the number of apples and the number of turns.

use super::Family;
use crate::snake::coverage::{Bound, max_crossings, spiral_runs};
use crate::snake::game::{Case, Limits, Side, Violation, max_apples_on_board};
use crate::snake::generate::rng::Rng;
use crate::snake::generate::scope::{Counts, Scope};
use crate::snake::generate::steer::PlainPath;

/// This family accepts any scope unchanged, so its `narrow` function is just `Ok`.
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
    /// The number of apples, the number of turns and the second of the last turn are all at their
    /// limits.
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

/// Returns `false` if no case of this family can reach `bound` under `limits`. A bound is an
/// extreme that a suite should test, such as a board full of apples. This family's cases are large,
/// so a search asks here first, and does not generate them in vain.
pub fn may_reach(bound: Bound, limits: Limits) -> bool {
    match bound {
        Bound::MinSize => limits.size() == 2,
        Bound::FullBoard => limits.max_apples() == max_apples_on_board(limits.size()),
        // On a board larger than 2 x 2, the shortest game needs a left turn in second 1. This
        // family has that turn only if it lists a turn in every second in which one is allowed.
        Bound::ShortestGame => limits.size() == 2 || limits.last_turn() <= limits.turns(),
        _ => true,
    }
}

/// Generates a case that reaches one extreme, which is chosen at random.
fn draw(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    let extreme = rng.pick(&Extreme::ALL);
    let size = scope.size.max;
    let apple_range = scope.apples_on(size);

    let mut path = PlainPath::new(scope, size);
    for cells in run_lengths(extreme, scope, rng) {
        if path.run_before_turn(cells) {
            // Every turn is to the right, except the second turn on the way to the far column.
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
        // If the limits force a turn before the top-right corner, the snake cannot reach both the
        // last row and the last column. A single turn takes it to the last row. So half of the
        // time, make two early turns, which take it to the last column instead.
        Extreme::FarthestApple if last_turn < size - 1 && rng.chance(1, 2) => vec![1, 1],
        Extreme::FarthestApple => vec![size - 1],
        Extreme::LargestInput => Vec::new(),
    }
}
