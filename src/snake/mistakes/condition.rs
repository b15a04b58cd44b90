//! The conditions under which a simulated solver makes a mistake.
//!
//! A *model* is a simulated wrong solver, and has up to three *parts*. Each part is a *variant*,
//! which is one exact way to make a mistake, together with a condition.
//!
//! Conditions exist because real solvers often have two copies of a step, in two loops or two
//! branches, and only one copy is wrong. A condition says in which seconds the wrong copy runs.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::variant::Variant;
use crate::snake::game::Heading;
use crate::text::messages;

/// One part of a model: a variant of a mistake, and the seconds in which the solver makes it.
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

    /// Returns whether `other` is a different part that has a hard-coded limit on the same quantity
    /// as this part. For example, both may limit the length of the game.
    pub fn limits_same_quantity_as(self, other: Self) -> bool {
        match (self.variant.threshold(), other.variant.threshold()) {
            (Some(threshold_of_self), Some(threshold_of_other)) => {
                self != other && threshold_of_self.quantity == threshold_of_other.quantity
            }
            _ => false,
        }
    }

    /// Returns this part's variant without a condition, and then with each condition that is
    /// allowed for the variant.
    pub fn under_each_condition(self) -> impl Iterator<Item = Self> {
        std::iter::once(Condition::Always)
            .chain(Condition::allowed_for(self.variant))
            .map(move |when| Self { when, ..self })
    }
}

messages! {
    /// The seconds of a game in which a model makes one of its mistakes.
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
    /// Whether the solver has handled at least one turn.
    pub has_turned: bool,
    /// Whether any turns remain to be made.
    pub has_turns_left: bool,
    /// Whether a turn is listed for this second.
    pub turns_now: bool,
    /// Whether the snake turned at the end of the previous second.
    pub has_just_turned: bool,
    /// Whether the latest move ate an apple. This is known only after the move, so only mistakes in
    /// turning can depend on it.
    pub has_eaten: bool,
}

impl Condition {
    /// Returns whether the condition is true in the state `now`.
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
            // These variants act only during a turn. So a condition on whether a turn is due, or
            // whether any turns are left, would be either always or never true for them.
            // `NotAfterTurn` is excluded too.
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
            // A solver may have one loop over the turns and a second loop for the rest of the game,
            // with a wrong limit on the seconds in only one of the loops.
            TimeCapped { .. } | SecondsOverflow(_) => matches!(self, AfterLastTurn | UntilLastTurn),
            _ => false,
        }
    }
}
