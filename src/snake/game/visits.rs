//! A map from each cell to the last second in which the head was on it.
//!
//! This is all that a simulation needs to detect that the snake runs into itself: a cell is part of
//! the snake if the head was on it within the last `length` seconds, where `length` is the length
//! of the snake. The map is used in every simulated second, so it is tuned for speed.

use std::collections::hash_map::Entry;
use std::num::NonZeroU32;

use rustc_hash::FxHashMap;

use super::cell_map::MAX_TABLE_SIZE;
use super::{Cell, CellMap, Second};

/// The number of cells in a strip, which is a short piece of a row or a column that is allocated as
/// one block.
const STRIP_LENGTH: u32 = 16;

/// The maximum length of [`Strips::column_ranges`], chosen so that it fits in the CPU cache.
const MAX_COLUMN_RANGES: u32 = 1 << 14;

/// An optional second, stored as `second + 1` so that the `Option` takes only four bytes.
type Slot = Option<NonZeroU32>;

/// The last second in which the head was on each cell.
pub enum Visits {
    /// A small board has a slot for every cell.
    Small(CellMap<Slot>),
    /// A large board allocates slots in short strips. A long game consists mostly of straight runs,
    /// so strips are laid in the direction of travel, and consecutive moves usually share one.
    ///
    /// Each cell is stored in either `rows` or `columns`, never in both.
    Large {
        /// The horizontal strips.
        rows: Strips,
        /// The vertical strips, whose cells are stored with row and column swapped.
        columns: Strips,
        /// The row of the cell that was set last. If the next cell is in the same row, the snake is
        /// moving horizontally.
        last_row: u32,
    },
}

impl Visits {
    /// Creates the map for a board of `size`, with no cell visited.
    pub fn new(size: u32) -> Self {
        if size <= MAX_TABLE_SIZE {
            Self::Small(CellMap::new(size))
        } else {
            Self::Large {
                rows: Strips::new(size),
                columns: Strips::new(size),
                last_row: Cell::START.row,
            }
        }
    }

    /// Returns the last second in which the head was on `cell`.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<Second> {
        let slot = match self {
            Self::Small(slots) => slots.get(cell),
            Self::Large { rows, columns, .. } => {
                rows.get(cell).or_else(|| columns.get(cell.transposed()))
            }
        };
        slot.map(|stored| Second(stored.get() - 1))
    }

    /// Records the last visit to `cell`. `None` marks the cell as never visited.
    #[inline]
    pub fn set(&mut self, cell: Cell, visit: Option<Second>) {
        let slot = visit.and_then(|second| NonZeroU32::new(second.0 + 1));
        match self {
            Self::Small(slots) => slots.set(cell, slot),
            Self::Large { rows, columns, last_row } => {
                let is_moving_horizontally = *last_row == cell.row;
                *last_row = cell.row;

                // A cell that is already stored stays in its strip. A new cell goes into `rows` if
                // the snake is moving horizontally, and into `columns` otherwise.
                let belongs_in_rows = if is_moving_horizontally {
                    columns.get(cell.transposed()).is_none()
                } else {
                    rows.get(cell).is_some()
                };
                let (strips, key) =
                    if belongs_in_rows { (rows, cell) } else { (columns, cell.transposed()) };
                strips.set(key, slot);
            }
        }
    }
}

/// A sparse grid of slots, allocated in horizontal strips of [`STRIP_LENGTH`] cells.
///
/// A strip is identified by a `Cell` whose column is divided by the strip length. Most lookups
/// never reach the hash map: either the strip is the `recent` strip, or `column_ranges` shows that
/// it does not exist.
pub struct Strips {
    /// The slots of each strip, in the order in which the strips were allocated.
    slots: Vec<[Slot; STRIP_LENGTH as usize]>,
    /// The index in `slots` of each strip.
    indices: FxHashMap<Cell, u32>,
    /// The strip that was written last, and its index in `slots`.
    recent: Option<(Cell, u32)>,
    /// For each row, the columns of the leftmost and the rightmost strip that was ever allocated.
    /// An unused row has an empty range. On a very large board, several rows share one entry.
    column_ranges: Vec<(u32, u32)>,
}

impl Strips {
    fn new(size: u32) -> Self {
        Self {
            slots: Vec::new(),
            indices: FxHashMap::default(),
            recent: None,
            column_ranges: vec![
                (u32::MAX, 0);
                size.min(MAX_COLUMN_RANGES).next_power_of_two() as usize
            ],
        }
    }

    #[inline(always)]
    fn get(&self, cell: Cell) -> Slot {
        let (strip, offset) = strip_and_offset(cell);
        let (first, last) = self.column_ranges[self.column_range_index(strip)];
        let index = match self.recent {
            Some((recent, index)) if recent == strip => index,
            _ if (first..=last).contains(&strip.col) => self.look_up(strip)?,
            _ => return None,
        };
        self.slots[index as usize][offset]
    }

    #[inline(always)]
    fn set(&mut self, cell: Cell, slot: Slot) {
        let (strip, offset) = strip_and_offset(cell);
        let index = match self.recent {
            Some((recent, index)) if recent == strip => index as usize,
            _ => self.make_recent(strip) as usize,
        };
        self.slots[index][offset] = slot;

        // Free the strip if it is now empty. Cells are cleared only when moves are undone, latest
        // first, so strips become empty in the reverse order of their allocation. It is therefore
        // enough to check the newest strip.
        let is_newest = index + 1 == self.slots.len();
        if slot.is_none() && is_newest && self.slots[index].iter().all(Option::is_none) {
            self.slots.pop();
            self.indices.remove(&strip);
            self.recent = None;
        }
    }

    /// Finds a strip in the hash map. This slow path is not inlined, to keep `get` small.
    #[inline(never)]
    fn look_up(&self, strip: Cell) -> Option<u32> {
        self.indices.get(&strip).copied()
    }

    /// Stores `strip` in `recent`, allocating it if necessary, and returns its index in `slots`.
    #[inline(never)]
    fn make_recent(&mut self, strip: Cell) -> u32 {
        let range_index = self.column_range_index(strip);
        let (first, last) = self.column_ranges[range_index];
        self.column_ranges[range_index] = (first.min(strip.col), last.max(strip.col));

        let index = match self.indices.entry(strip) {
            Entry::Occupied(entry) => *entry.get(),
            Entry::Vacant(entry) => {
                self.slots.push(Default::default());
                *entry.insert(self.slots.len() as u32 - 1)
            }
        };
        self.recent = Some((strip, index));
        index
    }

    #[inline]
    fn column_range_index(&self, strip: Cell) -> usize {
        // The length is a power of two, so the mask computes the remainder.
        strip.row as usize & (self.column_ranges.len() - 1)
    }
}

/// Returns the strip that contains `cell`, and the position of the cell in that strip.
#[inline]
fn strip_and_offset(cell: Cell) -> (Cell, usize) {
    let strip = Cell { row: cell.row, col: cell.col / STRIP_LENGTH };
    (strip, (cell.col % STRIP_LENGTH) as usize)
}
