//! The list of situations that a suite should include, such as a left turn in the second of
//! eating. `events.rs` finds them in a game.

use strum::VariantArray;

use super::circumstance::Circumstance::{self, *};
use super::circumstance::Circumstances;
use crate::text::messages;

messages! {
    /// A moment of a game that a solver must get right to print the right answer.
    #[derive(Copy, Hash, VariantArray)]
    pub enum Event {
        /// The game ends on the tail, so a snake that is any shorter lives.
        NeededApple,
        /// A near miss follows, so a snake that is any longer dies.
        CountedApple,
        /// The head comes back to an eaten apple, and a near miss follows.
        RemovedApple,
        /// The same, with the circumstances of the second in which the apple was eaten.
        RevisitedMeal,
        /// A move without an apple, and a near miss follows.
        TailMove,
        /// A turn that changes the answer if it is dropped, mirrored, a second early or a second
        /// late.
        Turn,
        /// A move after the last turn, where a solver that reads past its list may find another.
        Coast,
        Return,
        NearMiss,
        TailHit,
        BodyHit,
        /// The move that created the segment on which the game ends.
        BittenMove,
        WallHit,
        /// The head enters the twin of an apple that is never eaten, and a near miss follows.
        TwinOfApple,
        /// Twin apples are both eaten, and the game ends on the tail.
        TwinApples,
        /// The head enters the twin of a body cell, and lives.
        TwinOfBody,
    }
}

impl Event {
    /// The circumstances in which a suite should have this event. All are possible under the limits
    /// of BOJ.
    fn wanted(self) -> Vec<Circumstances> {
        let lists = match self {
            Self::NeededApple => vec![meals(), one(&[LastMove])],
            Self::CountedApple => vec![meals(), one(&[Longest])],
            Self::RemovedApple => vec![
                each(&BORDERS),
                each(&[Inside, Row100, Column100, SmallestBoard]),
                each(&[NextSmallestBoard, TurnedThere, AfterLastTurn]),
                listed_apples(),
            ],
            Self::RevisitedMeal => {
                vec![each(&HEADINGS), each(&LETTERS), each(&[SecondOne, JustAte, Long, Late])]
            }
            Self::TailMove => vec![positions(), phases(), each(&[SecondOne, Length1, Longest])],
            Self::Turn => vec![
                crossed(&HEADINGS, &LETTERS),
                crossed(&LETTERS, &[JustTurnedLeft, JustTurnedRight, Eating, Late]),
                crossed(&LETTERS, &[FirstTurn, LastTurn, LastMove, Longest]),
                crossed(&[FirstTurn, LastTurn], &[FullTurnList, Eating]),
                crossed(&[JustTurnedLeft, JustTurnedRight], &[LastTurn]),
                winding(),
                positions(),
                each(&[SecondOne, VeryLate, Length1, AteThere, TurnedThere]),
                one(&[FirstTurn, LastTurn]),
                one(&[FullCrossing, WideBoard]),
            ],
            Self::Coast => vec![
                with(each(&HEADINGS), WideBoard),
                with(crossed(&[OneTurn, FewTurns], &[MostlyCoasting]), WideBoard),
                each(&[Eating, FullTurnList, Late, VeryLate]),
            ],
            Self::Return => vec![
                crossed(&[Length1, Length3, Length4], &[ManyTurnsTaken]),
                one(&[Unbent, TurnedThere, ManyTurnsTaken]),
                positions(),
                each(&HISTORIES),
                each(&[BackAtStart, AfterLastTurn, Length1, Longest]),
            ],
            Self::NearMiss => vec![
                encounters(),
                each(&[Length3, Longest, Chasing, BackAtStart, SmallestBoard]),
                each(&[TurningLeft, TurningRight, Row100, Column100, VeryLate]),
            ],
            Self::TailHit => vec![
                encounters(),
                each(&[Length4, Longest, JustAte, FillsBoard, VeryLate]),
                crossed(&[BackAtStart], &[SmallestBoard, Length4, Long]),
            ],
            Self::BodyHit => vec![
                encounters(),
                each(&[Segment4, BeforeTail, JustAte, FillsBoard, Row100, Column100]),
                each(&[FirstApple, LastApple]),
                crossed(&[Segment4, BeforeTail], &[Longest]),
            ],
            Self::BittenMove => vec![
                each(&HEADINGS),
                each(&LETTERS),
                each(&[SecondOne, FirstTurn, Length3, Length4, Longest]),
                with(each(&[FirstApple, LastApple]), Eating),
                one(&[JustAte]),
            ],
            Self::WallHit => vec![
                crossed(&HEADINGS, &[BetweenTurns, WideBoard, SmallestBoard]),
                with(crossed(&HEADINGS, &[AfterLastTurn]), FullCrossing),
                crossed(&[East, West], &[FirstRow, LastRow]),
                crossed(&[North, South], &[FirstColumn, LastColumn]),
                crossed(&[JustTurnedLeft, JustTurnedRight], &[BetweenTurns, AfterLastTurn]),
                each(&[TurningLeft, TurningRight, BeforeFirstTurn, JustAte]),
                each(&[Length1, Longest, ApplesGone]),
                with(one(&[AfterLastTurn, FullCrossing]), WideBoard),
            ],
            Self::TwinOfApple | Self::TwinApples | Self::TwinOfBody => {
                vec![each(&[Swapped, JoinedDigits, TimesTen, RowWrap, Modulo64])]
            }
        };
        lists.concat()
    }
}

