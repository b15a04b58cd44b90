//! Measuring a case and its game, for diagnosis and shrinking: numbers such as the board's size,
//! and the set of yes-or-no facts that hold.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::facts::{Fact, length};
use crate::game::{AppleIndex, Case, Second, Trace};
use crate::text::messages;

/// A longer game would take too long to trace for each run.
const MAX_SECONDS: Second = Second(1_000_000);
const _: () = assert!(Fact::VARIANTS.len() <= u64::BITS as usize);

messages! {
    #[derive(Copy, Hash, Serialize, Deserialize, VariantArray)]
    #[serde(rename_all = "kebab-case")]
    pub enum Measure {
        Size,
        Apples,
        Turns,
        LastTurn,
        Answer,
        Length,
        TurnsTaken,
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Features {
    /// A bit for each fact.
    facts: u64,
    measures: [u32; Measure::VARIANTS.len()],
}

impl Features {
    pub fn can_trace(answer: Second) -> bool {
        answer <= MAX_SECONDS
    }

    /// None for a game that is too long to trace.
    pub fn of(case: &Case, answer: Second) -> Option<Self> {
        if !Self::can_trace(answer) {
            return None;
        }
        let apples = AppleIndex::of(case);
        let game = Trace::of(case, &apples);
        let holding = Fact::VARIANTS.iter().filter(|fact| fact.holds_in(&game));
        Some(Self {
            facts: holding.fold(0, |facts, &fact| facts | 1 << fact as u32),
            measures: std::array::from_fn(|index| match Measure::VARIANTS[index] {
                Measure::Size => case.size(),
                Measure::Apples => case.apples().len() as u32,
                Measure::Turns => case.turns().len() as u32,
                Measure::LastTurn => case.last_turn().0,
                Measure::Answer => answer.0,
                Measure::Length => length(&game),
                Measure::TurnsTaken => game.turns_taken().len() as u32,
            }),
        })
    }

    pub fn has(&self, fact: Fact) -> bool {
        self.facts & 1 << fact as u32 != 0
    }

    pub fn get(&self, measure: Measure) -> u32 {
        self.measures[measure as usize]
    }
}
