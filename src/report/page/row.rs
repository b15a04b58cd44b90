//! What the page's data has of one solver or student.

use serde::Serialize;

use super::shown::{Shown, shown};
use crate::job::feedback::Feedback;
use crate::job::grade::SuiteRuns;
use crate::job::{Runs, SolverResult};
use crate::judge::{SourceLine, Verdict};
use crate::text::ToMessage;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SolverRow {
    name: Shown,
    /// None unless the row is a student's.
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
    /// The cases that the solver passed; in a stress run, those that were tried.
    pub count: Option<u64>,
    pub skipped: Option<usize>,
    skip_reason: Shown,
    pub score: Option<f64>,
    /// The verdict and the first failing case in each subtask.
    pub subtasks: Vec<(&'static str, Option<usize>)>,
    pub cpu_ms: Option<u64>,
    pub memory_kib: Option<u64>,
    /// A letter for each case.
    pub verdicts: String,
    pub(super) diagnosis: Shown,
    pub(super) explanation: Vec<Shown>,
    pub(super) fixes: Vec<Shown>,
    /// Whether the explanation names a cause, and how many mistakes a replay could show.
    pub(super) is_explained: bool,
    pub(super) mistakes: usize,
    /// In suite order: the case, and the indices of the output and the note in `texts`.
    pub(super) failures: Vec<[usize; 3]>,
    /// The recordings of the solver's mistakes on its first failing case.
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
    pub fn new<R: Runs>(solver: &SolverResult<R>, expectation: impl ToMessage) -> Self {
        Self {
            name: shown(&solver.name),
            language: shown(&solver.language),
            verdict: solver.verdict().code(),
            expectation: shown(expectation),
            note: shown(solver.note()),
            line: shown(solver.source_line().and_then(SourceLine::quoted)),
            message: solver.whole_message().iter().flat_map(|it| it.lines()).map(shown).collect(),
            ..Self::default()
        }
    }

    /// A row with only what the program's author may see.
    pub fn for_student(solver: &SolverResult<SuiteRuns>, feedback: &Feedback) -> Self {
        let compiler_lines = feedback.compiler_output.iter().flat_map(|output| output.lines());
        Self {
            name: shown(&solver.name),
            language: shown(&solver.language),
            line: shown(feedback.line.as_ref().and_then(SourceLine::quoted)),
            message: compiler_lines.map(shown).collect(),
            ..Self::default()
        }
    }

    /// Makes it the student's row. The solver's name becomes that of the graded file.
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
