//! Boundary-value coverage goals: the smallest and the largest of each number that a game can
//! reach.

use crate::game::{Cell, Limits, LowerBounds, Second, Trace, apple_room};
use crate::text::messages;

/// A solver that plays second by second gets no further in its time limit.
const MAX_PLAYED_SECONDS: u32 = 4_000_000;

/// How many of `turns` can each follow a full crossing of a board of `size`. The longest game
/// follows the edge like that, and lasts `size` seconds more after the last such turn.
pub fn full_runs(size: u32, turns: u32, last_turn: u32) -> u32 {
    turns.min(last_turn.min(MAX_PLAYED_SECONDS - size) / (size - 1))
}

/// The runs of a spiral from the edge of the board inwards, until it has passed `cells` cells.
pub fn spiral_runs(size: u32, cells: u32) -> impl Iterator<Item = u32> {
    let runs = std::iter::once(size - 1).chain((1..size).rev().flat_map(|run| [run; 2]));
    runs.scan(0, move |passed, run| {
        *passed += run;
        (*passed - run < cells).then_some(run)
    })
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::VariantArray)]
pub enum Bound {
    MinSize,
    MaxSize,
    NoApple,
    MaxApples,
    FullBoard,
    OneTurn,
    MaxTurns,
    MaxOfAll,
    FirstSecond,
    LastSecond,
    LastRow,
    LastColumn,
    MaxLength,
    ShortestGame,
    LongestGame,
}

messages! {
    /// The value of a bound under given limits.
    pub enum BoundValue {
        Size(u32),
        Apples(u32),
        FullBoard,
        OneTurn,
        TurnsTaken(u32),
        All { size: u32, apples: u32, turns: u32 },
        TurnSecond(u32),
        Row(u32),
        Column(u32),
        Length(u32),
        Seconds(u32),
    }
}

impl Bound {
    pub fn value_under(self, limits: Limits) -> BoundValue {
        let (size, apples, turns) = (limits.size(), limits.max_apples(), limits.turns());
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
            Self::MaxLength => BoundValue::Length(most_meals(limits) + 1),
            Self::ShortestGame => BoundValue::Seconds(2),
            Self::LongestGame => BoundValue::Seconds(longest_game(limits).0),
        }
    }

    /// The other bounds are set to what the limits allow.
    pub(super) fn needs(self, limits: Limits) -> LowerBounds {
        // A lone turn that comes before the last column leads away from it.
        let turns_early = limits.last_turn() < limits.size() - 1;
        let (apples, turns) = match self {
            Self::FullBoard => (3, 1),
            Self::LastRow => (1, 1),
            Self::LastColumn => (1, 1 + u32::from(turns_early)),
            _ => (0, 1),
        };
        LowerBounds { apples, turns, ..LowerBounds::default() }
    }

    pub(super) fn is_reached(self, trace: &Trace, limits: Limits) -> bool {
        let (case, outcome) = (trace.case, trace.outcome());
        let (apples, turns) = (case.apples().len() as u32, case.turns());
        let eats = |wanted: fn(Cell) -> u32| {
            let mut apples = case.apples().iter();
            apples.any(|&apple| wanted(apple) == limits.size() && trace.visits(apple))
        };
        match self {
            Self::MinSize => case.size() == 2,
            Self::MaxSize => case.size() == limits.size(),
            Self::NoApple => apples == 0,
            Self::MaxApples => apples == limits.max_apples(),
            Self::FullBoard => apples == apple_room(case.size()),
            Self::OneTurn => turns.len() == 1,
            Self::MaxTurns => outcome.turns_taken as u32 == limits.turns(),
            Self::MaxOfAll => {
                (case.size(), apples, turns.len() as u32)
                    == (limits.size(), limits.max_apples(), limits.turns())
            }
            Self::FirstSecond => turns[0].at == Second(1),
            Self::LastSecond => case.last_turn().0 == limits.last_turn(),
            Self::LastRow => eats(|apple| apple.row),
            Self::LastColumn => eats(|apple| apple.col),
            Self::MaxLength => outcome.apples_eaten() as u32 >= most_meals(limits),
            Self::ShortestGame => outcome.answer == Second(2),
            Self::LongestGame => outcome.answer >= longest_game(limits),
        }
    }
}

/// The apples that a snake can eat in a spiral, which passes the most cells for its turns.
fn most_meals(limits: Limits) -> u32 {
    let mut cells = 0;
    for run in spiral_runs(limits.size(), limits.max_apples()).take(limits.turns() as usize + 1) {
        if cells <= limits.last_turn() {
            cells += run;
        }
    }
    cells.min(limits.max_apples())
}

fn longest_game(limits: Limits) -> Second {
    let size = limits.size();
    Second(full_runs(size, limits.turns(), limits.last_turn()) * (size - 1) + size)
}
