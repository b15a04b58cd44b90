//! The three official sample cases of the problem.

use super::{Case, Limits, read_case};

const TEXTS: [&str; 3] = [
    include_str!("../../../cases/samples/1.in"),
    include_str!("../../../cases/samples/2.in"),
    include_str!("../../../cases/samples/3.in"),
];

/// Returns the samples in the order of the problem statement.
pub fn samples() -> [Case; 3] {
    TEXTS.map(|text| read_case(text.as_bytes(), Limits::BOJ).expect("the samples are valid"))
}
