//! Proposes smaller cases by removing lines of the input or lowering the numbers in them. All other
//! lines stay as they are.
//!
//! A turn is *unreached* if the snake dies before making it.

use std::iter::successors;
use std::ops::Range;

use super::odds::CaseEdit;
use crate::snake::game::{Case, Limits, Second, Turn, solve};

/// Returns the valid cases that result from editing lines of `case`, up to about `max` for each
/// kind of edit.
pub fn propose(case: &Case, limits: Limits, max: usize) -> Vec<(CaseEdit, Case)> {
    let size = case.size();
    let apples = case.apples();
    let turns = case.turns();
    let outcome = solve(case);
    let (taken_turns, unreached_turns) = turns.split_at(outcome.turns_taken);

    let mut proposals = Vec::new();
    let mut add_if_valid = |edit, size, apples: &[_], turns: &[_]| {
        if let Ok(case) = Case::new(size, apples, turns, limits) {
            proposals.push((edit, case));
        }
    };

    add_if_valid(CaseEdit::DropUnusedLines, size, apples, taken_turns);
    for cut in chunks(apples.len(), max) {
        let kept = [&apples[..cut.start], &apples[cut.end..]].concat();
        add_if_valid(CaseEdit::DropApples, size, &kept, turns);
    }
    for cut in chunks(turns.len(), max) {
        let kept = [&turns[..cut.start], &turns[cut.end..]].concat();
        add_if_valid(CaseEdit::DropTurns, size, apples, &kept);
    }

    // Move the unreached turns as early as possible without changing the game: into consecutive
    // seconds, starting with the second in which the snake dies.
    let mut packed_turns = taken_turns.to_vec();
    for (second, &turn) in (outcome.answer.0..).zip(unreached_turns) {
        packed_turns.push(Turn { at: Second(second), ..turn });
    }
    add_if_valid(CaseEdit::LowerLastTurn, size, apples, &packed_turns);

    // Move only the last turn to an earlier second. The earliest possible second is 1.
    for second in values_below(case.last_turn().0, 1).take(max) {
        let mut lowered = turns.to_vec();
        lowered[turns.len() - 1].at = Second(second);
        add_if_valid(CaseEdit::LowerLastTurn, size, apples, &lowered);
    }
    // Make the board smaller. The smallest valid board is 2 x 2.
    for smaller_size in values_below(size, 2).take(max) {
        let kept: Vec<_> =
            apples.iter().copied().filter(|apple| apple.is_on_board(smaller_size)).collect();
        add_if_valid(CaseEdit::ShrinkBoard, smaller_size, &kept, turns);
    }
    proposals
}

/// Returns `min`, and then values that each halve the remaining gap to `value`. For example,
/// `values_below(17, 1)` gives 1, 9, 13, 15 and 16. As in a binary search, this order finds the
/// smallest value that still fails in few steps.
fn values_below(value: u32, min: u32) -> impl Iterator<Item = u32> {
    successors(Some(value - min), |gap| Some(gap / 2))
        .take_while(|&gap| gap > 0)
        .map(move |gap| value - gap)
}

/// Returns up to `max` ranges of a list of `count` items that are worth trying to remove.
///
/// If the list has at most `max` non-empty ranges, all of them are returned. Otherwise the result
/// is the whole list, its halves, their halves and so on, as in delta debugging.
pub fn chunks(count: usize, max: usize) -> Vec<Range<usize>> {
    let range_count = count * (count + 1) / 2;
    if range_count <= max {
        return (0..count)
            .flat_map(|start| (start + 1..=count).map(move |end| start..end))
            .collect();
    }
    successors(Some(count), |&length| (length > 1).then(|| length.div_ceil(2)))
        .flat_map(|length| {
            (0..count).step_by(length).map(move |start| start..count.min(start + length))
        })
        .take(max)
        .collect()
}
