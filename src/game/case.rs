//! The `Case` type: a board with apples and turns, which is valid by construction.

use rustc_hash::FxHashSet;

use super::constraints::{Field, FieldRange, Violation};
use super::{Cell, Limits, Second, Turn};

/// A board with its apples and turns, within the limits that it was made under.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Case {
    size: u32,
    apples: Vec<Cell>,
    turns: Vec<Turn>,
}

impl Case {
    pub fn new(
        size: u32,
        apples: &[Cell],
        turns: &[Turn],
        limits: Limits,
    ) -> Result<Self, Violation> {
        let mut draft = PartialCase::new(size, limits)?;
        apples.iter().try_for_each(|&apple| draft.add_apple(apple))?;
        turns.iter().try_for_each(|&turn| draft.add_turn(turn))?;
        draft.finish()
    }

    /// Whether the case is legal under `limits` too.
    pub fn is_within(&self, limits: Limits) -> bool {
        Self::new(self.size, &self.apples, &self.turns, limits).is_ok()
    }

    /// N: the number of rows, and of columns.
    pub fn size(&self) -> u32 {
        self.size
    }

    /// The apples in the order of the file.
    pub fn apples(&self) -> &[Cell] {
        &self.apples
    }

    /// The turns in order of time; never empty.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The largest X.
    pub fn last_turn(&self) -> Second {
        self.turns[self.turns.len() - 1].at
    }
}

/// A case that is checked value by value, so that the parser can name the line of an error.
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

    pub fn bound(&self, field: Field) -> FieldRange {
        FieldRange::of(field, self.limits, self.case.size)
    }

    pub fn add_apple(&mut self, apple: Cell) -> Result<(), Violation> {
        self.bound(Field::AppleRow).check(apple.row.into())?;
        self.bound(Field::AppleColumn).check(apple.col.into())?;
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
        self.bound(Field::TurnSecond).check(turn.at.0.into())?;
        if let Some(last) = self.case.turns.last()
            && turn.at <= last.at
        {
            return Err(Violation::TurnOutOfOrder { at: turn.at, previous: last.at });
        }
        self.case.turns.push(turn);
        Ok(())
    }

    pub fn finish(self) -> Result<Case, Violation> {
        self.bound(Field::AppleCount).check(self.case.apples.len() as i64)?;
        self.bound(Field::TurnCount).check(self.case.turns.len() as i64)?;
        Ok(self.case)
    }
}
