//! Building a case by steering a live snake.
//!
//! Fields drawn at random mostly kill the snake before its first turn. So the snake is driven
//! first, apples are laid on the cells that it enters, and the case is read off its course.

mod course;
mod errands;
mod finale;
mod finish;
mod laps;
mod manoeuvres;
mod route;
mod wander;

pub use course::Course;
pub use errands::Errand;
pub use finale::{BITE_MEALS, Finale, NEAR_MISS_MEALS};
pub use laps::Lap;
pub use route::Leg;
pub use wander::Gait;
