//! A map from cells to values: an array on a small board, a hash map on a large one.

use rustc_hash::FxHashMap;

use super::Cell;

/// The largest board size for which the map is an array. On a larger board, initialising the array
/// costs more than filling a hash map.
pub(super) const MAX_TABLE_SIZE: u32 = 256;

/// A value for every cell of the board, and for the cells just outside it. Each value is
/// `T::default()` until it is set.
pub enum CellMap<T> {
    Table { width: usize, values: Vec<T> },
    Map(FxHashMap<Cell, T>),
}

impl<T: Copy + Default + PartialEq> CellMap<T> {
    /// Creates a map for a board of `size` rows and columns, with every value at its default.
    pub fn new(size: u32) -> Self {
        if size > MAX_TABLE_SIZE {
            return Self::Map(FxHashMap::default());
        }
        // The array has a border of one cell on each side.
        let width = size as usize + 2;
        Self::Table { width, values: vec![T::default(); width * width] }
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> T {
        match self {
            Self::Table { width, values } => values[index(cell, *width)],
            Self::Map(values) => values.get(&cell).copied().unwrap_or_default(),
        }
    }

    #[inline]
    pub fn set(&mut self, cell: Cell, value: T) {
        match self {
            Self::Table { width, values } => values[index(cell, *width)] = value,
            // A missing entry reads as the default, so the default need not be stored.
            Self::Map(values) if value == T::default() => {
                values.remove(&cell);
            }
            Self::Map(values) => {
                values.insert(cell, value);
            }
        }
    }
}

/// Returns the position of `cell` in a row-major array that is `width` cells wide.
fn index(cell: Cell, width: usize) -> usize {
    cell.row as usize * width + cell.col as usize
}
