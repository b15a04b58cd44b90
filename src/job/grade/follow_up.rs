//! The extra runs that `grade` makes after the suite: investigating each failing solver, and
//! `--sanitize`.
//!
//! A *shard* is the part of a job that one machine runs, with `--shard`.

use super::SuiteRuns;
use crate::diagnosis::PlainCause;
use crate::job::investigate::{
    Effort, Graded, SanitizerBuild, SanitizerFinding, SanitizerWarning, investigate_graded,
};
use crate::job::{JobResult, Runs, Share, SolverResult};
use crate::judge::{Judge, RunError, Solver, TestCase, Verdict};
use crate::progress::{Phase, Progress, in_parallel};
use crate::suite::Suite;

/// A failing solver is run on new cases only if it was graded on at least this many. With fewer,
/// the investigation would take many times longer than the grading.
const MIN_RUNS_TO_INVESTIGATE: usize = 10;

/// Gives each failing solver of the job its diagnosis. `solvers` are in the job's order.
pub(super) fn investigate_failures(
    job: &mut JobResult<SuiteRuns>,
    solvers: &[&Solver],
    judge: &dyn Judge,
    progress: &dyn Progress,
) {
    let graded = job.solvers.iter().zip(solvers).map(|(result, solver)| Graded {
        solver,
        runs: &result.runs.0,
        warm: result.warm,
        effort: effort_for(result),
    });
    let graded: Vec<_> = graded.collect();
    progress.begin(Phase::Diagnosing, graded.len() as u64);
    let all_findings = match investigate_graded(&graded, &job.cases, None, judge, progress) {
        Ok(all_findings) => all_findings,
        Err(error) => return job.diagnostics.error(error),
    };

    // Ignore `findings.error`: if a solver could not be rerun, its diagnosis from the suite results
    // is still valid.
    for (result, findings) in job.solvers.iter_mut().zip(all_findings) {
        result.diagnosis = findings.diagnosis;
        result.sanitizer = findings.sanitizer;
        if let Some(warning) = findings.warning.filter(|_| !progress.is_interrupted()) {
            job.diagnostics.warn(warning);
        }
    }
}

/// Chooses how much to investigate a solver. A solver split across shards gets only the sanitizers,
/// because `merge` diagnoses it again from all its results.
fn effort_for(result: &SolverResult<SuiteRuns>) -> Effort {
    let cases_run = result.runs.0.len() - result.runs.skipped();
    if result.share == Share::WHOLE && cases_run >= MIN_RUNS_TO_INVESTIGATE {
        Effort::GRADE
    } else {
        Effort::SANITIZERS_ONLY
    }
}

/// Runs sanitizers on each C and C++ solver that has no sanitizer finding yet, on every case on
/// which it exceeded no limit.
pub(super) fn sanitize_all(
    job: &mut JobResult<SuiteRuns>,
    solvers: &[&Solver],
    judge: &dyn Judge,
    progress: &dyn Progress,
) {
    let needs_sanitizing = |&index: &usize| {
        let result = &job.solvers[index];
        result.sanitizer.is_none()
            && result.runs.0.iter().any(|(_, run)| run.usage.is_some())
            && result.runs.deciding_run().and_then(PlainCause::blocking).is_none()
            && SanitizerBuild::applies_to(judge, solvers[index])
    };
    let solver_indices: Vec<_> = (0..solvers.len()).filter(needs_sanitizing).collect();
    let found = in_parallel(Phase::Sanitizing, &solver_indices, progress, |&index| {
        first_finding(judge, solvers[index], &job.solvers[index].runs, &job.cases)
    });
    let Some(found) = found.ok().filter(|_| !progress.is_interrupted()) else {
        return;
    };
    for (index, found) in solver_indices.into_iter().zip(found) {
        match found {
            Ok(finding) => job.solvers[index].sanitizer = finding,
            Err(warning) => job.diagnostics.warn(warning),
        }
    }
}

/// Builds the solver with sanitizers, reruns each case on which it exceeded no limit, and returns
/// the first fault found.
fn first_finding(
    judge: &dyn Judge,
    solver: &Solver,
    runs: &SuiteRuns,
    suite: &Suite,
) -> Result<Option<SanitizerFinding>, SanitizerWarning> {
    let Some(sanitizing) = SanitizerBuild::of(judge, solver)? else {
        return Ok(None);
    };
    let finished = runs.0.iter().filter(|(_, run)| {
        matches!(run.verdict, Verdict::Accepted | Verdict::WrongAnswer | Verdict::RunTimeError)
    });
    let found = sanitizing.first_finding(finished.map(|&(case, _)| load_case(suite, case)))?;
    Ok(found.map(SanitizerFinding::without_input))
}

pub fn load_case(suite: &Suite, index: usize) -> Result<TestCase, RunError> {
    let case = &suite.cases[index];
    Ok(TestCase {
        name: case.name.clone(),
        input: suite.input(case)?,
        expected: suite.expected(case)?,
    })
}
