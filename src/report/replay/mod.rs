//! Draws a game of Snake, for the `replay` command and for the failing cases that `stress` finds.

mod board;
mod terminal;

pub use terminal::Replay;
