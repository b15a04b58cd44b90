//! Computes the *circumstances* of each second of a game: simple true-or-false properties such as
//! "heading east", "in the last row" or "eating".
//!
//! They are derived from a [`Trace`], the record of a correctly played game. Coverage uses them to
//! describe what a suite should test, such as a left turn while eating. Diagnosis uses them to find
//! what a solver's failing cases have in common.

use strum::VariantArray;

use self::Circumstance::*;
use super::{Cell, Ending, Heading, Limits, Second, Side, Step, Trace};
use crate::text::{Message, Separator, ToMessage, messages};

messages! {
    /// A property that is true or false in one second of a game. The wording that users see is in
    /// `coverage.ftl`.
    #[derive(Copy, VariantArray)]
    pub enum Circumstance {
        // The heading of the move.
        East, South, West, North,

        // The position of the head, and the size of the board.
        FirstRow,
        LastRow,
        /// The head is in row 100 or beyond.
        Row100,
        FirstColumn,
        LastColumn,
        /// The head is in column 100 or beyond.
        Column100,
        /// The head is not next to any wall.
        Inside,
        /// The head's row equals its column.
        Diagonal,
        /// The board is 2 x 2.
        SmallestBoard,
        /// The board is 3 x 3.
        NextSmallestBoard,
        /// The board is 100 x 100 or larger.
        WideBoard,

        // The time, and the turns before and after the move.
        SecondOne,
        BeforeFirstTurn,
        BetweenTurns,
        AfterLastTurn,
        /// The case lists a left turn for the end of this second.
        TurningLeft,
        /// The case lists a right turn for the end of this second.
        TurningRight,
        /// The snake turned left at the end of the previous second.
        JustTurnedLeft,
        /// The snake turned right at the end of the previous second.
        JustTurnedRight,
        /// The case lists no turn for this second or the previous second.
        Straight,
        /// The snake has crossed the whole board without turning.
        FullCrossing,
        /// More than half of the moves so far came after the last turn of the list.
        MostMovesAfterLastTurn,
        /// The snake has made at least five more left turns than right turns.
        FiveMoreLeftTurns,
        /// The snake has made at least five more right turns than left turns.
        FiveMoreRightTurns,
        /// The numbers of left turns and right turns made differ by at least 80.
        EightyMoreTurnsToOneSide,
        /// It is second 1,000 or later.
        Late,
        /// It is second 9,000 or later.
        VeryLate,
        /// This is the last move that the snake survives.
        LastMove,

        // The lists of turns and apples.
        /// The first turn of the list is for this second.
        FirstTurn,
        /// The last turn of the list is for this second.
        LastTurn,
        /// The case lists at least 100 turns.
        FullTurnList,
        /// The case lists exactly one turn.
        OneTurn,
        /// The case lists two to four turns.
        FewTurns,
        /// The snake has made at least 64 turns.
        ManyTurnsTaken,
        Eating,
        /// The snake ate in the previous second.
        JustAte,
        /// The case has apples, and the snake has eaten them all before this move.
        ApplesGone,
        /// The head enters the cell of the first apple in the list, even if that apple is gone.
        FirstApple,
        /// The head enters the cell of the last apple in the list, even if that apple is gone.
        LastApple,
        /// The case lists at least 100 apples.
        FullAppleList,

        // The length and the shape of the snake before the move.
        Length1,
        Length3,
        Length4,
        /// The snake is longer than 64 cells.
        Long,
        /// The snake is at least 100 cells long.
        Longest,
        /// The snake has gone straight for at least its own length, so its body has no bend.
        Unbent,
        FillsBoard,

        // The previous visit to the cell that the head enters. These are all false on a first
        // visit.
        /// The snake ate on the previous visit.
        AteThere,
        /// The snake turned on the previous visit.
        TurnedThere,
        /// The snake neither ate nor turned on the previous visit.
        PassedThere,
        /// The head returns to the start cell for the first time.
        BackAtStart,
        /// The head has been on the cell at least twice before.
        VisitedTwiceBefore,
        /// The previous move was a near miss: it entered the cell that the tail had just left.
        AfterNearMiss,
        /// The head was on the cell four seconds ago, so it closes the shortest possible loop.
        Segment4,
        /// The head hits the segment just before the tail.
        BeforeTail,
    }
}

impl Circumstance {
    pub const COUNT: usize = Self::VARIANTS.len();
}

// `Circumstances` stores each circumstance as one bit of a `u64`.
const _: () = assert!(Circumstance::COUNT <= u64::BITS as usize);

/// A set of circumstances.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Circumstances(u64);

impl Circumstances {
    pub fn of(members: &[Circumstance]) -> Self {
        Self::from_flags(members.iter().map(|&circumstance| (circumstance, true)))
    }

