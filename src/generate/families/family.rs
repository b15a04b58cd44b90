//! The `Family` type: a named way to generate cases from a seed.

use crate::game::{Case, Violation};
use crate::generate::rng::Rng;
use crate::generate::scope::{Scope, ScopeError};
use crate::text::Message;

/// How often a family tries a random path before it falls back on a pattern that always works.
pub const RANDOM_TRIES: u32 = 8;

#[derive(Debug)]
pub struct Family {
    pub name: &'static str,
    /// Narrows a scope to the part in which the family meets its aim for every seed.
    pub(in crate::generate) narrow: fn(Scope) -> Result<Scope, ScopeError>,
    pub(in crate::generate) draw: fn(Scope, &mut Rng) -> Result<Case, Violation>,
}

impl Family {
    pub(super) const fn new(
        name: &'static str,
        narrow: fn(Scope) -> Result<Scope, ScopeError>,
        draw: fn(Scope, &mut Rng) -> Result<Case, Violation>,
    ) -> Self {
        Self { name, narrow, draw }
    }

    pub fn aim(&self) -> Message {
        Message::phrase(format!("Family.{}", self.name), &[])
    }
}
