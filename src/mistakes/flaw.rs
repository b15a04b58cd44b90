//! The `Flaw` type: each way in which a simulated wrong solver breaks the rules.

use serde::{Deserialize, Serialize};

use crate::game::{Case, Heading, Side};
use crate::text::{Message, Separator, ToMessage, messages};

/// Shards store a mistake as this value, so the names of its variants and fields must not change.
/// A variant's name is also that of its mistake, unless `strum` gives another.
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
pub enum Flaw {
    /// No flaw, so that the correct game is recorded like any other.
    #[serde(skip)]
    None,
    StartUnmarked,
    AppleStays,
    LastAppleStays {
        /// As with `vector::erase`, which leaves a copy of whatever apple is last at the time.
        #[serde(default)]
        at_each_meal: bool,
    },
    EatenCellHollow {
        cleared_by_tail: bool,
    },
    NeverGrows,
    EndsWithoutApples {
        #[serde(default)]
        if_none: IfNoApples,
        then: GiveUpOutput,
    },
    ApplesOneBased {
        overflow_crashes: bool,
    },
    ApplesTransposed,
    TailFirst,
    BodyIgnored,
    /// Holds the order in which the neighbours are searched.
    TailByNeighbour([Heading; 4]),
    TailFollowsHead {
        /// Whether apples and body share a board, so that a misplaced tail erases apples.
        #[serde(default)]
        one_board: bool,
    },
    TailTurnsAtWalls {
        #[serde(default)]
        one_board: bool,
    },
    TailFrozenAfterTurns,
    TurnEarly(FirstSecond),
    TurnLate,
    TurnAsGap,
    TurnsMirrored,
    RightIsR,
    AlwaysLeft,
    NegativeModulo,
    TurnTableEntry {
        from: Heading,
        side: Side,
        gives: Heading,
    },
    TurnsOverrun {
        before_move: bool,
    },
    StopsAtLastTurn(GiveUpOutput),
    /// Holds the number of slots.
    TurnTableSmall(u32),
    TimeCapped {
        /// The last second that is played.
        last: Deadline,
        then: GiveUpOutput,
    },
    WallFar {
        walls: Walls,
        #[serde(default)]
        beyond: Beyond,
    },
    WallNear(Walls),
    OneShort,

    // The rest is not in the catalogue: diagnosis knows it, and no suite has to catch it.
    /// With a list or with times of visits, the start cell is body once the head is back on it.
    #[strum(serialize = "start-unmarked")]
    StartUnmarkedOnce,
    StartStays {
        for_good: bool,
    },
    /// The tail's cell is cleared after the head has marked it.
    #[strum(serialize = "tail-first")]
    TailFirstUnmarks,
    TailLate {
        /// As when the start cell is queued twice, and a board is cleared by the first of the two.
        but_the_start: bool,
    },
    TailStays {
        /// Whether the queue moves on, and only the mark is left.
        only_its_mark: bool,
    },
    TailUnmarkedAtMeal,
    WrongEndRemoved {
        /// Whether the new head is removed, or the one before it.
        new_head: bool,
    },
    MoveUnmarked,
    /// These two let the head onto the tail's cell, where it shows whether that is freed or marked last.
    EatenCellCleared {
        marks_head_last: bool,
    },
    #[strum(serialize = "body-ignored")]
    BodyIgnoredMarksLast,
    GrowsTwice,
    GrowsLate,
    AppleMissed,
    AppleLost(ListEnd),
    ApplesZeroBased,
    ApplesInOrder,
    RowsShared(SharedBoard),
    NeverTurns,
    TurnMissed {
        /// Whether the solver goes on waiting for it, and so misses all later ones.
        blocks: bool,
    },
    /// Holds how many are made.
    TurnsCapped(u32),
    LastTurnLost,
    AlwaysRight,
    TurnFails {
        from: Heading,
        side: Side,
        hangs: bool,
    },
    /// As in Python, where the indices -4 to -1 work too.
    HeadingUnwrapped {
        right_too: bool,
    },
    StartsSouth,
    #[strum(serialize = "stops-at-last-turn")]
    HangsAtLastTurn,
    /// Holds the last second that there is room for.
    SecondsOverflow(Deadline),
    /// Holds the largest size that there is room for.
    TableSmall(SizedTable, u32),
    #[strum(serialize = "one-short")]
    OneShortOn(Collision),
    OneLong(Option<Collision>),
    NoAnswer(Collision),
}

