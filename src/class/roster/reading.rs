//! Reading a roster: finding its sheet and its header, and the student in each row.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::Path;

use super::columns::{Columns, is_row_of_maxima, participant_id};
use super::error::{RosterError, UnknownMaximum};
use super::maximum::maximum_of;
use super::sheet::{Roster, RosterRow};
use super::status::SheetStatus;
use super::titles::is_one_of;
use crate::class::hand_in::Lms;
use crate::class::words::{id_key, is_hangul, is_student_number, words};
use crate::files::encoding::composed;
use crate::files::numeral::{Notation, NumeralError, is_digits, plain_digits};
use crate::files::sheet::{Sheet, read_sheets};
use crate::files::table::MAX_TITLE_ROWS;
use crate::files::{FileError, LineError};
use crate::judge::Fingerprint;
use crate::subtask::Points;
use crate::text::{is_invisible, quoted};

/// The title of the column that a plain list gets if it has none for the marks.
const NEW_COLUMN: &str = "score";
const MAX_STUDENTS: usize = 20_000;
/// Labels of summary rows, which are not students.
const SUMMARY_LABELS: &str = "합계|총계|계|평균|총점|total|sum|average|mean";
/// "No" in Moodle's languages, as found in the column "Grade can be changed".
const WORDS_FOR_NO: &str = "no|nein|아니오|아니요|non|não|nee|nej|nei|ei|nie|ne|нет|いいえ|否";

/// The command-line options that affect how the roster is read.
#[derive(Default)]
pub struct RosterOptions<'a> {
    pub grade_column: Option<&'a str>,
    pub out_of: Option<Points>,
}

impl Roster {
    pub fn read(path: &Path, options: &RosterOptions) -> Result<Self, FileError> {
        let with_header = |sheet| find_header(&sheet).map(|header| (sheet, header));
        let found: Vec<_> = read_sheets(path)?.into_iter().filter_map(with_header).collect();
        if found.len() > 1 && !found[0].0.name.is_empty() {
            let names = found.iter().map(|(sheet, _)| quoted(&sheet.name)).collect();
            return Err(FileError::new(path, RosterError::SeveralSheets(names)));
        }

        // Pick the delimiter that gives the widest header. A wrong one leaves the header as a
        // single cell, or splits it in the wrong places.
        let widest = found
            .into_iter()
            .min_by_key(|(sheet, header)| Reverse(sheet.rows[header.position].cells.len()));
        let (sheet, header) = widest.ok_or(FileError::new(path, RosterError::NoHeader))?;
        Self::from_sheet(path, sheet, header, options).map_err(|error| error.in_file(path))
    }

    fn from_sheet(
        path: &Path,
        mut sheet: Sheet,
        header: FoundHeader,
        options: &RosterOptions,
    ) -> Result<Self, LineError> {
        let FoundHeader { position, columns } = header;
        let titles = &sheet.rows[position];
        let at_header = |cause| LineError::new(titles.line, cause);
        let maxima = sheet.rows.iter().find(|row| is_row_of_maxima(row));
        let is_computed = |column| maxima.is_some_and(|row| row.cell(column).ends_with("only)"));
        let found_column =
            columns.grade(titles, options.grade_column, is_computed).map_err(at_header)?;
        let width = sheet.rows.iter().map(|row| row.cells.len()).max().unwrap_or_default();
        let grade_column = found_column.unwrap_or(width);

        let students = read_students(&sheet, position, &columns, grade_column)?;
        if students.is_empty() {
            return Err(at_header(RosterError::NoStudents));
        }
        if found_column.is_none() {
            sheet.rows[position].set_cell(grade_column, NEW_COLUMN);
        }
        let cells = sheet.rows.iter().flat_map(|row| &row.cells);
        let mut roster = Self {
            path: path.to_owned(),
            lms: columns.lms,
            is_workbook: !sheet.name.is_empty(),
            fingerprint: Fingerprint::default().and_all(cells),
            has_new_column: found_column.is_none(),
            rows: sheet.rows,
            header: position,
            grade_column,
            comment_column: columns.comment.filter(|&column| column != grade_column),
            maximum: Err(UnknownMaximum::NotOnSheet),
            students,
            columns,
        };
        roster.maximum = maximum_of(&roster, options.out_of)?;
        Ok(roster)
    }
}

