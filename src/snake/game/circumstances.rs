//! What is true of each second of a game, such as "heading east", "in the last row" or "eating".
//!
//! This is the only place that derives such circumstances from a [`Trace`]. Coverage combines them
//! into the situations that a suite should include. Diagnosis combines them into the facts that a
//! solver's failing cases may share.

use strum::VariantArray;

use self::Circumstance::*;
use super::{Cell, Ending, Heading, Limits, Second, Side, Step, Trace};
use crate::text::{Message, Separator, ToMessage, messages};

messages! {
    /// Something that is true or false of one second of a game. `coverage.ftl` spells each one out.
    #[derive(Copy, VariantArray)]
    pub enum Circumstance {
        // The heading of the move.
        East, South, West, North,

        // The position of the head, and the size of the board.
        FirstRow, LastRow, Row100, FirstColumn, LastColumn, Column100, Inside, Diagonal,
        SmallestBoard, NextSmallestBoard, WideBoard,

        // The time, and the turns around it. The snake *coasts* once it has made its last turn, and
        // is *wound* to a side if it has made many more turns to that side than to the other.
        SecondOne, BeforeFirstTurn, BetweenTurns, AfterLastTurn, TurningLeft, TurningRight,
        JustTurnedLeft, JustTurnedRight, Straight, FullCrossing, MostlyCoasting, WoundLeft,
        WoundRight, WoundFar, Late, VeryLate, LastMove,

        // The lists of turns and apples.
        FirstTurn, LastTurn, FullTurnList, OneTurn, FewTurns, ManyTurnsTaken, Eating, JustAte,
        ApplesGone, FirstApple, LastApple, FullAppleList,

        // The length and the shape of the snake before the move.
        Length1, Length3, Length4, Long, Longest, Unbent, FillsBoard,

        // The previous visit to the cell, if the head has been there before.
        AteThere, TurnedThere, PassedThere, BackAtStart, CrossedBefore, Chasing, Segment4,
        BeforeTail,
    }
}

impl Circumstance {
    pub const COUNT: usize = Self::VARIANTS.len();
}

const _: () = assert!(Circumstance::COUNT <= u64::BITS as usize);

/// A set of circumstances.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Circumstances(u64);

impl Circumstances {
    pub fn of(members: &[Circumstance]) -> Self {
        Self::from_flags(members.iter().map(|&circumstance| (circumstance, true)))
    }

    /// Returns the set of those circumstances that are paired with `true`.
    fn from_flags(tests: impl IntoIterator<Item = (Circumstance, bool)>) -> Self {
        let mut bits = 0;
        for (circumstance, holds) in tests {
            bits |= u64::from(holds) << circumstance as u32;
        }
        Self(bits)
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, circumstance: Circumstance) -> bool {
        self.0 & (1 << circumstance as u32) != 0
    }

    pub fn contains_any(self, circumstances: &[Circumstance]) -> bool {
        self.0 & Self::of(circumstances).0 != 0
    }

    pub fn is_superset_of(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// Returns the set as bits, in which each circumstance has the index of its declaration.
    pub fn bits(self) -> u64 {
        self.0
    }

    /// Returns the index of each bit that is set, in ascending order.
    pub fn indices(self) -> impl Iterator<Item = usize> {
        let mut remaining = self.0;
        std::iter::from_fn(move || {
            if remaining == 0 {
                return None;
            }
            let lowest = remaining.trailing_zeros() as usize;
            remaining &= remaining - 1;
            Some(lowest)
        })
    }
}

impl ToMessage for Circumstances {
    fn to_message(&self) -> Message {
        let members = self.indices().map(|index| Circumstance::VARIANTS[index]);
        Message::join(Separator::Comma, members)
    }
}

/// Looks up the circumstances of any second of one game.
///
/// It does not borrow the trace, so that coverage can replay the trace with changed turns between
/// lookups.
pub struct Timeline {
    /// The circumstances that depend only on the case, and so hold in every second.
    case_circumstances: Circumstances,
    answer: Second,
    hits_wall: bool,
    /// The number of right turns minus that of left turns, indexed by the number of turns made.
    windings: Vec<i32>,
}

impl Timeline {
    pub fn of(trace: &Trace) -> Self {
        let mut winding = 0;
        let mut windings = Vec::with_capacity(trace.turns_taken().len() + 1);
        windings.push(winding);
        for turn in trace.turns_taken() {
            winding += if turn.side == Side::Right { 1 } else { -1 };
            windings.push(winding);
        }
        Self {
            case_circumstances: case_circumstances(trace),
            answer: trace.answer(),
            hits_wall: trace.ending == Ending::Wall,
            windings,
        }
    }

