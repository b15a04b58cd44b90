//! A finer measure of coverage than the goals, which helps to choose between candidate cases.
//!
//! A *detail* is an event together with a pair of circumstances, or with the value of a number such
//! as the row. No suite can have every detail, but a case that adds more of them is more likely to
//! expose a bug that nobody has thought of.

use strum::{EnumCount, VariantArray};

use super::situation::Event;
use crate::snake::game::{Circumstance, Circumstances};

/// A number that a bug may depend on.
#[derive(Clone, Copy, EnumCount)]
pub(super) enum Dimension {
    Row,
    Column,
    Length,
    Size,
    /// Depending on the event, this is the index of the apple or the turn in its list, the number
    /// of the bitten segment, or the second of a move after the last turn.
    Index,
}

const WORD_BITS: usize = u64::BITS as usize;
/// Two words hold one bit for each row, length or index under BOJ's limits. All larger values share
/// the last bit.
const WORDS_PER_DIMENSION: usize = 2;
const WORDS_PER_EVENT: usize = Circumstance::COUNT + Dimension::COUNT * WORDS_PER_DIMENSION;

/// A set of details, as bits. Each event has one word for each circumstance, followed by the words
/// of the dimensions.
#[derive(Clone)]
pub struct Details(Vec<u64>);

impl Default for Details {
    fn default() -> Self {
        Self(vec![0; Event::VARIANTS.len() * WORDS_PER_EVENT])
    }
}

impl Details {
    /// Adds the details for `event` under each pair of these circumstances.
    pub(super) fn mark_pairs(&mut self, event: Event, circumstances: Circumstances) {
        for index in circumstances.indices() {
            // Each pair is stored once, in the word of its earlier member.
            self.0[event as usize * WORDS_PER_EVENT + index] |= circumstances.bits() >> index;
        }
    }

    /// Adds the detail for `event` with this value of `dimension`.
    pub(super) fn mark_value(&mut self, event: Event, dimension: Dimension, value: u32) {
        let bit = (value as usize).min(WORDS_PER_DIMENSION * WORD_BITS - 1);
        let word = Circumstance::COUNT + dimension as usize * WORDS_PER_DIMENSION + bit / WORD_BITS;
        self.0[event as usize * WORDS_PER_EVENT + word] |= 1 << (bit % WORD_BITS);
    }

    /// Adds all details of `other`.
    pub fn add(&mut self, other: &Self) {
        for (word, other_word) in self.0.iter_mut().zip(&other.0) {
            *word |= other_word;
        }
    }

    /// Counts the details in this set that `known` does not have.
    pub fn count_new(&self, known: &Self) -> u32 {
        self.0.iter().zip(&known.0).map(|(own, known)| (own & !known).count_ones()).sum()
    }
}
