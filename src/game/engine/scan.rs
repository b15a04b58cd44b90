//! The `scan` engine, which follows the statement literally with lists alone: the test oracle for
//! the other engines.

use std::collections::VecDeque;

use crate::game::{Case, Cell, Ending, Heading, Outcome, Second};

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
        if let Some(eaten) = apples.iter().position(|&apple| apple == head) {
            apples.swap_remove(eaten);
        } else {
            body.pop_back();
        }
        if let Ok(listed) = case.turns().binary_search_by_key(&second, |turn| turn.at) {
            heading = heading.turned(case.turns()[listed].side);
            turns_taken += 1;
        }
    };
    Outcome { answer: second, ending, length: body.len(), turns_taken }
}
