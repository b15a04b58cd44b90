//! Models of wrong solvers, simulated in-process for coverage and diagnosis.

mod catalogue;
mod flaw;
mod forms;
mod label;
mod model;
mod needs;
mod parse;
mod prediction;
mod shared_start;
mod simulation;
mod slip;
#[cfg(test)]
mod tests;

pub use catalogue::{Mistake, Variant, catalogue};
pub use flaw::{Bounded, SizedTable};
#[cfg(test)]
pub use forms::mistake_names;
pub use forms::{conditional_slips, plain_slips, rare_slips, slips_bounding};
pub use model::Model;
pub use parse::{ModelError, models_named};
pub use prediction::{Act, Played, Predicted, Stop};
pub use shared_start::RightGame;
pub use slip::Slip;
