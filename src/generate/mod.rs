//! Making cases from seeds. A case depends on its family, seed, ranges and limits alone.

mod dice;
mod families;
mod generator;
mod ranges;
mod recipe;
mod steer;

pub use families::{FAMILIES, Family};
pub use generator::{Generator, Order};
pub use ranges::{Ranges, Refusal, Span};
pub use recipe::Recipe;
