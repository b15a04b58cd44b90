//! The index of each apple in its case's list, by cell.

use super::{Case, Cell, CellMap};

const FILTER_BITS_PER_APPLE: usize = 32;

pub struct AppleIndex {
    indices: CellMap<Option<u32>>,
    /// Bits that several cells share, set where one has an apple. They spare most cells the hash map.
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
            let (word, bit) = all.in_filter(apple);
            all.filter[word] |= bit;
        }
        all
    }

    /// Counted from 0.
    #[inline]
    pub fn index_of(&self, cell: Cell) -> Option<usize> {
        let (word, bit) = self.in_filter(cell);
        let index = (self.filter[word] & bit != 0).then(|| self.indices.get(cell));
        index.flatten().map(|index| index as usize)
    }

    #[inline]
    fn in_filter(&self, cell: Cell) -> (usize, u64) {
        let hash = cell.row.wrapping_mul(197).wrapping_add(cell.col) as usize;
        ((hash / 64) & (self.filter.len() - 1), 1 << (hash % 64))
    }
}
