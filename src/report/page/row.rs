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
    /// The student, if the row is one of a class.
    student: Option<StudentJson>,
    /// The file that a student is graded on.
    file: Shown,
    language: Shown,
    verdict: &'static str,
    expectation: Shown,
    note: Shown,
    /// The number and the code of the line that the note is about.
    line: Shown,
    /// The lines of the compiler's whole message.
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
    /// How many mistakes a replay could show.
    pub(super) mistakes: usize,
    /// Each failing run, in suite order, as three indices: the case, and then the output and the
    /// note in the page's `texts`.
    pub(super) failures: Vec<[usize; 3]>,
    /// The games that the solver's mistakes play on its first failing case, as indices into the
    /// page's `mistaken`.
    pub(super) mistaken: Vec<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StudentJson {
    pub id: Shown,
    /// Whether the id is a student number, and not an LMS's own.
    pub has_number: bool,
    pub late: bool,
    /// The mark as the gradebook has it. It need not be a number.
    pub mark: Shown,
    pub points: Option<f64>,
    /// The code of the reason why there is no mark.
    pub held: Option<&'static str>,
}

impl SolverRow {
    /// Returns a row with what every kind of job shows of a solver.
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

    /// Turns a solver's row into a student's. The solver's name becomes that of the graded file.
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
