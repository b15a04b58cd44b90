//! Investigating the solvers of a job that has run them on a suite.

use super::sanitize::{Sanitizing, Suspect};
use super::{Effort, Findings, Leads, RunnerPool, Subject, investigate};
use crate::diagnosis::SuiteEvidence;
use crate::files::FileError;
use crate::judge::{Judge, Mode, Solver, TestCase, WarmPolicy, WarmStatus};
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
            None => locate_crash(graded, suite, judge)?,
        };
        progress.advance(1);
        Ok(findings)
    });
    findings.into_iter().collect()
}

/// Uses the sanitizers to find the line of a crash. This is the fallback when the problem has no
/// reference solution, so no diagnosis is possible.
fn locate_crash(graded: &Graded, suite: &Suite, judge: &dyn Judge) -> Result<Findings, FileError> {
    let mut findings = Findings::default();
    let crash = graded.runs.iter().find(|(_, run)| Sanitizing::can_locate(run));
    if let Some((index, run)) = crash {
        let stored = &suite.cases[*index];
        let case = TestCase {
            name: stored.name.clone(),
            input: suite.input(stored)?,
            expected: suite.expected(stored)?,
        };
        let found = Sanitizing::of(judge, graded.solver).and_then(|sanitizing| match sanitizing {
            Some(sanitizing) => Ok(sanitizing.finding_on(&Suspect { case, run })?),
            None => Ok(None),
        });
        match found {
            Ok(finding) => findings.sanitizer = finding,
            Err(warning) => findings.warning = Some(warning),
        }
    }
    Ok(findings)
}
