//! Runs a C or C++ solver with sanitizers, to find the line of a crash or of undefined behaviour.

use serde::{Deserialize, Serialize};

use crate::diagnosis::PlainCause;
use crate::judge::{
    Built, Cause, Fault, Judge, RunError, RunResult, Runner, SanitizerMode, SanitizerReport,
    Solver, TestCase, Verdict,
};
use crate::text::{Message, messages};

/// Maximum number of failing cases rerun on another build, to see whether the output changes.
const MAX_FAILURES_RERUN: usize = 4;
/// The search for a sanitizer finding stops after this many time-outs.
const MAX_TIME_OUTS: usize = 2;

/// A sanitizer report and the case that triggered it. The field names must not change, because they
/// are serialised into shards (the result files of a job that is split across machines).
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SanitizerFinding {
    pub case: String,
    /// The case's input. It is kept only for a case that the solver passed and that is in no suite,
    /// since baem's results have no other copy of such a case.
    pub input: Option<String>,
    pub report: SanitizerReport,
}

messages! {
    pub enum SanitizerWarning {
        /// The sanitizers could not be run.
        Unavailable(RunError),
        /// The solver does not compile with sanitizers enabled.
        NotBuilt { solver: String, cause: Message },
    }
}

/// A failing case, with its result in the normal build, which has no sanitizers.
pub(super) struct FailingTestCase<'a> {
    pub case: TestCase,
    pub run: &'a RunResult,
}

/// A solver's sanitizer build, ready to run.
pub struct SanitizerBuild<'a> {
    judge: &'a dyn Judge,
    solver: &'a Solver,
    /// The build that stops at the first undefined behaviour.
    halting: Box<dyn Runner + 'a>,
}

impl SanitizerFinding {
    /// Drops the input, for a case that baem's results already contain.
    pub fn without_input(self) -> Self {
        Self { input: None, ..self }
    }
}

impl<'a> SanitizerBuild<'a> {
    /// Builds the solver with sanitizers. Returns `None` if its language has no sanitizers.
    pub fn of(judge: &'a dyn Judge, solver: &'a Solver) -> Result<Option<Self>, SanitizerWarning> {
        let halting = build(judge, solver, SanitizerMode::Halting)?;
        Ok(halting.map(|halting| Self { judge, solver, halting }))
    }

    /// Whether the solver's language can be built with sanitizers.
    pub fn applies_to(judge: &dyn Judge, solver: &Solver) -> bool {
        judge.with_sanitizers(solver, SanitizerMode::Halting).is_some()
    }

    /// Whether the run is a crash whose source line a sanitizer could find. This includes `MLE`,
    /// which is how infinite recursion ends. It excludes a crash that is only a consequence of a
    /// general cause, such as reading a local file, since the line of that crash is not where the
    /// bug is.
    pub(super) fn can_locate(run: &RunResult) -> bool {
        (is_killed(run) || run.verdict == Verdict::MemoryLimit)
            && PlainCause::blocking(run).is_none()
    }

    /// Runs the build that stops at the first undefined behaviour.
    pub(super) fn run(&self, case: &TestCase) -> Result<RunResult, RunError> {
        self.halting.run_fresh(case, None)
    }

    /// Runs the cases in order, and returns the first sanitizer report together with its case's
    /// input.
    pub fn first_finding(
        &self,
        cases: impl Iterator<Item = Result<TestCase, RunError>>,
    ) -> Result<Option<SanitizerFinding>, RunError> {
        let mut time_outs = 0;
        for case in cases {
            let case = case?;
            let run = self.run(&case)?;
            time_outs += usize::from(run.verdict == Verdict::TimeLimit);
            match run.cause.map(|cause| *cause) {
                Some(Cause::Sanitizer(report)) => {
                    let input = String::from_utf8(case.input).ok();
                    return Ok(Some(SanitizerFinding { case: case.name, input, report }));
                }
                _ if time_outs == MAX_TIME_OUTS => break,
                _ => {}
            }
        }
        Ok(None)
    }

    /// Builds the solver so that it continues after undefined behaviour. Its runs have
    /// `all_findings`, where the usual build stops at the first.
    pub fn continuing(&self) -> Result<Option<Box<dyn Runner + 'a>>, SanitizerWarning> {
        build(self.judge, self.solver, SanitizerMode::Continuing)
    }

    /// Returns the sanitizer report for one failing case, if there is a report.
    pub(super) fn finding_on(
        &self,
        failure: &FailingTestCase,
    ) -> Result<Option<SanitizerFinding>, RunError> {
        let finding = self.first_finding(std::iter::once(Ok(failure.case.clone())))?;
        Ok(finding.map(SanitizerFinding::without_input))
    }

    /// Whether the undefined behaviour caused the failures. Many correct solvers have harmless
    /// undefined behaviour, so finding some is not enough. It is blamed for wrong answers only if
    /// building the solver differently changes the answer to every failing case that is rerun, and
    /// makes at least one answer right.
    pub(super) fn is_cause(
        &self,
        fault: &Fault,
        failures: &[FailingTestCase],
    ) -> Result<bool, RunError> {
        let failures = &failures[..failures.len().min(MAX_FAILURES_RERUN)];
        match fault {
            // These two are not undefined behaviour.
            Fault::Aborted | Fault::StackOverflow => return Ok(false),
            // No build can continue past a missing return, so no answers can be compared. Blame it
            // without that test.
            Fault::MissingReturn => return Ok(true),
            // Undefined behaviour is enough to explain crashes.
            _ if failures.iter().all(|failure| is_killed(failure.run)) => return Ok(true),
            _ => {}
        }
        // An out-of-bounds write corrupts whichever variable is next in memory, and that may also
        // happen in a build with sanitizers. So try two builds with different memory layouts.
        for kind in [SanitizerMode::Continuing, SanitizerMode::Unoptimised] {
            if let Ok(Some(other_build)) = build(self.judge, self.solver, kind)
                && changes_failures(&*other_build, failures)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Whether `other_build` gives a different result on every failing case that did not crash, and
/// passes at least one of those cases.
fn changes_failures(
    other_build: &dyn Runner,
    failures: &[FailingTestCase],
) -> Result<bool, RunError> {
    let mut has_passed_any = false;
    for failure in failures.iter().filter(|failure| !is_killed(failure.run)) {
        let run = other_build.run_fresh(&failure.case, None)?;
        if run.agrees_with(failure.run) {
            return Ok(false);
        }
        has_passed_any |= run.passed();
    }
    Ok(has_passed_any)
}

/// Whether the run was killed by a signal, such as a segmentation fault.
fn is_killed(run: &RunResult) -> bool {
    matches!(run.cause.as_deref(), Some(Cause::Killed { .. }))
}

/// Builds the solver in the way that `kind` says. Returns `None` if its language has no sanitizers.
fn build<'a>(
    judge: &'a dyn Judge,
    solver: &Solver,
    kind: SanitizerMode,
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
