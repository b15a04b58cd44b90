//! The apples of a simulated solver: where it sees them, and which of them it removes.
//!
//! The solver's bugs are given as *variants*, each of which is one exact way to make a mistake. The
//! `active` arguments contain the variants that are in effect in the current second.

use rustc_hash::FxHashMap;

use super::active::ActiveVariants;
use crate::snake::game::{AppleIndex, Case, Cell, Heading};
use crate::snake::mistakes::variant::{Kind, ListEnd, SharedBoard, Variant};

/// The apples as the solver sees them. Each is identified by its index in the case's list.
pub struct Apples<'a> {
    index: &'a AppleIndex,
    board_size: u32,
    is_removed: Vec<bool>,
    /// The number of times that the snake has eaten. An apple that is not removed can count twice.
    meal_count: usize,
    /// Maps each column to one of its apples. It is set only if all rows of the solver's board are
    /// the same list, so that the row of an apple does not matter.
    by_column: Option<FxHashMap<u32, usize>>,
    /// Used only for [`Variant::LastAppleStays`] with `at_each_meal` set.
    erasing_list: ErasingList,
}

/// Returns the cell on which a solver with `variant` puts an apple that the case lists at `cell`.
pub fn apple_seen_on(variant: Variant, cell: Cell) -> Cell {
    match variant {
        Variant::ApplesOneBased { .. } => south_east_of(cell),
        Variant::ApplesZeroBased => north_west_of(cell).unwrap_or(cell),
        Variant::ApplesTransposed => cell.transposed(),
        _ => cell,
    }
}

fn south_east_of(cell: Cell) -> Cell {
    cell.step(Heading::South).step(Heading::East)
}

fn north_west_of(cell: Cell) -> Option<Cell> {
    cell.checked_step(Heading::North)?.checked_step(Heading::West)
}

impl<'a> Apples<'a> {
    pub fn new(case: &Case, index: &'a AppleIndex, active: &ActiveVariants) -> Self {
        let count = case.apples().len();
        let mut is_removed = vec![false; count];
        if count > 0 {
            is_removed[0] |= active.has_exactly(Variant::AppleLost(ListEnd::First));
            is_removed[count - 1] |= active.has_exactly(Variant::AppleLost(ListEnd::Last));
        }

        let has_shared_rows = active.has_exactly(Variant::RowsShared(SharedBoard::Apples))
            || active.has_exactly(Variant::RowsShared(SharedBoard::Both));
        let by_column =
            has_shared_rows.then(|| case.apples().iter().map(|apple| apple.col).zip(0..).collect());

        let mut erasing_list = ErasingList::default();
        if active.has_exactly(Variant::LastAppleStays { at_each_meal: true }) {
            erasing_list.is_listed = vec![true; count];
        }

        Self { index, board_size: case.size(), is_removed, meal_count: 0, by_column, erasing_list }
    }

    /// Returns the apple that the solver sees on `cell`.
    #[inline(always)]
    pub fn on(&self, mut cell: Cell, active: &ActiveVariants) -> Option<usize> {
        // These steps undo `apple_seen_on`, and so give the cell as the case lists it.
        if active.has(Kind::ApplesOneBased) {
            cell = north_west_of(cell)?;
        }
        if active.has(Kind::ApplesZeroBased) {
            cell = south_east_of(cell);
            if !cell.is_on_board(self.board_size) {
                return None;
            }
        }
        if active.has(Kind::ApplesTransposed) {
            cell = cell.transposed();
        }

        let apple = match &self.by_column {
            Some(by_column) => *by_column.get(&cell.col)?,
            None => self.index.index_of(cell)?,
        };
        let is_out_of_order = active.has(Kind::ApplesInOrder) && apple != self.meal_count;
        let is_seen = !self.is_removed[apple] && !is_out_of_order && !active.has(Kind::AppleMissed);
        is_seen.then_some(apple)
    }

    /// Eats `apple`, and returns whether the solver removes it.
    pub fn eat(&mut self, apple: usize, active: &ActiveVariants) -> bool {
        self.meal_count += 1;
        let stays = active.iter().any(|variant| match variant {
            Variant::AppleStays | Variant::EatenCellHollow { .. } => true,
            Variant::LastAppleStays { at_each_meal: true } => {
                self.erasing_list.erase(apple);
                self.erasing_list.has_stale_copy_of(apple)
            }
            Variant::LastAppleStays { at_each_meal: false } => apple + 1 == self.is_removed.len(),
            _ => false,
        });
        self.is_removed[apple] = !stays;
        !stays
    }

    /// Eats and removes `apple` as a correct solver does.
    pub fn eat_correctly(&mut self, apple: usize) {
        self.meal_count += 1;
        self.is_removed[apple] = true;
    }

    /// Removes the apple that the case lists at `cell` without eating it, and returns its index.
    pub fn wipe(&mut self, cell: Cell) -> Option<usize> {
        let apple = self.index.index_of(cell)?;
        self.is_removed[apple] = true;
        Some(apple)
    }

    /// Returns whether the snake has eaten as many times as the case has apples.
    pub fn are_all_eaten(&self) -> bool {
        self.meal_count == self.is_removed.len()
    }
}

/// The list of apples in a solver that erases each eaten apple, but keeps searching the list up to
/// its original length.
///
/// Erasing shifts the later apples down, which leaves a stale copy of the last apple past the end.
/// For example, erasing A from `[A, B, C]` leaves `[B, C, C]` in memory. The solver keeps finding
/// the extra C, even after it has eaten C itself.
#[derive(Default)]
struct ErasingList {
    /// Whether each apple is still in the list. Trailing `false` entries are removed, so the last
    /// entry always belongs to the list's last apple.
    is_listed: Vec<bool>,
    /// The apples that have a stale copy, in descending order.
    stale_copies: Vec<usize>,
}

impl ErasingList {
    fn erase(&mut self, apple: usize) {
        if self.is_listed.get(apple) == Some(&true) {
            self.stale_copies.push(self.is_listed.len() - 1);
            self.is_listed[apple] = false;
            while self.is_listed.last() == Some(&false) {
                self.is_listed.pop();
            }
        }
    }

    fn has_stale_copy_of(&self, apple: usize) -> bool {
        // The comparison is reversed because the list is in descending order.
        self.stale_copies.binary_search_by(|copy| apple.cmp(copy)).is_ok()
    }
}
