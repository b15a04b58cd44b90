//! Snake, the built-in problem. Everything that knows its rules is in this folder.

pub mod audit;
pub mod coverage;
pub mod diagnosis;
pub mod game;
pub mod generate;
pub mod mistakes;
pub mod package;
pub mod replay;
