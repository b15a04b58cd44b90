//! Trying a program's other assemblies, so that baem's own guess at its files never costs points.

use super::SolverResult;
use crate::judge::Solver;
use crate::submissions::Submission;

impl Submission {
    /// The assembly that `result` is the result of.
    #[allow(dead_code)]
    pub fn counted<R>(&self, _result: &SolverResult<R>) -> &Solver {
        &self.solver
    }
}
