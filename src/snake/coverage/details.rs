//! A fine-grained measure of coverage, which helps to choose between generated cases that meet the
//! same coverage goals.
//!
//! An *event* is something in a game that a solver must get right, such as a turn. A *circumstance*
//! is a fact about one second, such as "heading east". A *detail* is an event together with a pair
//! of circumstances, or with the value of a number, such as "a turn in row 7".
//!
//! No suite can have every detail, but a case that adds more of them is more likely to expose a bug
//! that nobody has thought of.

use strum::{EnumCount, VariantArray};

use super::situation::Event;
use crate::snake::game::{Circumstance, Circumstances};

/// A number that is recorded with each event, because a bug may occur only at some of its values.
#[derive(Clone, Copy, EnumCount)]
pub(super) enum Dimension {
    Row,
    Column,
    /// The length of the snake.
    Length,
    /// The size of the board.
    Size,
    /// Depending on the event, this is the index of the apple or the turn in its list, the number
    /// of the bitten segment, or the second of a move after the last turn.
    Index,
}

const WORD_BITS: usize = u64::BITS as usize;
/// A dimension has one bit for each value. Two 64-bit words are enough for the values up to 100
/// that the default limits allow. All values from 127 up share the last bit.
const WORDS_PER_DIMENSION: usize = 2;
const WORDS_PER_EVENT: usize = Circumstance::COUNT + Dimension::COUNT * WORDS_PER_DIMENSION;

/// A set of details, stored as a bitset of 64-bit words. Each event has one word for each
/// circumstance, followed by the words of the dimensions.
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
            // The pair of circumstances `i` and `j`, where `i <= j`, is bit `j - i` of word `i`. So
            // one shift sets the bits of all pairs that start with `index`.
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

    /// Counts the details in this set that `other` does not have.
    pub fn count_new(&self, other: &Self) -> u32 {
        self.0.iter().zip(&other.0).map(|(own, other)| (own & !other).count_ones()).sum()
    }
}
