//! Finds the games in which a solver would confuse two cells.
//!
//! Some solvers store apples or body cells in a set, and encode each cell as a single key such as
//! `10 * row + column`. The key is *faulty* if two different cells can have the same key, and such
//! cells are said to *collide*. The solver only fails on a game in which mistaking one of those
//! cells for the other changes the answer.

use crate::snake::game::{Cell, CellSet, Second, Trace};
use crate::text::messages;

messages! {
    /// A faulty way to encode a cell as a key. The examples give cells as (row, column), and N is
    /// the size of the board.
    #[derive(Copy, Hash)]
    pub enum FaultyKey {
        /// The order of the row and the column is lost, so (3, 7) collides with (7, 3).
        Swapped,
        /// The two numbers are joined as text, so (1, 11) collides with (11, 1).
        JoinedDigits,
        /// The key is `10 * row + column`, so (1, 11) collides with (2, 1).
        TimesTen,
        /// The key is `(N - 1) * row + column`, so (1, N) collides with (2, 1).
        RowWrap,
        /// Each row is a mask of 64 bits, so (1, 1) collides with (1, 65).
        Modulo64,
    }
}

impl FaultyKey {
    pub const ALL: [Self; 5] =
        [Self::Swapped, Self::JoinedDigits, Self::TimesTen, Self::RowWrap, Self::Modulo64];

    /// The keys under which cells in the same row or column can collide. While the snake is in one
    /// straight line, no other key can confuse two of its cells.
    pub const IN_LINE: [Self; 1] = [Self::Modulo64];

    /// Returns the nearest cells on a board of `size` that collide with `cell`.
    #[inline]
    pub fn colliding_cells(self, cell: Cell, size: u32) -> impl Iterator<Item = Cell> {
        let shifted = |rows: i32, cols: i32| {
            Some(Cell {
                row: cell.row.checked_add_signed(rows)?,
                col: cell.col.checked_add_signed(cols)?,
            })
        };
        let width = size as i32 - 1;
        let candidates = match self {
            Self::Swapped => [Some(cell.transposed()), None],
            Self::JoinedDigits => [move_digit_to_row(cell), move_digit_to_column(cell)],
            Self::TimesTen => [shifted(1, -10), shifted(-1, 10)],
            Self::RowWrap => [shifted(1, -width), shifted(-1, width)],
            Self::Modulo64 => [shifted(0, 64), shifted(0, -64)],
        };
        candidates
            .into_iter()
            .flatten()
            .filter(move |&other| other != cell && other.is_on_board(size))
    }
}

/// Moves the first digit of the column to the end of the row, so (1, 23) becomes (12, 3). Returns
/// `None` if the rest of the column would be empty or start with a 0.
fn move_digit_to_row(Cell { row, col }: Cell) -> Option<Cell> {
    // The place value of the first digit, such as 100 for column 234.
    let place_value = 10u32.pow(col.ilog10());
    let first_digit = col / place_value;
    let rest = col % place_value;
    let is_rest_valid = rest > 0 && rest >= place_value / 10;
    is_rest_valid.then_some(Cell { row: row * 10 + first_digit, col: rest })
}

/// Moves the last digit of the row to the front of the column, so (12, 3) becomes (1, 23). Returns
/// `None` if that digit is 0.
fn move_digit_to_column(Cell { row, col }: Cell) -> Option<Cell> {
    let last_digit = row % 10;
    if last_digit == 0 {
        return None;
    }
    Some(Cell { row: row / 10, col: last_digit * 10u32.pow(col.ilog10() + 1) + col })
}

/// A set of faulty keys.
#[derive(Clone, Copy, Default)]
pub struct FaultyKeySet([bool; FaultyKey::ALL.len()]);

impl FaultyKeySet {
    pub fn contains(self, key: FaultyKey) -> bool {
        self.0[key as usize]
    }

    /// Adds each of `keys` under which `cell` collides with a cell for which `is_relevant` is true.
    #[inline]
    fn add_colliding(
        &mut self,
        keys: &[FaultyKey],
        cell: Cell,
        size: u32,
        is_relevant: impl Fn(Cell) -> bool,
    ) {
        for &key in keys {
            if !self.contains(key) && key.colliding_cells(cell, size).any(&is_relevant) {
                self.0[key as usize] = true;
            }
        }
    }
}

/// Returns the keys under which a solver eats an apple that is not there, in the second `until` or
/// before. That happens if the head enters an empty cell that collides with an apple that is never
/// eaten.
pub fn keys_that_invent_an_apple(trace: &Trace, until: Second) -> FaultyKeySet {
    let is_entered_while_empty = |cell| {
        trace.visits_to(cell).any(|visit| visit > Second::START && visit <= until)
            && trace.apples.index_of(cell).is_none()
    };

    // Look for the cells that collide with each apple, rather than the apples that collide with
    // each move. The result is the same, and there are usually fewer apples than moves.
    let mut keys = FaultyKeySet::default();
    for &apple in trace.case.apples() {
        if !trace.visits(apple) {
            keys.add_colliding(&FaultyKey::ALL, apple, trace.case.size(), is_entered_while_empty);
        }
    }
    keys
}

/// Returns the keys under which two eaten apples collide, so that a solver eats only one of them.
pub fn keys_that_merge_apples(trace: &Trace) -> FaultyKeySet {
    let is_eaten_apple = |cell| trace.apples.index_of(cell).is_some() && trace.visits(cell);

    let mut keys = FaultyKeySet::default();
    for &apple in trace.case.apples() {
        if trace.visits(apple) {
            keys.add_colliding(&FaultyKey::ALL, apple, trace.case.size(), is_eaten_apple);
        }
    }
    keys
}

/// Returns the keys under which a solver sees a bite that does not happen, because the head enters
/// a free cell that collides with a cell of the body.
pub fn keys_that_invent_a_bite(trace: &Trace) -> FaultyKeySet {
    let size = trace.case.size();
    let mut keys = FaultyKeySet::default();
    // The tail follows the same path as the head, some seconds behind it.
    let mut tail_path = trace.steps();
    let mut body = CellSet::new(size);
    body.set(Cell::START, true);

    for (_, step, is_straight) in trace.moves_with_straightness() {
        let head = step.cell;
        let possible_keys = if is_straight { &FaultyKey::IN_LINE[..] } else { &FaultyKey::ALL };
        keys.add_colliding(possible_keys, head, size, |other| {
            // A cell that is farther away than the snake's length cannot be part of the body. That
            // is cheaper to check than `body`.
            let distance = other.row.abs_diff(head.row) + other.col.abs_diff(head.col);
            distance <= step.length && body.contains(other)
        });

        body.set(head, true);
        if !step.ate
            && let Some(tail) = tail_path.next()
        {
            body.set(tail.cell, false);
        }
    }
    keys
}
