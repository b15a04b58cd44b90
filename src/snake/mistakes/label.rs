//! The texts that describe a mistake, and the labels that distinguish its variants.
//!
//! A *variant* is one exact way to make a mistake. For example, the mistake `wall-far` puts a wall
//! one cell too far out. Its variant for the east wall is named `wall-far (east)`, and has the
//! label `east`.

use super::variant::{
    BeyondBoard, Collision, Deadline, GiveUpOutput, IfNoApples, ListEnd, SharedBoard, SizedTable,
    TurnInSecondOne, Variant, Walls,
};
use crate::snake::game::{Heading, Side};
use crate::text::{Message, messages};

messages! {
    /// The full name of a variant, such as `wall-far (east)`.
    enum VariantName {
        Of { mistake: String, label: Option<Label> },
    }

    /// The label that distinguishes the variants of one mistake.
    ///
    /// Users type the English labels after `--mistake`, so their wording must not change. The names
    /// in this enum are the keys of the translations in `mistakes.ftl`.
    pub enum Label {
        /// At each meal, the apple that is then last in the list is the one that cannot be removed.
        LastAtEachMeal,
        /// The eaten apple stays on the board until the tail leaves its cell.
        UntilTailLeaves,
        /// The cell keeps its wrong state for the rest of the game.
        ForGood,
        /// An apple in row or column N falls off the board and is lost.
        OverflowLost,
        /// An apple in row or column N crashes the solver.
        OverflowCrashes,
        /// The order in which the solver searches the tail's neighbours.
        SearchOrder(Vec<Heading>),
        /// The misplaced tail erases the apples that it passes over.
        WipesApples,
        /// A turn in second 1 is skipped.
        FirstTurnLost,
        /// The solver waits for ever for a turn in second 1, and so makes no later turn either.
        FirstTurnBlocks,
        /// The solver's lookup table for turns has a wrong entry: a turn to `side` while heading
        /// `from` results in the heading `gives`.
        TurnTable { from: Heading, side: Side, gives: Heading },
        /// The solver reads past the list of turns before a move.
        BeforeMove,
        /// The solver reads past the list of turns after a move.
        AfterMove,
        /// The solver prints the second of the last turn.
        PrintsLastTurn,
        /// The solver prints the second after the last turn.
        PrintsAfterLastTurn,
        /// What the solver prints when it stops early.
        GivesUp(GiveUpOutput),
        /// If there are no apples, the solver stops before its first move.
        AtOnce(GiveUpOutput),
        /// If there are no apples, the solver stops after its first move.
        AfterOneMove(GiveUpOutput),
        /// The solver stops after the second `last`, and prints `then`.
        AfterSecond { last: Deadline, then: GiveUpOutput },
        /// The walls that are misplaced.
        Walls(Walls),
        /// The solver crashes on a cell beyond these walls.
        CrashesBeyond(Walls),
        /// Beyond these walls, index -1 wraps to the opposite edge.
        WrapsBeyond(Walls),
        /// The size of the array that stores turns by their second.
        Slots(u32),
        /// The start cell is marked as body only once the head returns to it.
        MarkedOnReturn,
        /// The start cell counts as body for one move too long.
        OneSecond,
        /// Freeing the tail also unmarks a head that has entered the same cell.
        HeadUnmarked,
        /// The solver marks the head after it frees the tail.
        HeadMarkedLast,
        /// Every cell except the start cell is freed one move late.
        ButTheStart,
        /// The tail is removed from the queue, but its cell stays marked as body.
        OnlyItsMark,
        /// The new head is removed from the queue instead of the tail.
        NewHead,
        /// The previous head is removed from the queue instead of the tail.
        OldHead,
        /// Whether the first or the last apple of the list is lost.
        End(ListEnd),
        /// Which of the solver's boards has the same list for all its rows.
        Board(SharedBoard),
        /// The solver keeps waiting for the missed turn, and so makes no later turn either.
        Blocks,
        /// Only this many turns are made.
        FirstTurns(u32),
        /// The solver crashes on this turn.
        CrashesAt { from: Heading, side: Side },
        /// The solver loops for ever on this turn.
        HangsAt { from: Heading, side: Side },
        /// The heading index is not reduced modulo 4 after left turns.
        LeftOnly,
        /// The heading index is not reduced modulo 4 after either left or right turns.
        BothLetters,
        /// The solver loops for ever after the last turn.
        Hangs,
        /// The solver overflows an array if the game lasts beyond this second.
        CrashesAfter(Deadline),
        /// The array that is too small, and the largest size that it handles.
        Table { table: SizedTable, most: u32 },
        /// The mistake happens only after this kind of collision.
        On(Collision),
        /// The tail leaves before the collision test only on a move without an apple.
        WithoutApple,
        /// The solver crashes on a turn whose X is larger than N.
        LateTurnCrashes,
    }

    /// The description and the fix for a variant to which the general texts of its mistake do not
    /// apply.
    enum OwnWording {
        CrashBeyondWall,
        CrashBeyondWallFix,
    }

    /// A sentence that says where a variant goes wrong, for a reader who is not shown its label.
    pub enum WrongPlace {
        Walls(Walls),
        Turn { from: Heading, side: Side },
        Table { table: SizedTable, most: u32 },
        Collision(Collision),
    }
}

