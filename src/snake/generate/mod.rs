//! Generates cases from seeds, and chooses which of them make up a suite.
//!
//! A *family* generates one kind of case. A case depends only on its family, its seed, the limits,
//! and the requested ranges of the board size and the numbers of apples and turns. So a suite can
//! always be generated again from a short description. The parts are:
//!
//! - `families` turns a seed into a case, `steer` chooses turns that make the snake follow a path,
//!   and `generator` is the entry point of both.
//! - `recipe_file` reads a *recipe*, which describes a suite, and `recipe` expands it into cases.
//! - `own_cases` adds the files and the generator programs that a problem setter names in a recipe.
//! - `select` and `best_cases` choose among candidate cases by the coverage *goals* that they meet,
//!   such as catching a known mistake.
//! - `remedy` searches for cases that meet the goals that an existing suite misses.

mod best_cases;
mod error;
mod families;
mod generator;
mod group;
mod memo;
mod own_cases;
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
pub use own_cases::{OwnCase, OwnSource, PlannedCase};
pub use ranges::{Ranges, Span};
pub use recipe::Recipe;
pub use recipe_file::{contest_groups, open_recipe};
pub use remedy::{Gaps, Remedy};
pub use rng::Rng;
