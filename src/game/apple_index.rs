//! The index of each apple in its case's list, by cell.

use super::{Case, Cell, CellMap};

const FILTER_BITS_PER_APPLE: usize = 32;
/// The cells of a square this wide share a few adjacent words of the filter, so that a walk seldom
/// misses the processor's cache.
const TILE: u32 = 16;
const WORDS_PER_TILE: u64 = 8;
/// The factor of Fibonacci hashing.
const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;

pub struct AppleIndex {
    indices: CellMap<Option<u32>>,
    /// A Bloom filter with two bits of one word for each apple. It spares most cells the hash map.
    filter: Vec<u64>,
}

impl AppleIndex {
    pub fn of(case: &Case) -> Self {
        Self::filled(case, CellMap::new(case.size()))
    }

    /// Slower on a large board, and small enough to keep for thousands of cases.
    pub fn compact(case: &Case) -> Self {
        const MAX_TABLE_SIZE: u32 = 12;
        match case.size() {
            ..=MAX_TABLE_SIZE => Self::of(case),
            _ => Self::filled(case, CellMap::Map(Default::default())),
        }
    }

    fn filled(case: &Case, indices: CellMap<Option<u32>>) -> Self {
        let words = (case.apples().len() * FILTER_BITS_PER_APPLE / 64).next_power_of_two();
        let filter = vec![0; words];
        let mut all = Self { indices, filter };
        for (index, &apple) in (0..).zip(case.apples()) {
            all.indices.set(apple, Some(index));
            let (word, bits) = all.in_filter(apple);
            all.filter[word] |= bits;
        }
        all
    }

    /// Counted from 0.
    #[inline(always)]
    pub fn index_of(&self, cell: Cell) -> Option<usize> {
        let (word, bits) = self.in_filter(cell);
        (self.filter[word] & bits == bits).then(|| self.look_up(cell))?
    }

    #[inline(never)]
    fn look_up(&self, cell: Cell) -> Option<usize> {
        self.indices.get(cell).map(|index| index as usize)
    }

    #[inline]
    fn in_filter(&self, cell: Cell) -> (usize, u64) {
        let hash = |row, col| (u64::from(row) << 21 ^ u64::from(col)).wrapping_mul(GOLDEN_RATIO);
        let (of_cell, of_tile) = (hash(cell.row, cell.col), hash(cell.row / TILE, cell.col / TILE));
        let word = (of_tile >> 32 ^ of_cell >> 49 & (WORDS_PER_TILE - 1)) as usize;
        let bits = 1 << (of_cell >> 58) | 1 << (of_cell >> 52 & 63);
        (word & (self.filter.len() - 1), bits)
    }
}
