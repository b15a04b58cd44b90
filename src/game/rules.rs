//! What a valid case may hold, and the words for each way of breaking that.

use super::{Cell, Limits, Second};

/// A number of the input.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Size,
    AppleCount,
    AppleRow,
    AppleColumn,
    TurnCount,
    TurnSecond,
}

impl Field {
    pub fn name(self) -> &'static str {
        match self {
            Self::Size => "N",
            Self::AppleCount => "K",
            Self::AppleRow => "apple row",
            Self::AppleColumn => "apple column",
            Self::TurnCount => "L",
            Self::TurnSecond => "X",
        }
    }
}

/// The values that one field may take.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FieldRange {
    pub field: Field,
    pub least: u32,
    pub most: u32,
    /// Whether `most` comes from the size of the board, which no profile can lift.
    set_by_board: bool,
}

impl FieldRange {
    /// The bound of `field` on a board of `size`, which matters to the apples alone.
    pub fn of(field: Field, limits: Limits, size: u32) -> Self {
        let (least, most) = match field {
            Field::Size => (2, limits.size()),
            Field::AppleCount => (0, limits.apples().min(apple_room(size))),
            Field::AppleRow | Field::AppleColumn => (1, size),
            Field::TurnCount => (1, limits.turns()),
            Field::TurnSecond => (1, limits.last_turn()),
        };
        let set_by_board = match field {
            Field::AppleCount => most == apple_room(size),
            other => matches!(other, Field::AppleRow | Field::AppleColumn),
        };
        Self {
            field,
            least,
            most,
            set_by_board,
        }
    }

    pub fn check(self, value: i64) -> Result<u32, Violation> {
        u32::try_from(value)
            .ok()
            .filter(|value| (self.least..=self.most).contains(value))
            .ok_or_else(|| Violation::Outside {
                bound: self,
                value: value.to_string(),
                hint: self.hint(value),
            })
    }

    fn hint(self, value: i64) -> &'static str {
        let widest = Self::of(self.field, Limits::LARGE, Limits::LARGE.size());
        let fits_large = (widest.least.into()..=widest.most.into()).contains(&value);
        match (self.field, value) {
            (Field::AppleRow, 0) => "; rows count from 1",
            (Field::AppleColumn, 0) => "; columns count from 1",
            (Field::TurnCount, 0) => "; a case needs at least one turn",
            (Field::TurnSecond, 0) => "; the first turn can come after second 1",
            (Field::AppleCount, 1..) if self.set_by_board => "; the board has no room for more",
            _ if fits_large && !self.set_by_board => "; `--limits large` allows it",
            _ => "",
        }
    }
}

/// How many apples fit on a board: one on every cell but the start.
pub fn apple_room(size: u32) -> u32 {
    size.saturating_mul(size).saturating_sub(1)
}

/// Why some numbers are not a case.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Violation {
    #[error("{} {value} is outside {}..{}{hint}", bound.field.name(), bound.least, bound.most)]
    Outside {
        bound: FieldRange,
        value: String,
        hint: &'static str,
    },
    #[error("apple 1 1 is on the start cell; any other cell is allowed")]
    AppleOnStart,
    #[error("apple {0} is listed twice; all apples must differ")]
    AppleRepeated(Cell),
    #[error("X {at} does not come after the X before it, {previous}; X must increase")]
    TurnOutOfOrder { at: Second, previous: Second },
}
