//! The report of a class, from which its files, its pages and the terminal's text are written.

use std::path::PathBuf;

use super::earlier::EarlierClass;
use super::review::{ReviewRow, review_rows};
use super::rows::{StudentRow, student_rows};
use crate::class::{ClassRecord, Gradebook, GradebookEntry, GradebookWorkbook};
use crate::job::class::ClassResult;
use crate::job::grade::SuiteRuns;
use crate::judge::Fingerprint;
use crate::report::JobReport;
use crate::report::about::About;
use crate::report::names::{GRADEBOOK, workbook_name};

/// What the report records of the command that made it.
pub struct ClassRun {
    /// The absolute paths of the zips or folders that hold the hand-ins.
    pub download: Vec<PathBuf>,
    pub decision_files: Vec<PathBuf>,
    pub suite: Fingerprint,
    pub overwrites_marks: bool,
    pub writes_sources: bool,
}

pub struct ClassReport {
    pub result: ClassResult,
    /// The grading report for the programs that determine the students' marks.
    pub programs: JobReport<SuiteRuns>,
    pub(super) review: Vec<ReviewRow>,
    /// The path of the new review list, relative to the report folder.
    pub(super) review_file: PathBuf,
    pub(super) gradebook: Option<Gradebook>,
    pub(super) workbook: GradebookWorkbook,
    pub(super) writes_sources: bool,
    pub(super) record: ClassRecord,
    /// Files of the earlier report that must be preserved when it is replaced.
    pub(super) spared: Vec<PathBuf>,
}

impl ClassReport {
    pub fn new(
        result: ClassResult,
        programs: JobReport<SuiteRuns>,
        earlier: &EarlierClass,
        run: ClassRun,
    ) -> Self {
        let class = &result.class;
        let rows = student_rows(&result, &programs);
        let entries = rows.iter().map(|row| GradebookEntry {
            student: row.student,
            grade: row.grade,
            cause: row.cause_for_student().for_csv().to_string(),
        });
        let gradebook = class
            .roster
            .as_ref()
            .map(|roster| Gradebook::fill(roster, entries, &earlier.record, run.overwrites_marks));
        let filled_roster = class.roster.as_ref().zip(gradebook.as_ref());
        let workbook = filled_roster
            .map(|(roster, gradebook)| GradebookWorkbook::fill(roster, gradebook))
            .unwrap_or_default();

        let review_files = earlier.review_files(&run.decision_files);
        let review_file = review_files.next;
        let mut spared = review_files.preserved;
        let marked = rows.iter().filter(|row| row.held().is_none()).map(|row| row.student);
        let is_other_suite = earlier.record.suite != run.suite;
        if earlier.is_finished() && (is_other_suite || earlier.loses_a_mark(marked)) {
            spared.push(GRADEBOOK.into());
            spared.extend(workbook.copy.as_ref().map(|copy| workbook_name(copy.extension)));
        }

        let decided = class.students.iter().filter(|student| !student.decision.is_empty());
        let mut record = ClassRecord::new();
        record.decided = decided.map(|student| student.key().to_owned()).collect();
        record.download = run.download;
        record.decision_files = run.decision_files;
        record.suite = run.suite;
        record.late_penalty = class.late_penalty.map(|penalty| penalty.to_string());
        record.additions = earlier.record.additions.clone();
        if let Some((roster, gradebook)) = filled_roster {
            record.remember(roster, &gradebook.written);
        }

        let review = review_rows(class, &rows);
        Self {
            result,
            programs,
            review,
            review_file,
            gradebook,
            workbook,
            writes_sources: run.writes_sources,
            record,
            spared,
        }
    }

    pub(super) fn rows(&self) -> Vec<StudentRow<'_>> {
        student_rows(&self.result, &self.programs)
    }

    pub(super) fn about(&self) -> About<'_> {
        About { is_partial: self.result.is_partial, ..self.programs.about() }
    }
}
