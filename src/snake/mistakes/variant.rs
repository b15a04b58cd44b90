//! Every exact way in which a simulated solver can break the rules.
//!
//! A *mistake* is a named kind of bug, and a *variant* is one exact way to make it. This module
//! only lists the variants. `simulation/` implements their behaviour, and `mistakes.ftl` describes
//! each mistake to users.

use serde::{Deserialize, Serialize};

use crate::snake::game::{Case, Heading, Side};
use crate::text::{Message, Separator, ToMessage, messages};

/// One exact way to make a mistake.
///
/// The name of the mistake is the name in this enum, in kebab case, unless a `strum` attribute
/// gives another name. These values are serialised in result files, so their names and the names of
/// their fields must not change.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::EnumDiscriminants,
)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
#[strum(serialize_all = "kebab-case")]
#[strum_discriminants(name(Kind), derive(strum::EnumCount))]
pub enum Variant {
    /// Changes nothing. It pads the fixed-size array in which a `Model` stores its variants.
    #[serde(skip)]
    NoMistake,
    /// The start cell is not marked as body.
    StartUnmarked,
    /// An eaten apple is not removed.
    AppleStays,
    /// The last apple of the list is not removed.
    LastAppleStays {
        /// Whether the mistake applies, at each meal, to the apple that is then last in the list.
        /// That happens with C++'s `vector::erase`, which leaves a copy of the last element past
        /// the end.
        #[serde(default)]
        at_each_meal: bool,
    },
    /// A cell where the snake ate still counts as an apple, and not as body.
    EatenCellHollow {
        /// Whether the apple disappears when the tail leaves the cell.
        cleared_by_tail: bool,
    },
    /// Eating does not make the snake longer.
    NeverGrows,
    /// The game stops when the last apple is eaten.
    EndsWithoutApples {
        /// When the solver stops if the case has no apples at all.
        #[serde(default)]
        if_none: IfNoApples,
        /// What the solver prints when it stops.
        then: GiveUpOutput,
    },
    /// The solver uses the 1-based apple coordinates on a 0-based board.
    ApplesOneBased {
        /// Whether an apple in the last row or column crashes the solver. Otherwise that apple is
        /// lost.
        overflow_crashes: bool,
    },
    /// The row and the column of each apple are swapped.
    ApplesTransposed,
    /// The tail moves before the test for a collision.
    TailFirst,
    /// The snake never hits itself.
    BodyIgnored,
    /// The solver moves its tail to the first neighbouring body cell that it finds, searching the
    /// directions in this order.
    TailByNeighbour([Heading; 4]),
    /// The tail moves in the current heading of the head.
    TailFollowsHead {
        /// Whether apples and body share a board, so that a misplaced tail erases apples.
        #[serde(default)]
        one_board: bool,
    },
    /// The tail takes its next turn only when it reaches a wall.
    TailTurnsAtWalls {
        /// Whether apples and body share a board, so that a misplaced tail erases apples.
        #[serde(default)]
        one_board: bool,
    },
    /// The tail stops moving after the last turn.
    TailFrozenAfterTurns,
    /// Each turn is made one second early.
    TurnEarly(TurnInSecondOne),
    /// Each turn is made one second late.
    TurnLate,
    /// The second of each turn is read as the number of seconds since the previous turn.
    TurnAsGap,
    /// Left and right are swapped.
    TurnsMirrored,
    /// The solver expects `R` for a right turn, so it ignores `D`.
    RightIsR,
    /// Every turn is made to the left.
    AlwaysLeft,
    /// A left turn from east gives a negative index, which crashes the solver.
    NegativeModulo,
    /// The solver's lookup table for turns has a wrong entry: a turn to `side` while heading `from`
    /// results in the heading `gives`.
    TurnTableEntry { from: Heading, side: Side, gives: Heading },
    /// The solver reads past the end of the list of turns, and crashes.
    TurnsOverrun {
        /// Whether it reads the next turn before a move. Otherwise it does so after the move.
        before_move: bool,
    },
    /// The game is not played beyond the last turn.
    StopsAtLastTurn(GiveUpOutput),
    /// Turns are stored by their second, in an array with only this many slots.
    TurnTableSmall(u32),
    /// The main loop gives up after a fixed number of seconds.
    TimeCapped {
        /// The last second that is played.
        last: Deadline,
        /// What the solver prints when it stops.
        then: GiveUpOutput,
    },
    /// These walls are one cell too far out.
    WallFar {
        walls: Walls,
        /// What happens when the solver looks up one of the extra cells.
        #[serde(default)]
        beyond: BeyondBoard,
    },
    /// These walls are one cell too far in.
    WallNear(Walls),
    /// The answer is one too small.
    OneShort,

