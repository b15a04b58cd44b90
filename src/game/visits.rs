//! The second in which the head was last on each cell.

use std::num::NonZeroU32;

use rustc_hash::FxHashMap;

use super::cell_map::MAX_TABLE_SIZE;
use super::{Cell, CellMap, Second};

const STRIP: u32 = 16;
/// Lines this far apart share an extent, so that the table stays in the processor's cache.
const MAX_LINES: u32 = 1 << 14;

/// One more than the second, so that a slot takes four bytes.
type Slot = Option<NonZeroU32>;

pub enum Visits {
    Small(CellMap<Slot>),
    /// A long game is mostly straight runs, so its cells share strips along a row or a column. A
    /// cell is in one of the two; the columns hold it transposed.
    Large {
        rows: Strips,
        columns: Strips,
        last_row: u32,
    },
}

impl Visits {
    pub fn new(size: u32) -> Self {
        match size {
            ..=MAX_TABLE_SIZE => Self::Small(CellMap::new(size)),
            _ => Self::Large {
                rows: Strips::new(size),
                columns: Strips::new(size),
                last_row: Cell::START.row,
            },
        }
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> Option<Second> {
        let slot = match self {
            Self::Small(slots) => slots.get(cell),
            Self::Large { rows, columns, .. } => {
                rows.get(cell).or_else(|| columns.get(cell.transposed()))
            }
        };
        slot.map(|it| Second(it.get() - 1))
    }

    #[inline]
    pub fn set(&mut self, cell: Cell, visit: Option<Second>) {
        let slot = visit.and_then(|second| NonZeroU32::new(second.0 + 1));
        match self {
            Self::Small(slots) => slots.set(cell, slot),
            Self::Large { rows, columns, last_row } => {
                let (across, down) = ((rows, cell), (columns, cell.transposed()));
                let (along, other) = match std::mem::replace(last_row, cell.row) == cell.row {
                    true => (across, down),
                    false => (down, across),
                };
                let (strips, cell) = match other.0.get(other.1) {
                    Some(_) => other,
                    None => along,
                };
                strips.set(cell, slot);
            }
        }
    }
}

/// Strips along rows. Most lookups end at `recent` or at `extents`, without the hash map.
pub struct Strips {
    slots: Vec<[Slot; STRIP as usize]>,
    indices: FxHashMap<Cell, u32>,
    /// The strip that was last written.
    recent: Option<(Cell, u32)>,
    /// For each row, its first and its last strip. The first is the greater where there is none.
    extents: Vec<(u32, u32)>,
}

impl Strips {
    fn new(size: u32) -> Self {
        Self {
            slots: Vec::new(),
            indices: FxHashMap::default(),
            recent: None,
            extents: vec![(u32::MAX, 0); size.min(MAX_LINES).next_power_of_two() as usize],
        }
    }

    #[inline(always)]
    fn get(&self, cell: Cell) -> Slot {
        let (strip, offset) = strip_and_offset(cell);
        let (first, last) = self.extents[self.extent_index(strip)];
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
            Some((recent, index)) if recent == strip => index,
            _ => self.make_recent(strip),
        } as usize;
        self.slots[index][offset] = slot;
        // A game is undone from its end, so the strip that becomes empty is the newest.
        let is_newest = index + 1 == self.slots.len();
        if slot.is_none() && is_newest && self.slots[index].iter().all(Option::is_none) {
            self.slots.pop();
            self.indices.remove(&strip);
            self.recent = None;
        }
    }

    #[inline(never)]
    fn look_up(&self, strip: Cell) -> Option<u32> {
        self.indices.get(&strip).copied()
    }

    #[inline(never)]
    fn make_recent(&mut self, strip: Cell) -> u32 {
        let extent = self.extent_index(strip);
        let (first, last) = self.extents[extent];
        self.extents[extent] = (first.min(strip.col), last.max(strip.col));
        let index = *self.indices.entry(strip).or_insert_with(|| {
            self.slots.push(Default::default());
            self.slots.len() as u32 - 1
        });
        self.recent = Some((strip, index));
        index
    }

    #[inline]
    fn extent_index(&self, strip: Cell) -> usize {
        strip.row as usize & (self.extents.len() - 1)
    }
}

#[inline]
fn strip_and_offset(Cell { row, col }: Cell) -> (Cell, usize) {
    let (col, offset) = (col / STRIP, col % STRIP);
    (Cell { row, col }, offset as usize)
}
