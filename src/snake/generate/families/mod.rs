//! The families of cases. A *family* is a named way to turn a seed into a case, and most families
//! target one kind of bug. Most families have a file of their own.
//!
//! Once a family is released, the case that it gives for a seed must never change. So no use of the
//! random number generator may be added, removed or reordered, either here or in the `steer` module
//! that the families call. An improved family gets a new name.

mod any_limits;
mod coast;
mod dense_apples;
mod extremes;
mod family;
mod heavy;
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
use crate::text::quoted;
pub use extremes::may_reach as extremes_may_reach;
pub use family::Family;
use family::RANDOM_TRIES;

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
    heavy::LONG_SNAKE,
    heavy::FULL_LISTS,
];

/// Looks up a family by name. The error lists the names that exist.
pub fn family_named(name: &str) -> Result<&'static Family, GenerateError> {
    FAMILIES.iter().find(|family| family.name == name).ok_or_else(|| GenerateError::UnknownFamily {
        name: quoted(name),
        known: FAMILIES.iter().map(|family| family.name).collect(),
    })
}
