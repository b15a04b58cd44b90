//! The `sparse` engine, a reference solver that stores the apples and the snake in hash sets. Its
//! memory use depends on the number of apples, and not on the size of the board.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::snake::game::{Case, Cell, Ending, Heading, Outcome, Second};

/// Plays `case` until the snake dies.
pub fn play(case: &Case) -> Outcome {
    let mut apples: FxHashSet<Cell> = case.apples().iter().copied().collect();
    let mut remaining_turns = case.turns().iter().peekable();
    let mut tail_to_head = VecDeque::from([Cell::START]);
    let mut occupied = FxHashSet::from_iter([Cell::START]);
    let mut head = Cell::START;
    let mut heading = Heading::START;
    let mut second = Second::START;
    let ending = loop {
        second = second.next();
        head = head.step(heading);
        if !head.is_on_board(case.size()) {
            break Ending::Wall;
        }
        if !occupied.insert(head) {
            break Ending::bite(tail_to_head.front() == Some(&head));
        }

        tail_to_head.push_back(head);
        let ate = apples.remove(&head);
        if !ate && let Some(tail) = tail_to_head.pop_front() {
            occupied.remove(&tail);
        }

        if let Some(turn) = remaining_turns.next_if(|turn| turn.at == second) {
            heading = heading.turned(turn.side);
        }
    };

    Outcome {
        answer: second,
        ending,
        length: tail_to_head.len(),
        turns_taken: case.turns().len() - remaining_turns.len(),
    }
}
