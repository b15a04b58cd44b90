//! The ways in which a modelled solver can leave the rules.

use serde::Deserialize;

use crate::game::{Heading, Side};

/// `catalogue.toml` says what each means to the author of a solver.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Flaw {
    StartUnmarked,
    AppleStays,
    LastAppleStays,
    EatenCellHollow {
        cleared_by_tail: bool,
    },
    NeverGrows,
    EndsWithoutApples,
    ApplesOneBased {
        overflow_crashes: bool,
    },
    ApplesTransposed,
    TailFirst,
    BodyIgnored,
    /// With the order in which the neighbours are searched.
    TailByNeighbour([Heading; 4]),
    TailFollowsHead,
    TailTurnsAtWalls,
    TailFrozenAfterTurns,
    TurnEarly,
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
    /// With what it adds to the last X before it prints that.
    StopsAtLastTurn(u32),
    /// With the number of slots.
    TurnTableSmall(u32),
    /// With the last second that is played.
    TimeCapped(u32),
    WallFar(Heading),
    WallNear(Heading),
    OneShort,
}
