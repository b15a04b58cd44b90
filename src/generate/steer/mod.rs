//! Building a case by steering a live snake.
//!
//! Fields drawn at random mostly kill the snake before its first turn. So the snake is driven
//! first, apples are laid on the cells that it enters, and the case is read off its course.

mod builder;
mod end_plan;
mod finish;
mod laps;
mod manoeuvres;
mod route;
mod wander;
mod waypoints;

pub use builder::CaseBuilder;
pub use end_plan::{BITE_MEALS, EndPlan, NEAR_MISS_MEALS};
pub use laps::Lap;
pub use route::Leg;
pub use wander::WalkParams;
pub use waypoints::Waypoint;
