//! The page for each student, under the name that the LMS's upload wants.

use std::collections::HashSet;
use std::path::Path;

use super::page::student_json;
use super::report::ClassReport;
use super::rows::{Audience, StudentRow};
use crate::class::{Lms, Mark, Student, Upload};
use crate::files::{AtPath, FileError};
use crate::job::grade::Scorer;
use crate::judge::Verdict;
use crate::report::destination::Attachment;
use crate::report::names::FEEDBACK;
use crate::report::page::{Page, PageKind, SolverRow};
use crate::report::record::DiagnosisRecord;
use crate::report::verdicts::verdict_in_words;
use crate::subtask::Points;
use crate::text::{Message, Separator, ToMessage, messages};

/// Maximum length of a name in a file name. Even in UTF-8, it leaves room for ids and a suffix
/// within the 255-byte limit.
const MAX_NAME_CHARACTERS: usize = 45;
/// Device names that Windows reserves and rejects as file names.
const WINDOWS_DEVICE_NAMES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

messages! {
    enum FeedbackText {
        Score { score: Points, out_of: Points },
        Mark(String),
        NoMarkYet,
        /// Says that the teacher set the mark.
        FromTeacher,
        Comment(String),
        Passed { passed: usize, cases: usize },
        /// The caption of a small case that the program fails.
        SmallCase,
    }
}

/// Renders a feedback page for each student. Hand-ins without an owner are skipped, since they have
/// no recipient.
pub fn feedback_pages(report: &ClassReport) -> Result<Vec<Attachment>, FileError> {
    let mut pages = Vec::new();
    if !report.result.has_feedback() {
        return Ok(pages);
    }
    let scorer = report.programs.job.scorer();
    let mut taken = HashSet::new();
    for row in report.rows().iter().filter(|row| !row.student.has_no_owner()) {
        // Compare names in lower case, since some file systems are case-insensitive.
        let mut names = (1..).map(|number| file_for(row.student, number));
        let name = names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default();
        let path = Path::new(FEEDBACK).join(name);

        let mut html = Vec::new();
        page_for(row, report, &scorer).write(&mut html).at(&path)?;
        pages.push(Attachment { path, content: html });
    }
    Ok(pages)
}

/// Builds one student's page. The program is shown only if it is certain to be the one that was
/// marked.
fn page_for(row: &StudentRow, report: &ClassReport, scorer: &Scorer) -> Page {
    let is_sure = row.grade.score.is_some();
    let program = row.record.zip(report.result.feedback_for(row.grade)).filter(|_| is_sure);
    let verdict = if is_sure { row.grade.verdict } else { Verdict::Skipped };

    let cases = report.programs.job.cases.cases.len();
    let passed =
        program.map(|(record, _)| FeedbackText::Passed { passed: record.details.passed, cases });
    let in_words = program.and_then(|_| verdict_in_words(verdict));
    let title = [mark_text(row, report).into(), passed.to_message(), in_words.to_message()];

    let is_teachers_mark = matches!(row.grade.mark, Mark::Decided(_) | Mark::OnSheet { .. });
    let comment = Some(&row.student.decision.comment).filter(|comment| !comment.is_empty());
    let remarks = [
        is_teachers_mark.then_some(FeedbackText::FromTeacher).to_message(),
        comment.cloned().map(FeedbackText::Comment).to_message(),
        row.remarks(Audience::Student),
    ];
    let remarks = remarks.into_iter().filter(|remark| !remark.is_empty());
    let mut page =
        Page::new(PageKind::Feedback, Message::join(Separator::Semicolon, title), remarks);
    page.set_scale(report.result.scale);

    let mut solver_row = program.map_or_else(SolverRow::default, |(record, feedback)| {
        SolverRow::for_student(record, feedback)
    });
    let note = program.map(|(_, feedback)| &feedback.note);
    let mut student = student_json(row);
    student.held = None;
    solver_row.set_student(&row.student.name, student, verdict, note);

    // Omit subtask points if the teacher set the mark, since they would not add up to it.
    for (record, _) in program.iter().filter(|_| !is_teachers_mark) {
        for ((terms, _), subtask) in scorer.subtasks.iter().zip(&record.details.subtasks) {
            page.add_subtask(terms);
            solver_row.subtasks.push((subtask.verdict.code(), None));
        }
    }
    let feedback = program.map(|(_, feedback)| feedback);
    let example = feedback.and_then(|feedback| feedback.example.as_ref());
    let failure = example
        .map(|example| (page.add_counterexample(FeedbackText::SmallCase, example), &example.run));
    page.add_solver(
        solver_row,
        &DiagnosisRecord::new(feedback.and_then(|feedback| feedback.diagnosis.as_ref())),
        failure.into_iter(),
    );
    page
}

fn mark_text(row: &StudentRow, report: &ClassReport) -> FeedbackText {
    match (row.grade.mark.points(), report.result.scale.full_mark) {
        _ if row.held().is_some() => FeedbackText::NoMarkYet,
        (Some(score), Some(out_of)) => FeedbackText::Score { score, out_of },
        _ => FeedbackText::Mark(row.grade.mark.to_string()),
    }
}

/// Returns the path of a student's page. A `number` above 1 is appended to resolve name collisions.
fn file_for(student: &Student, number: usize) -> String {
    let suffix = if number > 1 { format!("-{number}") } else { String::new() };
    if let Some(Upload { lms, prefix, id }) = &student.upload {
        // The LMS reads the ids after the name, so truncate the name and the ids separately.
        let ids_start = prefix.rfind(&format!("_{id}_")).or_else(|| prefix.find('_'));
        let (name, ids) = prefix.split_at(ids_start.unwrap_or(0));
        let start = sanitize_name(name) + &sanitize_name(ids);
        let separator = if *lms == Lms::Moodle { '/' } else { '_' };
        return format!("{start}{separator}feedback{suffix}.html");
    }

    let mut stem = sanitize_name(&student.name);
    if !student.id.is_empty() && student.id != student.name {
        stem = format!("{}_{stem}", sanitize_name(&student.id));
    }
    let letters =
        stem.trim_end_matches(|character: char| character.is_ascii_digit()).to_lowercase();
    if stem.is_empty() || WINDOWS_DEVICE_NAMES.contains(&letters.as_str()) {
        stem.push('_');
    }
    format!("{stem}{suffix}.html")
}

/// Replaces the characters that mean something to a file system or a shell.
fn sanitize_name(name: &str) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || "_- ".contains(character);
    let characters =
        name.chars().map(|character| if is_plain(character) { character } else { '-' });
    let name: String = characters.take(MAX_NAME_CHARACTERS).collect();
    name.trim_start_matches(['-', ' ']).to_owned()
}
