//! Yes-or-no facts about a game, which diagnosis uses to separate failing cases from passing ones.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::game::Heading::{East, North, South, West};
use crate::game::Side::{Left, Right};
use crate::game::{Cell, Ending, Heading, Second, Side, Step, Trace, Turn};
use crate::text::messages;

messages! {
    /// The simpler of two facts comes first, and wins a tie.
    #[derive(Copy, Hash, Serialize, Deserialize, VariantArray)]
    #[serde(rename_all = "kebab-case")]
    pub enum Fact {
        HitsWall, HitsItself, HitsTail, HitsBody, HitsEastWall, HitsSouthWall, HitsWestWall,
        HitsNorthWall, EndsAfterTurn, TurnAtEnd, OutlivesTurns, AllTurnsReached, TurnUnreached,
        TurnsInSecondOne, TurnsInARow, TurnsSameWay, TurnsLeft, TurnsRight, LeftFromEast,
        LeftFromSouth, LeftFromWest, LeftFromNorth, RightFromEast, RightFromSouth, RightFromWest,
        RightFromNorth, Eats, EatsAll, AppleLeft, EatsInSecondOne, EatsWhileTurning, EatsAfterTurn,
        EatsInARow, EatsAfterLastTurn, EatsFirstApple, EatsLastApple, EatsInFirstRow,
        EatsInFirstColumn, EatsInLastRow, EatsInLastColumn, AppleOnFarEdge, ApplesUnsorted,
        ReachesLastRow, ReachesLastColumn, Returns, ReturnsToStart, ReturnsToMeal, NearMiss,
        TailHitOrNearMiss, OddSize, EvenSize,
    }
}

impl Fact {
    pub(super) fn holds_in(self, game: &Trace) -> bool {
        let (apples, size) = (game.case.apples(), game.case.size());
        match self {
            Self::HitsWall => game.ending == Ending::Wall,
            Self::HitsItself => game.ending != Ending::Wall,
            Self::HitsTail => game.ending == Ending::Tail,
            Self::HitsBody => game.ending == Ending::Body,
            Self::HitsEastWall => hits_wall(game, East),
            Self::HitsSouthWall => hits_wall(game, South),
            Self::HitsWestWall => hits_wall(game, West),
            Self::HitsNorthWall => hits_wall(game, North),
            Self::EndsAfterTurn => turns_at(game, before(game.answer())),
            Self::TurnAtEnd => turns_at(game, game.answer()),
            Self::OutlivesTurns => game.case.last_turn().next() < game.answer(),
            Self::AllTurnsReached => game.case.last_turn() < game.answer(),
            Self::TurnUnreached => game.case.last_turn() >= game.answer(),
            Self::TurnsInSecondOne => turns_at(game, Second(1)),
            Self::TurnsInARow => turn_pairs(game).any(|[a, b]| a.at.next() == b.at),
            Self::TurnsSameWay => turn_pairs(game).any(|[a, b]| a.side == b.side),
            Self::TurnsLeft => game.turns_taken().iter().any(|turn| turn.side == Left),
            Self::TurnsRight => game.turns_taken().iter().any(|turn| turn.side == Right),
            Self::LeftFromEast => turns_from(game, East, Left),
            Self::LeftFromSouth => turns_from(game, South, Left),
            Self::LeftFromWest => turns_from(game, West, Left),
            Self::LeftFromNorth => turns_from(game, North, Left),
            Self::RightFromEast => turns_from(game, East, Right),
            Self::RightFromSouth => turns_from(game, South, Right),
            Self::RightFromWest => turns_from(game, West, Right),
            Self::RightFromNorth => turns_from(game, North, Right),
            Self::Eats => eats(game, |_, _| true),
            Self::EatsAll => length(game) as usize > apples.len().max(1),
            Self::AppleLeft => length(game) as usize <= apples.len(),
            Self::EatsInSecondOne => eats(game, |second, _| second.0 == 1),
            Self::EatsWhileTurning => eats(game, |second, _| turns_at(game, second)),
            Self::EatsAfterTurn => eats(game, |second, _| turns_at(game, before(second))),
            Self::EatsInARow => eats(game, |second, _| game.at(before(second)).ate),
            Self::EatsAfterLastTurn => eats(game, |second, _| second > game.case.last_turn()),
            Self::EatsFirstApple => eats(game, |_, cell| apples[0] == cell),
            Self::EatsLastApple => eats(game, |_, cell| apples.ends_with(&[cell])),
            Self::EatsInFirstRow => eats(game, |_, cell| cell.row == 1),
            Self::EatsInFirstColumn => eats(game, |_, cell| cell.col == 1),
            Self::EatsInLastRow => eats(game, |_, cell| cell.row == size),
            Self::EatsInLastColumn => eats(game, |_, cell| cell.col == size),
            Self::AppleOnFarEdge => apples.iter().any(|it| it.row.max(it.col) == size),
            Self::ApplesUnsorted => !apples.is_sorted_by_key(|it| (it.row, it.col)),
            Self::ReachesLastRow => enters(game, |step| step.cell.row == size),
            Self::ReachesLastColumn => enters(game, |step| step.cell.col == size),
            Self::Returns => enters(game, |step| step.earlier_visit.is_some()),
            Self::ReturnsToStart => enters(game, |step| step.cell == Cell::START),
            Self::ReturnsToMeal => {
                enters(game, |step| step.earlier_visit.is_some_and(|then| game.at(then).ate))
            }
            Self::NearMiss => game.moves().any(|(second, _)| game.is_near_miss(second)),
            Self::TailHitOrNearMiss => game.ending == Ending::Tail || Self::NearMiss.holds_in(game),
            Self::OddSize => size % 2 == 1,
            Self::EvenSize => size % 2 == 0,
        }
    }
}

fn before(second: Second) -> Second {
    Second(second.0 - 1)
}

pub(super) fn length(game: &Trace) -> u32 {
    game.at(game.answer()).length
}

fn hits_wall(game: &Trace, wall: Heading) -> bool {
    game.ending == Ending::Wall && game.at(game.answer()).heading == wall
}

fn turn_pairs(game: &Trace) -> impl Iterator<Item = [Turn; 2]> {
    game.turns_taken().windows(2).map(|pair| [pair[0], pair[1]])
}

fn turns_at(game: &Trace, second: Second) -> bool {
    let turns = game.case.turns();
    turns.binary_search_by_key(&second, |turn| turn.at).is_ok()
}

fn turns_from(game: &Trace, heading: Heading, side: Side) -> bool {
    let mut turns = game.turns_taken().iter();
    turns.any(|turn| turn.side == side && game.at(turn.at).heading == heading)
}

fn eats(game: &Trace, how: impl Fn(Second, Cell) -> bool) -> bool {
    game.moves().any(|(second, step)| step.ate && how(second, step.cell))
}

fn enters(game: &Trace, how: impl Fn(Step) -> bool) -> bool {
    game.moves().any(|(_, step)| how(step))
}