impl Flaw {
    pub fn mistake(self) -> &'static str {
        self.into()
    }

    /// The number that a solver has in its code, and what it bounds.
    pub fn threshold(self) -> Option<(Bounded, u32)> {
        match self {
            Self::TimeCapped { last: Deadline::Second(last), .. }
            | Self::SecondsOverflow(Deadline::Second(last)) => Some((Bounded::Seconds, last)),
            Self::TurnTableSmall(slots) => Some((Bounded::LastTurn, slots.saturating_sub(1))),
            Self::TurnsCapped(most) => Some((Bounded::TurnsTaken, most)),
            Self::TableSmall(table, most) => Some((Bounded::Table(table), most)),
            _ => None,
        }
    }
}

/// What a solver may have too small a number for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bounded {
    Seconds,
    LastTurn,
    TurnsTaken,
    Table(SizedTable),
}

impl Bounded {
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

/// A second that a solver takes for the latest possible.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Deadline {
    Second(u32),
    Area { area_plus: i8 },
}

impl Deadline {
    pub fn in_case(self, case: &Case) -> u32 {
        match self {
            Self::Second(second) => second,
            Self::Area { area_plus } => {
                (case.size().saturating_pow(2)).saturating_add_signed(area_plus.into())
            }
        }
    }
}

impl ToMessage for Deadline {
    fn to_message(&self) -> Message {
        Message::verbatim(match *self {
            Self::Second(second) => second.to_string(),
            Self::Area { area_plus: 0 } => "N*N".to_owned(),
            Self::Area { area_plus } => format!("N*N{area_plus:+}"),
        })
    }
}

messages! {
    /// What a solver prints when it gives up on a game that has not ended.
    #[derive(Copy, Hash, PartialOrd, Ord, Serialize, Deserialize, strum::VariantArray)]
    #[serde(rename_all = "kebab-case")]
    pub enum GiveUpOutput {
        LastSecond,
        NextSecond,
        /// The answer is only set when the snake dies.
        Zero,
        Nothing,
    }

    #[derive(Copy, Hash, PartialOrd, Ord, Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum Collision {
        Wall,
        Body,
    }

    #[derive(Copy, Hash, PartialOrd, Ord, Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum ListEnd {
        First,
        Last,
    }

    /// What a board holds whose rows are all one list.
    #[derive(Copy, Hash, PartialOrd, Ord, Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum SharedBoard {
        Apples,
        Body,
        Both,
    }

    #[derive(Copy, Hash, PartialOrd, Ord, Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum SizedTable {
        /// It overflows where the head or an apple lies beyond it.
        Board,
        Apples,
        Turns,
        Body,
    }
}

/// When a solver that stops without apples does so on a board that never had one.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum IfNoApples {
    #[default]
    Never,
    AtOnce,
    AfterOneMove,
}

/// What happens to a turn with X = 1 in a solver that turns early.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FirstSecond {
    Taken,
    Lost,
    /// The solver waits for it, and so misses all the others.
    Awaited,
}

/// What a solver finds in a cell that lies off the board.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum Beyond {
    /// Its array is larger than the board.
    #[default]
    Room,
    Crash,
    /// As in Python, where index -1 is the last.
    FarSide,
}

/// Some of the four walls.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "Vec<Heading>", into = "Vec<Heading>")]
pub struct Walls(u8);

impl Walls {
    pub fn include(self, wall: Heading) -> bool {
        self.0 & 1 << wall as u8 != 0
    }
}

impl From<Vec<Heading>> for Walls {
    fn from(walls: Vec<Heading>) -> Self {
        Self(walls.iter().fold(0, |all, &wall| all | 1 << wall as u8))
    }
}

impl From<Walls> for Vec<Heading> {
    fn from(walls: Walls) -> Self {
        let all = Heading::CLOCKWISE.into_iter();
        all.filter(|&wall| walls.include(wall)).collect()
    }
}

impl ToMessage for Walls {
    fn to_message(&self) -> Message {
        Message::join(Separator::Comma, Vec::from(*self))
    }
}
