//! The output of `replay`: a game as text for the terminal.

mod board;
mod terminal;

pub use terminal::Replay;
