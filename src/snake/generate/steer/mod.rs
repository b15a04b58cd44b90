//! Builds cases by steering a simulated snake.
//!
//! With purely random values, the snake nearly always dies before its first turn. So the snake is
//! moved first, apples are placed on cells as it enters them, and the case is derived from its
//! path.
//!
//! [`CaseBuilder`] is that snake. `builder` has its basic moves and produces the finished case.
//! Two strategies are built on those moves: `walk` fills the middle of a game with a random walk,
//! and `end_plan` ends it with loops that test the exact length of the snake. [`PlainPath`] is a
//! simpler alternative that ignores collisions.
//!
//! The number and the order of the random draws in this module determine the case that a seed
//! gives, so they must never change. That includes draws whose result goes unused.

mod builder;
mod end_plan;
mod plain_path;
mod trail;
mod walk;

pub use builder::{CaseBuilder, Leg};
pub use end_plan::{APPLES_FOR_BITE, APPLES_FOR_NEAR_MISS, EndPlan, Lap};
pub use plain_path::PlainPath;
pub use walk::{WalkParams, Waypoint};
