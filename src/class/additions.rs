//! Keeping the columns and rows that the teacher has added to `gradebook.csv`.
//!
//! Each run makes a new gradebook by copying the roster, the teacher's spreadsheet of students, and
//! filling in the marks. The added columns and rows are not in the roster, so they would be lost.
//! baem therefore records them, and appends them to each later gradebook unless the roster has them
//! by then.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::roster::Roster;

/// The key of the header row. No other row has an empty key.
const HEADER_KEY: &str = "";

/// The columns and rows that the teacher added. They are identified by keys and not by position, so
/// sorting and saving the file in a spreadsheet does not affect them.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Additions {
    /// The keys of the columns and rows that the last gradebook took from its roster.
    roster_columns: BTreeSet<String>,
    roster_rows: BTreeSet<String>,
    /// The keys of the added columns and rows, in the teacher's order.
    columns: Vec<String>,
    rows: Vec<String>,
    /// The text of each added cell, by its row and then by its column.
    cells: BTreeMap<String, BTreeMap<String, String>>,
}

impl Additions {
    /// Stores the keys of the columns and rows of `roster`. Any other column or row that later
    /// appears in the gradebook was added by the teacher.
    pub fn remember(&mut self, roster: &Roster) {
        self.roster_columns = column_keys(roster).into_iter().collect();
        self.roster_rows = row_keys(roster).into_values().collect();
    }

    /// Replaces the recorded additions by the additions that are in the `edited` gradebook now.
    pub fn record(&mut self, edited: &Roster) {
        // Without the keys of the last roster, additions cannot be recognised.
        if self.roster_columns.is_empty() {
            return;
        }
        let columns = column_keys(edited);
        self.columns = columns.clone();
        self.columns.retain(|column| !self.roster_columns.contains(column));
        self.rows.clear();
        self.cells.clear();

        for (position, row) in row_keys(edited) {
            let is_new_row = !self.roster_rows.contains(&row);
            let mut added_cells = BTreeMap::new();
            for (column, text) in columns.iter().zip(&edited.rows[position].cells) {
                if !text.is_empty() && (is_new_row || self.columns.contains(column)) {
                    added_cells.insert(column.clone(), text.clone());
                }
            }
            self.rows.extend(is_new_row.then(|| row.clone()));
            self.cells.insert(row, added_cells);
        }
    }

    /// Appends the added columns and rows to `table`, which has one row for each row of `roster`.
    pub fn append_to(&self, table: &mut Vec<Vec<String>>, roster: &Roster) {
        let roster_columns = column_keys(roster);
        let roster_rows = row_keys(roster);
        let new_columns: Vec<&String> =
            self.columns.iter().filter(|column| !roster_columns.contains(column)).collect();
        let text_at = |row: Option<&String>, column: &String| {
            let cells = row.and_then(|row| self.cells.get(row));
            cells.and_then(|cells| cells.get(column)).cloned().unwrap_or_default()
        };

        for (position, cells) in table.iter_mut().enumerate() {
            let row = roster_rows.get(&position);
            cells.extend(new_columns.iter().map(|column| text_at(row, column)));
        }
        for row in &self.rows {
            if !roster_rows.values().any(|known| known == row) {
                let columns = roster_columns.iter().chain(new_columns.iter().copied());
                table.push(columns.map(|column| text_at(Some(row), column)).collect());
            }
        }
    }
}

/// Returns a key for each column. The key is made from the column's title.
fn column_keys(sheet: &Roster) -> Vec<String> {
    let width = sheet.rows.iter().map(|row| row.cells.len()).max().unwrap_or_default();
    with_occurrence_numbers(
        (0..width).map(|column| sheet.rows[sheet.header].cell(column).to_owned()),
    )
}

/// Returns a key for the header and for each row below it, indexed by the row's position. For a row
/// without a student, such as a row of averages, the key is made from the first non-empty cell.
fn row_keys(sheet: &Roster) -> BTreeMap<usize, String> {
    let student_keys: BTreeMap<usize, String> =
        sheet.students.iter().map(|student| (student.position, student.key())).collect();
    let first_text = |position: usize| {
        let mut cells = sheet.rows[position].cells.iter().map(|cell| cell.trim());
        cells.find(|cell| !cell.is_empty()).unwrap_or_default().to_owned()
    };

    let positions = sheet.header + 1..sheet.rows.len();
    let labels = positions.clone().map(|position| {
        student_keys.get(&position).cloned().unwrap_or_else(|| first_text(position))
    });
    positions
        .zip(with_occurrence_numbers(labels))
        .chain([(sheet.header, HEADER_KEY.to_owned())])
        .collect()
}

/// Makes labels unique by appending a count: `a`, `b`, `a` become `a#1`, `b#1`, `a#2`. A leading
/// apostrophe is dropped, since baem writes an apostrophe before any text that looks like a
/// formula.
fn with_occurrence_numbers(labels: impl Iterator<Item = String>) -> Vec<String> {
    let mut counts = BTreeMap::new();
    let mut keys = Vec::new();
    for label in labels {
        let label = label.trim_start_matches('\'');
        let count = counts.entry(label.to_owned()).or_insert(0);
        *count += 1;
        keys.push(format!("{label}#{count}"));
    }
    keys
}
