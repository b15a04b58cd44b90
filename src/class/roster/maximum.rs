//! Finding the maximum mark that a roster states.
//!
//! The *roster* is the teacher's spreadsheet of students. It is a *plain list* that the teacher
//! made, or was exported from a learning management system (LMS). A plain list that states no
//! maximum has the default of 100.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::columns::{is_row_of_maxima, names_homework};
use super::error::{RosterError, UnknownMaximum};
use super::sheet::Roster;
use super::titles::{DESCRIPTIONS, GRADES, Title, is_one_of};
use crate::class::hand_in::Lms;
use crate::class::lateness::mentions_lateness;
use crate::class::words::{is_filler, words};
use crate::files::LineError;
use crate::files::numeral::is_digits;
use crate::files::sheet::{Sheet, SheetRow};
use crate::subtask::{Points, PointsError};
use crate::text::quoted;

/// The title of the column that baem adds to a plain list that has no column for the marks.
pub const NEW_COLUMN: &str = "score";

/// Words that name graded work other than this homework when they are in a heading. `is_filler`
/// accepts them, since they are also common in the names of homework files.
const OTHER_ASSESSMENTS: &str = "final|quiz|test|report|보고서|레포트|리포트";

/// Matches a number of points in Korean, such as `20점`. The number may or may not be a maximum.
static KOREAN_POINTS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(\d+(?:\.\d+)?)\s*점").expect("the pattern is valid"));
/// Matches a month and a day at the end of a title, as in `HW 3/15`.
static ENDING_DATE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\d/(?:[012]?\d|3[01])\s*$").expect("the pattern is valid"));
/// Matches a maximum in a heading above the table, such as `out of 20` or the Korean `20점 만점`.
static MAXIMUM_IN_HEADING: LazyLock<Regex> = LazyLock::new(|| {
    let number = r"(\d+(?:\.\d+)?)";
    let pattern = format!(
        r"(?i){number}\s*점\s*만점|(?:만점|배점|out of|\bmax(?:imum)?)\s*:?\s*{number}|{number}\s*(?:points|pts|marks|punkte)\b"
    );
    Regex::new(&pattern).expect("the pattern is valid")
});

/// Returns the maximum mark. `out_of` is the value of `--out-of`.
///
/// The outer error rejects the roster, because its maximum is malformed or contradicts `out_of`.
/// The inner error says why the maximum is unknown: grading then goes on, but computed marks are
/// not written.
pub fn maximum_of<'a>(
    roster: &'a Roster,
    out_of: Option<Points>,
    other_sheets: impl Iterator<Item = &'a Sheet>,
) -> Result<Result<Points, UnknownMaximum>, LineError> {
    let header = &roster.rows[roster.header];
    let stated = Vec::from_iter(stated_maxima(roster)?);
    let title = roster.grade_title();
    let maximum = match (&stated[..], out_of) {
        (&[stated], Some(typed)) if stated != typed => {
            return Err(LineError::new(header.line, RosterError::OtherMaximum { stated, typed }));
        }
        (_, Some(typed)) => return Ok(Ok(typed)),
        (&[stated], None) => stated,
        ([], None) if roster.lms.is_some() => return Ok(Err(UnknownMaximum::NotOnSheet)),
        // A title such as `score (20%)` may give the homework's weight in the course, or its
        // maximum.
        ([], None)
            if title.contains('%')
                && title.contains(|character: char| character.is_ascii_digit()) =>
        {
            return Ok(Err(UnknownMaximum::OnlyAShare(quoted(title))));
        }
        ([], None) => match hint_of_other_maximum(roster, other_sheets) {
            Some(cell) => return Ok(Err(UnknownMaximum::StatedElsewhere(quoted(cell)))),
            None => match homework_with_low_marks(roster) {
                Some(title) => return Ok(Err(UnknownMaximum::OtherScale(quoted(title)))),
                None => Points::HUNDRED,
            },
        },
        _ => return Ok(Err(UnknownMaximum::Several(stated))),
    };

    // A mark above a stated maximum is accepted as a bonus. A mark above the default of 100 shows
    // that the default is wrong, so the maximum is unknown.
    let mark_above_maximum =
        (0..roster.students.len()).filter(|_| stated.is_empty()).find_map(|row| {
            let mark = read_points(roster.mark_of(row)?).ok().filter(|&mark| mark > maximum)?;
            Some(UnknownMaximum::ExceededBy { mark, maximum, line: roster.students[row].line })
        });
    Ok(mark_above_maximum.map_or(Ok(maximum), Err))
}

