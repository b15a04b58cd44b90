//! Writes the files of a class's report.
//!
//! These are the usual files of `baem grade`, plus the students' grades, the list of questions for
//! the teacher to review, and the *gradebook*. The gradebook is a copy of the *roster*, the
//! teacher's list of students, with the marks filled in. A roster is often exported from a learning
//! management system (LMS) such as Canvas or Moodle, which then imports the gradebook.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::feedback_file::feedback_files;
use super::json::write_json;
use super::page::write_page;
use super::report::ClassReport;
use super::review::write_review;
use super::sources::source_files;
use crate::class::{ClassRecord, Gradebook, GradebookCell, Roster, Student};
use crate::files::workbook::CellAddress;
use crate::files::{AtPath, FileError};
use crate::report::CsvWriter;
use crate::report::csv_writer::quote_if_formula;
use crate::report::destination::{Attachment, ReportFile, StorableReport};
use crate::report::grade::tables::{write_cases, write_runs, write_scores, write_summary};
use crate::report::names::{
    ABOUT, CASES, GRADE_COLUMNS, GRADEBOOK, GRADES, PAGE, RESULTS, RUNS, SCORES, SUMMARY,
    workbook_name,
};
use crate::suite::Suite;

impl ClassReport {
    /// Writes `grades.csv`, which has a row for each student.
    fn write_grades(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut csv = CsvWriter::new(out, GRADE_COLUMNS, self.programs.bom)?;
        for row in self.rows() {
            csv.row([
                &row.student.name,
                &row.student.id,
                &row.grade.score,
                &row.grade.verdict,
                &row.record.map_or(0, |record| record.details.passed),
                &self.programs.job.cases.cases.len(),
                &row.record.map(|record| &record.name),
                &row.student.is_late.then_some("yes"),
                &row.record.map(|record| &record.diagnosis.summary),
                &row.note().for_csv(),
                &row.grade.mark.to_string(),
                &row.held(),
                &row.same_as().map(Student::label).collect::<Vec<_>>().join("; "),
                &row.earned(),
                &row.grade.late_penalty.map(|deduction| deduction.points),
                &row.grade.late_penalty.and_then(|deduction| deduction.days),
            ])?;
        }
        csv.finish()
    }

    /// Writes `gradebook.csv`. Writes nothing if the class has no roster.
    fn write_gradebook(&self, out: &mut dyn Write) -> io::Result<()> {
        let Some((roster, gradebook)) =
            self.result.class.roster.as_ref().zip(self.gradebook.as_ref())
        else {
            return Ok(());
        };
        self.programs.bom.write(out)?;
        let mut csv = csv::Writer::from_writer(out);
        for row in self.gradebook_rows(roster, gradebook) {
            csv.write_record(row)?;
        }
        csv.flush()
    }

    /// The rows of `gradebook.csv`.
    fn gradebook_rows(&self, roster: &Roster, gradebook: &Gradebook) -> Vec<Vec<String>> {
        let text_of = |address: CellAddress, cell: GradebookCell| {
            // This cell has a formula, such as a total, that depends on the new marks. Its stored
            // result is out of date and baem cannot evaluate formulas, so leave it empty.
            if self.workbook.stale_cells.contains(&address) {
                return String::new();
            }
            // A spreadsheet runs text that looks like a formula, unless it is escaped with an
            // apostrophe. Escape only the cells that baem filled or that come from an Excel
            // workbook, since the other cells were already in a CSV file. Never escape for an LMS,
            // which would show the apostrophe to the student.
            let is_new_to_csv = roster.is_workbook() || cell.was_empty;
            if roster.lms.is_none() && is_new_to_csv && cell.text != "-" {
                quote_if_formula(cell.text)
            } else {
                cell.text
            }
        };
        let mut table = Vec::new();
        for (cells, row) in gradebook.rows(roster).zip(&roster.rows) {
            let address = |column| CellAddress { line: row.line, column };
            let cells = cells.into_iter().enumerate();
            table.push(cells.map(|(column, cell)| text_of(address(column), cell)).collect());
        }
        // Restore the rows and columns that the teacher added to an earlier gradebook.
        self.record.additions.append_to(&mut table, roster);

        // Skip the rows above the header for an LMS, which expects the header first. Always drop
        // Excel's `sep=;` line, since the output uses commas.
        let has_separator_line = roster.rows[0].cell(0).starts_with("sep=");
        let first_row =
            if roster.lms.is_some() { roster.header } else { has_separator_line.into() };
        table.split_off(first_row)
    }
}

impl StorableReport for ClassReport {
    fn files(&self) -> Vec<ReportFile<Self>> {
        let mut files: Vec<ReportFile<Self>> = vec![
            (SUMMARY, |report, out| write_summary(&report.programs, out)),
            (RUNS, |report, out| write_runs(&report.programs, out)),
            (CASES, |report, out| write_cases(&report.programs, out)),
            (GRADES, Self::write_grades),
            (ABOUT, |report, out| report.about().write(out, report.programs.bom)),
            (PAGE, write_page),
            (ClassRecord::FILE_NAME, |report, out| Ok(serde_json::to_writer(out, &report.record)?)),
        ];
        if !self.programs.job.cases.subtasks.is_empty() {
            files.push((SCORES, |report, out| write_scores(&report.programs, out)));
        }
        if self.programs.writes_json {
            files.push((RESULTS, write_json));
        }
        if self.gradebook.is_some() {
            files.push((GRADEBOOK, Self::write_gradebook));
        }
        files
    }

    fn attachments(&self) -> Result<Vec<Attachment>, FileError> {
        let mut review = Vec::new();
        write_review(&self.review, self.programs.bom, &mut review)
            .at(Path::new(&self.review_file))?;

        let mut files = self.programs.attachments()?;
        files.push(Attachment { path: self.review_file.clone(), content: review });
        files.extend(feedback_files(self)?);
        if let Some(copy) = &self.workbook.copy {
            files.push(Attachment {
                path: workbook_name(copy.extension),
                content: copy.bytes.clone(),
            });
        }
        if self.writes_sources {
            files.extend(source_files(self));
        }
        Ok(files)
    }

    fn suite(&self) -> Option<&Suite> {
        self.programs.suite()
    }

    fn files_to_keep(&self) -> &[PathBuf] {
        &self.files_to_keep
    }

    fn has_journal(&self) -> bool {
        true
    }
}
