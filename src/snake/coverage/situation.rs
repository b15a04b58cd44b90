//! The list of situations that a suite should include.
//!
//! An *event* is something in a game that a solver must get right, such as a turn. A *circumstance*
//! is a fact about one second, such as "the snake eats". A *situation* is an event under certain
//! circumstances, such as a turn in a second in which the snake eats. `events.rs` finds the
//! situations that occur in a game.

use strum::VariantArray;

use super::faulty_keys::FaultyKey;
use crate::snake::game::Circumstance::{self, *};
use crate::snake::game::Circumstances;
use crate::text::{Message, ToMessage, messages};

/// An event, and the conditions under which it must happen.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Situation {
    pub event: Event,
    /// The circumstances that must all be true in the second of the event.
    pub(super) circumstances: Circumstances,
    /// If the event is that a solver confuses two cells, the faulty encoding that gives both the
    /// same key, such as `10 * row + column`. Such a situation has no circumstances.
    pub(super) faulty_key: Option<FaultyKey>,
}

impl Situation {
    /// Returns all situations, in the order of their events.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        Event::VARIANTS.iter().flat_map(|&event| {
            let event_only =
                Self { event, circumstances: Circumstances::default(), faulty_key: None };
            let under_circumstances = event
                .wanted_circumstances()
                .into_iter()
                .map(move |circumstances| Self { circumstances, ..event_only });
            let under_keys = event
                .wanted_keys()
                .iter()
                .map(move |&key| Self { faulty_key: Some(key), ..event_only });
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
    ///
    /// The last three events concern solvers that encode each cell as a *key* that is not unique.
    #[derive(Copy, Hash, VariantArray)]
    pub enum Event {
        /// The snake eats, and the game ends with the head hitting the tail. If a solver misses the
        /// apple, its snake is too short and survives.
        NeededApple,
        /// The snake eats, and a near miss follows. If a solver's snake grows by more than one
        /// cell, it dies there.
        CountedApple,
        /// The head returns to a cell where it ate, and a near miss follows. If a solver has not
        /// removed the apple, its snake grows again and dies there.
        RemovedApple,
        /// The snake eats an apple, and later returns to that cell in a `RemovedApple` event.
        RevisitedMeal,
        /// The snake moves without eating, and a near miss follows. If a solver fails to move the
        /// tail, its snake dies there.
        TailMove,
        /// The snake makes a turn that changes the answer if it is dropped, mirrored, a second
        /// early or a second late.
        Turn,
        /// The snake moves after its last turn. A solver that reads past the end of its list may
        /// find another turn there.
        MoveAfterLastTurn,
        /// The head returns to a cell that the snake has left.
        Return,
        /// The head enters the cell that the tail has just left.
        NearMiss,
        /// The game ends with the head hitting the last cell of the snake.
        TailHit,
        /// The game ends with the head hitting any other cell of the snake.
        BodyHit,
        /// The head enters the cell on which it later bites the body. A solver that fails to mark
        /// the cell as occupied misses the bite.
        MoveOntoLaterBittenCell,
        WallHit,
        /// The head enters an empty cell with the same key as an apple that is never eaten, and a
        /// near miss follows.
        CellConfusedWithApple,
        /// The snake eats two apples with the same key, and the game ends with the head hitting the
        /// tail.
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
    /// one situation, and all are possible within the default limits.
    fn wanted_circumstances(self) -> Vec<Circumstances> {
        let lists = match self {
            Self::NeededApple => vec![eating_circumstances(), all_of(&[LastMove])],
            Self::CountedApple => vec![eating_circumstances(), all_of(&[Longest])],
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
                one_sided_turning(),
                positions(),
                each_of(&[SecondOne, VeryLate, Length1, AteThere, TurnedThere]),
                all_of(&[FirstTurn, LastTurn]),
                all_of(&[FullCrossing, WideBoard]),
            ],
            Self::MoveAfterLastTurn => vec![
                each_with(each_of(&HEADINGS), WideBoard),
                each_with(each_pair(&[OneTurn, FewTurns], &[MostMovesAfterLastTurn]), WideBoard),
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
                each_of(&[Length3, Longest, AfterNearMiss, BackAtStart, SmallestBoard]),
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
            Self::MoveOntoLaterBittenCell => vec![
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
const EARLIER_VISITS: [Circumstance; 4] = [AteThere, TurnedThere, PassedThere, VisitedTwiceBefore];

/// Returns the positions to test: the edges, the corners and the inside of the board, and row and
/// column 100.
fn positions() -> Vec<Circumstances> {
    let corners = each_pair(&[FirstRow, LastRow], &[FirstColumn, LastColumn]);
    let others = [each_of(&[Inside, Row100, Column100]), all_of(&[Row100, Column100])];
    [each_of(&BORDERS), corners, others.concat()].concat()
}

/// Returns the moments of a game to test: around its turns, just after eating, and late in the
/// game.
fn phases() -> Vec<Circumstances> {
    let turns = each_of(&[TurningLeft, TurningRight, JustTurnedLeft, JustTurnedRight]);
    let others = each_of(&[BeforeFirstTurn, FirstTurn, LastTurn, AfterLastTurn]);
    [turns, others, each_of(&[JustAte, Late, VeryLate])].concat()
}

/// Returns the circumstances in which the head is on the first or the last apple of the list. Each
/// comes once for a list of any length, and once for a list of 100 apples.
fn listed_apples() -> Vec<Circumstances> {
    let ends = [FirstApple, LastApple];
    [each_of(&ends), each_pair(&ends, &[FullAppleList])].concat()
}

/// Returns the circumstances under which an apple should be eaten.
fn eating_circumstances() -> Vec<Circumstances> {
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
    let after_last_turn = each_pair(&[AfterLastTurn], &[Straight, JustTurnedLeft, JustTurnedRight]);
    let positions = each_of(&[Inside, NextSmallestBoard, WideBoard]);
    [
        each_of(&HEADINGS),
        each_of(&BORDERS),
        positions,
        each_of(&EARLIER_VISITS),
        turns,
        after_last_turn,
    ]
    .concat()
}

/// Returns the circumstances in which the snake has turned much more often to one side than to the
/// other. They catch a solver that adds or subtracts 1 from a direction index for each turn, and
/// does not reduce it modulo 4.
fn one_sided_turning() -> Vec<Circumstances> {
    let surplus = each_of(&[FiveMoreLeftTurns, FiveMoreRightTurns]);
    [surplus.clone(), each_with(surplus, EightyMoreTurnsToOneSide)].concat()
}

/// Returns a single set that has all of `circumstances`.
fn all_of(circumstances: &[Circumstance]) -> Vec<Circumstances> {
    vec![Circumstances::of(circumstances)]
}

/// Returns a separate set for each of `circumstances`.
fn each_of(circumstances: &[Circumstance]) -> Vec<Circumstances> {
    circumstances.iter().map(|&circumstance| Circumstances::of(&[circumstance])).collect()
}

/// Returns a set for each pair of a circumstance from `firsts` and a circumstance from `others`.
fn each_pair(firsts: &[Circumstance], others: &[Circumstance]) -> Vec<Circumstances> {
    others.iter().flat_map(|&other| each_with(each_of(firsts), other)).collect()
}

/// Adds one circumstance to each of `sets`.
fn each_with(sets: Vec<Circumstances>, added: Circumstance) -> Vec<Circumstances> {
    sets.into_iter().map(|set| set.union(Circumstances::of(&[added]))).collect()
}
