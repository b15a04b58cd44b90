//! The `grid` engine, a reference solver that marks the apples and the snake in an array with one
//! byte per cell. It is the fastest engine, but cannot play on very large boards.

use std::cell::RefCell;
use std::collections::VecDeque;

use crate::snake::game::{Case, Cell, Ending, Heading, Outcome, Second};

/// The largest board size that this engine supports. At this size the grid takes 16 MiB per thread.
pub const MAX_SIZE: u32 = 4096;

// The states of a cell are plain bytes rather than an enum, because the allocator can hand out a
// vector of zeros without writing to it.
const EMPTY: u8 = 0;
const APPLE: u8 = 1;
const SNAKE: u8 = 2;

thread_local! {
    /// The grid that all games of a thread reuse. Each game clears only the cells that it marked,
    /// so a short game on a large board is cheap.
    static GRID: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Plays a case whose board is no larger than [`MAX_SIZE`].
pub fn play(case: &Case) -> Outcome {
    GRID.with_borrow_mut(|grid| {
        let cell_count = (case.size() as usize).pow(2);
        if grid.len() < cell_count {
            // Round the length up, so that a series of growing boards causes few allocations.
            *grid = vec![EMPTY; cell_count.next_power_of_two()];
        }
        play_on(grid, case)
    })
}

/// Plays a case on an empty `grid`, and leaves the grid empty again.
fn play_on(grid: &mut [u8], case: &Case) -> Outcome {
    let size = case.size();
    for apple in case.apples() {
        grid[apple.index(size)] = APPLE;
    }

    let mut head = Cell::START;
    grid[head.index(size)] = SNAKE;
    let mut body = VecDeque::with_capacity(case.apples().len() + 2);
    body.push_front(head.index(size));
    let mut heading = Heading::START;
    let mut second = Second::START;
    let mut turns_taken = 0;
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
