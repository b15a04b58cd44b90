//! A class in the terminal: the table of students, the warnings, and the summary line.

use std::path::{Path, PathBuf};

use console::Alignment::{Left, Right};

use super::gradebook::Gradebook;
use crate::job::class::ClassResult;
use crate::job::grade::SuiteRuns;
use crate::job::{Expectation, JobResult};
use crate::report::columns::{Caption, align_table, coloured, plain};
use crate::report::frame::{ClassView, verdict_counts};
use crate::report::names::{FEEDBACK, GRADEBOOK, GRADES};
use crate::text::{Message, Separator, ToMessage, messages};

messages! {
    enum ClassText {
        Tally { students: usize, cases: usize, counts: Vec<Message> },
        About { student: String, note: Message },
        NotGraded { student: String, note: Message },
        Late,
        Grades(PathBuf),
        Gradebook(PathBuf),
        Feedback(PathBuf),
    }
}

/// `folder` is where the report is.
pub fn class_view(class: &ClassResult, job: &JobResult<SuiteRuns>, folder: &Path) -> ClassView {
    let files = [
        Some(ClassText::Grades(folder.join(GRADES))),
        (class.roster.is_some()).then(|| ClassText::Gradebook(folder.join(GRADEBOOK))),
        (class.has_feedback).then(|| ClassText::Feedback(folder.join(FEEDBACK))),
    ];
    ClassView {
        table: table(class, job),
        tally: tally(class, job.cases.cases.len()).into(),
        files: files.into_iter().flatten().map(Message::from).collect(),
    }
}

fn table(class: &ClassResult, job: &JobResult<SuiteRuns>) -> String {
    let titles = [
        (Some(Caption::Student), Left),
        (Some(Caption::Id), Left),
        (Some(Caption::Score), Right),
        (Some(Caption::Verdict), Left),
        (Some(Caption::Passed), Right),
        (Some(Caption::Language), Left),
        (Some(Caption::Diagnosis), Left),
        (None, Left),
    ];
    let rows = class.grades.iter().map(|grade| {
        let (student, solver) = (&grade.student, grade.solver(job));
        vec![
            plain(&student.name),
            plain(&student.id),
            plain(grade.score),
            coloured(Expectation::of_accepted(grade.verdict)),
            plain(solver.map(|it| format!("{}/{}", it.runs.passed(), it.runs.0.len()))),
            plain(solver.map(|it| &it.language)),
            plain(solver.map(|it| &it.diagnosis)),
            plain(student.is_late.then_some(ClassText::Late)),
        ]
    });
    align_table(&titles, rows.collect())
}

fn tally(class: &ClassResult, cases: usize) -> ClassText {
    ClassText::Tally {
        students: class.grades.len(),
        cases,
        counts: verdict_counts(class.grades.iter().map(|it| it.verdict)),
    }
}

pub fn class_warnings(class: &ClassResult, job: &JobResult<SuiteRuns>) -> Vec<Message> {
    let of_students = class.grades.iter().filter_map(|grade| {
        let (student, problems) = (grade.student.name.clone(), &grade.student.problems);
        let note = Message::join(Separator::Semicolon, grade.student.doubt.iter().chain(problems));
        (!note.is_empty()).then(|| match grade.score {
            Some(_) => ClassText::About { student, note }.to_message(),
            None => ClassText::NotGraded { student, note }.to_message(),
        })
    });
    let gradebook = class.roster.iter().flat_map(|it| Gradebook::of(class, it, job).warnings);
    of_students.chain(gradebook.map(|it| it.to_message())).collect()
}
