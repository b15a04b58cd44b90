//! A seeded random number generator whose output never changes between releases.
//!
//! The `rand` crate keeps only the raw output of ChaCha stable, and may change how it draws ranges
//! and shuffles. So this module implements those itself, with integers whose width is the same on
//! every platform.

use rand::{Rng as _, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashSet;
use sha2::{Digest, Sha256};

/// A reproducible stream of random numbers.
pub struct Rng(ChaCha8Rng);

impl Rng {
    /// Creates the stream for `seed`. Streams with different labels are independent of each other.
    pub fn new(label: &str, seed: u64) -> Self {
        let key = Sha256::new().chain_update(seed.to_le_bytes()).chain_update(label).finalize();
        Self(ChaCha8Rng::from_seed(key.into()))
    }

    /// Returns a number in `0..bound`, or 0 if `bound` is 0.
    ///
    /// It treats 64 random bits as a fraction between 0 and 1, and multiplies `bound` by that
    /// fraction. The result is not perfectly uniform, but the bias is at most `bound` in 2^64.
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u64
    }

    /// Returns a number in `min..=max`, or `min` if that range is empty.
    pub fn between(&mut self, min: u32, max: u32) -> u32 {
        min + self.below(u64::from(max.saturating_sub(min)) + 1) as u32
    }

    /// Returns `true` with a probability of `times` in `out_of`.
    pub fn chance(&mut self, times: u64, out_of: u64) -> bool {
        self.below(out_of) < times
    }

    /// Returns a random element of `items`, which must not be empty.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as u64) as usize]
    }

    /// Puts `items` in a random order, with the Fisher-Yates algorithm.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }

    /// Returns `count` different numbers in `0..bound`, in increasing order. It uses Floyd's
    /// sampling algorithm, whose cost does not depend on `bound`.
    pub fn distinct(&mut self, count: u32, bound: u64) -> Vec<u64> {
        let mut drawn = FxHashSet::default();
        for top in bound - u64::from(count)..bound {
            if !drawn.insert(self.below(top + 1)) {
                drawn.insert(top);
            }
        }

        let mut numbers: Vec<u64> = drawn.into_iter().collect();
        numbers.sort_unstable();
        numbers
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn between_reaches_both_ends_and_nothing_beyond() {
        let mut rng = Rng::new("test", 0);
        let seen: BTreeSet<u32> = (0..200).map(|_| rng.between(3, 6)).collect();
        assert_eq!(seen, BTreeSet::from([3, 4, 5, 6]));
    }

    #[test]
    fn a_shuffle_reaches_every_order() {
        let mut rng = Rng::new("test", 0);
        let mut orders = BTreeSet::new();
        for _ in 0..200 {
            let mut items = [1, 2, 3];
            rng.shuffle(&mut items);
            orders.insert(items);
        }
        assert_eq!(orders.len(), 6);
    }

    #[test]
    fn distinct_can_draw_every_number() {
        assert_eq!(Rng::new("test", 0).distinct(5, 5), [0, 1, 2, 3, 4]);
    }
}
