//! Where a simulated solver sees apples, and which of them it removes.

use rustc_hash::FxHashMap;

use super::active::ActiveFlaws;
use crate::game::{AppleIndex, Case, Cell, Heading};
use crate::mistakes::flaw::{Flaw, Kind, ListEnd, SharedBoard};

/// Apples are identified by their index in the list.
pub struct Apples<'a> {
    index: &'a AppleIndex,
    size: u32,
    removed: Vec<bool>,
    /// Where the rows are one list: an apple of each column.
    by_column: Option<FxHashMap<u32, usize>>,
    /// Which indices are left in a list that is being shortened; the last is always true. And the
    /// indices with a stale copy past its end.
    listed: Vec<bool>,
    copied: Vec<usize>,
    meals: usize,
}

/// Where a solver with `flaw` puts the apple that is listed for `cell`.
pub fn apple_seen_on(flaw: Flaw, cell: Cell) -> Cell {
    match flaw {
        Flaw::ApplesOneBased { .. } => cell.step(Heading::South).step(Heading::East),
        Flaw::ApplesZeroBased => north_west_of(cell).unwrap_or(cell),
        Flaw::ApplesTransposed => cell.transposed(),
        _ => cell,
    }
}

fn north_west_of(cell: Cell) -> Option<Cell> {
    cell.beside(Heading::North)?.beside(Heading::West)
}

impl<'a> Apples<'a> {
    pub fn new(case: &Case, index: &'a AppleIndex, flaws: &ActiveFlaws) -> Self {
        let count = case.apples().len();
        let mut removed = vec![false; count];
        for (end, index) in [(ListEnd::First, 0), (ListEnd::Last, count.wrapping_sub(1))] {
            if count > 0 && flaws.is(Flaw::AppleLost(end)) {
                removed[index] = true;
            }
        }
        let shares = |board| flaws.is(Flaw::RowsShared(board));
        let columns = case.apples().iter().map(|apple| apple.col).zip(0..);
        Self {
            index,
            size: case.size(),
            removed,
            by_column: (shares(SharedBoard::Apples) || shares(SharedBoard::Both))
                .then(|| columns.collect()),
            listed: match flaws.is(Flaw::LastAppleStays { at_each_meal: true }) {
                true => vec![true; count],
                false => Vec::new(),
            },
            copied: Vec::new(),
            meals: 0,
        }
    }

    /// The apple that the solver sees on `cell`.
    #[inline(always)]
    pub fn on(&self, mut cell: Cell, flaws: &ActiveFlaws) -> Option<usize> {
        if flaws.has(Kind::ApplesOneBased) {
            cell = north_west_of(cell)?;
        }
        if flaws.has(Kind::ApplesZeroBased) {
            let listed = cell.step(Heading::South).step(Heading::East);
            cell = listed.is_on_board(self.size).then_some(listed)?;
        }
        if flaws.has(Kind::ApplesTransposed) {
            cell = cell.transposed();
        }
        let apple = match &self.by_column {
            Some(columns) => *columns.get(&cell.col)?,
            None => self.index.index_of(cell)?,
        };
        let is_out_of_order = flaws.has(Kind::ApplesInOrder) && apple != self.meals;
        (!self.removed[apple] && !is_out_of_order && !flaws.has(Kind::AppleMissed)).then_some(apple)
    }

    /// Returns whether the apple is removed.
    pub fn eat(&mut self, apple: usize, flaws: &ActiveFlaws) -> bool {
        self.meals += 1;
        let stays = flaws.all().any(|flaw| match flaw {
            Flaw::AppleStays | Flaw::EatenCellHollow { .. } => true,
            Flaw::LastAppleStays { at_each_meal: true } => self.erase_leaves_a_copy(apple),
            Flaw::LastAppleStays { .. } => apple + 1 == self.removed.len(),
            _ => false,
        });
        self.removed[apple] = !stays;
        !stays
    }

    /// Counts a meal of the right game.
    pub fn skip_meal(&mut self, apple: usize) {
        self.meals += 1;
        self.removed[apple] = true;
    }

    /// Removes the apple that is listed for `cell`, and returns it.
    pub fn wipe(&mut self, cell: Cell) -> Option<usize> {
        let apple = self.index.index_of(cell)?;
        self.removed[apple] = true;
        Some(apple)
    }

    /// Whether there have been as many meals as apples.
    pub fn are_counted_out(&self) -> bool {
        self.meals == self.removed.len()
    }

    fn erase_leaves_a_copy(&mut self, position: usize) -> bool {
        if self.listed.get(position) == Some(&true) {
            self.copied.push(self.listed.len() - 1);
            self.listed[position] = false;
            while self.listed.pop_if(|is_left| !*is_left).is_some() {}
        }
        // The last index only ever decreases.
        (self.copied.binary_search_by(|copy| position.cmp(copy))).is_ok()
    }
}
