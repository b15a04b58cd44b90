//! Making cases from seeds. A case depends on its family, seed, ranges and limits alone.

mod dice;
mod families;
mod generator;
mod ranges;
mod recipe;
mod recipe_file;
mod remedy;
mod scope;
mod select;
mod steer;

pub use families::{FAMILIES, Family};
pub use generator::{Generator, Order};
pub use ranges::{Ranges, Refusal, Span};
pub use recipe::Recipe;
pub use remedy::{Remedy, remedies};
