//! Making cases from seeds. A case depends on its family, seed, ranges and limits alone.

mod families;
mod generator;
mod ranges;
mod recipe;
mod recipe_file;
mod remedy;
mod rng;
mod scope;
mod select;
mod steer;

pub use families::{FAMILIES, Family};
pub use generator::{CaseSpec, Generator};
pub use ranges::{GenerateError, Ranges, Span};
pub use recipe::Recipe;
pub use remedy::{Remedy, remedies};
