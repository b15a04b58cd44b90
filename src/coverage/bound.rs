//! The least and the most of each number that a game can reach.

use crate::game::{Cell, Limits, Outcome, Second, Trace, apple_room};

/// A solver that plays second by second gets no further in its time limit.
const MAX_PLAYED_SECONDS: u32 = 4_000_000;

/// How many of `turns` can each follow a full crossing of a board of `size`. The longest game
/// goes round the edge like that, and lasts `size` seconds more after the last of them.
pub fn full_runs(size: u32, turns: u32, last_turn: u32) -> u32 {
    turns.min(last_turn.min(MAX_PLAYED_SECONDS - size) / (size - 1))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    LeastSize,
    MostSize,
    NoApple,
    MostApples,
    FullBoard,
    OneTurn,
    MostTurns,
    MostOfAll,
    FirstSecond,
    LastSecond,
    LastRow,
    LastColumn,
    MostLength,
    ShortestGame,
    LongestGame,
}

impl Bound {
    pub const ALL: [Self; 15] = [
        Self::LeastSize,
        Self::MostSize,
        Self::NoApple,
        Self::MostApples,
        Self::FullBoard,
        Self::OneTurn,
        Self::MostTurns,
        Self::MostOfAll,
        Self::FirstSecond,
        Self::LastSecond,
        Self::LastRow,
        Self::LastColumn,
        Self::MostLength,
        Self::ShortestGame,
        Self::LongestGame,
    ];

    pub fn phrase(self, limits: Limits) -> String {
        let (size, apples, turns) = (limits.size(), limits.most_apples(), limits.turns());
        match self {
            Self::LeastSize => "N = 2".to_owned(),
            Self::MostSize => format!("N = {size}"),
            Self::NoApple => "K = 0".to_owned(),
            Self::MostApples => format!("K = {apples}"),
            Self::FullBoard => "K = N x N - 1".to_owned(),
            Self::OneTurn => "L = 1".to_owned(),
            Self::MostTurns => format!("L = {turns}, every turn taken"),
            Self::MostOfAll => format!("N = {size}, K = {apples} and L = {turns} at once"),
            Self::FirstSecond => "X = 1".to_owned(),
            Self::LastSecond => format!("X = {}", limits.last_turn()),
            Self::LastRow => format!("an apple eaten in row {size}"),
            Self::LastColumn => format!("an apple eaten in column {size}"),
            Self::MostLength => format!("a snake of {} cells", apples + 1),
            Self::ShortestGame => "a game of 2 seconds".to_owned(),
            Self::LongestGame => format!("a game of {} seconds", longest_game(limits)),
        }
    }

    pub(super) fn is_reached(self, trace: &Trace, outcome: Outcome, limits: Limits) -> bool {
        let case = trace.case;
        let (apples, turns) = (case.apples().len() as u32, case.turns());
        let eats = |wanted: fn(Cell) -> u32| {
            let mut apples = case.apples().iter();
            apples.any(|&apple| wanted(apple) == limits.size() && trace.visits(apple))
        };
        match self {
            Self::LeastSize => case.size() == 2,
            Self::MostSize => case.size() == limits.size(),
            Self::NoApple => apples == 0,
            Self::MostApples => apples == limits.most_apples(),
            Self::FullBoard => apples == apple_room(case.size()),
            Self::OneTurn => turns.len() == 1,
            Self::MostTurns => outcome.turns_taken as u32 == limits.turns(),
            Self::MostOfAll => {
                (case.size(), apples, turns.len() as u32)
                    == (limits.size(), limits.most_apples(), limits.turns())
            }
            Self::FirstSecond => turns[0].at == Second(1),
            Self::LastSecond => case.last_turn().0 == limits.last_turn(),
            Self::LastRow => eats(|apple| apple.row),
            Self::LastColumn => eats(|apple| apple.col),
            Self::MostLength => outcome.apples_eaten() as u32 == limits.most_apples(),
            Self::ShortestGame => outcome.answer == Second(2),
            Self::LongestGame => outcome.answer >= longest_game(limits),
        }
    }
}

fn longest_game(limits: Limits) -> Second {
    let size = limits.size();
    Second(full_runs(size, limits.turns(), limits.last_turn()) * (size - 1) + size)
}
