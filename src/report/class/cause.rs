//! Why a student lost points, in words that give no secret case away.

use crate::job::JobResult;
use crate::job::class::Grade;
use crate::job::feedback::note_for_student;
use crate::job::grade::SuiteRuns;
use crate::judge::Verdict;
use crate::report::verdicts::verdict_in_words;
use crate::text::{Message, Separator, ToMessage};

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
    Message::join(Separator::Semicolon, [verdict.to_message(), note_for_student(solver), sentences])
}
