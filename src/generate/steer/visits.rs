//! When the head was last on each cell.

use std::num::NonZeroU32;

use rustc_hash::FxHashMap;

use crate::game::{Cell, Second};

/// Above this size a table costs more to clear than a map costs to fill.
const MAX_TABLE_SIZE: u32 = 512;

pub enum Visits {
    /// The second plus one, so that a new table is all zeros.
    Table {
        size: u32,
        cells: Vec<Option<NonZeroU32>>,
    },
    Map(FxHashMap<Cell, Second>),
}

impl Visits {
    pub fn new(size: u32) -> Self {
        if size <= MAX_TABLE_SIZE {
            Self::Table {
                size,
                cells: vec![None; (size as usize).pow(2)],
            }
        } else {
            Self::Map(FxHashMap::default())
        }
    }

    pub fn get(&self, cell: Cell) -> Option<Second> {
        match self {
            Self::Table { size, cells } => {
                cells[cell.index(*size)].map(|held| Second(held.get() - 1))
            }
            Self::Map(cells) => cells.get(&cell).copied(),
        }
    }

    pub fn set(&mut self, cell: Cell, visit: Option<Second>) {
        match (self, visit) {
            (Self::Table { size, cells }, _) => {
                cells[cell.index(*size)] = visit.and_then(|second| NonZeroU32::new(second.0 + 1));
            }
            (Self::Map(cells), Some(second)) => drop(cells.insert(cell, second)),
            (Self::Map(cells), None) => drop(cells.remove(&cell)),
        }
    }
}
