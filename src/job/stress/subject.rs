//! The solver that `stress` is testing: its runner, its warm policy and its share of the cores.

use super::pool::RunnerPool;
use crate::game::{Case, solve};
use crate::judge::{Runner, TestCase, WarmPolicy};
use crate::progress::Progress;

#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub runner: &'a dyn Runner,
    pub policy: &'a WarmPolicy,
    pub pool: &'a RunnerPool,
    pub progress: &'a dyn Progress,
}

pub fn test_case(name: &str, case: &Case) -> TestCase {
    TestCase {
        name: name.to_owned(),
        input: case.to_string().into_bytes(),
        expected: solve(case).answer.to_string(),
    }
}
