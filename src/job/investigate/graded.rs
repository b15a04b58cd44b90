//! Investigates why solvers fail, after a job has graded them on a suite.

use super::{Effort, ExtraCases, Findings, RunnerPool, SolverUnderTest, investigate};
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
    /// Whether grading used *warm* runs, which reuse an interpreter or JVM that is already running.
    /// The investigation uses warm runs only if grading used them and none disagreed with a run in
    /// a new process.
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
    let suite_evidence = SuiteEvidence::gather(&runs, suite, progress)?;

    let findings = RunnerPool::for_each_solver(solvers.len(), |index, pool| {
        let graded = &solvers[index];
        let findings = match suite_evidence.of_solver(index, secrets)? {
            Some(evidence) => {
                let mode = if graded.warm == WarmStatus::Used { judge.mode() } else { Mode::Fresh };
                // The number of cases is not known in advance, so pass `u64::MAX`.
                let policy = WarmPolicy::new(&graded.solver.name, mode, u64::MAX);
                let subject = SolverUnderTest::new(graded.solver, policy, judge, pool, progress);
                // If a warm run turns out to differ from a run in a new process, the investigation
                // is repeated without warm runs.
                subject.policy.retry_on_mismatch(|| {
                    investigate(&subject, evidence.clone(), ExtraCases::default(), graded.effort)
                })
            }
            None => Findings::default(),
        };
        progress.advance(1);
        Ok(findings)
    });
    findings.into_iter().collect()
}
