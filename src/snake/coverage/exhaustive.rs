//! Proves that goals are impossible under small limits, by examining every case that the limits
//! allow.
//!
//! A *goal* is something that a case of a suite should do: catch a known mistake, reach a *bound*
//! such as the largest board, or include a *situation* such as a left turn while eating.

use rayon::prelude::*;

use super::{Goal, GoalId, goals_met};
use crate::progress::{Progress, WorkError};
use crate::snake::game::{Case, Cell, Limits, Second, Side, Turn, apple_lists, turn_lists};

/// The most cases to examine. Examining this many takes about a second.
const MAX_CASES: usize = 400_000;
/// Nothing is examined if the limits allow more turns than this, because the lists of turns would
/// take too much memory. Little is lost: on any board larger than 2 x 2, such limits allow more
/// than `MAX_CASES` cases anyway.
const MAX_TURNS: u32 = 400;

/// All cases on a board of one size: each list of apples combined with each list of turns.
struct BoardCases {
    size: u32,
    apple_lists: Vec<Vec<Cell>>,
    turn_lists: Vec<Vec<Turn>>,
}

/// Returns the goals among `goals` that are proven impossible within `limits`.
///
/// The result is empty if the limits allow too many cases to examine them all.
pub fn goals_that_no_case_meets(
    goals: &[GoalId],
    limits: Limits,
    progress: &dyn Progress,
) -> Result<Vec<GoalId>, WorkError> {
    let mut unmet: Vec<GoalId> =
        goals.iter().copied().filter(|id| can_be_proved_impossible(id.goal())).collect();
    if unmet.is_empty() {
        return Ok(unmet);
    }
    let Some(boards) = all_cases(limits) else {
        return Ok(Vec::new());
    };

    for board in boards {
        let mut turn_lists: Vec<_> =
            board.turn_lists.iter().filter_map(|turns| padded_to_full_list(turns)).collect();
        turn_lists.extend(board.turn_lists);

        for apples in board.apple_lists {
            progress.check_interrupt()?;
            let met: Vec<GoalId> = turn_lists
                .par_iter()
                .filter_map(|turns| {
                    let case = Case::new(board.size, &apples, turns, limits).ok()?;
                    goals_met(&case, limits, &unmet).ok()
                })
                .flatten_iter()
                .collect();
            unmet.retain(|id| !met.contains(id));
        }
    }
    Ok(unmet)
}

/// Returns whether the enumerated cases are enough to prove `goal` impossible.
///
/// The enumeration omits turns that are listed for long after the end of the game. So it proves
/// nothing about the goals that may depend on such turns: the bounds, and the mistakes that need a
/// turn in second 10,000, such as a table of turns that is too small.
fn can_be_proved_impossible(goal: Goal) -> bool {
    match goal {
        Goal::Mistake(_, variant) => variant.lower_bounds().last_turn < Limits::BOJ.last_turn(),
        Goal::Situation(_) => true,
        Goal::Bound(_) | Goal::Work(_) => false,
    }
}

/// Enumerates the cases within `limits`, or returns `None` if there are too many.
fn all_cases(limits: Limits) -> Option<Vec<BoardCases>> {
    if limits.turns() > MAX_TURNS {
        return None;
    }
    let mut boards = Vec::new();
    let mut cases_left = MAX_CASES;
    for size in 2..=limits.size() {
        let apple_lists = apple_lists(size, limits.apples() as usize, cases_left)?;
        let turn_lists = turn_lists(size, limits, cases_left / apple_lists.len())?;
        cases_left -= apple_lists.len() * turn_lists.len();
        boards.push(BoardCases { size, apple_lists, turn_lists });
    }
    Some(boards)
}

/// Pads `turns` with turns in consecutive seconds, up to the 100 that the default limits allow.
/// Some situations require such a full list. Returns `None` if the list is already full.
fn padded_to_full_list(turns: &[Turn]) -> Option<Vec<Turn>> {
    let full_length = Limits::BOJ.turns() as usize;
    if turns.len() >= full_length {
        return None;
    }
    let first_free_second = turns.last()?.at.0 + 1;
    let padding =
        (first_free_second..).map(|second| Turn { at: Second(second), side: Side::Right });
    Some(turns.iter().copied().chain(padding).take(full_length).collect())
}
