//! The known mistakes of wrong solvers, and the simulation of solvers that make them.
//!
//! Three terms are used throughout:
//!
//! - A *mistake* is a named kind of bug, such as `wall-far`: a wall is one cell too far out.
//! - A *variant* is one exact way to make a mistake, such as `wall-far (east)`. See [`Variant`].
//! - A *model* is a simulated wrong solver. It has up to three parts, each of which is a variant
//!   that is active either for the whole game or only under a condition, such as "after the last
//!   turn". See [`Model`].
//!
//! A case *catches* a variant if a solver with that variant fails the case. Coverage checks that a
//! suite catches each variant in the [`catalogue`]. Diagnosis looks for the models that give the
//! same results as a real solver.

mod catalogue;
mod condition;
mod detector;
mod edit_hints;
mod known_parts;
mod label;
mod model;
mod parse;
mod prediction;
mod simulation;
#[cfg(test)]
mod tests;
mod variant;

pub use catalogue::{CataloguedVariant, Mistake, catalogue};
pub use condition::ModelPart;
pub use detector::MistakeDetector;
#[cfg(test)]
pub use known_parts::mistake_names;
pub use known_parts::{conditional_parts, parts_with_threshold, rare_parts, unconditional_parts};
pub use model::Model;
pub use parse::{ModelError, models_named};
pub use prediction::{Action, Predicted, SimulatedRun, Stop};
pub use variant::{Quantity, SizedTable, Threshold};
