//! Shows a game, for `replay` and for the counterexamples of `stress`.

mod board;
mod terminal;

pub use terminal::Replay;
