//! The constraints on a case's values, and the errors for violating them.

use super::{Cell, Limits, Second, apple_room};
use crate::text::messages;

messages! {
    /// A number of the input.
    #[derive(Copy)]
    pub enum Field {
        Size,
        AppleCount,
        AppleRow,
        AppleColumn,
        TurnCount,
        TurnSecond,
    }

    /// Why some numbers are not a case.
    pub enum Violation {
        Outside { field: Field, value: String, min: u32, max: u32, hint: Option<RangeHint> },
        AppleOnStart,
        AppleRepeated(Cell),
        TurnOutOfOrder { at: Second, previous: Second },
    }

    pub enum RangeHint {
        RowsFromOne,
        ColumnsFromOne,
        NeedsATurn,
        SecondsFromOne,
        BoardIsFull,
        FitsLarge,
    }
}

/// The values that one field may take.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FieldRange {
    pub field: Field,
    pub min: u32,
    pub max: u32,
    /// Whether `max` comes from the size of the board, which no limit profile can raise.
    set_by_board: bool,
    /// Whoever chose other limits than the default needs no advice to change them.
    is_default: bool,
}

impl FieldRange {
    /// The range of `field` on a board of `size`; only the apples depend on the size.
    pub fn of(field: Field, limits: Limits, size: u32) -> Self {
        let (min, max) = match field {
            Field::Size => (2, limits.size()),
            Field::AppleCount => (0, limits.apples().min(apple_room(size))),
            Field::AppleRow | Field::AppleColumn => (1, size),
            Field::TurnCount => (1, limits.turns()),
            Field::TurnSecond => (1, limits.last_turn()),
        };
        let set_by_board = match field {
            Field::AppleCount => max == apple_room(size),
            other => matches!(other, Field::AppleRow | Field::AppleColumn),
        };
        Self { field, min, max, set_by_board, is_default: limits == Limits::BOJ }
    }

    pub fn check(self, value: i64) -> Result<u32, Violation> {
        u32::try_from(value)
            .ok()
            .filter(|value| (self.min..=self.max).contains(value))
            .ok_or_else(|| self.violation(value.to_string(), self.hint(value)))
    }

    pub fn violation(self, value: String, hint: Option<RangeHint>) -> Violation {
        let (field, min, max) = (self.field, self.min, self.max);
        Violation::Outside { field, value, min, max, hint }
    }

    fn hint(self, value: i64) -> Option<RangeHint> {
        let widest = Self::of(self.field, Limits::LARGE, Limits::LARGE.size());
        let fits_large = (widest.min.into()..=widest.max.into()).contains(&value);
        Some(match (self.field, value) {
            (Field::AppleRow, 0) => RangeHint::RowsFromOne,
            (Field::AppleColumn, 0) => RangeHint::ColumnsFromOne,
            (Field::TurnCount, 0) => RangeHint::NeedsATurn,
            (Field::TurnSecond, 0) => RangeHint::SecondsFromOne,
            (Field::AppleCount, 1..) if self.set_by_board => RangeHint::BoardIsFull,
            _ if fits_large && self.is_default && !self.set_by_board => RangeHint::FitsLarge,
            _ => return None,
        })
    }
}
