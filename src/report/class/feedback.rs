//! The page for each student, under the name that the LMS's upload wants.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::files::{AtPath, FileError};
use crate::job::JobResult;
use crate::job::class::{ClassResult, Grade};
use crate::job::grade::{Scorer, SuiteRuns};
use crate::report::destination::KeptFile;
use crate::report::names::FEEDBACK;
use crate::report::page::{Page, PageKind, SolverRow};
use crate::report::verdicts::verdict_in_words;
use crate::submissions::class::{Lms, Student};
use crate::subtask::Points;
use crate::text::{Message, Separator, ToMessage, messages};

/// In UTF-8 this leaves room for the rest within the 255 bytes of a file name.
const MAX_NAME_CHARACTERS: usize = 45;
/// Windows has no files of these names.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

messages! {
    enum FeedbackText {
        Score { score: Points, out_of: Points },
        Passed { passed: usize, cases: usize },
        SmallCase,
    }
}

pub fn feedback_pages(
    class: &ClassResult,
    job: &JobResult<SuiteRuns>,
) -> Result<Vec<KeptFile>, FileError> {
    let (mut pages, mut taken) = (Vec::new(), HashSet::new());
    let scorer = job.scorer();
    for grade in class.grades.iter().filter(|_| class.has_feedback) {
        // Some file systems ignore letter case.
        let paths = (1..).map(|number| file_for(&grade.student, number));
        let mut free = paths.filter(|it| taken.insert(it.to_lowercase()));
        let (path, mut html): (PathBuf, _) =
            (Path::new(FEEDBACK).join(free.next().unwrap_or_default()), Vec::new());
        page_for(grade, class, job, &scorer).write(&mut html).at(&path)?;
        pages.push((path, html));
    }
    Ok(pages)
}

/// Nothing of a run on a secret case goes in, since an output or an error may repeat the input.
fn page_for(
    grade: &Grade,
    class: &ClassResult,
    job: &JobResult<SuiteRuns>,
    scorer: &Scorer,
) -> Page {
    let (solver, out_of, cases) = (grade.solver(job), class.out_of, job.cases.cases.len());
    let score = grade.score.map(|score| FeedbackText::Score { score, out_of });
    let passed = solver.filter(|_| score.is_some()).map(|it| it.runs.passed());
    let passed = passed.map(|passed| FeedbackText::Passed { passed, cases });
    let title =
        [score.to_message(), passed.to_message(), verdict_in_words(grade.verdict).to_message()];
    let remarks = Some(grade.remarks()).filter(|it| !it.is_empty());
    let mut page = Page::new(
        PageKind::Feedback,
        Message::join(Separator::Semicolon, title),
        remarks.into_iter(),
    );
    let mut row = solver.map_or_else(SolverRow::default, |it| SolverRow::new(it, ""));
    let feedback = grade.feedback.as_ref();
    let example = feedback.and_then(|feedback| feedback.example.as_ref());
    row.set_student(&grade.student, grade.verdict, feedback.map(|feedback| &feedback.note));
    if let Some(feedback) = feedback {
        row.set_source(feedback.line.as_ref(), feedback.compiler_output.as_deref());
    }
    for result in solver.iter().flat_map(|it| scorer.by_subtask(&it.runs)) {
        page.add_subtask(result.terms);
        row.subtasks.push((result.verdict.code(), None));
    }
    let failure = example.map(|it| (page.add_counterexample(FeedbackText::SmallCase, it), &it.run));
    page.add_solver(
        row,
        feedback.and_then(|feedback| feedback.diagnosis.as_ref()),
        failure.into_iter(),
    );
    page
}

/// `number` counts the students who would get one name.
fn file_for(student: &Student, number: usize) -> String {
    let more = if number > 1 { format!("-{number}") } else { String::new() };
    match &student.upload {
        Some((lms, prefix)) => {
            // The LMS reads the ids after the name, so only the name may be cut.
            let ids = prefix.rfind(&format!("_{}_", student.id));
            let (name, ids) = prefix.split_at(ids.unwrap_or_else(|| prefix.find('_').unwrap_or(0)));
            let start = plain_name(name) + &plain_name(ids);
            match lms {
                Lms::Moodle => format!("{start}/feedback{more}.html"),
                Lms::Canvas => format!("{start}_feedback{more}.html"),
            }
        }
        None => {
            let id = Some(&student.id).filter(|it| !it.is_empty() && **it != student.name);
            let parts: Vec<_> =
                id.into_iter().chain([&student.name]).map(|it| plain_name(it)).collect();
            let stem = parts.join("_");
            let letters = stem.trim_end_matches(|it: char| it.is_ascii_digit()).to_lowercase();
            let mark =
                if stem.is_empty() || DEVICES.contains(&letters.as_str()) { "_" } else { "" };
            format!("{stem}{mark}{more}.html")
        }
    }
}

/// Without the characters that mean something to a file system or a shell.
fn plain_name(name: &str) -> String {
    let is_plain = |it: char| it.is_alphanumeric() || "_- ".contains(it);
    let characters = name.chars().map(|it| if is_plain(it) { it } else { '-' });
    let name: String = characters.take(MAX_NAME_CHARACTERS).collect();
    name.trim_start_matches(['-', ' ']).to_owned()
}
