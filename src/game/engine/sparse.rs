//! The `sparse` engine, which solves a case without a grid: its memory is O(K + L) for any N.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::game::{Case, Cell, Ending, Heading, Outcome, Second};

pub fn play(case: &Case) -> Outcome {
    let mut apples: FxHashSet<Cell> = case.apples().iter().copied().collect();
    let mut turns_due = case.turns().iter().peekable();
    let mut tail_to_head = VecDeque::from([Cell::START]);
    let mut covered = FxHashSet::from_iter([Cell::START]);
    let (mut head, mut heading, mut second) = (Cell::START, Heading::START, Second::START);
    let ending = loop {
        second = second.next();
        head = head.step(heading);
        if !head.is_on_board(case.size()) {
            break Ending::Wall;
        }
        if !covered.insert(head) {
            break Ending::bite(tail_to_head.front() == Some(&head));
        }
        tail_to_head.push_back(head);
        if !apples.remove(&head)
            && let Some(tail) = tail_to_head.pop_front()
        {
            covered.remove(&tail);
        }
        if let Some(turn) = turns_due.next_if(|turn| turn.at == second) {
            heading = heading.turned(turn.side);
        }
    };
    Outcome {
        answer: second,
        ending,
        length: tail_to_head.len(),
        turns_taken: case.turns().len() - turns_due.len(),
    }
}
