//! The `extremes` family: a plain case for each bound, under any limits.

use super::Family;
use crate::coverage::{Bound, full_runs, spiral_runs};
use crate::game::{Case, Cell, Limits, Side, Violation, apple_room};
use crate::generate::rng::Rng;
use crate::generate::scope::{Counts, Scope};
use crate::generate::steer::PlainPath;

pub const FAMILY: Family = Family::new("extremes", Ok, draw);

#[derive(Clone, Copy, PartialEq)]
enum Aim {
    LongestSnake,
    LongestGame,
    AllTurns,
    FarMeals,
    FullLists,
}

/// False for the bounds that its boards, which are all of the largest size, rule out.
pub fn may_reach(bound: Bound, limits: Limits) -> bool {
    match bound {
        Bound::MinSize => limits.size() == 2,
        Bound::FullBoard => limits.max_apples() == apple_room(limits.size()),
        // Only a full list of turns can start with a left one in second 1.
        Bound::ShortestGame => limits.size() == 2 || limits.last_turn() <= limits.turns(),
        _ => true,
    }
}

fn draw(scope: Scope, rng: &mut Rng) -> Result<Case, Violation> {
    use Aim::*;
    let aim = rng.pick(&[LongestSnake, LongestGame, AllTurns, FarMeals, FullLists]);
    let (size, turns) = (scope.size.max, scope.turns.max);
    let (apples, mut path) = (scope.apples_on(size), PlainPath::new(scope, size));
    let laps = full_runs(size, turns, scope.limits.last_turn()).max(1);
    let runs: Vec<u32> = match aim {
        LongestSnake => spiral_runs(size, apples.max).collect(),
        LongestGame => vec![size - 1; laps as usize],
        AllTurns => vec![1; turns as usize],
        // With no time to reach the corner, two turns lead to the last column.
        FarMeals if scope.limits.last_turn() < size - 1 && rng.chance(1, 2) => vec![1, 1],
        FarMeals => vec![size - 1],
        FullLists => Vec::new(),
    };
    for cells in runs {
        if path.run_before_turn(cells) {
            let goes_east = aim == FarMeals && path.turns_taken() == 1;
            path.turn(if goes_east { Side::Left } else { Side::Right });
        }
    }
    path.run_to_wall();
    let meals: Vec<Cell> = match aim {
        LongestSnake => {
            let mut seen = rustc_hash::FxHashSet::default();
            let new = path.cells.iter().take_while(|&&cell| seen.insert(cell));
            new.skip(1).take(apples.max as usize).copied().collect()
        }
        FarMeals => Vec::from_iter(path.cells.last().copied().filter(|_| apples.max > 0)),
        _ => Vec::new(),
    };
    let counts = Counts {
        size,
        apples: if aim == FullLists { apples.max } else { apples.min },
        turns: if aim == FullLists { turns } else { scope.turns.min },
    };
    path.finish(rng, meals, counts, aim == FullLists)
}
