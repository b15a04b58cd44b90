//! The rules of Snake: what a case is, how it is read and written, and how its game is played.
//!
//! A snake starts in the top left cell of a square board, heading east, and moves one cell each
//! second. It grows when it eats an apple, turns at the seconds that the input lists, and dies when
//! it hits a wall or itself.
//!
//! Comments use the letters of the problem statement. N is the size of the board, K the number of
//! apples, L the number of turns, and X the second of a turn. A *case* is one input, and its
//! *answer* is the second in which the snake dies.

mod apple_index;
mod board;
mod bounds;
mod case;
mod cell_map;
mod cell_set;
mod circumstances;
mod constraints;
mod engine;
mod lower_bounds;
mod outcome;
mod read;
mod samples;
mod small_cases;
#[cfg(test)]
pub mod tests;
mod trace;
mod visits;
mod write;

pub use crate::problem::Limits;
pub use apple_index::AppleIndex;
pub use board::{Cell, Heading, Second, Side, Turn, max_apples_on_board};
pub use case::Case;
use cell_map::CellMap;
pub use cell_set::CellSet;
pub use circumstances::{Circumstance, Circumstances, GameSummary, Timeline};
pub use constraints::Violation;
pub use engine::{Engine, cross_check, solve, solve_twice};
pub use lower_bounds::{LowerBounds, min_turns_to_face};
pub use outcome::{Ending, Outcome};
pub use read::read_case;
pub use samples::samples;
#[cfg(test)]
pub use small_cases::small_cases;
pub use small_cases::{apple_lists, turn_lists};
pub use trace::{Step, Trace};
pub use visits::Visits;
pub use write::{canonical_answer, check_canonical};
