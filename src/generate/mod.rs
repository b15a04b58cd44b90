//! Generating cases from seeds. A case depends only on its family, seed, ranges and limits.

mod best;
mod error;
mod families;
mod generator;
mod group;
mod ranges;
mod recipe;
mod recipe_file;
mod remedy;
mod rng;
mod scope;
mod select;
mod steer;
#[cfg(test)]
mod tests;

pub use error::GenerateError;
pub use families::{FAMILIES, Family, family_named};
pub use generator::{CaseSpec, Generator};
pub use ranges::{Ranges, Span};
pub use recipe::Recipe;
pub use recipe_file::{contest_groups, open_recipe};
pub use remedy::{Gaps, Remedy};
pub use rng::Rng;
