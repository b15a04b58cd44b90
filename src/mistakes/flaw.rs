//! The `Flaw` type: each way in which a simulated wrong solver breaks the rules.

use serde::{Deserialize, Serialize};

use crate::game::{Heading, Side};
use crate::text::{Message, Separator, ToMessage, messages};

/// Shards store a mistake as this value, so the names of its variants and fields must not change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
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
        last: u32,
        then: GiveUpOutput,
    },
    WallFar {
        walls: Walls,
        #[serde(default)]
        beyond: Beyond,
    },
    WallNear(Walls),
    OneShort,
}

messages! {
    /// What a solver prints when it gives up on a game that has not ended.
    #[derive(Copy, Serialize, Deserialize, strum::VariantArray)]
    #[serde(rename_all = "kebab-case")]
    pub enum GiveUpOutput {
        LastSecond,
        NextSecond,
        /// The answer is only set when the snake dies.
        Zero,
        Nothing,
    }
}

/// When a solver that stops without apples does so on a board that never had one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum IfNoApples {
    #[default]
    Never,
    AtOnce,
    AfterOneMove,
}

/// What happens to a turn with X = 1 in a solver that turns early.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FirstSecond {
    Taken,
    Lost,
    /// The solver waits for it, and so misses all the others.
    Awaited,
}

/// What a solver finds in a cell that lies off the board.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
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
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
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
