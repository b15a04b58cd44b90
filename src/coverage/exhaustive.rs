//! Deciding which goals are possible under small limits, by examining every case.

use rayon::prelude::*;

use super::{Goal, GoalId, goals_met};
use crate::game::{Case, Limits, Second, Side, Turn, apple_lists, turn_lists};
use crate::progress::{Progress, WorkError};

/// About a second of work.
const MAX_CASES: usize = 400_000;
/// Longer lists take too much memory, and only N = 2 would have few enough of them.
const MAX_TURNS: u32 = 400;

/// Each of `goals` that was decided, with whether some case within `limits` meets it. None is
/// decided if there are too many cases.
pub fn decide_by_every_case(
    goals: &[GoalId],
    limits: Limits,
    progress: &dyn Progress,
) -> Result<Vec<(GoalId, bool)>, WorkError> {
    // Bounds, and a table of turns that is too small, depend on turns that are never reached.
    let mut open = goals.to_vec();
    open.retain(|id| match id.goal() {
        Goal::Mistake(_, variant) => variant.needs().last_turn < Limits::BOJ.last_turn(),
        Goal::Situation(_) => true,
        Goal::Bound(_) => false,
    });
    let (mut boards, mut room) = (Vec::new(), MAX_CASES);
    for size in 2..=limits.size() {
        let lists = (!open.is_empty() && limits.turns() <= MAX_TURNS)
            .then(|| apple_lists(size, limits.apples() as usize, room))
            .flatten()
            .and_then(|apples| Some((turn_lists(size, limits, room / apples.len())?, apples)));
        let Some((turns, apples)) = lists else {
            return Ok(Vec::new());
        };
        room -= turns.len() * apples.len();
        boards.push((size, turns, apples));
    }
    let mut decided = Vec::new();
    for (size, all_turns, all_apples) in boards {
        let filled = all_turns.iter().filter_map(|turns| filled_up(turns));
        let all_turns: Vec<_> = filled.chain(all_turns.iter().cloned()).collect();
        for apples in all_apples {
            progress.check_interrupt()?;
            let met = all_turns.par_iter().filter_map(|turns| {
                let case = Case::new(size, &apples, turns, limits).ok()?;
                goals_met(&case, limits, &open).ok()
            });
            let met: Vec<_> = met.flatten_iter().collect();
            decided.extend(open.extract_if(.., |id| met.contains(id)).map(|id| (id, true)));
        }
    }
    decided.extend(open.into_iter().map(|id| (id, false)));
    Ok(decided)
}

/// The list with more turns right after its last, until situations count it as full.
fn filled_up(turns: &[Turn]) -> Option<Vec<Turn>> {
    let (full, side) = (Limits::BOJ.turns() as usize, Side::Right);
    let later = (turns.last()?.at.0 + 1..).map(|at| Turn { at: Second(at), side });
    (turns.len() < full).then(|| turns.iter().copied().chain(later).take(full).collect())
}
