//! Describes a case by a fixed set of features: yes-or-no *facts* about its game, and numeric
//! *measures* such as the size of its board.
//!
//! Diagnosis looks for features that separate a solver's failing cases from its passing ones.
//! Shrinking tries to keep the features that the known failures share.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::snake::game::{AppleIndex, Case, Circumstance, Ending, GameSummary, Second, Trace};
use crate::text::messages;

/// Features are computed only for games up to this length. Recording each move of a longer game for
/// every run would be too slow.
const MAX_SECONDS: Second = Second(1_000_000);

// `Features` stores each fact as one bit of a `u64`.
const _: () = assert!(Fact::VARIANTS.len() <= u64::BITS as usize);

messages! {
    /// Something that is true or false of a whole game.
    ///
    /// If two facts separate the results equally well, the earlier one is reported, so the simpler
    /// facts come first. The names are serialised, so they must not change.
    #[derive(Copy, Hash, Serialize, Deserialize, VariantArray)]
    #[serde(rename_all = "kebab-case")]
    pub enum Fact {
        HitsWall, HitsItself, HitsTail,
        /// The snake hits a part of itself other than its tail.
        HitsBody,
        HitsEastWall, HitsSouthWall, HitsWestWall, HitsNorthWall,
        /// The fatal move is the first move after a turn.
        EndsAfterTurn,
        /// The case lists a turn for the second in which the snake dies.
        TurnAtEnd,
        /// The snake makes every listed turn, and survives at least one more move.
        OutlivesTurns,
        AllTurnsReached, TurnUnreached, TurnsInSecondOne,
        /// The snake turns in two consecutive seconds.
        TurnsInARow,
        /// Two successive turns go to the same side.
        TurnsSameWay,
        TurnsLeft, TurnsRight,
        /// The snake turns left while heading east. The next seven facts follow the same pattern.
        LeftFromEast,
        LeftFromSouth, LeftFromWest, LeftFromNorth,
        RightFromEast, RightFromSouth, RightFromWest, RightFromNorth,
        Eats, EatsAll,
        /// An apple is still uneaten when the game ends.
        AppleLeft,
        EatsInSecondOne, EatsWhileTurning, EatsAfterTurn,
        /// The snake eats in two consecutive seconds.
        EatsInARow,
        EatsAfterLastTurn,
        /// The snake eats the apple that the input lists first.
        EatsFirstApple,
        /// The snake eats the apple that the input lists last.
        EatsLastApple,
        EatsInFirstRow, EatsInFirstColumn, EatsInLastRow, EatsInLastColumn,
        /// An apple is in the last row or the last column.
        AppleOnFarEdge,
        ApplesUnsorted, ReachesLastRow, ReachesLastColumn,
        /// The head comes back to a cell that it has visited before.
        Returns,
        ReturnsToStart,
        /// The head comes back to a cell where it ate an apple.
        ReturnsToMeal,
        /// The head enters the cell that the tail left one second before.
        NearMiss,
        TailHitOrNearMiss, OddSize, EvenSize,
    }

    /// A number that describes a case or its game. The names are serialised, so they must not
    /// change.
    #[derive(Copy, Hash, Serialize, Deserialize, VariantArray)]
    #[serde(rename_all = "kebab-case")]
    pub enum Measure {
        Size,
        Apples,
        Turns,
        /// The second of the last listed turn.
        LastTurn,
        Answer,
        /// The length of the snake at the end of the game.
        Length,
        /// The number of turns that the snake makes before it dies.
        TurnsTaken,
    }
}

/// The facts and the measures of one case.
#[derive(Debug, Clone, Copy)]
pub struct Features {
    /// A bit set in which bit `fact as u32` is 1 if that fact is true of the case.
    facts: u64,
    measures: [u32; Measure::VARIANTS.len()],
}

impl Features {
    /// Returns whether a game with this answer is short enough for its features to be computed.
    pub fn can_trace(answer: Second) -> bool {
        answer <= MAX_SECONDS
    }

    /// Returns the features of `case`, or `None` if its game is longer than `MAX_SECONDS`.
    pub fn of(case: &Case, answer: Second) -> Option<Self> {
        if !Self::can_trace(answer) {
            return None;
        }
        let apples = AppleIndex::of(case);
        let trace = Trace::of(case, &apples);
        let summary = GameSummary::of(&trace);

        let mut facts = 0;
        for &fact in Fact::VARIANTS {
            facts |= u64::from(fact.is_true_in(&trace, &summary)) << fact as u32;
        }
        let outcome = trace.outcome();
        let measures = std::array::from_fn(|index| match Measure::VARIANTS[index] {
            Measure::Size => case.size(),
            Measure::Apples => case.apples().len() as u32,
            Measure::Turns => case.turns().len() as u32,
            Measure::LastTurn => case.last_turn().0,
            Measure::Answer => answer.0,
            Measure::Length => outcome.length as u32,
            Measure::TurnsTaken => outcome.turns_taken as u32,
        });
        Some(Self { facts, measures })
    }

    pub fn has(&self, fact: Fact) -> bool {
        self.facts & (1 << fact as u32) != 0
    }

    pub fn get(&self, measure: Measure) -> u32 {
        self.measures[measure as usize]
    }
}