    /// Returns the circumstances of `second`. `trace` must be the same game, at least up to then.
    pub fn at(&self, trace: &Trace, second: Second) -> Circumstances {
        if second == Second::START {
            return self.case_circumstances;
        }
        let step = trace.at(second);
        let previous = trace.at(second.previous());
        // The position of a move into a wall is that of the last cell on the board.
        let cell = if self.hits_wall && second == self.answer { previous.cell } else { step.cell };

        self.case_circumstances
            .union(position_circumstances(cell, step.heading, trace.case.size()))
            .union(self.time_and_turns_circumstances(trace, second))
            .union(snake_circumstances(trace, step, previous))
            .union(return_circumstances(trace, second, step))
    }

    fn time_and_turns_circumstances(&self, trace: &Trace, second: Second) -> Circumstances {
        let turns = trace.case.turns();
        let taken = turns.partition_point(|turn| turn.at < second);
        let winding = self.windings[taken];

        let latest_turn = turns[..taken].last();
        let moves_since_turn = second.0 - latest_turn.map_or(0, |turn| turn.at.0);
        let survived_since_turn = moves_since_turn - u32::from(second == self.answer);
        let side_before = latest_turn.filter(|_| moves_since_turn == 1).map(|turn| turn.side);
        let side_now = turns.get(taken).filter(|turn| turn.at == second).map(|turn| turn.side);

        Circumstances::from_flags([
            (SecondOne, second.0 == 1),
            (BeforeFirstTurn, taken == 0),
            (BetweenTurns, (1..turns.len()).contains(&taken)),
            (AfterLastTurn, taken == turns.len()),
            (TurningLeft, side_now == Some(Side::Left)),
            (TurningRight, side_now == Some(Side::Right)),
            (JustTurnedLeft, side_before == Some(Side::Left)),
            (JustTurnedRight, side_before == Some(Side::Right)),
            (Straight, side_now.is_none() && side_before.is_none()),
            (FullCrossing, survived_since_turn == trace.case.size() - 1),
            (MostlyCoasting, taken == turns.len() && 2 * moves_since_turn > second.0),
            (ManyTurnsTaken, taken >= 64),
            (Unbent, moves_since_turn > trace.at(second).length),
            (WoundLeft, winding <= -5),
            (WoundRight, winding >= 5),
            (WoundFar, winding.abs() >= 80),
            (Late, second.0 >= 1000),
            (VeryLate, second.0 >= 9000),
            (LastMove, second.next() == self.answer),
            (FirstTurn, side_now.is_some() && taken == 0),
            (LastTurn, side_now.is_some() && taken + 1 == turns.len()),
        ])
    }
}

/// The circumstances that occur anywhere in a game, for each kind of second.
///
/// Each field is the union over all seconds of its kind, and is empty if there is no such second.
/// Only `at_end` includes the fatal move.
#[derive(Debug, Default)]
pub struct GameSummary {
    /// Where the head goes, and in which headings.
    pub positions: Circumstances,
    /// The circumstances of the moves in which the head revisits a cell.
    pub returns: Circumstances,
    pub at_meals: Circumstances,
    pub at_left_turns: Circumstances,
    pub at_right_turns: Circumstances,
    pub at_end: Circumstances,
    /// Whether the head ever enters the cell that the tail left one second before.
    pub has_near_miss: bool,
}

impl GameSummary {
    pub fn of(trace: &Trace) -> Self {
        let timeline = Timeline::of(trace);
        let mut summary = Self { at_end: timeline.at(trace, trace.answer()), ..Self::default() };

        // A game can have millions of moves, so only meals and turns get the full lookup.
        for (second, step) in trace.moves() {
            let position = position_circumstances(step.cell, step.heading, trace.case.size());
            summary.positions = summary.positions.union(position);
            if step.ate {
                summary.at_meals = summary.at_meals.union(timeline.at(trace, second));
            }
            if step.earlier_visit.is_some() {
                summary.returns = summary.returns.union(return_circumstances(trace, second, step));
                summary.has_near_miss |= trace.is_near_miss(second);
            }
        }
        for turn in trace.turns_taken() {
            let at_turns = match turn.side {
                Side::Left => &mut summary.at_left_turns,
                Side::Right => &mut summary.at_right_turns,
            };
            *at_turns = at_turns.union(timeline.at(trace, turn.at));
        }
        summary
    }
}

fn case_circumstances(trace: &Trace) -> Circumstances {
    let case = trace.case;
    Circumstances::from_flags([
        (SmallestBoard, case.size() == 2),
        (NextSmallestBoard, case.size() == 3),
        (WideBoard, case.size() >= Limits::BOJ.size()),
        (FullAppleList, case.apples().len() >= Limits::BOJ.apples() as usize),
        (OneTurn, case.turns().len() == 1),
        (FewTurns, (2..=4).contains(&case.turns().len())),
        (FullTurnList, case.turns().len() >= Limits::BOJ.turns() as usize),
    ])
}

fn position_circumstances(Cell { row, col }: Cell, heading: Heading, size: u32) -> Circumstances {
    Circumstances::from_flags([
        (East, heading == Heading::East),
        (South, heading == Heading::South),
        (West, heading == Heading::West),
        (North, heading == Heading::North),
        (FirstRow, row == 1),
        (LastRow, row == size),
        (Row100, row >= 100),
        (FirstColumn, col == 1),
        (LastColumn, col == size),
        (Column100, col >= 100),
        (Inside, row.min(col) > 1 && row.max(col) < size),
        (Diagonal, row == col),
    ])
}

fn snake_circumstances(trace: &Trace, step: Step, previous: Step) -> Circumstances {
    let apples = trace.case.apples();
    Circumstances::from_flags([
        (Eating, step.ate),
        (JustAte, previous.ate),
        (ApplesGone, step.length as usize > apples.len().max(1)),
        (FirstApple, apples.first() == Some(&step.cell)),
        (LastApple, apples.last() == Some(&step.cell)),
        (Length1, step.length == 1),
        (Length3, step.length == 3),
        (Length4, step.length == 4),
        (Long, step.length > 64),
        (Longest, step.length >= 100),
        (FillsBoard, u64::from(step.length) == u64::from(trace.case.size()).pow(2)),
    ])
}

/// Returns the circumstances that concern the previous visit to the cell, if there was one.
fn return_circumstances(trace: &Trace, second: Second, step: Step) -> Circumstances {
    let Some(visit) = step.earlier_visit else {
        return Circumstances::default();
    };
    let earlier_step = trace.at(visit);
    let turned_there = earlier_step.heading != trace.at(visit.next()).heading;
    // The segment that lies on the cell, counting the head as 1, if the snake is that long.
    let segment = second.0 - visit.0;

    Circumstances::from_flags([
        (AteThere, earlier_step.ate),
        (TurnedThere, turned_there),
        (PassedThere, !earlier_step.ate && !turned_there),
        (BackAtStart, visit == Second::START),
        (CrossedBefore, earlier_step.earlier_visit.is_some()),
        (Chasing, trace.is_near_miss(second.previous())),
        (Segment4, segment == 4),
        (BeforeTail, segment + 1 == step.length),
    ])
}
