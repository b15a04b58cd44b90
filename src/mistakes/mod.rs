//! Models of known wrong solvers, simulated in-process for coverage and diagnosis.

mod catalogue;
mod flaw;
mod forms;
mod label;
mod needs;
mod play;
mod prediction;
mod simulation;
#[cfg(test)]
mod tests;

pub use catalogue::{Mistake, Variant, catalogue};
pub use forms::{Form, Model, forms};
pub use prediction::{Act, Played, Predicted, Stop};
