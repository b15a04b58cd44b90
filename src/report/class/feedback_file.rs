//! The file of each student's feedback, under the name and in the form that the LMS needs.
//!
//! Canvas hands an uploaded file to the student under the name of the student's own file, such as
//! `snake.py` or `hw.zip`. A web page with that name would not open. So for Canvas the feedback is
//! written in the format that matches the extension of the student's file.
//!
//! An *LMS* is a learning management system, such as Canvas or Moodle.

use std::collections::HashSet;
use std::io::{self, Cursor, Write};
use std::path::Path;

use serde_json::json;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::feedback::StudentFeedback;
use super::report::ClassReport;
use crate::class::{Lms, Student, Upload};
use crate::files::{AtPath, FileError};
use crate::job::class::ClassResult;
use crate::report::destination::Attachment;
use crate::report::names::FEEDBACK;
use crate::text::{Message, first_few, messages};

/// The most characters of a student's name that go into a file name. Even in UTF-8, that leaves
/// room for ids and a suffix within the 255-byte limit.
const MAX_NAME_CHARACTERS: usize = 45;
/// Device names that Windows reserves and rejects as file names.
const WINDOWS_DEVICE_NAMES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];
/// The name of the page within a zip.
const PAGE_IN_ZIP: &str = "feedback.html";

messages! {
    enum FeedbackWarning {
        /// Canvas would give these students' feedback a name under which it cannot be opened.
        AttachByHand { students: usize, names: Message },
    }
}

/// The forms that feedback can take, the most useful first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum FeedbackForm {
    Page,
    /// A zip that holds the page.
    Zip,
    /// Plain text, with this comment marker before each line so that an editor shows no errors.
    Text(&'static str),
    /// A notebook whose one cell holds the plain text.
    Notebook,
}

impl FeedbackForm {
    /// Returns the form that matches the extension of `file`, or None if baem has no such form.
    fn for_name(file: &str) -> Option<Self> {
        let extension = Path::new(file).extension().unwrap_or_default().to_ascii_lowercase();
        Some(match extension.to_str()? {
            "html" | "htm" => Self::Page,
            "zip" => Self::Zip,
            "ipynb" => Self::Notebook,
            "py" | "pyw" | "rb" | "sh" | "pl" | "r" | "jl" => Self::Text("# "),
            "c" | "h" | "cc" | "cpp" | "cxx" | "c++" | "hpp" | "java" | "js" | "mjs" | "cjs"
            | "ts" | "kt" | "go" | "rs" | "cs" | "swift" | "scala" => Self::Text("// "),
            "txt" | "md" | "" => Self::Text(""),
            _ => return None,
        })
    }

    /// Returns the extension of the feedback file, from which Canvas takes the file's media type.
    fn extension(self) -> &'static str {
        match self {
            Self::Page => "html",
            Self::Zip => "zip",
            Self::Text(_) => "txt",
            Self::Notebook => "ipynb",
        }
    }

    fn render(self, feedback: &StudentFeedback) -> io::Result<Vec<u8>> {
        match self {
            Self::Page => {
                let mut page = Vec::new();
                feedback.write_page(&mut page)?;
                Ok(page)
            }
            Self::Zip => {
                let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
                zip.start_file(PAGE_IN_ZIP, SimpleFileOptions::default())?;
                zip.write_all(&Self::Page.render(feedback)?)?;
                Ok(zip.finish()?.into_inner())
            }
            Self::Text(marker) => Ok(commented(&feedback.to_text(), marker).into_bytes()),
            Self::Notebook => Ok(notebook_of(&feedback.to_text()).into_bytes()),
        }
    }
}

/// Returns the feedback file of each student. Submissions that match no student are skipped, since
/// they have no recipient.
pub fn feedback_files(report: &ClassReport) -> Result<Vec<Attachment>, FileError> {
    let mut files = Vec::new();
    if !report.result.has_feedback() {
        return Ok(files);
    }
    let scorer = report.programs.job.scorer();
    let mut taken = HashSet::new();
    for row in report.rows().iter().filter(|row| !row.student.has_no_owner()) {
        let delivery = delivery_to(row.student);
        let form = delivery.map_or(FeedbackForm::Page, |(_, form)| form);
        let stem = delivery.map_or_else(|| plain_stem(row.student), |(upload, _)| lms_stem(upload));

        let mut names = (1..).map(|number| match number {
            1 => format!("{stem}.{}", form.extension()),
            _ => format!("{stem}-{number}.{}", form.extension()),
        });
        // Compare names in lower case, since some file systems are case-insensitive.
        let name = names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default();
        let path = Path::new(FEEDBACK).join(name);

        let content = form.render(&StudentFeedback::new(row, report, &scorer)).at(&path)?;
        files.push(Attachment { path, content });
    }
    Ok(files)
}

