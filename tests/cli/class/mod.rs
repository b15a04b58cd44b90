//! Tests `grade --students`: downloads, rosters and feedback.

mod course;
mod downloads;
mod feedback;
mod rosters;
mod routine;

use crate::replay::FULL_BOARD;
use crate::support::{TestEnv, repository_path};

/// A solver that passes two cases of `env_with_five_cases`: the first and the third sample.
pub const PASSES_TWO_OF_FIVE: &str = "print(int(input()) + 3)\n";

pub fn correct_source() -> String {
    std::fs::read_to_string(repository_path("examples/solvers/accepted/scan.py")).unwrap()
}

/// Writes the suite `s`: the three samples, a case in which the snake fills the board, and a case
/// in which it runs straight into the wall.
pub fn env_with_five_cases() -> TestEnv {
    let env = TestEnv::new();
    env.copy("cases/samples", "s");
    env.write("s/full.in", FULL_BOARD);
    env.write("s/wall.in", "5\n0\n1\n9 D\n");
    env
}
