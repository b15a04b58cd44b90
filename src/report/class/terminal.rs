//! Terminal output for a class report: the questions for the teacher, the table of students and the
//! warnings.
//!
//! If a mark is in doubt, it is *held*: left empty and put on the *review list* for the teacher to
//! decide. The *roster* is the teacher's spreadsheet of students, and the *download* is the zip or
//! folder with their work.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use console::Alignment::{Left, Right};

use super::feedback_file::canvas_warning;
use super::report::ClassReport;
use super::rows::StudentRow;
use crate::class::{Mark, Stage};
use crate::files::FileError;
use crate::job::Expectation;
use crate::report::columns::{Caption, align_table, coloured, plain};
use crate::report::job_report::{report_lines, verdict_counts};
use crate::report::names::{FEEDBACK, GRADEBOOK, GRADES, SOURCES, workbook_name};
use crate::subtask::Points;
use crate::text::{Message, ToMessage, first_few, messages};

messages! {
    enum ClassText {
        /// The summary line, with the number of students for each verdict.
        Tally { students: usize, cases: usize, counts: Vec<Message> },
        /// The title of the mark column, with the full mark if known.
        MarkOutOf(Option<Points>),
        StudentNumber,
        Late,
        Held,
        /// The heading of the review list, which has the held marks and the files with unknown
        /// owners.
        ToDecide { rows: usize },
        /// The suggested mark or owner in a row of the review list.
        Suggested(Message),
        /// Tells the teacher to fill in the review list and pass it to `--decisions`.
        HowToDecide { rows: usize, file: PathBuf },
        /// The roster says that these students submitted nothing, but the download has their work.
        OlderSheet(Message),
        /// The teacher's mark is lower than what the work earns.
        DecidedBelowEarned { decided: Points, earned: Points },
        /// This and the next three messages give the paths of the report's files and folders.
        Grades(PathBuf),
        Gradebook(PathBuf),
        Feedback(PathBuf),
        Sources(PathBuf),
        /// The late penalty deducted this many points.
        LateDeduction(Points),
        /// This many students handed in the same program as a classmate.
        SamePrograms { students: usize },
    }
}

impl ClassReport {
    /// Renders the text for the terminal. If `is_stored`, the report's files have been written to
    /// `folder`, and the text ends with their paths.
    pub fn render(&self, folder: &Path, is_stored: bool) -> String {
        let mut text = format!("{}{}\n{}\n", self.review_text(), self.table(), self.tally());
        if !is_stored {
            return text;
        }

        let mut lines: Vec<Message> = Vec::new();
        if !self.review.is_empty() {
            let file = folder.join(&self.review_file);
            lines.push(ClassText::HowToDecide { rows: self.review.len(), file }.into());
        }
        let students = self.result.copies.iter().filter(|copies| !copies.is_empty()).count();
        if students > 0 {
            lines.push(ClassText::SamePrograms { students }.into());
        }
        lines.push(ClassText::Grades(folder.join(GRADES)).into());
        if self.gradebook.is_some() {
            lines.push(ClassText::Gradebook(folder.join(GRADEBOOK)).into());
        }
        if let Some(copy) = &self.workbook.copy {
            lines.push(ClassText::Gradebook(folder.join(workbook_name(copy.extension))).into());
        }
        if self.writes_sources {
            lines.push(ClassText::Sources(folder.join(SOURCES)).into());
        }
        if self.result.has_feedback() {
            lines.push(ClassText::Feedback(folder.join(FEEDBACK)).into());
        }
        lines.extend(report_lines(folder, self.result.is_partial));
        for line in lines {
            writeln!(text, "{line}").ok();
        }
        text
    }

    /// Returns the summary line, with the number of students for each verdict.
    pub(super) fn tally(&self) -> Message {
        let rows = self.rows();
        let students = rows.iter().filter(|row| !row.student.has_no_owner());
        Message::from(ClassText::Tally {
            students: students.clone().count(),
            cases: self.programs.job.cases.cases.len(),
            counts: verdict_counts(students.map(|row| row.grade.verdict)),
        })
    }

