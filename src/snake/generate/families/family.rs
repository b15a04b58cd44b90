//! Defines [`Family`]. It has its own module to avoid an import cycle between the individual
//! families and the module that lists them.

use crate::snake::game::{Case, Violation};
use crate::snake::generate::rng::Rng;
use crate::snake::generate::scope::{Scope, ScopeError};
use crate::text::Message;

/// The number of random paths that a family tries before it falls back on a fixed path.
pub(super) const RANDOM_TRIES: u32 = 8;

/// A named way to generate cases from seeds, such that all the cases have some property. For
/// example, every game of the `tail-chase` family ends with the head hitting the tail.
#[derive(Debug)]
pub struct Family {
    pub name: &'static str,
    /// Takes the allowed ranges of the board size, the number of apples and the number of turns,
    /// and narrows them so that every seed gives a case with the family's property. Fails if that
    /// is impossible. A family that works with any ranges uses `Ok` here.
    pub(in crate::snake::generate) narrow: fn(Scope) -> Result<Scope, ScopeError>,
    /// Generates a random case within ranges that `narrow` has returned.
    pub(in crate::snake::generate) draw: fn(Scope, &mut Rng) -> Result<Case, Violation>,
}

impl Family {
    /// Returns the description that users see in the list of families.
    pub fn description(&self) -> Message {
        Message::phrase(format!("Family.{}", self.name), &[])
    }
}
