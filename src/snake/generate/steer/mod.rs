//! Builds cases by *steering* a simulated snake: choosing its turns as it moves, so that it follows
//! a wanted path.
//!
//! With purely random values, the snake nearly always dies before its first turn. So the snake is
//! moved first, apples are placed on cells as it enters them, and the case is derived from its
//! path.
//!
//! [`CaseBuilder`] is the simulated snake. The `builder` module has its basic moves and produces
//! the finished case. Two strategies are built on those moves: `walk` fills the middle of a game
//! with a random walk, and `end_plan` ends the game with loops whose outcome depends on the exact
//! length of the snake. [`PlainPath`] is a simpler alternative that ignores collisions.
//!
//! A seed must always give the same case. So no use of the random number generator in this module
//! may be added, removed or reordered, even if its result is unused.

mod builder;
mod end_plan;
mod plain_path;
mod trail;
mod walk;

pub use builder::{CaseBuilder, Leg};
pub use end_plan::{APPLES_FOR_BITE, APPLES_FOR_NEAR_MISS, EndPlan, Lap};
pub use plain_path::PlainPath;
pub use walk::{WalkParams, Waypoint};
