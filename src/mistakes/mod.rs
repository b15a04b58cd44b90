//! Known wrong solvers, modelled in-process.

mod catalogue;
mod flaw;
mod forms;
mod model;
mod simulation;
#[cfg(test)]
mod tests;

pub use catalogue::{Mistake, Variant, catalogue};
pub use forms::{Form, Model, forms};
pub use model::{Act, Played, Predicted, Stop};
