//! The valid range of each number in a case, and the errors for breaking a constraint.

use super::{Cell, Limits, Second, max_apples_on_board};
use crate::text::messages;

messages! {
    /// One of the numbers that an input consists of.
    #[derive(Copy)]
    pub enum Field {
        /// The number of rows and of columns of the board.
        Size,
        AppleCount,
        AppleRow,
        AppleColumn,
        TurnCount,
        /// The second after which a turn is made.
        TurnSecond,
    }

    /// A constraint of the problem that an input breaks.
    pub enum Violation {
        /// A number is out of range.
        Outside { field: Field, value: String, min: u32, max: u32, hint: Option<RangeHint> },
        /// An apple is on the cell where the snake starts.
        AppleOnStart,
        /// Two apples are on this cell.
        AppleRepeated(Cell),
        /// A turn is not later than the turn listed before it.
        TurnOutOfOrder { at: Second, previous: Second },
    }

    /// Advice that is appended to an out-of-range error when its likely cause is known.
    pub enum RangeHint {
        /// The row is 0, but rows count from 1.
        RowsFromOne,
        /// The column is 0, but columns count from 1.
        ColumnsFromOne,
        /// The number of turns is 0, but a case needs at least one turn.
        NeedsATurn,
        /// The second of a turn is 0, but seconds count from 1.
        SecondsFromOne,
        /// The board has no room for that many apples.
        BoardIsFull,
        /// The value would be valid under `--limits large`.
        FitsLarge,
    }
}

/// The values that one field may take.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FieldRange {
    pub field: Field,
    pub min: u32,
    pub max: u32,
    /// Whether `max` follows from the size of the board, so that larger limits would not help.
    max_is_set_by_board: bool,
    /// Whether the case is checked against the default limits, [`Limits::BOJ`]. Only then does an
    /// error suggest `--limits large`.
    has_default_limits: bool,
}

impl FieldRange {
    /// Returns the range of `field` on a board of `size`. The size matters only for the number of
    /// apples and for their rows and columns.
    pub fn of(field: Field, limits: Limits, size: u32) -> Self {
        let (min, max) = match field {
            Field::Size => (2, limits.size()),
            Field::AppleCount => (0, limits.apples().min(max_apples_on_board(size))),
            Field::AppleRow | Field::AppleColumn => (1, size),
            Field::TurnCount => (1, limits.turns()),
            Field::TurnSecond => (1, limits.last_turn()),
        };
        let max_is_set_by_board = match field {
            Field::AppleCount => max == max_apples_on_board(size),
            Field::AppleRow | Field::AppleColumn => true,
            Field::Size | Field::TurnCount | Field::TurnSecond => false,
        };
        Self { field, min, max, max_is_set_by_board, has_default_limits: limits == Limits::BOJ }
    }

    /// Returns `value` as a `u32` if it is in the range.
    pub fn check(self, value: i64) -> Result<u32, Violation> {
        match u32::try_from(value) {
            Ok(number) if (self.min..=self.max).contains(&number) => Ok(number),
            _ => Err(self.violation(value.to_string(), self.hint(value))),
        }
    }

    /// Creates the out-of-range error. `value` is text because it may be too large for any integer.
    pub fn violation(self, value: String, hint: Option<RangeHint>) -> Violation {
        Violation::Outside { field: self.field, value, min: self.min, max: self.max, hint }
    }

    /// Chooses the advice for a `value` that is out of range.
    fn hint(self, value: i64) -> Option<RangeHint> {
        let large = Self::of(self.field, Limits::LARGE, Limits::LARGE.size());
        let fits_large = (large.min.into()..=large.max.into()).contains(&value);
        let should_suggest_large =
            fits_large && self.has_default_limits && !self.max_is_set_by_board;

        match (self.field, value) {
            (Field::AppleRow, 0) => Some(RangeHint::RowsFromOne),
            (Field::AppleColumn, 0) => Some(RangeHint::ColumnsFromOne),
            (Field::TurnCount, 0) => Some(RangeHint::NeedsATurn),
            (Field::TurnSecond, 0) => Some(RangeHint::SecondsFromOne),
            (Field::AppleCount, 1..) if self.max_is_set_by_board => Some(RangeHint::BoardIsFull),
            _ if should_suggest_large => Some(RangeHint::FitsLarge),
            _ => None,
        }
    }
}
