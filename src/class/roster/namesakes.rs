//! Generating ids for *namesakes*, students who share a name, on a roster that has no ids. The
//! *roster* is the teacher's spreadsheet of students.
//!
//! The teacher's manual decisions and the state saved by the last run refer to a student by this
//! id. So the id is made from the cells of the student's own row, and does not change when the
//! roster is sorted.

use std::collections::{BTreeMap, BTreeSet};

use super::sheet::Roster;

/// Generates an id for each namesake who has none. The id has the form `#NAME-LABEL`, as in
/// `#Ann Lee-B` for the Ann Lee in section B.
pub fn label_namesakes(roster: &mut Roster) {
    let mut rows_by_name: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (row, student) in roster.students.iter().enumerate() {
        if student.shown_id().is_empty() {
            rows_by_name.entry(student.name.clone()).or_default().push(row);
        }
    }

    for (name, rows) in rows_by_name.into_iter().filter(|(_, rows)| rows.len() > 1) {
        for (&row, label) in rows.iter().zip(distinct_labels(roster, &rows)) {
            roster.students[row].namesake_id = format!("#{name}-{label}");
        }
    }
}

/// Returns a different label for each of `rows`. The labels come from the first column in which the
/// rows all differ, such as the section. If there is no such column, the labels are 1, 2 and so on.
fn distinct_labels(roster: &Roster, rows: &[usize]) -> Vec<String> {
    let (row_number_columns, mut columns): (Vec<usize>, Vec<usize>) =
        roster.other_columns().partition(|&column| has_row_numbers(roster, column));
    columns.extend(roster.comment_column);

    for column in columns {
        let labels: Vec<String> = rows.iter().map(|&row| label_in(roster, row, column)).collect();
        let are_distinct = BTreeSet::from_iter(&labels).len() == labels.len();
        if are_distinct && !labels.contains(&String::new()) {
            return labels;
        }
    }

    // Rank the namesakes by the column of row numbers, if there is one, and otherwise by position.
    // The rank is used and not the row number itself, which changes when a student is inserted
    // above.
    let order = |row: usize| {
        let number = row_number_columns
            .first()
            .map(|&column| roster.cell(row, column).parse::<usize>().ok());
        (number, row)
    };
    let rank = |row: usize| rows.iter().filter(|&&other| order(other) <= order(row)).count();
    rows.iter().map(|&row| rank(row).to_string()).collect()
}

/// Returns the letters and digits of a cell. From a comment, only the first word is used, since
/// that word stays the same when baem appends text. A comment that starts with `[baem]` was written
/// by baem, and gives an empty label.
fn label_in(roster: &Roster, row: usize, column: usize) -> String {
    let mut text = roster.cell(row, column);
    if roster.comment_column == Some(column) {
        text = text.split([' ', '[']).next().unwrap_or_default();
    }
    text.chars().filter(|character| character.is_alphanumeric()).collect()
}

/// Whether a column has the numbers from 1 to the number of students, in any order.
fn has_row_numbers(roster: &Roster, column: usize) -> bool {
    let count = roster.students.len();
    let numbers = (0..count).filter_map(|row| roster.cell(row, column).parse().ok());
    BTreeSet::<usize>::from_iter(numbers).into_iter().eq(1..=count)
}
