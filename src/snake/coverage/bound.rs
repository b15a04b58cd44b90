//! The *bounds* that a suite should reach: the smallest and the largest value of each quantity that
//! the limits allow.
//!
//! As in the problem statement, N is the size of the board, K the number of apples and L the number
//! of turns.

use crate::snake::game::{Cell, Limits, LowerBounds, Second, Trace, max_apples_on_board};
use crate::text::messages;

/// The longest game that a suite should have, in seconds of game time. A solver that simulates each
/// second could not finish a much longer game within its time limit.
pub(super) const MAX_PLAYED_SECONDS: u32 = 4_000_000;

/// Returns the maximum number of times that the snake can cross a board of `size` and then turn. It
/// may make at most `turns` turns, and none after the second `last_turn`.
///
/// The longest game consists of such crossings, along the edge of the board. It ends `size` seconds
/// after its final turn.
///
/// Each crossing takes `size - 1` seconds.
pub fn max_crossings(size: u32, turns: u32, last_turn: u32) -> u32 {
    turns.min(last_turn.min(MAX_PLAYED_SECONDS - size) / (size - 1))
}

/// Returns the length of each straight run in a spiral from the edge of the board inwards. On a
/// board of size 4, the runs are 3, 3, 3, 2, 2, 1, 1. The list stops as soon as the runs add up to
/// at least `cells` moves.
pub fn spiral_runs(size: u32, cells: u32) -> impl Iterator<Item = u32> {
    let all_runs = std::iter::once(size - 1).chain((1..size).rev().flat_map(|run| [run; 2]));
    all_runs.scan(0, move |moves_so_far, run| {
        let is_needed = *moves_so_far < cells;
        *moves_so_far += run;
        is_needed.then_some(run)
    })
}

/// An extreme that some case of a suite should reach.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::VariantArray)]
pub enum Bound {
    MinSize,
    MaxSize,
    NoApple,
    MaxApples,
    /// Every cell but the start has an apple.
    FullBoard,
    OneTurn,
    /// The snake lives to make as many turns as the limits allow.
    MaxTurns,
    /// N, K and L all have their largest values.
    MaxOfAll,
    /// A turn is listed for second 1.
    FirstSecond,
    /// A turn is listed for the last second that the limits allow.
    LastSecond,
    /// The snake eats in the last row of the largest board.
    LastRow,
    /// The snake eats in the last column of the largest board.
    LastColumn,
    /// The snake grows as long as the limits allow.
    MaxLength,
    ShortestGame,
    LongestGame,
}

messages! {
    /// The user-facing description of a bound, with its concrete value under the current limits.
    pub enum BoundValue {
        Size(u32),
        Apples(u32),
        FullBoard,
        OneTurn,
        /// The snake lives to make this many turns.
        TurnsTaken(u32),
        /// N, K and L have these values at once.
        All { size: u32, apples: u32, turns: u32 },
        /// A turn is listed for this second.
        TurnSecond(u32),
        /// The snake eats in this row.
        Row(u32),
        /// The snake eats in this column.
        Column(u32),
        Length(u32),
        Seconds(u32),
    }
}

impl Bound {
    /// Returns the value that a case must have to reach this bound under `limits`.
    pub fn value_under(self, limits: Limits) -> BoundValue {
        let size = limits.size();
        let apples = limits.max_apples();
        let turns = limits.turns();
        match self {
            Self::MinSize => BoundValue::Size(2),
            Self::MaxSize => BoundValue::Size(size),
            Self::NoApple => BoundValue::Apples(0),
            Self::MaxApples => BoundValue::Apples(apples),
            Self::FullBoard => BoundValue::FullBoard,
            Self::OneTurn => BoundValue::OneTurn,
            Self::MaxTurns => BoundValue::TurnsTaken(turns),
            Self::MaxOfAll => BoundValue::All { size, apples, turns },
            Self::FirstSecond => BoundValue::TurnSecond(1),
            Self::LastSecond => BoundValue::TurnSecond(limits.last_turn()),
            Self::LastRow => BoundValue::Row(size),
            Self::LastColumn => BoundValue::Column(size),
            Self::MaxLength => BoundValue::Length(max_apples_eaten(limits) + 1),
            Self::ShortestGame => BoundValue::Seconds(2),
            Self::LongestGame => BoundValue::Seconds(longest_game(limits).0),
        }
    }

    /// Returns the fewest apples and turns that a case needs in order to reach this bound.
    ///
    /// Most bounds take their value from the limits. They can be reached under any limits, and need
    /// only the one turn that every case has.
    pub(super) fn lower_bounds(self, limits: Limits) -> LowerBounds {
        let at_least = |apples, turns| LowerBounds { apples, turns, ..LowerBounds::default() };
        match self {
            // The smallest board, 2 x 2, is full with three apples.
            Self::FullBoard => at_least(3, 1),
            Self::LastRow => at_least(1, 1),
            // The snake starts out heading for the last column. If the limits force it to turn
            // before it gets there, it needs a second turn to head that way again.
            Self::LastColumn if limits.last_turn() < limits.size() - 1 => at_least(1, 2),
            Self::LastColumn => at_least(1, 1),
            _ => at_least(0, 1),
        }
    }

    /// Returns whether the game that `trace` records reaches this bound.
    pub(super) fn is_reached(self, trace: &Trace, limits: Limits) -> bool {
        let case = trace.case;
        let outcome = trace.outcome();
        let apple_count = case.apples().len() as u32;
        let turn_count = case.turns().len() as u32;
        let eats_at_max_coordinate = |coordinate: fn(Cell) -> u32| {
            case.apples()
                .iter()
                .any(|&apple| coordinate(apple) == limits.size() && trace.visits(apple))
        };

        match self {
            Self::MinSize => case.size() == 2,
            Self::MaxSize => case.size() == limits.size(),
            Self::NoApple => apple_count == 0,
            Self::MaxApples => apple_count == limits.max_apples(),
            Self::FullBoard => apple_count == max_apples_on_board(case.size()),
            Self::OneTurn => turn_count == 1,
            Self::MaxTurns => outcome.turns_taken as u32 == limits.turns(),
            Self::MaxOfAll => {
                case.size() == limits.size()
                    && apple_count == limits.max_apples()
                    && turn_count == limits.turns()
            }
            Self::FirstSecond => case.turns()[0].at == Second(1),
            Self::LastSecond => case.last_turn().0 == limits.last_turn(),
            Self::LastRow => eats_at_max_coordinate(|apple| apple.row),
            Self::LastColumn => eats_at_max_coordinate(|apple| apple.col),
            Self::MaxLength => outcome.apples_eaten() as u32 >= max_apples_eaten(limits),
            Self::ShortestGame => outcome.answer == Second(2),
            Self::LongestGame => outcome.answer >= longest_game(limits),
        }
    }
}

/// Returns how many apples a snake can eat. It eats the most in a spiral, because no path passes
/// more cells with the same number of turns.
fn max_apples_eaten(limits: Limits) -> u32 {
    let mut cells = 0;
    for run in spiral_runs(limits.size(), limits.max_apples()).take(limits.turns() as usize + 1) {
        // Each run but the first starts with a turn, which must not come too late.
        if cells <= limits.last_turn() {
            cells += run;
        }
    }
    cells.min(limits.max_apples())
}

/// Returns the length of the longest game: as many crossings of the board as possible, and then a
/// last run into a wall.
fn longest_game(limits: Limits) -> Second {
    let size = limits.size();
    Second(max_crossings(size, limits.turns(), limits.last_turn()) * (size - 1) + size)
}
