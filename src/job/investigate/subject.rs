//! The solver that is being investigated, with everything that is needed to run it.

use std::sync::OnceLock;

use super::pool::RunnerPool;
use crate::judge::{Built, Judge, RunError, Runner, Solver, WarmPolicy};
use crate::progress::Progress;

pub struct SolverUnderTest<'a> {
    pub solver: &'a Solver,
    /// Decides whether a run reuses an interpreter or JVM that is already running (a *warm* run),
    /// or starts a new process.
    pub policy: WarmPolicy,
    pub judge: &'a dyn Judge,
    /// Shares the cores between this solver and the others that are being investigated.
    pub pool: &'a RunnerPool,
    pub progress: &'a dyn Progress,
    built: OnceLock<Result<Built<Box<dyn Runner + 'a>>, RunError>>,
}

impl<'a> SolverUnderTest<'a> {
    pub fn new(
        solver: &'a Solver,
        policy: WarmPolicy,
        judge: &'a dyn Judge,
        pool: &'a RunnerPool,
        progress: &'a dyn Progress,
    ) -> Self {
        Self { solver, policy, judge, pool, progress, built: OnceLock::new() }
    }

    /// Returns the result of building the solver. The build is delayed until the first call, since
    /// many investigations never run the solver.
    pub fn built(&self) -> Result<&Built<Box<dyn Runner + 'a>>, RunError> {
        let built = self.built.get_or_init(|| {
            if self.progress.is_interrupted() {
                return Err(RunError::Interrupted);
            }
            (self.judge.plan(self.solver)?.build)()
        });
        built.as_ref().map_err(RunError::clone)
    }

    /// Returns the runner of a solver that is known to compile.
    pub fn runner(&self) -> Result<&dyn Runner, RunError> {
        match self.built()? {
            Built::Ready(runner) => Ok(&**runner),
            Built::CompileError(result) => Err(RunError::Input(result.note())),
        }
    }
}