const HEADINGS: [Circumstance; 4] = [East, South, West, North];
const LETTERS: [Circumstance; 2] = [TurningLeft, TurningRight];
const BORDERS: [Circumstance; 4] = [FirstRow, LastRow, FirstColumn, LastColumn];
const HISTORIES: [Circumstance; 4] = [AteThere, TurnedThere, PassedThere, CrossedBefore];

fn positions() -> Vec<Circumstances> {
    let corners = crossed(&[FirstRow, LastRow], &[FirstColumn, LastColumn]);
    let far = [each(&[Inside, Row100, Column100]), one(&[Row100, Column100])];
    [each(&BORDERS), corners, far.concat()].concat()
}

fn phases() -> Vec<Circumstances> {
    let turns = each(&[TurningLeft, TurningRight, JustTurnedLeft, JustTurnedRight]);
    let others = each(&[BeforeFirstTurn, FirstTurn, LastTurn, AfterLastTurn]);
    [turns, others, each(&[JustAte, Late, VeryLate])].concat()
}

fn listed_apples() -> Vec<Circumstances> {
    let ends = [FirstApple, LastApple];
    [each(&ends), crossed(&ends, &[FullAppleList])].concat()
}

fn meals() -> Vec<Circumstances> {
    let mut positions = positions();
    positions.retain(|&position| position != Circumstances::of(&[FirstRow, FirstColumn]));
    let others = each(&[SecondOne, Diagonal, SmallestBoard, Long]);
    let first_second = one(&[SecondOne, TurningRight]);
    [each(&HEADINGS), positions, phases(), listed_apples(), others, first_second].concat()
}

/// Circumstances of the head and the body, for both collisions and near misses.
fn encounters() -> Vec<Circumstances> {
    let turns = each(&[JustTurnedLeft, JustTurnedRight, BetweenTurns, ApplesGone]);
    let coasting = crossed(&[AfterLastTurn], &[Straight, JustTurnedLeft, JustTurnedRight]);
    let positions = each(&[Inside, NextSmallestBoard, WideBoard]);
    [each(&HEADINGS), each(&BORDERS), positions, each(&HISTORIES), turns, coasting].concat()
}

fn winding() -> Vec<Circumstances> {
    let wound = each(&[WoundLeft, WoundRight]);
    [wound.clone(), with(wound, WoundFar)].concat()
}

fn one(together: &[Circumstance]) -> Vec<Circumstances> {
    vec![Circumstances::of(together)]
}

fn each(alone: &[Circumstance]) -> Vec<Circumstances> {
    alone.iter().map(|&it| Circumstances::of(&[it])).collect()
}

fn with(list: Vec<Circumstances>, added: Circumstance) -> Vec<Circumstances> {
    let added = Circumstances::of(&[added]);
    list.into_iter().map(|it| it.and(added)).collect()
}

fn crossed(these: &[Circumstance], those: &[Circumstance]) -> Vec<Circumstances> {
    let pairs = those.iter().flat_map(|&that| with(each(these), that));
    pairs.collect()
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Situation {
    pub event: Event,
    pub(super) circumstances: Circumstances,
}

impl Situation {
    /// All situations, in the order of their events.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        Event::VARIANTS.iter().flat_map(|&event| {
            let wanted = event.wanted().into_iter();
            wanted.map(move |circumstances| Self { event, circumstances })
        })
    }
}
