//! A test case, and the validation that makes it impossible to construct an invalid one.

use rustc_hash::FxHashSet;

use super::constraints::{Field, FieldRange, Violation};
use super::{Cell, Limits, Second, Turn};
use crate::problem::Input;

/// One input of the problem: a board size, the apples and the turns.
///
/// A case is always valid under the limits that were passed when it was created.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Case {
    size: u32,
    apples: Vec<Cell>,
    turns: Vec<Turn>,
}

impl Case {
    /// Creates a case, or returns the first constraint that the values violate.
    pub fn new(
        size: u32,
        apples: &[Cell],
        turns: &[Turn],
        limits: Limits,
    ) -> Result<Self, Violation> {
        let mut partial = PartialCase::new(size, limits)?;
        for &apple in apples {
            partial.add_apple(apple)?;
        }
        for &turn in turns {
            partial.add_turn(turn)?;
        }
        partial.finish()
    }

    /// Returns the parsed case inside `input`. Panics if `input` belongs to a problem other than
    /// Snake.
    pub fn of_input(input: &Input) -> &Self {
        input.parsed().expect("a problem is given only its own inputs")
    }

    /// Like `of_input`, but returns an owned case.
    pub fn from_input(input: Input) -> Self {
        input.into_parsed().expect("a problem is given only its own inputs")
    }

    /// Returns whether the case is also valid under `limits`.
    pub fn is_within(&self, limits: Limits) -> bool {
        Self::new(self.size, &self.apples, &self.turns, limits).is_ok()
    }

    /// Returns the size of the board, which is its number of rows and also of columns.
    pub fn size(&self) -> u32 {
        self.size
    }

    /// Returns the apples in the order in which the input lists them.
    pub fn apples(&self) -> &[Cell] {
        &self.apples
    }

    /// Returns the turns in order of time. There is always at least one.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// Returns the second of the last turn, even if the snake dies before it.
    pub fn last_turn(&self) -> Second {
        self.turns[self.turns.len() - 1].at
    }
}

/// A case under construction. Each value is validated as it is added, so that the parser can report
/// the line of an error.
pub(super) struct PartialCase {
    case: Case,
    limits: Limits,
    apples_seen: FxHashSet<Cell>,
}

impl PartialCase {
    pub fn new(size: u32, limits: Limits) -> Result<Self, Violation> {
        FieldRange::of(Field::Size, limits, size).check(size.into())?;
        Ok(Self {
            case: Case { size, apples: Vec::new(), turns: Vec::new() },
            limits,
            apples_seen: FxHashSet::default(),
        })
    }

    /// Returns the values that `field` may have on this board.
    pub fn range(&self, field: Field) -> FieldRange {
        FieldRange::of(field, self.limits, self.case.size)
    }

    pub fn add_apple(&mut self, apple: Cell) -> Result<(), Violation> {
        self.range(Field::AppleRow).check(apple.row.into())?;
        self.range(Field::AppleColumn).check(apple.col.into())?;
        if apple == Cell::START {
            return Err(Violation::AppleOnStart);
        }
        if !self.apples_seen.insert(apple) {
            return Err(Violation::AppleRepeated(apple));
        }

        self.case.apples.push(apple);
        Ok(())
    }

    pub fn add_turn(&mut self, turn: Turn) -> Result<(), Violation> {
        self.range(Field::TurnSecond).check(turn.at.0.into())?;
        if let Some(last) = self.case.turns.last()
            && turn.at <= last.at
        {
            return Err(Violation::TurnOutOfOrder { at: turn.at, previous: last.at });
        }

        self.case.turns.push(turn);
        Ok(())
    }

    /// Checks the numbers of apples and turns, and returns the finished case.
    pub fn finish(self) -> Result<Case, Violation> {
        self.range(Field::AppleCount).check(self.case.apples.len() as i64)?;
        self.range(Field::TurnCount).check(self.case.turns.len() as i64)?;
        Ok(self.case)
    }
}
