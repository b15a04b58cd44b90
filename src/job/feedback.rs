//! Builds the failure feedback that students see. Nothing returned from this module may contain a
//! secret case, its name or seed, or a path on the grading machine.

use std::path::Path;

use super::grade::SuiteRuns;
use super::investigate::{Effort, Findings, Graded, investigate_graded};
use super::{JobResult, Runs, SolverResult};
use crate::diagnosis::{Counterexample, Diagnosis};
use crate::files::FileError;
use crate::judge::{Hint, Judge, RunResult, Solver, SourceLine, Verdict};
use crate::progress::{Phase, Progress, WorkError};
use crate::text::{Message, Separator, ToMessage, messages};

messages! {
    /// Replacements for hints that suggest a command-line flag, since only the teacher can pass
    /// flags.
    enum StudentHint {
        /// The program reads a file instead of stdin.
        ReadsFile,
        /// The program tried to open a file that the sandbox blocks.
        ClosedFile,
    }
}

pub struct Feedback {
    /// A small failing case, if one was found that does not reveal a secret case.
    pub example: Option<Counterexample>,
    /// Notes from the run, the compiler and the sanitizers. They describe `example`, if there is
    /// one.
    pub note: Message,
    /// The line of the student's source that the note is about.
    pub line: Option<SourceLine>,
    /// The full compiler output, if the program does not build.
    pub compiler_output: Option<String>,
    /// The diagnosis for the student. Unlike the teacher's diagnosis, it may refer to `example`.
    pub diagnosis: Option<Diagnosis>,
}

/// Investigates each solver of `solvers_to_explain`, and returns the feedback for each. A solver is
/// paired with its index in `job`. The extra runs also update the diagnoses in `job`. After an
/// interrupt, `job` is left unchanged.
pub fn prepare_feedback(
    job: &mut JobResult<SuiteRuns>,
    solvers_to_explain: &[(usize, &Solver)],
    judge: &dyn Judge,
    progress: &dyn Progress,
) -> Result<Vec<Feedback>, WorkError> {
    progress.begin(Phase::Shrinking, solvers_to_explain.len() as u64);
    let secrets = job.cases.problem.secrets(&job.cases)?;
    let graded = solvers_to_explain.iter().map(|&(index, solver)| Graded {
        solver,
        runs: &job.solvers[index].runs.0,
        warm: job.solvers[index].warm,
        effort: Effort::FEEDBACK,
    });
    let graded: Vec<_> = graded.collect();
    let all_findings = investigate_graded(&graded, &job.cases, Some(&*secrets), judge, progress)?;
    progress.check_interrupt()?;

    let mut feedback = Vec::new();
    for (&(index, solver), mut findings) in solvers_to_explain.iter().zip(all_findings) {
        if let Some(warning) = findings.warning.take() {
            job.diagnostics.warn(warning);
        }
        if let Some(error) = findings.error.take() {
            job.diagnostics.warn(FileError::new(Path::new(&solver.name), error));
        }
        let result = &mut job.solvers[index];
        result.diagnosis = findings.diagnosis.clone();
        // Prefer an existing sanitizer finding: it names a suite case, which is more useful to the
        // teacher.
        result.sanitizer = result.sanitizer.take().or(findings.sanitizer.clone());
        feedback.push(Feedback::of(result, findings));
    }
    Ok(feedback)
}

/// Returns a one-line note on why the solver fails, without running it again. The note is empty if
/// the verdict needs no explanation. It is also empty for a skipped solver, because the cause is a
/// problem on the teacher's machine.
pub fn note_for_student(solver: &SolverResult<SuiteRuns>) -> Message {
    let verdict_note = judged_run(solver).map(|run| note_on(&run.without_input()));
    Message::join(Separator::Semicolon, [verdict_note, note_on_hidden_failure(solver)])
}

impl Feedback {
    fn of(solver: &SolverResult<SuiteRuns>, findings: Findings) -> Self {
        let mut diagnosis = findings.diagnosis_with_counterexample();
        let mut example = findings.counterexample;
        match (&mut example, &mut diagnosis) {
            (Some(example), _) => {
                example.run = redact_for_student(&example.run);
                // Hide the original size, because the example was shrunk from a secret case.
                example.lines_before = example.case.lines();
            }
            (None, Some(diagnosis)) => diagnosis.remove_case_details(),
            (None, None) => {}
        }

        let sanitizer = findings.sanitizer.as_ref().or(solver.sanitizer.as_ref());
        let report = sanitizer.map(|finding| finding.report.without_input());
        let run = match &example {
            Some(example) => Some(example.run.clone()),
            None => judged_run(solver).map(RunResult::without_input),
        };
        let hint = judged_run(solver).filter(|_| example.is_some()).and_then(student_hint);
        let notes = [
            run.as_ref().map(note_on),
            hint.map(|hint| hint.to_message()),
            note_on_hidden_failure(solver),
            report.as_ref().map(ToMessage::to_message),
        ];
        let line = run
            .as_ref()
            .and_then(|run| run.source_line().cloned())
            .or(report.and_then(|report| report.location))
            .or_else(|| solver.runs.hidden_failure()?.source_line().cloned());
        let compiler_output =
            run.and_then(|run| run.without_paths().cause?.error_message()?.whole.clone());

        let note = Message::join(Separator::Semicolon, notes);
        Self { example, note, line, compiler_output, diagnosis }
    }
}

/// Returns the run that decides the verdict, unless that run was skipped.
fn judged_run(solver: &SolverResult<SuiteRuns>) -> Option<&RunResult> {
    solver.runs.deciding_run().filter(|run| run.verdict != Verdict::Skipped)
}

/// Describes a second failure that the verdict does not show, such as a crash after a wrong answer.
fn note_on_hidden_failure(solver: &SolverResult<SuiteRuns>) -> Option<Message> {
    let run = solver.runs.hidden_failure()?;
    Some(super::result::note_on_another_case(run.verdict, note_on(&run.without_input())))
}

fn note_on(run: &RunResult) -> Message {
    let notes = [redact_for_student(run).note(), student_hint(run).to_message()];
    Message::join(Separator::Semicolon, notes)
}

/// Returns the run without paths, and without the hints that are meant for the teacher.
fn redact_for_student(run: &RunResult) -> RunResult {
    let mut run = run.without_paths();
    run.hints.retain(|hint| replacement_for(hint).is_none());
    run
}

fn student_hint(run: &RunResult) -> Option<StudentHint> {
    run.hints.iter().find_map(replacement_for)
}

fn replacement_for(hint: &Hint) -> Option<StudentHint> {
    match hint {
        Hint::ReadsFile { .. } | Hint::ReadsFileOutside { .. } => Some(StudentHint::ReadsFile),
        Hint::SandboxClosesFiles => Some(StudentHint::ClosedFile),
        _ => None,
    }
}
