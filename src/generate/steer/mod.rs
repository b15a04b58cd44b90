//! Building a case by steering a simulated snake.
//!
//! Random values mostly kill the snake before its first turn. So the snake is moved first, apples
//! are put on the cells that it enters, and the case is derived from its path.

mod builder;
mod end_plan;
mod finish;
mod laps;
mod manoeuvres;
mod plain_path;
mod route;
mod trail;
mod walk;
mod waypoints;

pub use builder::CaseBuilder;
pub use end_plan::{BITE_MEALS, EndPlan, NEAR_MISS_MEALS};
pub use laps::Lap;
pub use plain_path::PlainPath;
pub use route::Leg;
pub use walk::WalkParams;
pub use waypoints::Waypoint;
