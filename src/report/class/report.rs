//! The report of a class, from which its files, its pages and the terminal's text are written.
//!
//! The *roster* is the teacher's list of students, and the *gradebook* is a copy of it with the
//! marks filled in. If a mark is in doubt, it is *held*: it is left empty and put on the *review
//! list* for the teacher to decide.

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

/// The arguments of the command that the report depends on.
pub struct ClassRun {
    /// The absolute paths of the zips or folders that contain the students' work.
    pub download: Vec<PathBuf>,
    /// The files that were passed to `--decisions`.
    pub decision_files: Vec<PathBuf>,
    /// The hash of the suite, by which a later run can tell whether its suite is the same.
    pub suite: Fingerprint,
    /// Whether to replace marks that the teacher has already entered in the roster.
    pub overwrites_marks: bool,
    /// Whether the report includes copies of the students' source files.
    pub writes_sources: bool,
}

pub struct ClassReport {
    pub result: ClassResult,
    /// The grading report for the programs that determine the students' marks.
    pub programs: JobReport<SuiteRuns>,
    pub(super) review: Vec<ReviewRow>,
    /// The path of the new review list, relative to the report folder.
    pub(super) review_file: PathBuf,
    /// The gradebook, or `None` if the class has no roster.
    pub(super) gradebook: Option<Gradebook>,
    /// The gradebook as an Excel workbook, if the roster is one.
    pub(super) workbook: GradebookWorkbook,
    pub(super) writes_sources: bool,
    /// The state that is saved for the next run on this class.
    pub(super) record: ClassRecord,
    /// Files of the earlier report that must not be deleted when this report replaces it.
    pub(super) files_to_keep: Vec<PathBuf>,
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
        let mut files_to_keep = review_files.preserved;
        // Preserve the gradebook of a finished earlier run if it has marks that this run does not
        // reproduce: because the suite has changed, or because some student no longer gets a mark.
        let marked = rows.iter().filter(|row| row.held().is_none()).map(|row| row.student);
        let is_other_suite = earlier.record.suite != run.suite;
        if earlier.is_finished() && (is_other_suite || earlier.loses_a_mark(marked)) {
            files_to_keep.push(GRADEBOOK.into());
            files_to_keep.extend(workbook.copy.as_ref().map(|copy| workbook_name(copy.extension)));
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
            files_to_keep,
        }
    }

    pub(super) fn rows(&self) -> Vec<StudentRow<'_>> {
        student_rows(&self.result, &self.programs)
    }

    /// Returns the facts about the run that go into `about.csv`.
    pub(super) fn about(&self) -> About<'_> {
        About { is_partial: self.result.is_partial, ..self.programs.about() }
    }
}
