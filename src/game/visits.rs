//! The second in which the head was last on each cell.

use std::num::NonZeroU32;

use rustc_hash::FxHashMap;

use super::cell_map::MAX_TABLE_SIZE;
use super::{Cell, CellMap, Second};

const STRIP: u32 = 8;

/// One more than the second, so that a slot takes four bytes.
type Slot = Option<NonZeroU32>;
type Strips = FxHashMap<Cell, [Slot; STRIP as usize]>;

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
                rows: Strips::default(),
                columns: Strips::default(),
                last_row: Cell::START.row,
            },
        }
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> Option<Second> {
        let slot = match self {
            Self::Small(slots) => slots.get(cell),
            Self::Large { rows, columns, .. } => {
                slot_in(rows, cell).or_else(|| slot_in(columns, cell.transposed()))
            }
        };
        slot.map(|it| Second(it.get() - 1))
    }

    #[inline]
    pub fn set(&mut self, cell: Cell, visit: Option<Second>) {
        let slot = visit.and_then(|second| NonZeroU32::new(second.0 + 1));
        match self {
            Self::Small(slots) => slots.set(cell, slot),
            Self::Large {
                rows,
                columns,
                last_row,
            } => {
                let (across, down) = ((rows, cell), (columns, cell.transposed()));
                let (along, other) = match std::mem::replace(last_row, cell.row) == cell.row {
                    true => (across, down),
                    false => (down, across),
                };
                let (strips, cell) = match slot_in(other.0, other.1) {
                    Some(_) => other,
                    None => along,
                };
                let (strip, index) = strip_and_index(cell);
                let slots = strips.entry(strip).or_default();
                slots[index] = slot;
                if slot.is_none() && slots.iter().all(Option::is_none) {
                    strips.remove(&strip);
                }
            }
        }
    }
}

#[inline]
fn slot_in(strips: &Strips, cell: Cell) -> Slot {
    let (strip, index) = strip_and_index(cell);
    strips.get(&strip)?[index]
}

#[inline]
fn strip_and_index(Cell { row, col }: Cell) -> (Cell, usize) {
    let (col, index) = (col / STRIP, col % STRIP);
    (Cell { row, col }, index as usize)
}
