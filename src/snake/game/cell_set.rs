//! A set of cells that stays fast while a snake moves over a very large board.

use super::{Cell, CellMap};

/// The width of a tile, which is a square of cells whose bits fill one `u64`.
const TILE_SIZE: u32 = 8;
const CACHED_TILES: usize = 16;

/// A set of cells, stored as a bitmap for each tile of 8 x 8 cells.
///
/// The tiles that changed recently are stored in a small cache, in which each tile has only one
/// possible entry. A snake changes cells only at its head and its tail, so most changes hit the
/// cache and need no hash map.
pub struct CellSet {
    /// The cached tiles. Their bits take precedence over those in `tiles`, which may be stale.
    cache: [CachedTile; CACHED_TILES],
    /// The bitmap of each tile, keyed by the tile's row and column.
    tiles: CellMap<u64>,
}

#[derive(Clone, Copy)]
struct CachedTile {
    tile: Cell,
    bits: u64,
}

impl CellSet {
    /// Creates an empty set for a board of `size`.
    pub fn new(size: u32) -> Self {
        // Every cache entry must contain some tile, so the cache starts with the first tiles of the
        // top row. Evicting a tile writes it to `tiles`, so `tiles` must have room for these
        // initial tiles even on a small board.
        let cache = std::array::from_fn(|index| CachedTile {
            tile: Cell { row: 0, col: index as u32 },
            bits: 0,
        });
        let tiles_per_row = (size / TILE_SIZE).max(CACHED_TILES as u32);
        Self { cache, tiles: CellMap::new(tiles_per_row) }
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        let address = BitAddress::of(cell);
        let cached = self.cache[address.cache_index];
        let bits =
            if cached.tile == address.tile { cached.bits } else { self.tiles.get(address.tile) };
        bits & address.mask != 0
    }

    /// Inserts `cell` if `is_member` is true, and removes it otherwise.
    #[inline]
    pub fn set(&mut self, cell: Cell, is_member: bool) {
        let address = BitAddress::of(cell);
        if self.cache[address.cache_index].tile != address.tile {
            self.load_into_cache(address.tile, address.cache_index);
        }

        let bits = &mut self.cache[address.cache_index].bits;
        *bits = if is_member { *bits | address.mask } else { *bits & !address.mask };
    }

    /// Moves the tile at `cache_index` from the cache to `tiles`, and caches `tile` in its place.
    #[inline(never)]
    fn load_into_cache(&mut self, tile: Cell, cache_index: usize) {
        let evicted = self.cache[cache_index];
        self.tiles.set(evicted.tile, evicted.bits);
        self.cache[cache_index] = CachedTile { tile, bits: self.tiles.get(tile) };
    }
}

/// The place where the bit of a cell is stored.
struct BitAddress {
    /// The row and the column of the tile, counted in tiles.
    tile: Cell,
    /// The only entry of the cache that can hold this tile.
    cache_index: usize,
    /// The bit of the cell within its tile.
    mask: u64,
}

impl BitAddress {
    #[inline]
    fn of(Cell { row, col }: Cell) -> Self {
        let tile = Cell { row: row / TILE_SIZE, col: col / TILE_SIZE };
        Self {
            tile,
            // Multiplying the row by 5 gives the nine tiles of any 3 x 3 block different cache
            // entries, so neighbouring tiles never evict each other.
            cache_index: (tile.row * 5 + tile.col) as usize % CACHED_TILES,
            // The bits of a tile are in row-major order.
            mask: 1 << (row % TILE_SIZE * TILE_SIZE + col % TILE_SIZE),
        }
    }
}
