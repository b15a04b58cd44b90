//! Making up ids for students who share a name on a roster that has no ids.
//!
//! Decisions and the record of the last run find a student by this id. So it is made from what the
//! student's own row says, and stays with that row when the roster is sorted.

use std::collections::{BTreeMap, BTreeSet};

use super::sheet::Roster;

/// Gives each namesake without an id one such as `#김민준-2반`.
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

/// Returns a different label for each of `rows`: its cell in the first column that tells the rows
/// apart, such as the section, or else its rank among the rows.
fn distinct_labels(roster: &Roster, rows: &[usize]) -> Vec<String> {
    let (counters, mut columns): (Vec<usize>, Vec<usize>) =
        roster.other_columns().partition(|&column| counts_the_rows(roster, column));
    columns.extend(roster.comment_column);

    for column in columns {
        let labels: Vec<String> = rows.iter().map(|&row| label_in(roster, row, column)).collect();
        let are_distinct = BTreeSet::from_iter(&labels).len() == labels.len();
        if are_distinct && !labels.contains(&String::new()) {
            return labels;
        }
    }

    // A row number changes when a student is inserted above, but the order of the numbers does not.
    let order = |row: usize| {
        let number = counters.first().map(|&column| roster.cell(row, column).parse::<usize>().ok());
        (number, row)
    };
    let rank = |row: usize| rows.iter().filter(|&&other| order(other) <= order(row)).count();
    rows.iter().map(|&row| rank(row).to_string()).collect()
}

/// Returns the letters and digits of a cell. Of a comment it takes only the first word, which stays
/// when text is appended. A comment that starts with `[baem]` has no word of the teacher's.
fn label_in(roster: &Roster, row: usize, column: usize) -> String {
    let mut text = roster.cell(row, column);
    if roster.comment_column == Some(column) {
        text = text.split([' ', '[']).next().unwrap_or_default();
    }
    text.chars().filter(|character| character.is_alphanumeric()).collect()
}

/// Whether a column has the numbers from 1 to the number of students, in any order.
fn counts_the_rows(roster: &Roster, column: usize) -> bool {
    let count = roster.students.len();
    let numbers = (0..count).filter_map(|row| roster.cell(row, column).parse().ok());
    BTreeSet::<usize>::from_iter(numbers).into_iter().eq(1..=count)
}
