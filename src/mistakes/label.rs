//! The labels that distinguish the forms of one mistake, such as which wall is misplaced.

use super::flaw::{Beyond, FirstSecond, Flaw, GiveUpOutput, IfNoApples, Walls};
use crate::game::{Heading, Side};
use crate::text::messages;

messages! {
    pub enum Label {
        LastAtEachMeal,
        UntilTailLeaves,
        ForGood,
        OverflowLost,
        OverflowCrashes,
        SearchOrder(Vec<Heading>),
        WipesApples,
        FirstTurnLost,
        FirstTurnBlocks,
        TurnTable { from: Heading, side: Side, gives: Heading },
        BeforeMove,
        AfterMove,
        PrintsLastTurn,
        PrintsAfterLastTurn,
        GivesUp(GiveUpOutput),
        AtOnce(GiveUpOutput),
        AfterOneMove(GiveUpOutput),
        AfterSecond { last: u32, then: GiveUpOutput },
        Walls(Walls),
        CrashesBeyond(Walls),
        WrapsBeyond(Walls),
    }
}

impl Label {
    pub(super) fn of(flaw: Flaw) -> Option<Self> {
        use Flaw::*;
        Some(match flaw {
            LastAppleStays { at_each_meal: true } => Self::LastAtEachMeal,
            EatenCellHollow { cleared_by_tail } if cleared_by_tail => Self::UntilTailLeaves,
            EatenCellHollow { .. } => Self::ForGood,
            ApplesOneBased { overflow_crashes } if overflow_crashes => Self::OverflowCrashes,
            ApplesOneBased { .. } => Self::OverflowLost,
            TailByNeighbour(order) => Self::SearchOrder(order.into()),
            TailFollowsHead { one_board: true } | TailTurnsAtWalls { one_board: true } => {
                Self::WipesApples
            }
            TurnEarly(FirstSecond::Lost) => Self::FirstTurnLost,
            TurnEarly(FirstSecond::Awaited) => Self::FirstTurnBlocks,
            TurnTableEntry { from, side, gives } => Self::TurnTable { from, side, gives },
            TurnsOverrun { before_move: true } => Self::BeforeMove,
            TurnsOverrun { .. } => Self::AfterMove,
            StopsAtLastTurn(GiveUpOutput::LastSecond) => Self::PrintsLastTurn,
            StopsAtLastTurn(GiveUpOutput::NextSecond) => Self::PrintsAfterLastTurn,
            StopsAtLastTurn(then) => Self::GivesUp(then),
            EndsWithoutApples { if_none, then } => match if_none {
                IfNoApples::Never => Self::GivesUp(then),
                IfNoApples::AtOnce => Self::AtOnce(then),
                IfNoApples::AfterOneMove => Self::AfterOneMove(then),
            },
            TimeCapped { last, then } => Self::AfterSecond { last, then },
            WallFar { walls, beyond } => match beyond {
                Beyond::Room => Self::Walls(walls),
                Beyond::Crash => Self::CrashesBeyond(walls),
                Beyond::FarSide => Self::WrapsBeyond(walls),
            },
            WallNear(walls) => Self::Walls(walls),
            _ => return Option::None,
        })
    }
}
