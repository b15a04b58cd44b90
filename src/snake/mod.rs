//! Snake, the built-in problem. Everything that knows its rules is in this folder.
//!
//! Suites and jobs reach it only through `Snake`, which implements `Problem`.

pub mod audit;
pub mod coverage;
pub mod diagnosis;
pub mod game;
pub mod generate;
pub mod mistakes;
mod original;
pub mod package;
mod problem;
pub mod replay;
pub mod suite;
mod variant;

pub use problem::Snake;
pub use variant::{SnakeVariant, VariantRemark, with_distinguishing_cases};