impl Fact {
    /// Returns whether the fact is true of a game.
    ///
    /// A `Circumstance` is something that is true in one second, such as "heading east". `summary`
    /// collects the circumstances of certain seconds. For example, `at_meals` has those of every
    /// second in which the snake eats, and `at_end` those of the second in which it dies.
    fn is_true_in(self, trace: &Trace, summary: &GameSummary) -> bool {
        use Circumstance::*;

        const TURNING: [Circumstance; 2] = [TurningLeft, TurningRight];
        const JUST_TURNED: [Circumstance; 2] = [JustTurnedLeft, JustTurnedRight];

        let GameSummary { positions, revisits, at_meals, at_left_turns, at_right_turns, .. } =
            summary;
        let at_turns = at_left_turns.union(*at_right_turns);
        let at_end = summary.at_end;
        let hits_wall = trace.ending == Ending::Wall;
        let apples = trace.case.apples();
        let size = trace.case.size();

        match self {
            Self::HitsWall => hits_wall,
            Self::HitsItself => !hits_wall,
            Self::HitsTail => trace.ending == Ending::Tail,
            Self::HitsBody => trace.ending == Ending::Body,
            Self::HitsEastWall => hits_wall && at_end.contains(East),
            Self::HitsSouthWall => hits_wall && at_end.contains(South),
            Self::HitsWestWall => hits_wall && at_end.contains(West),
            Self::HitsNorthWall => hits_wall && at_end.contains(North),
            Self::EndsAfterTurn => at_end.contains_any(&JUST_TURNED),
            Self::TurnAtEnd => at_end.contains_any(&TURNING),
            Self::OutlivesTurns => {
                at_end.contains(AfterLastTurn) && !at_end.contains_any(&JUST_TURNED)
            }
            Self::AllTurnsReached => at_end.contains(AfterLastTurn),
            Self::TurnUnreached => !at_end.contains(AfterLastTurn),

            Self::TurnsInSecondOne => at_turns.contains(SecondOne),
            Self::TurnsInARow => at_turns.contains_any(&JUST_TURNED),
            Self::TurnsSameWay => {
                trace.turns_taken().windows(2).any(|pair| pair[0].side == pair[1].side)
            }
            Self::TurnsLeft => !at_left_turns.is_empty(),
            Self::TurnsRight => !at_right_turns.is_empty(),
            Self::LeftFromEast => at_left_turns.contains(East),
            Self::LeftFromSouth => at_left_turns.contains(South),
            Self::LeftFromWest => at_left_turns.contains(West),
            Self::LeftFromNorth => at_left_turns.contains(North),
            Self::RightFromEast => at_right_turns.contains(East),
            Self::RightFromSouth => at_right_turns.contains(South),
            Self::RightFromWest => at_right_turns.contains(West),
            Self::RightFromNorth => at_right_turns.contains(North),

            Self::Eats => !at_meals.is_empty(),
            Self::EatsAll => at_end.contains(ApplesGone),
            Self::AppleLeft => !apples.is_empty() && !at_end.contains(ApplesGone),
            Self::EatsInSecondOne => at_meals.contains(SecondOne),
            Self::EatsWhileTurning => at_meals.contains_any(&TURNING),
            Self::EatsAfterTurn => at_meals.contains_any(&JUST_TURNED),
            Self::EatsInARow => at_meals.contains(JustAte),
            Self::EatsAfterLastTurn => at_meals.contains(AfterLastTurn),
            Self::EatsFirstApple => at_meals.contains(FirstApple),
            Self::EatsLastApple => at_meals.contains(LastApple),
            Self::EatsInFirstRow => at_meals.contains(FirstRow),
            Self::EatsInFirstColumn => at_meals.contains(FirstColumn),
            Self::EatsInLastRow => at_meals.contains(LastRow),
            Self::EatsInLastColumn => at_meals.contains(LastColumn),

            Self::ReachesLastRow => positions.contains(LastRow),
            Self::ReachesLastColumn => positions.contains(LastColumn),
            Self::Returns => !revisits.is_empty(),
            Self::ReturnsToStart => revisits.contains(BackAtStart),
            Self::ReturnsToMeal => revisits.contains(AteThere),
            Self::NearMiss => summary.has_near_miss,
            Self::TailHitOrNearMiss => trace.ending == Ending::Tail || summary.has_near_miss,

            // These are facts about the input, whatever happens in the game.
            Self::AppleOnFarEdge => apples.iter().any(|apple| apple.row.max(apple.col) == size),
            Self::ApplesUnsorted => !apples.is_sorted_by_key(|apple| (apple.row, apple.col)),
            Self::OddSize => !size.is_multiple_of(2),
            Self::EvenSize => size.is_multiple_of(2),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Fact::*;
    use super::*;
    use crate::snake::game::{Limits, read_case, solve};

    fn facts_of(text: &str) -> Vec<Fact> {
        let case = read_case(text.as_bytes(), Limits::BOJ).unwrap();
        let features = Features::of(&case, solve(&case).answer).unwrap();
        Fact::VARIANTS.iter().copied().filter(|&fact| features.has(fact)).collect()
    }

    #[test]
    fn the_fatal_move_counts_only_for_the_facts_about_the_ending() {
        // The snake turns north in second 1, and dies before it can make the turn of second 2.
        assert_eq!(
            facts_of("3 0 2 1 L 2 D"),
            [
                HitsWall,
                HitsNorthWall,
                EndsAfterTurn,
                TurnAtEnd,
                TurnUnreached,
                TurnsInSecondOne,
                TurnsLeft,
                LeftFromEast,
                OddSize,
            ]
        );

        // The snake fills the board, and hits its tail on the start cell.
        let facts = facts_of("2 3 1 2 2 2 2 1 3 1 D 2 D 3 D");
        for fact in [HitsTail, EatsAll, EatsInARow, EatsWhileTurning, TurnsInARow, RightFromWest] {
            assert!(facts.contains(&fact), "{fact:?}");
        }
        for fact in [Returns, ReturnsToStart, NearMiss, AppleLeft, OutlivesTurns] {
            assert!(!facts.contains(&fact), "{fact:?}");
        }
    }
}
