//! The families of cases, one file each.
//!
//! A released family never changes the bytes that it gives for a seed, and that binds the steering
//! under it too. A better family gets a new name.

mod coast;
mod dense_apples;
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
use super::scope::Scope;
use crate::files::printable::quoted;
use crate::game::{Case, Violation};

/// How often a family tries a free course before it falls back on a pattern that always works.
const FREE_TRIES: u32 = 8;

#[derive(Debug)]
pub struct Family {
    pub name: &'static str,
    pub aim: &'static str,
    /// The part of a scope in which the family keeps its promise for every seed.
    pub(super) narrow: fn(Scope) -> Result<Scope, GenerateError>,
    pub(super) draw: fn(Scope, &mut Rng) -> Result<Case, Violation>,
}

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
];

impl Family {
    pub fn named(name: &str) -> Result<&'static Self, GenerateError> {
        FAMILIES
            .iter()
            .find(|family| family.name == name)
            .ok_or_else(|| {
                let names: Vec<_> = FAMILIES.iter().map(|family| family.name).collect();
                GenerateError(format!(
                    "family {} is not one of {}",
                    quoted(name),
                    names.join(", ")
                ))
            })
    }
}
