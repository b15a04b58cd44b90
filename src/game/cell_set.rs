//! A set of cells, kept as tiles of 8 x 8 bits, so that a walk over a large board seldom needs the
//! hash map.

use super::{Cell, CellMap};

const TILE: u32 = 8;
const RECENT_TILES: usize = 16;

pub struct CellSet {
    /// The tiles that were changed lately, each at an index that follows from its place. They
    /// override `others`.
    recent: [(Cell, u64); RECENT_TILES],
    others: CellMap<u64>,
}

impl CellSet {
    pub fn new(size: u32) -> Self {
        Self {
            recent: std::array::from_fn(|index| (Cell { row: 0, col: index as u32 }, 0)),
            others: CellMap::new(size.max(TILE * RECENT_TILES as u32) / TILE),
        }
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        let (tile, index, bit) = locate(cell);
        match self.recent[index] {
            (recent, bits) if recent == tile => bits & bit != 0,
            _ => self.others.get(tile) & bit != 0,
        }
    }

    #[inline]
    pub fn set(&mut self, cell: Cell, is_in: bool) {
        let (tile, index, bit) = locate(cell);
        if self.recent[index].0 != tile {
            self.make_recent(tile, index);
        }
        let bits = &mut self.recent[index].1;
        *bits = if is_in { *bits | bit } else { *bits & !bit };
    }

    #[inline(never)]
    fn make_recent(&mut self, tile: Cell, index: usize) {
        let (earlier, bits) = self.recent[index];
        self.others.set(earlier, bits);
        self.recent[index] = (tile, self.others.get(tile));
    }
}

/// The cell's tile, that tile's index among the recent ones, and the cell's bit.
#[inline]
fn locate(Cell { row, col }: Cell) -> (Cell, usize, u64) {
    let tile = Cell { row: row / TILE, col: col / TILE };
    let index = (tile.row * 5 + tile.col) as usize % RECENT_TILES;
    (tile, index, 1 << (row % TILE * TILE + col % TILE))
}
