//! A fast lookup of the apple on a cell, which simulations need in every second.

use super::{Case, Cell, CellMap};

/// Roughly how many bits the Bloom filter has for each apple. More bits give fewer false positives.
const FILTER_BITS_PER_APPLE: usize = 32;

/// The width of a tile, which is a square of cells. All cells of a tile hash to a few adjacent
/// words of the filter, so a moving snake seldom misses the CPU cache.
const TILE_SIZE: u32 = 16;
/// The number of adjacent filter words that the cells of one tile hash to: 64 bytes in all.
const WORDS_PER_TILE: u64 = 8;

/// The multiplier of Fibonacci hashing, which is 2^64 divided by the golden ratio.
const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;

/// A map from the cell of each apple to that apple's position in [`Case::apples`].
pub struct AppleIndex {
    indices: CellMap<Option<u32>>,
    /// A Bloom filter in which each apple sets two bits of one word. It rules out most empty cells
    /// without a lookup in `indices`. Its length is a power of two.
    filter: Vec<u64>,
}

impl AppleIndex {
    /// Builds the index of a case's apples.
    pub fn of(case: &Case) -> Self {
        Self::build(case, CellMap::new(case.size()))
    }

    /// Builds an index that uses a hash map instead of an array, unless the board is tiny.
    ///
    /// Lookups can be slower than with [`AppleIndex::of`], but the index takes so little memory
    /// that a caller can keep the indexes of thousands of cases.
    pub fn compact(case: &Case) -> Self {
        const MAX_BOARD_SIZE_FOR_ARRAY: u32 = 12;

        if case.size() <= MAX_BOARD_SIZE_FOR_ARRAY {
            Self::of(case)
        } else {
            Self::build(case, CellMap::Map(Default::default()))
        }
    }

    fn build(case: &Case, empty_map: CellMap<Option<u32>>) -> Self {
        let word_count = (case.apples().len() * FILTER_BITS_PER_APPLE / 64).next_power_of_two();
        let mut index = Self { indices: empty_map, filter: vec![0; word_count] };

        for (position, &apple) in case.apples().iter().enumerate() {
            index.indices.set(apple, Some(position as u32));
            let (word, mask) = index.filter_word_and_mask(apple);
            index.filter[word] |= mask;
        }
        index
    }

    /// Returns the position in [`Case::apples`] of the apple on `cell`, if there is one.
    #[inline(always)]
    pub fn index_of(&self, cell: Cell) -> Option<usize> {
        let (word, mask) = self.filter_word_and_mask(cell);
        if self.filter[word] & mask == mask { self.look_up(cell) } else { None }
    }

    /// Looks up `cell` in `indices`. This slow path is not inlined, to keep `index_of` small.
    #[inline(never)]
    fn look_up(&self, cell: Cell) -> Option<usize> {
        self.indices.get(cell).map(|index| index as usize)
    }

    /// Returns which word of the filter `cell` hashes to, and which bits of that word.
    #[inline]
    fn filter_word_and_mask(&self, cell: Cell) -> (usize, u64) {
        // A column always fits in 21 bits, so the shift packs both coordinates into one number.
        let hash = |row, col| (u64::from(row) << 21 ^ u64::from(col)).wrapping_mul(GOLDEN_RATIO);
        let cell_hash = hash(cell.row, cell.col);
        let tile_hash = hash(cell.row / TILE_SIZE, cell.col / TILE_SIZE);

        // The highest bits of a Fibonacci hash are the most random, so each choice below uses high
        // bits. The tile chooses a group of adjacent words, and bits 49 to 51 of the cell's hash
        // choose one word in that group.
        let word_in_group = (cell_hash >> 49) & (WORDS_PER_TILE - 1);
        let word = ((tile_hash >> 32) ^ word_in_group) as usize;

        // Bits 58 to 63 and bits 52 to 57 each choose one of the 64 bits of the word.
        let first_bit = cell_hash >> 58;
        let second_bit = (cell_hash >> 52) & 63;
        // The filter's length is a power of two, so the `&` computes the remainder.
        (word & (self.filter.len() - 1), (1 << first_bit) | (1 << second_bit))
    }
}
