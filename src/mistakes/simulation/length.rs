//! Playing a flaw that changes only the snake's length. The head keeps the right path, so no board
//! is needed: it bites where it was at most its length ago.

use super::active::ActiveFlaws;
use super::apples::Apples;
use crate::game::{Ending, Second, Step, Trace};
use crate::mistakes::flaw::{Flaw, Kind};

pub fn length_changes_answer(flaw: Flaw, right: &Trace) -> bool {
    let slips = [flaw.into()];
    let flaws = ActiveFlaws::new(&slips);
    let (mut apples, mut length) = (Apples::new(right.case, right.apples, &flaws), 1);
    let bites = |second: Second, step: Step, length: u32| {
        (step.earlier_visit).is_some_and(|visit| second.0 - visit.0 <= length)
    };
    for (second, step) in right.moves() {
        if bites(second, step, length) {
            return true;
        }
        if let Some(apple) = apples.on(step.cell, &flaws) {
            apples.eat(apple, &flaws);
            length += u32::from(!flaws.has(Kind::NeverGrows));
        }
    }
    right.ending != Ending::Wall && !bites(right.answer(), right.at(right.answer()), length)
}
