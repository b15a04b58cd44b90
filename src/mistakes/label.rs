//! The words for a mistake, and the labels that distinguish its forms, such as which wall is misplaced.

use super::flaw::{
    Beyond, Collision, Deadline, FirstSecond, Flaw, GiveUpOutput, IfNoApples, ListEnd, SharedBoard,
    SizedTable, Walls,
};
use crate::game::{Heading, Side};
use crate::text::{Message, messages};

messages! {
    enum FormName {
        Of { mistake: String, label: Option<Label> },
    }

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
        AfterSecond { last: Deadline, then: GiveUpOutput },
        Walls(Walls),
        CrashesBeyond(Walls),
        WrapsBeyond(Walls),
        Slots(u32),
        MarkedOnReturn,
        OneSecond,
        HeadUnmarked,
        HeadMarkedLast,
        ButTheStart,
        OnlyItsMark,
        NewHead,
        OldHead,
        End(ListEnd),
        Board(SharedBoard),
        Blocks,
        FirstTurns(u32),
        CrashesAt { from: Heading, side: Side },
        HangsAt { from: Heading, side: Side },
        LeftOnly,
        BothLetters,
        Hangs,
        CrashesAfter(Deadline),
        Table { table: SizedTable, most: u32 },
        On(Collision),
    }
}

pub fn form_name(mistake: &str, label: Option<Label>) -> Message {
    let mistake = mistake.to_owned();
    FormName::Of { mistake, label }.into()
}

/// What is wrong, for the author of the solver.
pub fn sentence_of(mistake: &str) -> Message {
    Message::phrase(format!("Mistake.{mistake}"), &[])
}

/// What to look for in the code, and what to change.
pub fn fix_of(mistake: &str) -> Message {
    Message::phrase(format!("Fix.{mistake}"), &[])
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
            TurnTableSmall(slots) => Self::Slots(slots),
            StartUnmarkedOnce => Self::MarkedOnReturn,
            StartStays { for_good: true } => Self::ForGood,
            StartStays { .. } => Self::OneSecond,
            EatenCellCleared { marks_head_last: true } | BodyIgnoredMarksLast => {
                Self::HeadMarkedLast
            }
            TailFirstUnmarks => Self::HeadUnmarked,
            TailLate { but_the_start: true } => Self::ButTheStart,
            TailStays { only_its_mark: true } => Self::OnlyItsMark,
            WrongEndRemoved { new_head: true } => Self::NewHead,
            WrongEndRemoved { .. } => Self::OldHead,
            AppleLost(end) => Self::End(end),
            RowsShared(board) => Self::Board(board),
            TurnMissed { blocks: true } => Self::Blocks,
            TurnsCapped(most) => Self::FirstTurns(most),
            TurnFails { from, side, hangs } if hangs => Self::HangsAt { from, side },
            TurnFails { from, side, .. } => Self::CrashesAt { from, side },
            HeadingUnwrapped { right_too: true } => Self::BothLetters,
            HeadingUnwrapped { .. } => Self::LeftOnly,
            HangsAtLastTurn => Self::Hangs,
            SecondsOverflow(last) => Self::CrashesAfter(last),
            TableSmall(table, most) => Self::Table { table, most },
            OneShortOn(on) | OneLong(Some(on)) | NoAnswer(on) => Self::On(on),
            _ => return Option::None,
        })
    }
}
