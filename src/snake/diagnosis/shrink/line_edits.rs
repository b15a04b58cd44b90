//! Proposes smaller cases by removing lines or lowering numbers. All other lines stay as they are.

use std::iter::successors;
use std::ops::Range;

use super::odds::Edit;
use crate::snake::game::{Case, Limits, Second, Turn, solve};

/// Returns the valid cases that result from editing lines of `case`, up to about `max` for each
/// kind of edit.
pub fn propose(case: &Case, limits: Limits, max: usize) -> Vec<(Edit, Case)> {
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

    add_if_valid(Edit::DropIdleLines, size, apples, taken_turns);
    for cut in chunks(apples.len(), max) {
        let kept = [&apples[..cut.start], &apples[cut.end..]].concat();
        add_if_valid(Edit::DropApples, size, &kept, turns);
    }
    for cut in chunks(turns.len(), max) {
        let kept = [&turns[..cut.start], &turns[cut.end..]].concat();
        add_if_valid(Edit::DropTurns, size, apples, &kept);
    }

    // Move the unreached turns to the earliest seconds in which they are still unreached.
    let mut packed_turns = taken_turns.to_vec();
    for (second, &turn) in (outcome.answer.0..).zip(unreached_turns) {
        packed_turns.push(Turn { at: Second(second), ..turn });
    }
    add_if_valid(Edit::LowerLastTurn, size, apples, &packed_turns);

    for second in values_below(case.last_turn().0, 1).take(max) {
        let mut lowered = turns.to_vec();
        lowered[turns.len() - 1].at = Second(second);
        add_if_valid(Edit::LowerLastTurn, size, apples, &lowered);
    }
    for smaller_size in values_below(size, 2).take(max) {
        let kept: Vec<_> =
            apples.iter().copied().filter(|apple| apple.is_on_board(smaller_size)).collect();
        add_if_valid(Edit::CutBoard, smaller_size, &kept, turns);
    }
    proposals
}

/// Returns `min`, and then values that each halve the gap to `value`. Trying them in this order
/// finds a threshold in few steps.
fn values_below(value: u32, min: u32) -> impl Iterator<Item = u32> {
    successors(Some(value - min), |gap| Some(gap / 2))
        .take_while(|&gap| gap > 0)
        .map(move |gap| value - gap)
}

/// Returns up to `max` ranges of a list of `count` items that are worth trying to remove.
///
/// These are all ranges if there are few enough. Otherwise they are the whole list, its halves,
/// their halves and so on, as in delta debugging.
pub fn chunks(count: usize, max: usize) -> Vec<Range<usize>> {
    if count * (count + 1) / 2 <= max {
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