impl RosterRow {
    /// Returns None for a row that names no student.
    fn read(sheet: &Sheet, position: usize, columns: &Columns) -> Result<Option<Self>, LineError> {
        let row = &sheet.rows[position];
        let text = |column: usize| composed(row.cell(column).trim_matches(is_invisible));
        let optional = |column: Option<usize>| column.map(text).unwrap_or_default();
        let ids_in = |columns: &[usize]| -> Result<Vec<String>, LineError> {
            let ids = columns.iter().map(|&column| read_id(&text(column), sheet.delimiter));
            let ids: Vec<String> = ids
                .collect::<Result<_, _>>()
                .map_err(|cause| LineError::new(row.line, RosterError::BadId(cause)))?;
            Ok(ids.into_iter().filter(|id| !is_blank(id)).collect())
        };

        let name_parts: Vec<String> = columns.name.iter().map(|&column| text(column)).collect();
        let separator = if is_hangul(&name_parts.concat()) { "" } else { " " };
        let name = name_parts.join(separator).trim().to_owned();
        let lms_id = match columns.lms {
            Some(Lms::Moodle) => {
                participant_id(&optional(columns.lms_id)).unwrap_or_default().to_owned()
            }
            _ => ids_in(columns.lms_id.as_slice())?.concat(),
        };

        let numbers = ids_in(&columns.numbers)?;
        let logins = ids_in(&columns.logins)?;
        let number =
            numbers.iter().chain(logins.iter().filter(|login| is_digits(login))).next().cloned();
        let mut all_ids = [numbers, logins, ids_in(&columns.emails)?].concat();
        let email_usernames =
            all_ids.iter().filter_map(|id| Some(id.split_once('@')?.0.to_owned()));
        all_ids.extend(email_usernames.collect::<Vec<_>>());

        if is_blank(&name) && lms_id.is_empty() && all_ids.is_empty() {
            return Ok(None);
        }
        if columns.lms_id.is_some() && lms_id.is_empty() {
            return Err(LineError::new(row.line, RosterError::NoLmsId));
        }
        all_ids.extend(words(&name).into_iter().filter(|word| is_student_number(word)));
        Ok(Some(Self {
            position,
            line: row.line,
            name,
            lms_id,
            number: number.unwrap_or_default(),
            all_ids,
            status: SheetStatus::read(
                &optional(columns.status),
                &optional(columns.submission_date),
            ),
            is_locked: is_one_of(&optional(columns.changeable), WORDS_FOR_NO),
        }))
    }
}

/// Reads an id as a spreadsheet may have saved it: marked as text, or in the notation of a number.
pub fn read_id(cell: &str, delimiter: u8) -> Result<String, NumeralError> {
    let bare = cell.trim_start_matches(['\'', '=']).trim_matches('"');
    plain_digits(bare, Notation::possible_with(delimiter))
}

fn is_blank(cell: &str) -> bool {
    !cell.contains(char::is_alphanumeric) || is_one_of(cell, SUMMARY_LABELS)
}

fn read_students(
    sheet: &Sheet,
    header: usize,
    columns: &Columns,
    grade_column: usize,
) -> Result<Vec<RosterRow>, LineError> {
    let mut students = Vec::new();
    let mut lines_by_id = HashMap::new();
    for (position, row) in sheet.rows.iter().enumerate().skip(header + 1) {
        if is_row_of_maxima(row) || row.cells == sheet.rows[header].cells {
            continue;
        }
        let Some(mut student) = RosterRow::read(sheet, position, columns)? else {
            continue;
        };
        if let Some(status) = SheetStatus::in_mark_cell(row.cell(grade_column)) {
            student.status = status;
        }

        let id = if student.lms_id.is_empty() { student.shown_id() } else { &student.lms_id };
        if let Some(line) = lines_by_id.insert(id_key(id), row.line).filter(|_| !id.is_empty()) {
            return Err(LineError::new(row.line, RosterError::RepeatedId { id: quoted(id), line }));
        }
        if students.len() == MAX_STUDENTS {
            return Err(LineError::new(
                row.line,
                RosterError::TooManyStudents { max: MAX_STUDENTS },
            ));
        }
        students.push(student);
    }
    Ok(students)
}

struct FoundHeader {
    /// The position among the sheet's rows.
    position: usize,
    columns: Columns,
}

/// Finds the header: the first row with the most known column titles. Taking the first match would
/// be wrong, since a heading above the table may contain one such word.
fn find_header(sheet: &Sheet) -> Option<FoundHeader> {
    let positions = 0..sheet.rows.len().min(MAX_TITLE_ROWS);
    let headers = positions.filter_map(|position| {
        let columns = Columns::of(&sheet.rows[position], &sheet.rows[position + 1..])?;
        Some(FoundHeader { position, columns })
    });
    headers.min_by_key(|FoundHeader { columns, .. }| {
        (columns.lms.is_none(), Reverse(columns.identifying().count()))
    })
}