/// Returns the text of a cell, or the sheet's name, if it suggests a maximum other than 100. Such a
/// text may or may not be about the grade column, so baem can use neither its number nor the
/// default of 100.
fn hint_of_other_maximum<'a>(
    roster: &'a Roster,
    other_sheets: impl Iterator<Item = &'a Sheet>,
) -> Option<&'a str> {
    let is_not_100 =
        |number: &str| read_points(number).is_ok_and(|points| points != Points::HUNDRED);
    let has_match_other_than_100 = |pattern: &Regex, text: &str| {
        let mut matches = pattern.captures_iter(text);
        matches
            .any(|found| found.iter().skip(1).flatten().any(|number| is_not_100(number.as_str())))
    };
    let mentions_points = |text: &str| {
        has_match_other_than_100(&MAXIMUM_IN_HEADING, text)
            || has_match_other_than_100(&KOREAN_POINTS, text)
    };
    let ends_with_maximum =
        |text: &str| Title::read(text).number.as_deref().is_some_and(is_not_100);

    // If baem added the grade column, in this run or an earlier one, the teacher may have meant any
    // other column for this homework. So the titles of all columns are searched.
    let is_added_column = roster.grade_title() == NEW_COLUMN
        && roster.grade_column + 1 == roster.rows[roster.header].cells.len();
    let student_positions: BTreeSet<usize> =
        roster.students.iter().map(|row| row.position).collect();
    let first_student = roster.students[0].position;
    let is_hint = |position: usize, column: usize, text: &str| {
        let may_be_homework_column = is_added_column || column == roster.grade_column;
        let is_between_header_and_students = roster.header < position && position < first_student;
        if position == roster.header
            || is_between_header_and_students
            || is_row_of_maxima(&roster.rows[position])
        {
            let is_bare_maximum = position != roster.header && is_not_100(text);
            may_be_homework_column
                && (mentions_points(text) || ends_with_maximum(text) || is_bare_maximum)
        } else {
            mentions_points(text) || (column == roster.grade_column && ends_with_maximum(text))
        }
    };

    // A column of maxima that `stated_maxima` did not use may still be about the grade column.
    if let Some(column) = roster.columns.maximum.filter(|&column| !is_own_maximum(roster, column)) {
        return Some(roster.rows[roster.header].cell(column));
    }
    // A heading may have its label and its number in separate cells.
    for heading in &roster.rows[..roster.header] {
        if has_match_other_than_100(&MAXIMUM_IN_HEADING, &heading.cells.join(" ")) {
            let with_number = heading.cells.iter().find(|cell| cell.contains(char::is_numeric));
            let hint = heading.cells.iter().find(|cell| mentions_points(cell)).or(with_number);
            return hint.map(String::as_str);
        }
    }
    for (position, row) in roster.rows.iter().enumerate() {
        if !student_positions.contains(&position)
            && let Some(column) =
                (0..row.cells.len()).find(|&column| is_hint(position, column, row.cell(column)))
        {
            return Some(row.cell(column));
        }
    }
    let sheet_name = roster.worksheet.as_ref().map(|sheet| sheet.name());
    let mut other_cells = other_sheets.flat_map(|sheet| &sheet.rows).flat_map(|row| &row.cells);
    sheet_name.filter(|name| mentions_points(name)).or_else(|| {
        other_cells
            .find(|cell| has_match_other_than_100(&MAXIMUM_IN_HEADING, cell))
            .map(String::as_str)
    })
}

/// Returns the title of another homework whose marks are all so low that it is hardly out of 100.
/// This homework is then likely to have the same scale.
fn homework_with_low_marks(roster: &Roster) -> Option<&str> {
    let title_of = |column| roster.rows[roster.header].cell(column);
    let is_low_scale = |&column: &usize| {
        let cells = (0..roster.students.len()).map(|row| roster.cell(row, column));
        let highest = cells.filter_map(|cell| read_points(cell).ok()).max();
        highest.is_some_and(|mark| Points::ZERO < mark && mark.times(2) <= Points::HUNDRED)
    };
    let is_homework = |&column: &usize| {
        let title = Title::read(title_of(column));
        names_homework(&title) && title.number.is_none() && !mentions_lateness(&title.name)
    };
    roster.other_columns().filter(is_homework).find(is_low_scale).map(title_of)
}