/// Returns the name of a mistake, followed by `label` in parentheses if there is one.
pub fn variant_name(mistake: &str, label: Option<Label>) -> Message {
    VariantName::Of { mistake: mistake.to_owned(), label }.into()
}

/// Returns the sentence that tells the author of a solver what is wrong.
pub fn sentence_of(mistake: &str) -> Message {
    Message::phrase(format!("Mistake.{mistake}"), &[])
}

/// Returns the sentence that says what is wrong in `variant`. Most variants share the sentence of
/// their mistake.
pub fn sentence_of_variant(variant: Variant) -> Message {
    if is_crash_beyond_wall(variant) {
        return OwnWording::CrashBeyondWall.into();
    }
    sentence_of(variant.mistake())
}

/// Returns the advice on what to look for in the code, and what to change.
pub fn fix_of_variant(variant: Variant) -> Message {
    if is_crash_beyond_wall(variant) {
        return OwnWording::CrashBeyondWallFix.into();
    }
    Message::phrase(format!("Fix.{}", variant.mistake()), &[])
}

/// Whether this is the variant of `wall-far` that crashes outside the board. A solver with correct
/// walls also crashes there, if it indexes the board before it checks the bounds. So the texts of
/// this variant must not claim that a wall is misplaced.
fn is_crash_beyond_wall(variant: Variant) -> bool {
    matches!(variant, Variant::WallFar { beyond: BeyondBoard::Crash, .. })
}

impl WrongPlace {
    /// Returns where `variant` goes wrong, or `None` if the description of its mistake already says
    /// where to look.
    pub(super) fn of(variant: Variant) -> Option<Self> {
        use Variant::*;

        Some(match variant {
            WallFar { walls, .. } | WallNear(walls) => Self::Walls(walls),
            TurnTableEntry { from, side, .. } | TurnFails { from, side, .. } => {
                Self::Turn { from, side }
            }
            TableSmall(table, most) => Self::Table { table, most },
            OneShortOn(collision) | OneLong(Some(collision)) | NoAnswer(collision) => {
                Self::Collision(collision)
            }
            _ => return None,
        })
    }
}

impl Label {
    /// Returns the label of `variant`, or `None` if the name of its mistake is enough.
    pub(super) fn of(variant: Variant) -> Option<Self> {
        use Variant::*;

        Some(match variant {
            LastAppleStays { at_each_meal: true } => Self::LastAtEachMeal,
            EatenCellHollow { cleared_by_tail: true } => Self::UntilTailLeaves,
            EatenCellHollow { .. } => Self::ForGood,
            ApplesOneBased { overflow_crashes: true } => Self::OverflowCrashes,
            ApplesOneBased { .. } => Self::OverflowLost,
            TailByNeighbour(order) => Self::SearchOrder(order.into()),
            TailFollowsHead { one_board: true } | TailTurnsAtWalls { one_board: true } => {
                Self::WipesApples
            }
            TurnEarly(TurnInSecondOne::Lost) => Self::FirstTurnLost,
            TurnEarly(TurnInSecondOne::Awaited) => Self::FirstTurnBlocks,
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
                BeyondBoard::Room => Self::Walls(walls),
                BeyondBoard::Crash => Self::CrashesBeyond(walls),
                BeyondBoard::FarSide => Self::WrapsBeyond(walls),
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
            TailFirstUnlessEating => Self::WithoutApple,
            ZeroApplesMisread { overflow_crashes: true } => Self::LateTurnCrashes,
            TailLate { but_the_start: true } => Self::ButTheStart,
            TailStays { only_its_mark: true } => Self::OnlyItsMark,
            WrongEndRemoved { new_head: true } => Self::NewHead,
            WrongEndRemoved { .. } => Self::OldHead,
            AppleLost(end) => Self::End(end),
            RowsShared(board) => Self::Board(board),
            TurnMissed { blocks: true } => Self::Blocks,
            TurnsCapped(count) => Self::FirstTurns(count),
            TurnFails { from, side, hangs: true } => Self::HangsAt { from, side },
            TurnFails { from, side, .. } => Self::CrashesAt { from, side },
            HeadingUnwrapped { right_too: true } => Self::BothLetters,
            HeadingUnwrapped { .. } => Self::LeftOnly,
            HangsAtLastTurn => Self::Hangs,
            SecondsOverflow(last) => Self::CrashesAfter(last),
            TableSmall(table, most) => Self::Table { table, most },
            OneShortOn(collision) | OneLong(Some(collision)) | NoAnswer(collision) => {
                Self::On(collision)
            }
            _ => return None,
        })
    }
}
