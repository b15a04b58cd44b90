//! Known wrong solvers, modelled in-process.

mod catalogue;
mod flaw;
mod forms;
mod label;
mod play;
mod prediction;
mod simulation;
#[cfg(test)]
mod tests;

pub use catalogue::{Mistake, Variant, catalogue};
pub use forms::{Form, Model, forms};
pub use prediction::{Act, Played, Predicted, Stop};