    // Diagnosis recognises the variants below, but they are not in `catalogue.toml`, so a test
    // suite does not have to catch them.
    /// The start cell is unmarked only until the head returns to it. This happens in solvers that
    /// keep the body in a list, or keep the time of each visit.
    #[strum(serialize = "start-unmarked")]
    StartUnmarkedOnce,
    /// The start cell still counts as body after the tail has left it.
    StartStays {
        /// Whether the cell counts as body for the rest of the game, instead of for one extra move.
        for_good: bool,
    },
    /// Like `TailFirst`, but if the head enters the tail's cell, freeing the tail also unmarks the
    /// head.
    #[strum(serialize = "tail-first")]
    TailFirstUnmarks,
    /// The cell that the tail has just left still counts as body.
    TailLate {
        /// Whether the start cell is an exception, and is freed on time. That happens if the solver
        /// adds the start cell to its queue twice, because removing the first copy already clears
        /// the cell's mark.
        but_the_start: bool,
    },
    /// The tail's cell is not freed.
    TailStays {
        /// Whether the tail is still removed from the queue, so that only its mark on the board
        /// stays.
        only_its_mark: bool,
    },
    /// The tail's cell is unmarked when the snake eats, although the tail stays there.
    TailUnmarkedAtMeal,
    /// A move removes a cell from the head's end of the queue, and not the tail.
    WrongEndRemoved {
        /// Whether the new head is removed. Otherwise the previous head is.
        new_head: bool,
    },
    /// The head's new cell is not marked on a move without an apple.
    MoveUnmarked,
    /// A cell where the snake ate is marked as neither apple nor body.
    EatenCellCleared {
        /// Whether the solver marks the head after it frees the tail. The order matters because
        /// this mistake lets the head enter the tail's cell.
        marks_head_last: bool,
    },
    /// Like `BodyIgnored`, in a solver that marks the head after it frees the tail.
    #[strum(serialize = "body-ignored")]
    BodyIgnoredMarksLast,
    /// An apple makes the snake two cells longer.
    GrowsTwice,
    /// The snake grows one second after it eats.
    GrowsLate,
    /// The snake passes over an apple without eating it.
    AppleMissed,
    /// The apple at this end of the list is never put on the board.
    AppleLost(ListEnd),
    /// The solver expects 0-based apple coordinates, and adds 1 to them.
    ApplesZeroBased,
    /// Only the next apple of the list can be eaten.
    ApplesInOrder,
    /// All rows of a board are the same list, as with `[[0] * n] * n` in Python.
    RowsShared(SharedBoard),
    /// All turns are ignored.
    NeverTurns,
    /// A listed turn is not made.
    TurnMissed {
        /// Whether the solver keeps waiting for that turn, and so misses all later ones too.
        blocks: bool,
    },
    /// Only this many turns are made.
    TurnsCapped(u32),
    /// The last turn of the list is not made.
    LastTurnLost,
    /// Every turn is made to the right.
    AlwaysRight,
    /// One combination of a heading and a turn gives no valid heading.
    TurnFails {
        from: Heading,
        side: Side,
        /// Whether the solver then loops for ever. Otherwise it crashes.
        hangs: bool,
    },
    /// The index of the heading is not reduced modulo 4 after a left turn. The solver crashes when
    /// the index leaves `-4..4`, which is the range that a Python list of four accepts.
    HeadingUnwrapped {
        /// Whether the index is not reduced after a right turn either.
        right_too: bool,
    },
    /// The snake starts heading south instead of east.
    StartsSouth,
    /// The solver loops for ever after the last turn.
    #[strum(serialize = "stops-at-last-turn")]
    HangsAtLastTurn,
    /// The solver has an array with an entry for each second, and overflows it if the game lasts
    /// beyond the deadline.
    SecondsOverflow(Deadline),
    /// This array has this size, and the solver crashes if a case needs more.
    TableSmall(SizedTable, u32),
    /// The answer is one too small after this kind of collision.
    #[strum(serialize = "one-short")]
    OneShortOn(Collision),
    /// The answer is one too large after this kind of collision, or after either kind if `None`.
    OneLong(Option<Collision>),
    /// Nothing is printed after this kind of collision.
    NoAnswer(Collision),
    /// Like `TailFirst`, but the tail stays if the next cell has an apple. The two variants differ
    /// only if the solver also has a mistake that leaves an apple under the tail.
    #[strum(serialize = "tail-first")]
    TailFirstUnlessEating,
    /// If a case has no apples, the solver thinks that it has not read their number yet. It then
    /// reads the number of turns in its place, and the turns as apples, and so never turns.
    ZeroApplesMisread {
        /// Whether the solver crashes on a turn whose second is too large to be a row of its board.
        overflow_crashes: bool,
    },
}

impl Variant {
    /// Returns the name of the mistake that this is a variant of.
    pub fn mistake(self) -> &'static str {
        self.into()
    }

    /// Returns the hard-coded limit that makes the solver fail, if the variant has one.
    pub fn threshold(self) -> Option<Threshold> {
        let (quantity, max) = match self {
            Self::TimeCapped { last: Deadline::Second(last), .. }
            | Self::SecondsOverflow(Deadline::Second(last)) => (Quantity::Seconds, last),
            Self::TurnTableSmall(slots) => (Quantity::LastTurn, slots.saturating_sub(1)),
            Self::TurnsCapped(max) => (Quantity::TurnsTaken, max),
            Self::TableSmall(table, max) => (Quantity::Table(table), max),
            _ => return None,
        };
        Some(Threshold { quantity, max })
    }
}

