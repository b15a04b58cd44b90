//! Investigating the solvers of a job that has run them on a suite.

use super::{Effort, Findings, Leads, RunnerPool, Subject, investigate};
use crate::diagnosis::SuiteEvidence;
use crate::files::FileError;
use crate::judge::{Judge, Mode, Solver, WarmPolicy, WarmStatus};
use crate::problem::{IndexedRuns, Secrets};
use crate::progress::Progress;
use crate::suite::Suite;

/// A solver with its results on the suite.
pub struct Graded<'a> {
    pub solver: &'a Solver,
    pub runs: &'a IndexedRuns,
    pub warm: WarmStatus,
    pub effort: Effort,
}

/// Investigates each solver, advancing `progress` by one step per solver. A solver that fails no
/// case gets empty findings. If `secrets` is given, only counterexamples that a student may see are
/// returned.
pub fn investigate_graded(
    solvers: &[Graded],
    suite: &Suite,
    secrets: Option<&dyn Secrets>,
    judge: &dyn Judge,
    progress: &dyn Progress,
) -> Result<Vec<Findings>, FileError> {
    let runs: Vec<_> = solvers.iter().map(|graded| graded.runs).collect();
    let gathered = SuiteEvidence::gather(&runs, suite, progress)?;

    let findings = RunnerPool::for_each_solver(solvers.len(), |index, pool| {
        let graded = &solvers[index];
        let findings = match gathered.of_solver(index, secrets)? {
            Some(evidence) => {
                let mode = if graded.warm == WarmStatus::Used { judge.mode() } else { Mode::Fresh };
                let policy = WarmPolicy::new(&graded.solver.name, mode, u64::MAX);
                let subject = Subject::new(graded.solver, policy, judge, pool, progress);
                subject.policy.with_fresh_fallback(|| {
                    investigate(&subject, evidence.clone(), Leads::default(), graded.effort)
                })
            }
            None => Findings::default(),
        };
        progress.advance(1);
        Ok(findings)
    });
    findings.into_iter().collect()
}
