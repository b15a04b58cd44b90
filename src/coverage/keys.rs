//! Faulty ways in which solvers hash a cell into a key, and the cells whose keys then collide. Two
//! such cells are *twins*.

use super::circumstance::Circumstance;
use crate::game::Cell;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Key {
    /// Confuses 3 7 with 7 3.
    Swapped,
    /// Confuses 1 11 with 11 1.
    JoinedDigits,
    /// Confuses 1 11 with 2 1.
    TimesTen,
    /// Confuses 1 N with 2 1.
    RowWrap,
    /// Confuses 1 1 with 1 65, as a mask of 64 bits does.
    Modulo64,
}

impl Key {
    pub const ALL: [Self; 5] =
        [Self::Swapped, Self::JoinedDigits, Self::TimesTen, Self::RowWrap, Self::Modulo64];

    /// The keys whose twins share a row or a column, as the cells of a straight snake do.
    pub const IN_LINE: [Self; 1] = [Self::Modulo64];

    /// The nearest other cells of the board that have the key of `cell`.
    #[inline]
    pub fn twins(self, cell: Cell, size: u32) -> impl Iterator<Item = Cell> {
        let shifted = |rows: i32, cols: i32| {
            Some(Cell {
                row: cell.row.checked_add_signed(rows)?,
                col: cell.col.checked_add_signed(cols)?,
            })
        };
        let width = size as i32 - 1;
        let twins = match self {
            Self::Swapped => [Some(cell.transposed()), None],
            Self::JoinedDigits => [digit_to_row(cell), digit_to_column(cell)],
            Self::TimesTen => [shifted(1, -10), shifted(-1, 10)],
            Self::RowWrap => [shifted(1, -width), shifted(-1, width)],
            Self::Modulo64 => [shifted(0, 64), shifted(0, -64)],
        };
        let twins = twins.into_iter().flatten();
        twins.filter(move |&twin| twin != cell && twin.is_on_board(size))
    }

    pub(super) fn circumstance(self) -> Circumstance {
        match self {
            Self::Swapped => Circumstance::Swapped,
            Self::JoinedDigits => Circumstance::JoinedDigits,
            Self::TimesTen => Circumstance::TimesTen,
            Self::RowWrap => Circumstance::RowWrap,
            Self::Modulo64 => Circumstance::Modulo64,
        }
    }
}

/// Moves the first digit of the column to the end of the row.
fn digit_to_row(Cell { row, col }: Cell) -> Option<Cell> {
    let unit = 10u32.pow(col.ilog10());
    let rest = col % unit;
    // No number is written with a leading 0.
    (rest > 0 && rest >= unit / 10).then_some(Cell { row: row * 10 + col / unit, col: rest })
}

fn digit_to_column(Cell { row, col }: Cell) -> Option<Cell> {
    (row % 10 > 0)
        .then(|| Cell { row: row / 10, col: row % 10 * 10u32.pow(col.ilog10() + 1) + col })
}
