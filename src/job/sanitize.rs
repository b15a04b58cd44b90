//! Running a C or C++ solver with sanitizers, to find the line of a crash or of undefined behaviour.

use serde::{Deserialize, Serialize};

use crate::diagnosis::Diagnosis;
use crate::judge::{
    Built, Cause, Fault, Judge, RunError, RunResult, Runner, Sanitized, SanitizerReport, Solver,
    TestCase, Verdict,
};
use crate::text::{Message, messages};

/// How many failures are run again to explain a solver.
const MAX_FAILURES: usize = 4;
const MAX_TIME_OUTS: usize = 2;

/// Shards store it under these field names.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SanitizerFinding {
    pub case: String,
    /// The input of a passed case that is in no suite.
    pub input: Option<String>,
    pub report: SanitizerReport,
}

messages! {
    pub enum SanitizerWarning {
        Unavailable(RunError),
        NotBuilt { solver: String, cause: Message },
    }
}

pub struct Sanitizing<'a> {
    judge: &'a dyn Judge,
    solver: &'a Solver,
    halting: Box<dyn Runner + 'a>,
}

impl<'a> Sanitizing<'a> {
    /// None if the solver's language has no sanitizers.
    pub fn of(judge: &'a dyn Judge, solver: &'a Solver) -> Result<Option<Self>, SanitizerWarning> {
        let halting = build(judge, solver, Sanitized::Halting)?;
        Ok(halting.map(|halting| Self { judge, solver, halting }))
    }

    pub fn applies_to(judge: &dyn Judge, solver: &Solver) -> bool {
        judge.with_sanitizers(solver, Sanitized::Halting).is_some()
    }

    /// Whether sanitizers could add to what is known of a failure.
    pub fn may_explain(failure: &RunResult, diagnosis: Option<&Diagnosis>) -> bool {
        is_crash(failure)
            || diagnosis.is_some_and(|it| !it.names_a_cause() || matches!(it, Diagnosis::Unsteady))
    }

    /// The first of the cases on which the sanitizers report something.
    pub fn first_finding(
        &self,
        cases: impl Iterator<Item = Result<TestCase, RunError>>,
    ) -> Result<Option<(SanitizerFinding, TestCase)>, RunError> {
        let mut time_outs = 0;
        for case in cases {
            let case = case?;
            let run = self.halting.run_fresh(&case, None)?;
            time_outs += usize::from(run.verdict == Verdict::TimeLimit);
            match run.cause.map(|cause| *cause) {
                Some(Cause::Sanitizer(report)) => {
                    let finding = SanitizerFinding { case: case.name.clone(), input: None, report };
                    return Ok(Some((finding, case)));
                }
                _ if time_outs == MAX_TIME_OUTS => break,
                _ => {}
            }
        }
        Ok(None)
    }

    /// What the sanitizers find on the first of `failures`, each with its result in the plain build.
    /// Where that is shown to be the cause and no other is named, it becomes the diagnosis.
    pub fn explain(
        &self,
        failures: impl Iterator<Item = Result<(TestCase, RunResult), RunError>>,
        diagnosis: &mut Option<Diagnosis>,
    ) -> Result<Option<SanitizerFinding>, RunError> {
        let failures: Vec<_> = failures.take(MAX_FAILURES).collect::<Result<_, _>>()?;
        let first = failures.iter().take(1).map(|(case, _)| Ok(case.clone()));
        let Some((finding, _)) = self.first_finding(first)? else {
            return Ok(None);
        };
        if let Some(diagnosis) = diagnosis.as_mut().filter(|it| !it.names_a_cause())
            && self.is_cause(&finding.report.fault, &failures)?
        {
            *diagnosis = Diagnosis::Undefined;
        }
        Ok(Some(finding))
    }

    /// Many right solvers have undefined behaviour by which they come to no harm. It is the cause of
    /// a wrong answer only if another build answers otherwise, and right at least once.
    fn is_cause(
        &self,
        fault: &Fault,
        failures: &[(TestCase, RunResult)],
    ) -> Result<bool, RunError> {
        match fault {
            Fault::Aborted | Fault::StackOverflow => return Ok(false),
            // No build goes on from there.
            Fault::MissingReturn => return Ok(true),
            _ if failures.iter().all(|(_, run)| is_crash(run)) => return Ok(true),
            _ => {}
        }
        let Ok(Some(other)) = build(self.judge, self.solver, Sanitized::Continuing) else {
            return Ok(false);
        };
        let mut is_ever_right = false;
        for (case, plain) in failures.iter().filter(|(_, run)| !is_crash(run)) {
            let run = other.run_fresh(case, None)?;
            if run.agrees_with(plain) {
                return Ok(false);
            }
            is_ever_right |= run.passed();
        }
        Ok(is_ever_right)
    }
}

fn is_crash(run: &RunResult) -> bool {
    matches!(run.cause.as_deref(), Some(Cause::Killed { .. }))
}

fn build<'a>(
    judge: &'a dyn Judge,
    solver: &Solver,
    kind: Sanitized,
) -> Result<Option<Box<dyn Runner + 'a>>, SanitizerWarning> {
    let Some(sanitized) = judge.with_sanitizers(solver, kind) else {
        return Ok(None);
    };
    match judge.plan(&sanitized).and_then(|plan| (plan.build)())? {
        Built::Ready(runner) => Ok(Some(runner)),
        Built::CompileError(run) => {
            Err(SanitizerWarning::NotBuilt { solver: solver.name.clone(), cause: run.note() })
        }
    }
}

impl From<RunError> for SanitizerWarning {
    fn from(error: RunError) -> Self {
        Self::Unavailable(error)
    }
}
