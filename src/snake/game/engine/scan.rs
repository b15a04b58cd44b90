//! The `scan` engine, a reference solver that follows the problem statement literally and searches
//! plain lists. It is slow but easy to verify, so tests compare the other engines with it.

use std::collections::VecDeque;

use crate::snake::game::{Case, Cell, Ending, Heading, Outcome, Second};

/// Plays `case` until the snake dies.
pub fn play(case: &Case) -> Outcome {
    let mut apples = case.apples().to_vec();
    let mut body = VecDeque::from([Cell::START]);
    let mut heading = Heading::START;
    let mut second = Second::START;
    let mut turns_taken = 0;

    let ending = loop {
        second = second.next();
        let head = body[0].step(heading);
        if !head.is_on_board(case.size()) {
            break Ending::Wall;
        }
        if let Some(segment) = body.iter().position(|&cell| cell == head) {
            break Ending::bite(segment == body.len() - 1);
        }

        body.push_front(head);
        if let Some(apple_index) = apples.iter().position(|&apple| apple == head) {
            apples.swap_remove(apple_index);
        } else {
            body.pop_back();
        }

        if let Ok(turn_index) = case.turns().binary_search_by_key(&second, |turn| turn.at) {
            heading = heading.turned(case.turns()[turn_index].side);
            turns_taken += 1;
        }
    };

    Outcome { answer: second, ending, length: body.len(), turns_taken }
}
