//! A slip: one flaw, and the condition under which a solver has it.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::flaw::Flaw;
use crate::game::Heading;
use crate::text::messages;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Slip {
    pub(super) flaw: Flaw,
    pub(super) when: Condition,
}

messages! {
    /// Solvers often have the same step twice, in two loops or two branches, and only one is wrong.
    #[derive(Copy, Hash, PartialOrd, Ord, Serialize, Deserialize)]
    #[derive(strum::VariantArray, strum::IntoStaticStr, strum::EnumString)]
    #[serde(rename_all = "kebab-case")]
    #[strum(serialize_all = "kebab-case")]
    pub enum Condition {
        Always,
        AfterLastTurn,
        UntilLastTurn,
        UntilFirstTurn,
        AfterFirstTurn,
        HeadingEast,
        HeadingSouth,
        HeadingWest,
        HeadingNorth,
        AtTurn,
        NotAtTurn,
        AfterTurn,
        NotAfterTurn,
        AtMeal,
    }
}

/// What the conditions need to know of one second of a game.
pub struct GameState {
    pub heading: Heading,
    pub has_turned: bool,
    pub has_turns_left: bool,
    /// Whether a turn is listed for this second.
    pub turns_now: bool,
    pub has_just_turned: bool,
    /// Known only after the move, so only a turn can depend on it.
    pub has_eaten: bool,
}

impl Condition {
    pub fn holds(self, now: &GameState) -> bool {
        match self {
            Self::Always => true,
            Self::AfterLastTurn => !now.has_turns_left,
            Self::UntilLastTurn => now.has_turns_left,
            Self::UntilFirstTurn => !now.has_turned,
            Self::AfterFirstTurn => now.has_turned,
            Self::HeadingEast => now.heading == Heading::East,
            Self::HeadingSouth => now.heading == Heading::South,
            Self::HeadingWest => now.heading == Heading::West,
            Self::HeadingNorth => now.heading == Heading::North,
            Self::AtTurn => now.turns_now,
            Self::NotAtTurn => !now.turns_now,
            Self::AfterTurn => now.has_just_turned,
            Self::NotAfterTurn => !now.has_just_turned,
            Self::AtMeal => now.has_eaten,
        }
    }

    /// The conditions, besides `Always`, under which a solver can have this flaw.
    pub fn for_flaw(flaw: Flaw) -> Vec<Self> {
        let all = Self::VARIANTS.iter().copied();
        all.filter(|&it| it != Self::Always && it.applies_to(flaw)).collect()
    }

    fn applies_to(self, flaw: Flaw) -> bool {
        use {Condition::*, Flaw::*};
        match flaw {
            AppleStays
            | EatenCellHollow { .. }
            | NeverGrows
            | TailFirst
            | BodyIgnored
            | WallFar { .. }
            | WallNear(_)
            | OneShort
            | TailFirstUnmarks
            | TailStays { .. }
            | TailLate { but_the_start: false }
            | TailUnmarkedAtMeal
            | WrongEndRemoved { .. }
            | MoveUnmarked
            | EatenCellCleared { .. }
            | BodyIgnoredMarksLast
            | GrowsTwice
            | AppleMissed
            | OneShortOn(_)
            | OneLong(_)
            | NoAnswer(_)
            | ApplesTransposed
            | EndsWithoutApples { .. }
            | ApplesOneBased { overflow_crashes: false }
            | ApplesZeroBased => self != AtMeal,
            TurnEarly(_)
            | TurnLate
            | TurnsMirrored
            | RightIsR
            | AlwaysLeft
            | AlwaysRight
            | TurnMissed { .. }
            | NegativeModulo => {
                !matches!(self, AfterLastTurn | UntilLastTurn | AtTurn | NotAtTurn | NotAfterTurn)
            }
            TimeCapped { .. } | SecondsOverflow(_) => matches!(self, AfterLastTurn | UntilLastTurn),
            _ => false,
        }
    }
}

impl From<Flaw> for Slip {
    fn from(flaw: Flaw) -> Self {
        let when = Condition::Always;
        Self { flaw, when }
    }
}

impl Slip {
    pub fn is_conditional(self) -> bool {
        self.when != Condition::Always
    }

    pub fn differs_in_number_from(self, other: Self) -> bool {
        let bounded = |slip: Self| slip.flaw.threshold().map(|(bounded, _)| bounded);
        self != other && bounded(self).is_some() && bounded(self) == bounded(other)
    }

    /// The same flaw, always and under each condition that it can have.
    pub fn under_each_condition(self) -> impl Iterator<Item = Self> {
        let conditions = [Condition::Always].into_iter().chain(Condition::for_flaw(self.flaw));
        conditions.map(move |when| Self { when, ..self })
    }
}
