//! The solver that `stress` is testing: its runner, its warm policy and its share of the cores.

use super::pool::RunnerPool;
use crate::judge::{Runner, WarmPolicy};
use crate::progress::Progress;

#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub runner: &'a dyn Runner,
    pub policy: &'a WarmPolicy,
    pub pool: &'a RunnerPool,
    pub progress: &'a dyn Progress,
}
