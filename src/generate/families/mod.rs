//! The families of cases. A family is a named way to turn a seed into a case, aimed at one kind of
//! bug. Each has a file of its own.
//!
//! Once a family is released, the case that it gives for a seed must never change. So neither the
//! families nor `steer` may add, remove or reorder a random draw. An improved family gets a new
//! name.

mod any_limits;
mod coast;
mod dense_apples;
mod extremes;
mod longest;
mod many_turns;
mod max_n;
mod mixed;
mod near_miss;
mod random;
mod revisit;
mod self_bite;
mod spin;
mod tail_chase;
#[cfg(test)]
mod tests;
mod tiny;
mod uniform;
mod walls;

use super::GenerateError;
use super::rng::Rng;
use super::scope::{Scope, ScopeError};
use crate::game::{Case, Violation};
use crate::text::{Message, quoted};
pub use extremes::may_reach as extremes_may_reach;

/// How often a family tries a random path before it falls back on a fixed one that always works.
const RANDOM_TRIES: u32 = 8;

/// A named way to generate cases that all have some property.
#[derive(Debug)]
pub struct Family {
    pub name: &'static str,
    /// Narrows the ranges to those in which every seed gives a case with the family's property.
    /// Fails if there are none. A family that works with any ranges uses `Ok` here.
    pub(super) narrow: fn(Scope) -> Result<Scope, ScopeError>,
    /// Generates a case within ranges that `narrow` has returned.
    pub(super) draw: fn(Scope, &mut Rng) -> Result<Case, Violation>,
}

impl Family {
    /// Returns the description that users see in the list of families.
    pub fn aim(&self) -> Message {
        Message::phrase(format!("Family.{}", self.name), &[])
    }
}

/// All families, in the order in which users see them listed.
pub const FAMILIES: &[Family] = &[
    random::FAMILY,
    uniform::FAMILY,
    max_n::FAMILY,
    dense_apples::FAMILY,
    many_turns::FAMILY,
    longest::FAMILY,
    tail_chase::FAMILY,
    near_miss::FAMILY,
    self_bite::FAMILY,
    revisit::FAMILY,
    coast::FAMILY,
    spin::FAMILY,
    walls::FAMILY,
    tiny::FAMILY,
    mixed::FAMILY,
    any_limits::FAMILY,
    extremes::FAMILY,
];

/// Looks up a family by name. The error lists the names that exist.
pub fn family_named(name: &str) -> Result<&'static Family, GenerateError> {
    FAMILIES.iter().find(|family| family.name == name).ok_or_else(|| GenerateError::UnknownFamily {
        name: quoted(name),
        known: FAMILIES.iter().map(|family| family.name).collect(),
    })
}