/// The largest value of a quantity that a solver handles correctly.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Threshold {
    pub quantity: Quantity,
    pub max: u32,
}

/// A quantity of a game for which a solver may have too small a limit in its code.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Quantity {
    /// The length of the game.
    Seconds,
    /// The second of the last listed turn.
    LastTurn,
    /// The number of turns that the snake makes before it dies.
    TurnsTaken,
    /// The size that one of the solver's arrays needs.
    Table(SizedTable),
}

impl Quantity {
    pub const ALL: [Self; 7] = [
        Self::Seconds,
        Self::LastTurn,
        Self::TurnsTaken,
        Self::Table(SizedTable::Board),
        Self::Table(SizedTable::Apples),
        Self::Table(SizedTable::Turns),
        Self::Table(SizedTable::Body),
    ];
}

/// The maximum game length that a solver wrongly assumes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Deadline {
    Second(u32),
    /// The number of cells on the board, plus a small offset.
    Area {
        area_plus: i8,
    },
    /// The number of cells along one side of the board, plus a small offset.
    Size {
        size_plus: i8,
    },
}

impl Deadline {
    /// Returns the deadline in seconds for the board size of `case`.
    pub fn in_case(self, case: &Case) -> u32 {
        match self {
            Self::Second(second) => second,
            Self::Area { area_plus } => {
                case.size().saturating_pow(2).saturating_add_signed(area_plus.into())
            }
            Self::Size { size_plus } => case.size().saturating_add_signed(size_plus.into()),
        }
    }
}

impl ToMessage for Deadline {
    fn to_message(&self) -> Message {
        Message::verbatim(match *self {
            Self::Second(second) => second.to_string(),
            Self::Area { area_plus: 0 } => "N*N".to_owned(),
            Self::Area { area_plus } => format!("N*N{area_plus:+}"),
            Self::Size { size_plus: 0 } => "N".to_owned(),
            Self::Size { size_plus } => format!("N{size_plus:+}"),
        })
    }
}

messages! {
    /// What a solver prints when it gives up on a game that has not ended.
    #[derive(Copy, Hash, PartialOrd, Ord, Serialize, Deserialize, strum::VariantArray)]
    #[serde(rename_all = "kebab-case")]
    pub enum GiveUpOutput {
        /// The solver prints the last second that it played.
        LastSecond,
        /// The solver prints the second after the last second that it played.
        NextSecond,
        /// The solver prints 0, because it only sets its answer when the snake dies.
        Zero,
        Nothing,
    }

    /// What the snake runs into. Its tail counts as body.
    #[derive(Copy, Hash, PartialOrd, Ord, Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum Collision {
        Wall,
        Body,
    }

    /// One end of the list of apples.
    #[derive(Copy, Hash, PartialOrd, Ord, Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum ListEnd {
        First,
        Last,
    }

    /// What the solver stores on the board whose rows are all the same list.
    #[derive(Copy, Hash, PartialOrd, Ord, Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum SharedBoard {
        Apples,
        Body,
        Both,
    }

    /// An array that a solver gives a fixed size.
    #[derive(Copy, Hash, PartialOrd, Ord, Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum SizedTable {
        /// The array of the board. It overflows only when the head or an apple is outside it.
        Board,
        Apples,
        Turns,
        Body,
    }
}

/// What a solver that stops after the last apple does if the case has no apples.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum IfNoApples {
    /// The solver never stops early, because it checks for remaining apples only after eating.
    #[default]
    Never,
    /// The solver stops before its first move.
    AtOnce,
    /// The solver stops after its first move.
    AfterOneMove,
}

/// What a solver that turns one second early does with a turn that is listed for second 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TurnInSecondOne {
    /// The solver makes the turn before its first move.
    Taken,
    /// The solver skips the turn.
    Lost,
    /// The solver waits for the turn for ever, and so misses all the others.
    Awaited,
}

/// What happens when a solver looks up a cell just outside the board.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum BeyondBoard {
    /// The lookup works, because the solver's array is larger than the board.
    #[default]
    Room,
    /// The index is out of range, and the solver crashes.
    Crash,
    /// The lookup gives the cell on the opposite edge, as index -1 does in Python.
    FarSide,
}

/// A set of walls, stored as a bitmask. Each wall is identified by the heading that leads into it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "Vec<Heading>", into = "Vec<Heading>")]
pub struct Walls(u8);

impl Walls {
    pub fn contains(self, wall: Heading) -> bool {
        self.0 & (1 << wall as u8) != 0
    }
}

impl From<Vec<Heading>> for Walls {
    fn from(walls: Vec<Heading>) -> Self {
        Self(walls.iter().fold(0, |bits, &wall| bits | (1 << wall as u8)))
    }
}

impl From<Walls> for Vec<Heading> {
    fn from(walls: Walls) -> Self {
        Heading::CLOCKWISE.into_iter().filter(|&wall| walls.contains(wall)).collect()
    }
}

impl ToMessage for Walls {
    fn to_message(&self) -> Message {
        Message::join(Separator::Comma, Vec::from(*self))
    }
}
