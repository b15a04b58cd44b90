//! The `grid` engine, which solves a case with an occupancy grid: constant time per second, and N x
//! N bytes.

use std::cell::RefCell;
use std::collections::VecDeque;

use crate::game::{Case, Cell, Ending, Heading, Outcome, Second};

/// 16 MiB of grid for each thread.
pub const MAX_SIZE: u32 = 4096;

// Plain bytes, because a vector of zeros comes from the system without being cleared.
const EMPTY: u8 = 0;
const APPLE: u8 = 1;
const SNAKE: u8 = 2;

thread_local! {
    /// Empty between games. Each game clears only the cells that it set, so a short game is cheap.
    static GRID: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

pub fn play(case: &Case) -> Outcome {
    GRID.with_borrow_mut(|grid| {
        let cells = (case.size() as usize).pow(2);
        if grid.len() < cells {
            *grid = vec![EMPTY; cells.next_power_of_two()];
        }
        play_on(grid, case)
    })
}

fn play_on(grid: &mut [u8], case: &Case) -> Outcome {
    let size = case.size();
    for apple in case.apples() {
        grid[apple.index(size)] = APPLE;
    }
    let mut head = Cell::START;
    grid[head.index(size)] = SNAKE;
    let mut body = VecDeque::with_capacity(case.apples().len() + 2);
    body.push_front(head.index(size));
    let (mut heading, mut second, mut turns_taken) = (Heading::START, Second::START, 0);
    let ending = loop {
        second = second.next();
        head = head.step(heading);
        if !head.is_on_board(size) {
            break Ending::Wall;
        }
        let entered = head.index(size);
        match std::mem::replace(&mut grid[entered], SNAKE) {
            SNAKE => break Ending::bite(body.back() == Some(&entered)),
            APPLE => {}
            _ => {
                if let Some(tail) = body.pop_back() {
                    grid[tail] = EMPTY;
                }
            }
        }
        body.push_front(entered);
        if let Some(turn) = case.turns().get(turns_taken)
            && turn.at == second
        {
            heading = heading.turned(turn.side);
            turns_taken += 1;
        }
    };
    let apples = case.apples().iter().map(|apple| apple.index(size));
    for marked in apples.chain(body.iter().copied()) {
        grid[marked] = EMPTY;
    }
    Outcome { answer: second, ending, length: body.len(), turns_taken }
}
