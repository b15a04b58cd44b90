//! Why a student lost points, in words that give no secret case away.

use crate::job::class::Grade;
use crate::job::grade::SuiteRuns;
use crate::job::{JobResult, Runs, SolverResult};
use crate::judge::{RunResult, Verdict};
use crate::report::verdicts::verdict_in_words;
use crate::text::{Message, Separator, ToMessage};

/// Why a program was not run is about the teacher's machine, and is left out.
pub fn run_note(solver: &SolverResult<SuiteRuns>) -> Message {
    let run = solver.runs.deciding_run().filter(|it| it.verdict != Verdict::Skipped);
    run.map(RunResult::note_without_input).unwrap_or_default()
}

/// Empty for the full score.
pub fn one_line_cause(grade: &Grade, job: &JobResult<SuiteRuns>) -> Message {
    let Some(solver) = grade.solver(job) else {
        return Message::join(
            Separator::Semicolon,
            [verdict_in_words(grade.verdict), Some(grade.remarks())],
        );
    };
    let named = solver.diagnosis.iter().filter(|it| it.names_a_cause());
    let sentences = Message::join(Separator::Space, named.flat_map(|it| it.causes()));
    let verdict = verdict_in_words(grade.verdict).filter(|_| grade.verdict != Verdict::Accepted);
    Message::join(Separator::Semicolon, [verdict.to_message(), run_note(solver), sentences])
}
