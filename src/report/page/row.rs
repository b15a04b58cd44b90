//! What a report shows about one solver or student, and the summary that opens under the table.
//!
//! A mark is *held* when baem leaves it empty until the teacher has reviewed it.

use std::path::PathBuf;

use maud::{Markup, html};

use super::cause::{cause_view, failure_list, failure_note, passed_count};
use super::markup::{badge, prose};
use super::patch::patch_view;
use crate::judge::Verdict;
use crate::report::record::SolverRecord;
use crate::subtask::Points;
use crate::text::{Message, Separator, ToMessage, messages};

messages! {
    enum RowText {
        Late,
        Mark(String),
        MarkOutOf { mark: Points, full: Points },
        MarkHeld,
        Score { score: Points, full: Points },
        PassedTried { cases: u64 },
        NoDiagnosis,
        CompileError,
        DiffFile(PathBuf),
    }
}

pub struct SolverRow {
    /// The solver's name in the page's URL. The page sets it.
    pub(super) key: String,
    pub(super) name: String,
    /// The student's details, in a class report.
    pub(super) student: Option<StudentDetails>,
    /// The file that a student is graded on.
    file: String,
    pub(super) language: String,
    pub(super) verdict: Verdict,
    /// Says how the verdict compares with the one that was expected of the solver.
    pub(super) expectation: Message,
    pub(super) note: Message,
    /// Whether the note is about the program. In a class, a note can also be about the hand-in
    /// alone, and is then not shown as an error.
    has_program_note: bool,
    /// The short form of the diagnosis.
    pub(super) diagnosis: Message,
    names_a_cause: bool,
    /// The line at fault, the cause, the fix and the patch.
    cause_view: Markup,
    /// How many cases the solver passed. In a stress run, it is how many were tried.
    pub count: Option<u64>,
    pub skipped: Option<usize>,
    pub skip_reason: Option<Message>,
    /// The score in the suite's points, before any conversion to a mark. `None` if it is unknown.
    pub score: Option<Points>,
    pub subtasks: Vec<SubtaskCell>,
    pub cpu_ms: Option<u64>,
    pub memory_kib: Option<u64>,
    /// The verdict on each case of the suite. It is empty in a stress run.
    pub verdicts: Vec<Verdict>,
}

pub struct StudentDetails {
    pub id: String,
    /// Whether `id` is a student number rather than an internal LMS id.
    pub has_number: bool,
    pub is_late: bool,
    /// The mark as written in the gradebook, which need not be a number. None if it is held.
    pub mark: Option<String>,
    /// The mark as a number, if it is one.
    pub points: Option<Points>,
}

/// A solver's result in one subtask.
pub struct SubtaskCell {
    pub name: String,
    /// What the subtask is worth in the suite's points, before any conversion to a mark.
    pub points: Points,
    pub verdict: Verdict,
    pub first_failed_case: Option<usize>,
}

impl SolverRow {
    /// Creates a row with the fields common to all kinds of job.
    pub fn new<Details>(record: &SolverRecord<Details>, expectation: impl ToMessage) -> Self {
        let compiler_output = record.compiler_output.as_ref().map(|output| output.text.as_str());
        let cause_view = html! {
            (cause_view(record.source_line.as_ref(), &record.diagnosis, compiler_output))
            @if let Some(found) = &record.patch {
                (patch_view(&found.patch))
                p.hint { (prose(RowText::DiffFile(found.file.clone()))) }
            }
        };
        Self {
            language: record.language.clone(),
            expectation: expectation.to_message(),
            note: record.note.clone(),
            has_program_note: !record.note.is_empty(),
            diagnosis: record.diagnosis.summary.clone(),
            names_a_cause: record.diagnosis.names_a_cause,
            cause_view,
            ..Self::without_results(&record.name, record.verdict)
        }
    }

    pub fn without_results(name: &str, verdict: Verdict) -> Self {
        Self {
            key: String::new(),
            name: name.to_owned(),
            student: None,
            file: String::new(),
            language: String::new(),
            verdict,
            expectation: Message::default(),
            note: Message::default(),
            has_program_note: false,
            diagnosis: Message::default(),
            names_a_cause: false,
            cause_view: Markup::default(),
            count: None,
            skipped: None,
            skip_reason: None,
            score: None,
            subtasks: Vec::new(),
            cpu_ms: None,
            memory_kib: None,
            verdicts: Vec::new(),
        }
    }

