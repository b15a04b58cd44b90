//! The list of situations that a suite should include.
//!
//! A *situation* is an event under certain circumstances, such as a turn in a second in which the
//! snake eats. `events.rs` finds the situations that occur in a game.

use strum::VariantArray;

use super::faulty_keys::FaultyKey;
use crate::snake::game::Circumstance::{self, *};
use crate::snake::game::Circumstances;
use crate::text::{Message, ToMessage, messages};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Situation {
    pub event: Event,
    /// The circumstances that must all hold in the second of the event.
    pub(super) circumstances: Circumstances,
    /// If the event is a confusion of two cells, the key under which they must collide. Such a
    /// situation has no circumstances.
    pub(super) faulty_key: Option<FaultyKey>,
}

impl Situation {
    /// Returns all situations, in the order of their events.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        Event::VARIANTS.iter().flat_map(|&event| {
            let bare = Self { event, circumstances: Circumstances::default(), faulty_key: None };
            let under_circumstances = event
                .wanted_circumstances()
                .into_iter()
                .map(move |circumstances| Self { circumstances, ..bare });
            let under_keys =
                event.wanted_keys().iter().map(move |&key| Self { faulty_key: Some(key), ..bare });
            under_circumstances.chain(under_keys)
        })
    }

    /// Returns the name that distinguishes this situation from others with the same event.
    pub(super) fn name(self) -> Message {
        match self.faulty_key {
            Some(key) => key.to_message(),
            None => self.circumstances.to_message(),
        }
    }
}

messages! {
    /// Something in a game that a solver must get right in order to print the right answer.
    ///
    /// Several events need a *near miss*, in which the head enters the cell that the tail has just
    /// left. A snake that is one cell too long dies there.
    #[derive(Copy, Hash, VariantArray)]
    pub enum Event {
        /// The snake eats, and the game ends on the tail. A solver that misses the apple survives.
        NeededApple,
        /// The snake eats, and a near miss follows. A solver that grows too much dies.
        CountedApple,
        /// The head returns to a cell where it ate, and a near miss follows. A solver that has not
        /// removed the apple dies.
        RemovedApple,
        /// The snake eats an apple that is later the subject of a `RemovedApple`.
        RevisitedMeal,
        /// The snake moves without eating, and a near miss follows. A solver whose tail stays dies.
        TailMove,
        /// The snake makes a turn that changes the answer if it is dropped, mirrored, a second
        /// early or a second late.
        Turn,
        /// The snake moves after its last turn. A solver that reads past the end of its list may
        /// find another turn there.
        Coast,
        /// The head returns to a cell that the snake has left.
        Return,
        NearMiss,
        TailHit,
        BodyHit,
        /// The head enters the cell on which it later bites the body.
        BittenMove,
        WallHit,
        /// The head enters an empty cell with the same key as an apple that is never eaten, and a
        /// near miss follows.
        CellConfusedWithApple,
        /// The snake eats two apples with the same key, and the game ends on the tail.
        ApplesConfused,
        /// The head enters a free cell with the same key as a cell of the body.
        CellConfusedWithBody,
    }
}

impl Event {
    /// Returns the faulty keys under which a suite should have this event.
    fn wanted_keys(self) -> &'static [FaultyKey] {
        match self {
            Self::CellConfusedWithApple | Self::ApplesConfused | Self::CellConfusedWithBody => {
                &FaultyKey::ALL
            }
            _ => &[],
        }
    }

    /// Returns the sets of circumstances under which a suite should have this event. Each set makes
    /// one situation, and all are possible within the limits of BOJ.
    fn wanted_circumstances(self) -> Vec<Circumstances> {
        let lists = match self {
            Self::NeededApple => vec![meals(), all_of(&[LastMove])],
            Self::CountedApple => vec![meals(), all_of(&[Longest])],
            Self::RemovedApple => vec![
                each_of(&BORDERS),
                each_of(&[Inside, Row100, Column100, SmallestBoard]),
                each_of(&[NextSmallestBoard, TurnedThere, AfterLastTurn]),
                listed_apples(),
            ],
            Self::RevisitedMeal => {
                vec![
                    each_of(&HEADINGS),
                    each_of(&TURN_SIDES),
                    each_of(&[SecondOne, JustAte, Long, Late]),
                ]
            }
            Self::TailMove => vec![positions(), phases(), each_of(&[SecondOne, Length1, Longest])],
            Self::Turn => vec![
                each_pair(&HEADINGS, &TURN_SIDES),
                each_pair(&TURN_SIDES, &[JustTurnedLeft, JustTurnedRight, Eating, Late]),
                each_pair(&TURN_SIDES, &[FirstTurn, LastTurn, LastMove, Longest]),
                each_pair(&[FirstTurn, LastTurn], &[FullTurnList, Eating]),
                each_pair(&[JustTurnedLeft, JustTurnedRight], &[LastTurn]),
                winding(),
                positions(),
                each_of(&[SecondOne, VeryLate, Length1, AteThere, TurnedThere]),
                all_of(&[FirstTurn, LastTurn]),
                all_of(&[FullCrossing, WideBoard]),
            ],
            Self::Coast => vec![
                each_with(each_of(&HEADINGS), WideBoard),
                each_with(each_pair(&[OneTurn, FewTurns], &[MostlyCoasting]), WideBoard),
                each_of(&[Eating, FullTurnList, Late, VeryLate]),
            ],
            Self::Return => vec![
                each_pair(&[Length1, Length3, Length4], &[ManyTurnsTaken]),
                all_of(&[Unbent, TurnedThere, ManyTurnsTaken]),
                positions(),
                each_of(&EARLIER_VISITS),
                each_of(&[BackAtStart, AfterLastTurn, Length1, Longest]),
            ],
            Self::NearMiss => vec![
                body_encounters(),
                each_of(&[Length3, Longest, Chasing, BackAtStart, SmallestBoard]),
                each_of(&[TurningLeft, TurningRight, Row100, Column100, VeryLate]),
            ],
            Self::TailHit => vec![
                body_encounters(),
                each_of(&[Length4, Longest, JustAte, FillsBoard, VeryLate]),
                each_pair(&[BackAtStart], &[SmallestBoard, Length4, Long]),
            ],
            Self::BodyHit => vec![
                body_encounters(),
                each_of(&[Segment4, BeforeTail, JustAte, FillsBoard, Row100, Column100]),
                each_of(&[FirstApple, LastApple]),
                each_pair(&[Segment4, BeforeTail], &[Longest]),
            ],
            Self::BittenMove => vec![
                each_of(&HEADINGS),
                each_of(&TURN_SIDES),
                each_of(&[SecondOne, FirstTurn, Length3, Length4, Longest]),
                each_with(each_of(&[FirstApple, LastApple]), Eating),
                all_of(&[JustAte]),
            ],
            Self::WallHit => vec![
                each_pair(&HEADINGS, &[BetweenTurns, WideBoard, SmallestBoard]),
                each_with(each_pair(&HEADINGS, &[AfterLastTurn]), FullCrossing),
                each_pair(&[East, West], &[FirstRow, LastRow]),
                each_pair(&[North, South], &[FirstColumn, LastColumn]),
                each_pair(&[JustTurnedLeft, JustTurnedRight], &[BetweenTurns, AfterLastTurn]),
                each_of(&[TurningLeft, TurningRight, BeforeFirstTurn, JustAte]),
                each_of(&[Length1, Longest, ApplesGone]),
                each_with(all_of(&[AfterLastTurn, FullCrossing]), WideBoard),
            ],
            Self::CellConfusedWithApple | Self::ApplesConfused | Self::CellConfusedWithBody => {
                Vec::new()
            }
        };
        lists.concat()
    }
}

