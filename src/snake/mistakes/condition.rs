//! The parts of a model: a variant of a mistake, and the condition under which it applies.
//!
//! Real solvers often have two copies of a step, in two loops or two branches, and only one copy is
//! wrong. A condition says in which seconds the wrong copy runs.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::variant::Variant;
use crate::snake::game::Heading;
use crate::text::messages;

/// One part of a model: a variant of a mistake, and the seconds in which it applies.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ModelPart {
    #[serde(rename = "flaw")]
    pub(super) variant: Variant,
    pub(super) when: Condition,
}

impl From<Variant> for ModelPart {
    fn from(variant: Variant) -> Self {
        Self { variant, when: Condition::Always }
    }
}

impl ModelPart {
    pub fn is_conditional(self) -> bool {
        self.when != Condition::Always
    }

    /// Returns whether `other` is a different part with a threshold on the same quantity.
    pub fn limits_same_quantity_as(self, other: Self) -> bool {
        match (self.variant.threshold(), other.variant.threshold()) {
            (Some(threshold_of_self), Some(threshold_of_other)) => {
                self != other && threshold_of_self.quantity == threshold_of_other.quantity
            }
            _ => false,
        }
    }

    /// Returns the part's variant without a condition, and then under each one that it can have.
    pub fn under_each_condition(self) -> impl Iterator<Item = Self> {
        std::iter::once(Condition::Always)
            .chain(Condition::allowed_for(self.variant))
            .map(move |when| Self { when, ..self })
    }
}

messages! {
    /// The seconds of a game in which a part of a model applies.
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
        /// In a second for which a turn is listed.
        AtTurn,
        NotAtTurn,
        /// In the second right after a turn.
        AfterTurn,
        /// In any second that does not directly follow a turn.
        NotAfterTurn,
        /// In a second in which the snake eats.
        AtMeal,
    }
}

/// The properties of a simulated game in one second that conditions can test.
pub struct GameState {
    pub heading: Heading,
    pub has_turned: bool,
    pub has_turns_left: bool,
    /// Whether a turn is listed for this second.
    pub turns_now: bool,
    /// Whether the snake turned at the end of the previous second.
    pub has_just_turned: bool,
    /// Whether the latest move ate an apple. A move cannot depend on its own result, so only
    /// mistakes in turning can have this condition.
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

    /// Returns the conditions that `variant` can have, apart from `Always`.
    pub fn allowed_for(variant: Variant) -> Vec<Self> {
        Self::VARIANTS
            .iter()
            .copied()
            .filter(|&condition| condition != Self::Always && condition.is_allowed_for(variant))
            .collect()
    }

    fn is_allowed_for(self, variant: Variant) -> bool {
        use Condition::*;
        use Variant::*;

        match variant {
            // These variants cannot have `AtMeal`, because they act during a move, before it is
            // known whether the move eats.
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
            // These variants act only during a turn, so exclude the conditions that ask whether
            // there is one.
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
            // A solver may have one loop over the turns and another for the rest of the game.
            TimeCapped { .. } | SecondsOverflow(_) => matches!(self, AfterLastTurn | UntilLastTurn),
            _ => false,
        }
    }
}