/// Returns a warning that lists the students whose feedback the teacher must attach by hand in
/// Canvas. These students handed in only file types that baem cannot write, such as PDF. Canvas
/// would rename their feedback to such a file's name, and it would then not open.
pub fn canvas_warning(result: &ClassResult) -> Option<FileError> {
    let students = result.class.students.iter().filter(|student| {
        !student.has_no_owner() && !student.uploads.is_empty() && delivery_to(student).is_none()
    });
    let names: Vec<&String> = students.map(|student| &student.name).collect();
    let warning = FeedbackWarning::AttachByHand { students: names.len(), names: first_few(&names) };
    (result.has_feedback() && !names.is_empty())
        .then(|| FileError::new(Path::new(FEEDBACK), warning))
}

/// Chooses which of the student's uploaded files the feedback is sent in reply to, and returns it
/// with the most useful form that it allows. Returns None if the teacher has to send the feedback
/// by hand.
fn delivery_to(student: &Student) -> Option<(&Upload, FeedbackForm)> {
    let deliveries = student.uploads.iter().filter_map(|upload| match upload.lms {
        Lms::Canvas => Some((upload, FeedbackForm::for_name(&upload.file)?)),
        Lms::Moodle | Lms::Blackboard => Some((upload, FeedbackForm::Page)),
    });
    deliveries.min_by_key(|(_, form)| *form)
}

/// Puts `marker` before each line. Korean text starts with a byte-order mark, without which editors
/// on Korean Windows would read it as CP949.
fn commented(text: &str, marker: &str) -> String {
    let mut file = String::from(if text.is_ascii() { "" } else { "\u{FEFF}" });
    for line in text.trim_end().lines() {
        file += format!("{marker}{line}").trim_end();
        file.push('\n');
    }
    file
}

/// Returns a notebook that shows `text` in a fixed-width font.
fn notebook_of(text: &str) -> String {
    // Markdown shows indented lines as they are, so nothing in the text can become markup.
    let lines: Vec<String> = text.split(['\n', '\r']).map(|line| format!("    {line}\n")).collect();
    let cell = json!({ "cell_type": "markdown", "metadata": {}, "source": lines });
    json!({ "cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4 }).to_string()
}

/// Returns the path, without an extension, by which the LMS finds the student.
fn lms_stem(upload: &Upload) -> String {
    let Upload { lms, prefix, id, .. } = upload;
    // The LMS finds the student by the ids that follow the name. Truncate the two parts separately,
    // so that a long name cannot cut off the ids.
    let ids_start = prefix.rfind(&format!("_{id}_")).or_else(|| prefix.find('_'));
    let (name, ids) = prefix.split_at(ids_start.unwrap_or(0));
    let separator = if *lms == Lms::Moodle { '/' } else { '_' };
    format!("{}{}{separator}feedback", sanitize_name(name), sanitize_name(ids))
}

/// Returns the name, without an extension, of a page that the teacher sends by hand.
fn plain_stem(student: &Student) -> String {
    let mut stem = sanitize_name(&student.name);
    if !student.id.is_empty() && student.id != student.name {
        stem = format!("{}_{stem}", sanitize_name(&student.id));
    }
    let letters =
        stem.trim_end_matches(|character: char| character.is_ascii_digit()).to_lowercase();
    if stem.is_empty() || WINDOWS_DEVICE_NAMES.contains(&letters.as_str()) {
        stem.push('_');
    }
    stem
}

/// Replaces the characters that mean something to a file system or a shell.
fn sanitize_name(name: &str) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || "_- ".contains(character);
    let characters =
        name.chars().map(|character| if is_plain(character) { character } else { '-' });
    let name: String = characters.take(MAX_NAME_CHARACTERS).collect();
    name.trim_start_matches(['-', ' ']).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn canvas_gets_the_most_useful_form_that_opens_under_the_name_of_a_students_file() {
        for (files, expected) in [
            (&["snake.py"][..], Some(("snake.py", FeedbackForm::Text("# ")))),
            (&["report.pdf", "Main.JAVA"], Some(("Main.JAVA", FeedbackForm::Text("// ")))),
            (&["main.c", "hw.zip"], Some(("hw.zip", FeedbackForm::Zip))),
            (&["hw.ipynb"], Some(("hw.ipynb", FeedbackForm::Notebook))),
            (&["hw.hwp", "hw.tar.gz"], None),
        ] {
            let upload = |file: &&str| Upload {
                lms: Lms::Canvas,
                prefix: "kim_31_900".into(),
                id: "31".into(),
                file: (*file).into(),
            };
            let student =
                Student { uploads: files.iter().map(upload).collect(), ..Student::default() };
            let delivery = delivery_to(&student).map(|(upload, form)| (&*upload.file, form));
            assert_eq!(delivery, expected);
        }
    }

    #[test]
    fn only_text_beyond_ascii_gets_a_byte_order_mark() {
        assert_eq!(commented("a\n\nb\n\n", "# "), "# a\n#\n# b\n");
        assert_eq!(commented("뱀\n", "// "), "\u{FEFF}// 뱀\n");
    }
}