    /// Converts a solver's row into a student's row. The solver's name moves to `file`.
    pub fn set_student(
        &mut self,
        name: &str,
        student: StudentDetails,
        verdict: Verdict,
        note: Message,
    ) {
        self.file = std::mem::replace(&mut self.name, name.to_owned());
        self.student = Some(student);
        self.verdict = verdict;
        self.note = note;
    }

    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// Returns the mark for a student's row, and the score for a solver's row.
    pub(super) fn points(&self) -> Option<Points> {
        self.student.as_ref().map_or(self.score, |student| student.points)
    }

    /// Whether this is a student who handed in nothing, or a solver of `diff` without any output.
    pub(super) fn is_absent(&self) -> bool {
        self.verdict == Verdict::Missing
            && self.verdicts.iter().all(|&verdict| verdict == Verdict::Missing)
    }

    /// Returns the name under which the overview counts this solver's failure, and by which the
    /// table is filtered. Returns None unless the solver's code failed.
    pub(super) fn cause(&self) -> Option<String> {
        if self.verdict == Verdict::CompileError {
            Some(RowText::CompileError.to_string())
        } else if !self.verdict.shows_a_bug() {
            None
        } else if self.names_a_cause {
            Some(self.diagnosis.to_string())
        } else if self.diagnosis.is_empty() {
            Some(format!("{}, {}", self.verdict.code(), RowText::NoDiagnosis))
        } else {
            Some(format!("{}, {}", self.verdict.code(), self.diagnosis))
        }
    }

    /// Returns the id of the solver's summary, which is also the URL fragment that opens the
    /// summary.
    pub(super) fn anchor(&self) -> String {
        format!("solver={}", self.key)
    }

    pub(super) fn link(&self) -> Markup {
        html! { a href={ "#" (self.anchor()) } { (self.name.to_message()) } }
    }

    /// Sums up the solver: who it is, what it earned, and why it fails.
    pub(super) fn summary(&self, full_score: Points, full_mark: Option<Points>) -> Markup {
        let mut about = Vec::new();
        let mut totals = Vec::new();
        if let Some(student) = &self.student {
            about.extend([student.id.to_message(), self.file.to_message()]);
            about.extend(student.is_late.then(|| RowText::Late.into()));
            totals.push(match (&student.mark, student.points.zip(full_mark)) {
                (None, _) => RowText::MarkHeld,
                (Some(_), Some((mark, full))) => RowText::MarkOutOf { mark, full },
                (Some(mark), None) => RowText::Mark(mark.clone()),
            });
        }
        totals.extend(self.score.map(|score| RowText::Score { score, full: full_score }));
        let about = Message::join(Separator::Comma, about);

        let has_run = self.verdicts.iter().any(|&verdict| {
            !matches!(verdict, Verdict::Skipped | Verdict::CompileError | Verdict::Missing)
        });
        // The failures are counted by verdict only if some differ from the overall verdict, which
        // the heading already shows.
        let has_mixed_failures = self
            .verdicts
            .iter()
            .any(|&verdict| verdict != Verdict::Accepted && verdict != self.verdict);
        let passed_tried = self.count.filter(|_| self.verdict == Verdict::Accepted);
        html! {
            h2 { bdi { (self.name.to_message()) } " " (badge(self.verdict)) }
            @if !about.is_empty() { p.hint { (about) } }
            @if !totals.is_empty() { p.totals { (Message::join(Separator::Space, totals)) } }
            @if has_run {
                (passed_count(&self.verdicts))
                @if has_mixed_failures { (failure_list(&self.verdicts)) }
            } @else if let Some(cases) = passed_tried {
                p { (RowText::PassedTried { cases }) }
            }
            @if self.has_program_note {
                (failure_note(&self.note, self.verdict))
            } @else if !self.note.is_empty() {
                p.remark { (prose(&self.note)) }
            }
            (self.cause_view)
        }
    }
}