    /// Returns the set of those circumstances that are paired with `true`.
    fn from_flags(flags: impl IntoIterator<Item = (Circumstance, bool)>) -> Self {
        let mut bits = 0;
        for (circumstance, is_true) in flags {
            bits |= u64::from(is_true) << circumstance as u32;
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

    /// Returns the set as a bitmask. Bit `i` is set if the set contains the `i`th variant of
    /// [`Circumstance`].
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
            // Clear the lowest bit that is set.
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
/// A timeline does not borrow the trace. Between lookups, coverage needs to modify the trace in
/// order to replay the game with a turn changed.
pub struct Timeline {
    /// The circumstances that depend only on the case, and so are true in every second.
    case_circumstances: Circumstances,
    /// The second in which the game ends.
    answer: Second,
    /// Whether the game ends with the snake hitting a wall.
    hits_wall: bool,
    /// Entry `i` is the number of right turns minus the number of left turns in the first `i`
    /// turns.
    net_right_turns_after: Vec<i32>,
}

impl Timeline {
    pub fn of(trace: &Trace) -> Self {
        let mut net_right_turns = 0;
        let mut net_right_turns_after = Vec::with_capacity(trace.turns_taken().len() + 1);
        net_right_turns_after.push(net_right_turns);
        for turn in trace.turns_taken() {
            net_right_turns += if turn.side == Side::Right { 1 } else { -1 };
            net_right_turns_after.push(net_right_turns);
        }
        Self {
            case_circumstances: case_circumstances(trace),
            answer: trace.answer(),
            hits_wall: trace.ending == Ending::Wall,
            net_right_turns_after,
        }
    }

    /// Returns the circumstances of `second`. Up to that second, `trace` must record the same game
    /// that this timeline was built from.
    pub fn at(&self, trace: &Trace, second: Second) -> Circumstances {
        if second == Second::START {
            return self.case_circumstances;
        }
        let step = trace.at(second);
        let previous = trace.at(second.previous());
        // A move into a wall leaves the board, so use the head's last cell on the board instead.
        let cell = if self.hits_wall && second == self.answer { previous.cell } else { step.cell };

        self.case_circumstances
            .union(position_circumstances(cell, step.heading, trace.case.size()))
            .union(self.time_and_turns_circumstances(trace, second))
            .union(snake_circumstances(trace, step, previous))
            .union(revisit_circumstances(trace, second, step))
    }

    fn time_and_turns_circumstances(&self, trace: &Trace, second: Second) -> Circumstances {
        let turns = trace.case.turns();
        let turns_made = turns.partition_point(|turn| turn.at < second);
        let net_right_turns = self.net_right_turns_after[turns_made];

        let latest_turn = turns[..turns_made].last();
        let moves_since_turn = second.0 - latest_turn.map_or(0, |turn| turn.at.0);
        // The snake does not survive the move that ends the game.
        let survived_since_turn = moves_since_turn - u32::from(second == self.answer);
        let side_just_turned = latest_turn.filter(|_| moves_since_turn == 1).map(|turn| turn.side);
        let side_now = turns.get(turns_made).filter(|turn| turn.at == second).map(|turn| turn.side);

        Circumstances::from_flags([
            (SecondOne, second.0 == 1),
            (BeforeFirstTurn, turns_made == 0),
            (BetweenTurns, (1..turns.len()).contains(&turns_made)),
            (AfterLastTurn, turns_made == turns.len()),
            (TurningLeft, side_now == Some(Side::Left)),
            (TurningRight, side_now == Some(Side::Right)),
            (JustTurnedLeft, side_just_turned == Some(Side::Left)),
            (JustTurnedRight, side_just_turned == Some(Side::Right)),
            (Straight, side_now.is_none() && side_just_turned.is_none()),
            (FullCrossing, survived_since_turn == trace.case.size() - 1),
            (MostMovesAfterLastTurn, turns_made == turns.len() && 2 * moves_since_turn > second.0),
            (ManyTurnsTaken, turns_made >= 64),
            (Unbent, moves_since_turn > trace.at(second).length),
            (FiveMoreLeftTurns, net_right_turns <= -5),
            (FiveMoreRightTurns, net_right_turns >= 5),
            (EightyMoreTurnsToOneSide, net_right_turns.abs() >= 80),
            (Late, second.0 >= 1000),
            (VeryLate, second.0 >= 9000),
            (LastMove, second.next() == self.answer),
            (FirstTurn, side_now.is_some() && turns_made == 0),
            (LastTurn, side_now.is_some() && turns_made + 1 == turns.len()),
        ])
    }
}

/// The circumstances that occur in a game, grouped by what the snake is doing at the time.
///
/// For example, `at_meals` has every circumstance that is true in at least one second in which the
/// snake eats, and is empty if the snake never eats. Only `at_end` includes the fatal move.
#[derive(Debug, Default)]
pub struct GameSummary {
    /// The circumstances that describe the head's position and heading, from all moves.
    pub positions: Circumstances,
    /// The circumstances that describe the previous visit to a cell, from all moves that revisit a
    /// cell.
    pub revisits: Circumstances,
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

        // `Timeline::at` is too slow to call for each of millions of moves. So it is called only
        // for the seconds in which the snake eats or turns.
        for (second, step) in trace.moves() {
            let position = position_circumstances(step.cell, step.heading, trace.case.size());
            summary.positions = summary.positions.union(position);
            if step.ate {
                summary.at_meals = summary.at_meals.union(timeline.at(trace, second));
            }
            if step.earlier_visit.is_some() {
                summary.revisits =
                    summary.revisits.union(revisit_circumstances(trace, second, step));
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

/// Returns the circumstances that depend only on the case. `Limits::BOJ` has the limits of the
/// original problem.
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

/// Returns the circumstances that concern the apples and the snake's length. `previous` is the step
/// before `step`.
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
fn revisit_circumstances(trace: &Trace, second: Second, step: Step) -> Circumstances {
    let Some(visit) = step.earlier_visit else {
        return Circumstances::default();
    };
    let earlier_step = trace.at(visit);
    let turned_there = earlier_step.heading != trace.at(visit.next()).heading;
    // The head was on the cell this many seconds ago. If the snake is long enough, this is also the
    // number of the segment that is now on the cell, counting the head as segment 1.
    let segment = second.0 - visit.0;

    Circumstances::from_flags([
        (AteThere, earlier_step.ate),
        (TurnedThere, turned_there),
        (PassedThere, !earlier_step.ate && !turned_there),
        (BackAtStart, visit == Second::START),
        (VisitedTwiceBefore, earlier_step.earlier_visit.is_some()),
        (AfterNearMiss, trace.is_near_miss(second.previous())),
        (Segment4, segment == 4),
        (BeforeTail, segment + 1 == step.length),
    ])
}
