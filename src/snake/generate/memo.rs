//! Caches the result of examining a case, so that an identical case is not examined again.
//!
//! Limits with few apples and turns allow only a few different cases, so a search generates each of
//! them hundreds of times. Examining them can still be slow: on a large board, even a case of four
//! lines can be a game of a million seconds.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use crate::lock::locked;
use crate::snake::game::{Case, Limits};

/// Cases with more lines are not cached. They rarely repeat, and would take much memory.
const MAX_LINES: usize = 16;

/// A cache that threads can share. Each result has its own `OnceLock`, so the whole cache is not
/// locked while a case is being examined.
pub struct CaseMemo<T>(Mutex<HashMap<Case, Arc<OnceLock<T>>>>);

impl<T: Clone> CaseMemo<T> {
    pub fn new() -> Self {
        Self(Mutex::default())
    }

    /// Returns the cached result for `case`, or calls `examine`. Blocks if another thread is
    /// examining an identical case.
    pub fn get_or_examine(&self, case: &Case, examine: impl FnOnce() -> T) -> T {
        // On a board within the default limits, a case with few lines is a short game and is not
        // worth caching.
        let is_small_board = case.size() <= Limits::BOJ.size();
        if is_small_board || case.lines() > MAX_LINES {
            return examine();
        }
        let slot = Arc::clone(locked(&self.0).entry(case.clone()).or_default());
        slot.get_or_init(examine).clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::snake::game::solve;
    use crate::snake::generate::{Generator, Ranges};

    #[test]
    fn each_different_case_on_a_large_board_is_examined_once() {
        let limits: Limits = "n=1000 k=0 l=1 x=1".parse().unwrap();
        let ranges: Ranges = "n=1000".parse().unwrap();
        let generator = Generator::named("uniform", ranges, limits).unwrap();

        let memo = CaseMemo::new();
        let mut examined = 0;
        for seed in 0..50 {
            let case = generator.case(seed).unwrap();
            let answer = memo.get_or_examine(&case, || {
                examined += 1;
                solve(&case).answer
            });
            assert_eq!(answer, solve(&case).answer);
        }
        // These limits allow only two cases: the single turn goes to the left or to the right.
        assert_eq!(examined, 2);
    }
}
