//! The gradebook as an Excel workbook: a copy of the roster's file with the marks and comments
//! filled in. The *roster* is the teacher's spreadsheet of students.

use std::collections::{BTreeMap, BTreeSet};

use super::gradebook::Gradebook;
use super::roster::{Roster, read_points};
use crate::files::workbook::{CellAddress, CellValue, FilledWorkbook, Worksheet};
use crate::files::{FileError, LineError};
use crate::text::{Message, ToMessage, messages};

messages! {
    enum WorkbookWarning {
        /// No exact copy can be made, for this reason.
        NoCopy(Message),
        /// A mark or a comment was not written into this cell, because the cell has a formula or is
        /// merged with other cells.
        CellLeft(CellAddress),
    }
}

#[derive(Default)]
pub struct GradebookWorkbook {
    /// The filled copy. It is None if the roster is not a workbook, or if no exact copy could be
    /// made.
    pub copy: Option<FilledWorkbook>,
    /// The formula cells on the roster's sheet whose stored results may be out of date because of
    /// the new marks.
    pub stale_cells: BTreeSet<CellAddress>,
    pub warnings: Vec<FileError>,
}

impl GradebookWorkbook {
    pub fn fill(roster: &Roster, gradebook: &Gradebook) -> Self {
        let mut workbook = Self::default();
        let failure = match &roster.worksheet {
            Some(worksheet) => workbook.make_copy(worksheet, roster, gradebook).err(),
            None => roster.workbook_error.clone(),
        };
        if let Some(cause) = failure {
            workbook.warnings.push(FileError::new(&roster.path, WorkbookWarning::NoCopy(cause)));
        }
        workbook
    }

    fn make_copy(
        &mut self,
        worksheet: &Worksheet,
        roster: &Roster,
        gradebook: &Gradebook,
    ) -> Result<(), Message> {
        let values = self.new_values(roster, gradebook);
        let stale = worksheet
            .stale_cells(values.keys().copied(), roster.identifying_columns())
            .map_err(|cause| cause.to_message())?;
        self.stale_cells.clone_from(stale.on(worksheet));
        self.copy = Some(worksheet.filled(&values, &stale)?);
        Ok(())
    }

    /// Returns the cells in which the gradebook differs from the roster's file. A cell that cannot
    /// be written is left out, with a warning.
    fn new_values(
        &mut self,
        roster: &Roster,
        gradebook: &Gradebook,
    ) -> BTreeMap<CellAddress, CellValue> {
        let mut values = BTreeMap::new();
        if roster.has_new_column {
            let line = roster.rows[roster.header].line;
            let title = CellValue::Text(roster.grade_title().to_owned());
            values.insert(CellAddress { line, column: roster.grade_column }, title);
        }

        for (row, student) in roster.students.iter().enumerate() {
            for column in roster.comment_column.into_iter().chain([roster.grade_column]) {
                let Some(text) = gradebook.changed_text(roster, row, column) else { continue };
                let cell = CellAddress { line: student.line, column };
                if roster.obstacle_in(row, column).is_some() {
                    let warning = LineError::new(cell.line, WorkbookWarning::CellLeft(cell));
                    self.warnings.push(warning.in_file(&roster.path));
                    continue;
                }
                let value = match read_points(text) {
                    Ok(mark) if column == roster.grade_column => CellValue::Number(mark.as_f64()),
                    _ => CellValue::Text(text.to_owned()),
                };
                values.insert(cell, value);
            }
        }
        values
    }
}