    /// Returns the warnings about the gradebook, the feedback, the roster and the teacher's
    /// decisions.
    pub fn warnings(&self) -> Vec<FileError> {
        let mut warnings =
            self.gradebook.as_ref().map(|book| book.warnings.clone()).unwrap_or_default();
        warnings.extend(self.workbook.warnings.iter().cloned());
        warnings.extend(canvas_warning(&self.result));
        let class = &self.result.class;
        // Warn about students who have work although the roster says that they submitted nothing,
        // since the roster may be older than the download.
        if let Some(roster) = &class.roster {
            let students_with_work = class.students.iter().filter(|student| student.work.is_some());
            let not_submitted_in_roster = students_with_work.filter(|student| {
                student
                    .roster_row
                    .is_some_and(|row| roster.students[row].status.stage == Stage::NotSubmitted)
            });
            let names: Vec<&String> =
                not_submitted_in_roster.map(|student| &student.name).collect();
            if !names.is_empty() {
                warnings
                    .push(FileError::new(&roster.path, ClassText::OlderSheet(first_few(&names))));
            }
        }

        // Warn if the teacher's mark is below what the work earns, since the work may have arrived
        // after the mark was set. Do not warn if there is a late penalty and the work may be late,
        // because the teacher may have deducted the penalty by hand.
        for row in self.rows() {
            let may_be_penalty = class.late_penalty.is_some() && row.student.lateness.most_days > 0;
            let earned = row.earned().filter(|_| !may_be_penalty);
            if let (Mark::Decided(_), Some(decided), Some(earned)) =
                (&row.grade.mark, row.grade.mark.points(), earned)
                && decided < earned
            {
                let cause = ClassText::DecidedBelowEarned { decided, earned };
                warnings.push(FileError::new(row.student.name.as_ref(), cause));
            }
        }
        warnings
    }

    /// Renders the review list, or nothing if it is empty.
    fn review_text(&self) -> String {
        if self.review.is_empty() {
            return String::new();
        }
        let mut text =
            format!("{}\n", plain(ClassText::ToDecide { rows: self.review.len() }).bold());
        for row in &self.review {
            let suggested =
                (!row.suggested.is_empty()).then(|| ClassText::Suggested(row.suggested.clone()));
            let heading = format!(
                "  {}  {}  {}",
                plain(row.subject()).bold(),
                plain(row.held).yellow(),
                plain(suggested)
            );
            writeln!(text, "{}\n    {}", heading.trim_end(), row.detail).ok();
        }
        text + "\n"
    }

    /// Renders the table of students. Work whose owner is unknown has no row.
    fn table(&self) -> String {
        let titles = [
            (Caption::Student.to_message(), Left),
            (ClassText::StudentNumber.into(), Left),
            (Caption::Id.into(), Left),
            (ClassText::MarkOutOf(self.result.scale.full_mark).into(), Right),
            (Caption::Verdict.into(), Left),
            (Caption::Passed.into(), Right),
            (Caption::Language.into(), Left),
            (Caption::Diagnosis.into(), Left),
            (Message::default(), Left),
        ];
        let cells = |row: &StudentRow| {
            let student = row.student;
            let mark = match row.held() {
                Some(_) => plain(ClassText::Held).yellow(),
                None => plain(row.grade.mark.to_string()),
            };
            let late = match row.grade.late_penalty {
                Some(deduction) => Some(ClassText::LateDeduction(deduction.points)),
                None => student.is_late.then_some(ClassText::Late),
            };
            vec![
                plain(&student.name),
                plain(&student.number),
                plain(student.number.is_empty().then_some(&student.id)),
                mark,
                coloured(Expectation::of_accepted(row.grade.verdict)),
                plain(row.record.map(|record| record.details.passed_of_total())),
                plain(row.record.map(|record| &record.language)),
                plain(row.record.map(|record| &record.diagnosis.summary)),
                plain(late),
            ]
        };
        let rows = self.rows();
        align_table(
            &titles,
            rows.iter().filter(|row| !row.student.has_no_owner()).map(cells).collect(),
        )
    }
}
