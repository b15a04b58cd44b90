//! Building a case by steering a live snake.
//!
//! Fields drawn at random mostly kill the snake before its first turn. So the snake is driven
//! first, apples are laid on the cells that it enters, and the case is read off its course.

mod course;
mod finish;
mod manoeuvres;
mod visits;
mod wander;

pub use course::Course;
pub use wander::Gait;
