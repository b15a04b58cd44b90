//! The row of one solver or student in the page's data.

use serde::Serialize;

use super::document::{Shown, shown};
use crate::job::feedback::Feedback;
use crate::judge::{SourceLine, Verdict};
use crate::report::record::SolverRecord;
use crate::text::ToMessage;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SolverRow {
    name: Shown,
    /// The student's details, in a class report.
    student: Option<StudentJson>,
    /// The file that a student is graded on.
    file: Shown,
    language: Shown,
    verdict: &'static str,
    expectation: Shown,
    note: Shown,
    /// The line number and source text that the note refers to.
    line: Shown,
    /// The full compiler output, split into lines.
    message: Vec<Shown>,
    /// How many cases the solver passed. In a stress run, it is how many were tried.
    pub count: Option<u64>,
    pub skipped: Option<usize>,
    skip_reason: Shown,
    pub score: Option<f64>,
    /// The verdict and the first failing case in each subtask.
    pub subtasks: Vec<(&'static str, Option<usize>)>,
    pub cpu_ms: Option<u64>,
    pub memory_kib: Option<u64>,
    /// A letter for the verdict on each case.
    pub verdicts: String,
    pub(super) diagnosis: Shown,
    pub(super) explanation: Vec<Shown>,
    pub(super) fixes: Vec<Shown>,
    /// Whether the explanation names a cause.
    pub(super) is_explained: bool,
    /// The number of models in the diagnosis. `mistaken` has fewer entries if the page ran out of
    /// room.
    pub(super) mistakes: usize,
    /// Each failing run, in suite order, as three indices: the case, and then the output and the
    /// note in the page's `texts`.
    pub(super) failures: Vec<[usize; 3]>,
    /// Replays of the solver's diagnosed mistakes on its first failing case, as indices into
    /// `Page::mistaken`.
    pub(super) mistaken: Vec<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StudentJson {
    pub id: Shown,
    /// Whether `id` is a student number rather than an internal LMS id.
    pub has_number: bool,
    pub late: bool,
    /// The mark as written in the gradebook. It may be non-numeric.
    pub mark: Shown,
    pub points: Option<f64>,
    /// The reason code, if the mark is held for review.
    pub held: Option<&'static str>,
}

impl SolverRow {
    /// Creates a row with the fields common to all kinds of job.
    pub fn new<Details>(record: &SolverRecord<Details>, expectation: impl ToMessage) -> Self {
        let compiler_lines = record.compiler_output.iter().flat_map(|output| output.text.lines());
        Self {
            name: shown(&record.name),
            language: shown(&record.language),
            verdict: record.verdict.code(),
            expectation: shown(expectation),
            note: shown(&record.note),
            line: shown(record.source_line.as_ref().and_then(SourceLine::quoted)),
            message: compiler_lines.map(shown).collect(),
            ..Self::default()
        }
    }

    /// Returns a row with only what the program's author may see. The record's note and diagnosis
    /// may give a secret case away, so only its name and language are used.
    pub fn for_student<Details>(record: &SolverRecord<Details>, feedback: &Feedback) -> Self {
        let compiler_lines = feedback.compiler_output.iter().flat_map(|output| output.lines());
        Self {
            name: shown(&record.name),
            language: shown(&record.language),
            line: shown(feedback.line.as_ref().and_then(SourceLine::quoted)),
            message: compiler_lines.map(shown).collect(),
            ..Self::default()
        }
    }

    /// Converts a solver's row into a student's row. The solver's name moves to `file`.
    pub fn set_student(
        &mut self,
        name: &str,
        student: StudentJson,
        verdict: Verdict,
        note: impl ToMessage,
    ) {
        self.file = std::mem::replace(&mut self.name, shown(name));
        self.student = Some(student);
        self.verdict = verdict.code();
        self.note = shown(note);
    }

    pub fn set_skip_reason(&mut self, reason: impl ToMessage) {
        self.skip_reason = shown(reason);
    }
}