/// Returns every maximum that the sheet states for the grade column: in a column of maxima, in a
/// row of maxima, in the column's title, or in a heading above the table.
fn stated_maxima(roster: &Roster) -> Result<BTreeSet<Points>, LineError> {
    let mut maxima = BTreeSet::new();
    let mut add = |row: &SheetRow, cell: &str| {
        if !cell.is_empty() {
            let points = read_points(cell)
                .map_err(|cause| LineError::new(row.line, RosterError::BadMaximum(cause)))?;
            maxima.insert(points);
        }
        Ok(())
    };

    if let Some(column) = roster.columns.maximum.filter(|&column| is_own_maximum(roster, column)) {
        for student in &roster.students {
            let row = &roster.rows[student.position];
            add(row, row.cell(column))?;
        }
    }
    for (position, row) in roster.rows.iter().enumerate().filter(|(_, row)| is_row_of_maxima(row)) {
        // Below the students, `Maximum` may be the highest mark so far, so it is only a hint.
        let may_be_highest_mark = row.cells.iter().any(|cell| is_one_of(cell, "maximum|maxscore"));
        if may_be_highest_mark && position > roster.students[0].position {
            continue;
        }
        let cell = row.cell(roster.grade_column);
        if !cell.contains(char::is_alphabetic) || roster.lms.is_some() {
            add(row, cell)?;
        }
    }
    // Skip the title for Canvas, where the number in a title is the assignment's id.
    // A title that may end in a date is only a hint, which `hint_of_other_maximum` finds.
    if roster.lms != Some(Lms::Canvas) && !ENDING_DATE.is_match(roster.grade_title()) {
        let in_title = Title::read(roster.grade_title()).number.unwrap_or_default();
        add(&roster.rows[roster.header], &in_title)?;
    }
    // Ignore a maximum of 0, which Canvas writes for an assignment that does not count towards the
    // course grade.
    maxima.remove(&Points::default());

    // If other columns may have marks too, only the heading right above the grade column is about
    // that column.
    let has_other_marks = has_other_mark_columns(roster);
    let has_own_maximum = !maxima.is_empty();
    for heading in roster.rows[..roster.header].iter().filter(|_| roster.lms.is_none()) {
        let text = if has_other_marks {
            heading.cell(roster.grade_column).to_owned()
        } else {
            heading.cells.join(" ")
        };
        // A heading that may be about other graded work is never the only source of the maximum.
        // Read it only if a maximum was already found, so that a contradiction is noticed.
        if !has_own_maximum && !names_only_this_homework(&text, roster.grade_title()) {
            continue;
        }
        for found in MAXIMUM_IN_HEADING.captures_iter(&text) {
            let numbers = found.iter().skip(1).flatten();
            let points = numbers.filter_map(|number| read_points(number.as_str()).ok());
            maxima.extend(points.filter(|&points| points != Points::ZERO));
        }
    }
    Ok(maxima)
}

/// Whether a column of maxima certainly belongs to the grade column.
fn is_own_maximum(roster: &Roster, column: usize) -> bool {
    roster.lms.is_some() || column == roster.grade_column + 1 || !has_other_mark_columns(roster)
}

/// Whether a column besides the grade column may have marks, such as those of an exam.
fn has_other_mark_columns(roster: &Roster) -> bool {
    let columns = &roster.columns;
    let mut known: BTreeSet<usize> = columns.affecting_marks().collect();
    known.extend(columns.remarks.iter().chain(&columns.roll_number));
    roster.other_columns().filter(|column| !known.contains(column)).any(|column| {
        let title = roster.rows[roster.header].cell(column);
        !title.is_empty() && !is_one_of(title, DESCRIPTIONS)
    })
}

/// Whether a heading has, besides its maximum, only words that fit this homework: numbers, common
/// words such as `homework` or `score`, and the words of the grade column's title.
fn names_only_this_homework(heading: &str, grade_title: &str) -> bool {
    let title_words = words(grade_title);
    words(&MAXIMUM_IN_HEADING.replace_all(heading, " ")).iter().all(|word| {
        let is_common = is_filler(word) && !is_one_of(word, OTHER_ASSESSMENTS);
        is_common || is_digits(word) || is_one_of(word, GRADES) || title_words.contains(word)
    })
}

/// Parses points with a decimal point or a decimal comma. A comma is a thousands separator if
/// exactly three digits follow it, or if the cell also has a decimal point.
pub fn read_points(cell: &str) -> Result<Points, PointsError> {
    let is_grouping =
        cell.contains('.') || cell.rsplit(',').next().is_some_and(|digits| digits.len() == 3);
    cell.replace(',', if is_grouping { "" } else { "." }).parse()
}
