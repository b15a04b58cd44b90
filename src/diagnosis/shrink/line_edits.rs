//! Shrinking candidates made by removing lines or lowering numbers, with the other lines unchanged.

use super::chunks::chunks;
use super::odds::Edit;
use crate::game::{Case, Limits, Second, Turn, solve};

/// At most about `max` candidates of each kind.
pub fn of(case: &Case, limits: Limits, max: usize) -> Vec<(Edit, Case)> {
    let (size, apples, turns) = (case.size(), case.apples(), case.turns());
    let mut edits = Vec::new();
    let mut propose = |edit, size, apples: &[_], turns: &[_]| {
        edits.extend(Case::new(size, apples, turns, limits).map(|case| (edit, case)));
    };
    let outcome = solve(case);
    let (taken, unreached) = turns.split_at(outcome.turns_taken);
    propose(Edit::DropIdleLines, size, apples, taken);
    for cut in chunks(apples.len(), max) {
        let kept = [&apples[..cut.start], &apples[cut.end..]].concat();
        propose(Edit::DropApples, size, &kept, turns);
    }
    for cut in chunks(turns.len(), max) {
        let kept = [&turns[..cut.start], &turns[cut.end..]].concat();
        propose(Edit::DropTurns, size, apples, &kept);
    }
    let soonest = (outcome.answer.0..).map(Second).zip(unreached);
    let soonest = soonest.map(|(at, &turn)| Turn { at, ..turn });
    let moved: Vec<_> = taken.iter().copied().chain(soonest).collect();
    propose(Edit::LowerLastTurn, size, apples, &moved);
    for at in below(case.last_turn().0, 1).take(max) {
        let mut lowered = turns.to_vec();
        lowered[turns.len() - 1].at = Second(at);
        propose(Edit::LowerLastTurn, size, apples, &lowered);
    }
    for smaller in below(size, 2).take(max) {
        let kept = apples.iter().filter(|apple| apple.is_on_board(smaller));
        let kept: Vec<_> = kept.copied().collect();
        propose(Edit::CutBoard, smaller, &kept, turns);
    }
    edits
}

/// `min`, then halfway up to `value`, and so on, which finds a threshold in few steps.
fn below(value: u32, min: u32) -> impl Iterator<Item = u32> {
    let gaps = std::iter::successors(Some(value - min), |gap| Some(gap / 2));
    gaps.take_while(|&gap| gap > 0).map(move |gap| value - gap)
}
