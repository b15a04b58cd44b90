//! A bit set of fine-grained coverage, which adds to a case's weight when cases are chosen for a
//! suite. No suite can set every bit, but more is better.

use strum::VariantArray;

use super::circumstance::{self, Circumstances};
use super::situation::Event;

/// A number that a bug may depend on.
#[derive(Clone, Copy)]
pub(super) enum Dimension {
    Row,
    Column,
    Length,
    Size,
    /// The index of the apple or the turn in its list, of the segment in the snake, or of a second
    /// after the last turn.
    Index,
}

const DIMENSIONS: usize = 5;
/// Enough for every value under the limits of BOJ. Larger values share one bit.
const WORDS_PER_DIMENSION: usize = 2;
const WORDS_PER_EVENT: usize = circumstance::COUNT + DIMENSIONS * WORDS_PER_DIMENSION;

/// For each event, a bit for every pair of circumstances and every value of a measure.
#[derive(Clone)]
pub struct Details(Vec<u64>);

impl Default for Details {
    fn default() -> Self {
        Self(vec![0; Event::VARIANTS.len() * WORDS_PER_EVENT])
    }
}

impl Details {
    pub(super) fn mark_pairs(&mut self, event: Event, circumstances: Circumstances) {
        for number in circumstances.numbers() {
            // Each pair is stored once, in the word of its earlier member.
            self.0[event as usize * WORDS_PER_EVENT + number] |= circumstances.0 >> number;
        }
    }

    pub(super) fn mark_value(&mut self, event: Event, measure: Dimension, value: u32) {
        let bit = (value as usize).min(WORDS_PER_DIMENSION * 64 - 1);
        let word = circumstance::COUNT + measure as usize * WORDS_PER_DIMENSION + bit / 64;
        self.0[event as usize * WORDS_PER_EVENT + word] |= 1 << (bit % 64);
    }

    pub fn add(&mut self, other: &Self) {
        for (own, added) in self.0.iter_mut().zip(&other.0) {
            *own |= added;
        }
    }

    /// How many of these bits are not set in `known`.
    pub fn count_new(&self, known: &Self) -> u32 {
        let words = self.0.iter().zip(&known.0);
        words.map(|(own, known)| (own & !known).count_ones()).sum()
    }
}