const HEADINGS: [Circumstance; 4] = [East, South, West, North];
const TURN_SIDES: [Circumstance; 2] = [TurningLeft, TurningRight];
const BORDERS: [Circumstance; 4] = [FirstRow, LastRow, FirstColumn, LastColumn];
const EARLIER_VISITS: [Circumstance; 4] = [AteThere, TurnedThere, PassedThere, CrossedBefore];

/// Returns the edges, the corners and the inside of the board.
fn positions() -> Vec<Circumstances> {
    let corners = each_pair(&[FirstRow, LastRow], &[FirstColumn, LastColumn]);
    let far = [each_of(&[Inside, Row100, Column100]), all_of(&[Row100, Column100])];
    [each_of(&BORDERS), corners, far.concat()].concat()
}

/// Returns the times in a game, relative to its start, its turns and its meals.
fn phases() -> Vec<Circumstances> {
    let turns = each_of(&[TurningLeft, TurningRight, JustTurnedLeft, JustTurnedRight]);
    let others = each_of(&[BeforeFirstTurn, FirstTurn, LastTurn, AfterLastTurn]);
    [turns, others, each_of(&[JustAte, Late, VeryLate])].concat()
}

/// Returns the two ends of the list of apples, in any list and in one of full length.
fn listed_apples() -> Vec<Circumstances> {
    let ends = [FirstApple, LastApple];
    [each_of(&ends), each_pair(&ends, &[FullAppleList])].concat()
}

/// Returns the circumstances under which an apple should be eaten.
fn meals() -> Vec<Circumstances> {
    let mut positions = positions();
    // The start cell never has an apple.
    positions.retain(|&position| position != Circumstances::of(&[FirstRow, FirstColumn]));
    let others = each_of(&[SecondOne, Diagonal, SmallestBoard, Long]);
    let first_second = all_of(&[SecondOne, TurningRight]);
    [each_of(&HEADINGS), positions, phases(), listed_apples(), others, first_second].concat()
}

/// Returns the circumstances under which the head should hit the body, or narrowly miss it.
fn body_encounters() -> Vec<Circumstances> {
    let turns = each_of(&[JustTurnedLeft, JustTurnedRight, BetweenTurns, ApplesGone]);
    let coasting = each_pair(&[AfterLastTurn], &[Straight, JustTurnedLeft, JustTurnedRight]);
    let positions = each_of(&[Inside, NextSmallestBoard, WideBoard]);
    [each_of(&HEADINGS), each_of(&BORDERS), positions, each_of(&EARLIER_VISITS), turns, coasting]
        .concat()
}

/// Returns the circumstances that overflow a heading index if the solver never reduces it modulo 4.
fn winding() -> Vec<Circumstances> {
    let wound = each_of(&[WoundLeft, WoundRight]);
    [wound.clone(), each_with(wound, WoundFar)].concat()
}

/// Returns a single set that has all of `circumstances`.
fn all_of(circumstances: &[Circumstance]) -> Vec<Circumstances> {
    vec![Circumstances::of(circumstances)]
}

/// Returns a separate set for each of `circumstances`.
fn each_of(circumstances: &[Circumstance]) -> Vec<Circumstances> {
    circumstances.iter().map(|&circumstance| Circumstances::of(&[circumstance])).collect()
}

/// Returns a set for each pair of one of `firsts` and one of `seconds`.
fn each_pair(firsts: &[Circumstance], seconds: &[Circumstance]) -> Vec<Circumstances> {
    seconds.iter().flat_map(|&second| each_with(each_of(firsts), second)).collect()
}

/// Adds one circumstance to each of `sets`.
fn each_with(sets: Vec<Circumstances>, added: Circumstance) -> Vec<Circumstances> {
    sets.into_iter().map(|set| set.union(Circumstances::of(&[added]))).collect()
}
