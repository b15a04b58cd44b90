//! Reading a roster: finding its sheet and its header, and the student in each row.
//!
//! The *roster* is the teacher's spreadsheet of students. It may have been exported from a learning
//! management system (LMS), such as Moodle or Canvas.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use super::columns::{Columns, is_row_of_maxima, participant_id};
use super::error::{RosterError, UnknownMaximum};
use super::maximum::{NEW_COLUMN, maximum_of};
use super::namesakes::label_namesakes;
use super::sheet::{Roster, RosterRow};
use super::status::{SheetStatus, lateness_in_columns, lateness_in_moodle_status};
use super::titles::{SUMMARY_LABELS, is_one_of};
use super::workbook::{
    candidate_sheets, is_computed_column, join_header_rows, refuse_uncomputed_cells,
};
use crate::class::hand_in::Lms;
use crate::class::lateness::{Lateness, may_mean_late};
use crate::class::words::{id_key, is_hangul, is_student_number, words};
use crate::files::encoding::to_nfc;
use crate::files::numeral::{Notation, NumeralError, is_digits, plain_digits};
use crate::files::read::read_bytes;
use crate::files::sheet::{Sheet, SheetRow, read_sheets};
use crate::files::table::MAX_TITLE_ROWS;
use crate::files::workbook::{CellAddress, Worksheet};
use crate::files::{AtPath, FileError, LineError};
use crate::judge::Fingerprint;
use crate::subtask::Points;
use crate::text::{is_invisible, quoted};

const MAX_STUDENTS: usize = 20_000;
/// "No" in Moodle's languages, as found in the column "Grade can be changed".
const WORDS_FOR_NO: &str = "no|nein|아니오|아니요|non|não|nee|nej|nei|ei|nie|ne|нет|いいえ|否";

/// The command-line options that affect how the roster is read.
#[derive(Default)]
pub struct RosterOptions<'a> {
    pub sheet: Option<&'a str>,
    pub grade_column: Option<&'a str>,
    pub out_of: Option<Points>,
}

impl Roster {
    pub fn read(path: &Path, options: &RosterOptions) -> Result<Self, FileError> {
        let sheets = read_sheets(path)?;
        let candidates = candidate_sheets(&sheets, options.sheet).at(path)?;
        let with_header = |sheet| find_header(sheet).map(|header| (sheet, header));
        let found: Vec<(&Sheet, FoundHeader)> =
            candidates.into_iter().filter_map(with_header).collect();
        let is_workbook = sheets.iter().any(|sheet| !sheet.name.is_empty());
        if found.len() > 1 && is_workbook {
            let names = found.iter().map(|(sheet, _)| quoted(&sheet.name)).collect();
            return Err(FileError::new(path, RosterError::SeveralSheets(names)));
        }

        // A CSV file was parsed once for each possible delimiter, and each result is a `Sheet`.
        // Pick the one with the widest header. A wrong delimiter leaves the header as a single
        // cell, or splits it in the wrong places.
        let widest = found
            .into_iter()
            .min_by_key(|(sheet, header)| Reverse(sheet.rows[header.position].cells.len()));
        let (sheet, header) = widest.ok_or(FileError::new(path, RosterError::NoHeader))?;
        let mut worksheet = None;
        let mut workbook_error = None;
        if is_workbook {
            match Worksheet::open(read_bytes(path)?, &sheet.name) {
                Ok(opened) => worksheet = Some(opened),
                Err(fault) => workbook_error = Some(fault.into()),
            }
        }

        let at_line = |error: LineError| error.in_file(path);
        let mut roster =
            Self::from_sheet(path, sheet.clone(), header, worksheet, options).map_err(at_line)?;
        let other_sheets =
            sheets.iter().filter(|other| other.name != sheet.name && !other.is_hidden);
        roster.maximum = maximum_of(&roster, options.out_of, other_sheets).map_err(at_line)?;
        roster.workbook_error = workbook_error;
        label_namesakes(&mut roster);
        // What the sheet notes about late work may be left over from that other homework.
        if roster.was_filled_for_other_homework() {
            for lateness in roster.students.iter_mut().flat_map(|row| &mut row.noted_lateness) {
                lateness.least_days = 0;
            }
        }
        Ok(roster)
    }

    /// Builds the roster from one sheet. The maximum mark is left unknown, for the caller to fill
    /// in.
    fn from_sheet(
        path: &Path,
        mut sheet: Sheet,
        header: FoundHeader,
        worksheet: Option<Worksheet>,
        options: &RosterOptions,
    ) -> Result<Self, LineError> {
        let FoundHeader { position, mut columns } = header;
        if let Some(worksheet) = &worksheet {
            join_header_rows(&mut sheet.rows, position, &columns, worksheet);
            let titles = &sheet.rows[position];
            let below = &sheet.rows[position + 1..];
            columns = Columns::of(titles, below).unwrap_or(columns);
            columns.skip_hidden(|column| worksheet.is_column_hidden(column));
            refuse_uncomputed_cells(worksheet, titles, &columns, below)?;
        }

        let mut students = read_students(&sheet, position, &columns)?;
        let titles = &sheet.rows[position];
        let at_header = |cause| LineError::new(titles.line, cause);
        let student_lines: Vec<usize> = students.iter().map(|student| student.line).collect();
        let maxima = sheet.rows.iter().find(|row| is_row_of_maxima(row));
        let is_computed = |column| {
            // Canvas writes `(read only)` as the maximum of a column that it calculates.
            maxima.is_some_and(|row| row.cell(column).ends_with("only)"))
                || worksheet
                    .as_ref()
                    .is_some_and(|worksheet| is_computed_column(worksheet, &student_lines, column))
        };
        let found_column =
            columns.grade(titles, options.grade_column, is_computed).map_err(at_header)?;
        if students.is_empty() {
            return Err(at_header(RosterError::NoStudents));
        }

        // The students' lateness depends on the column of the marks, so read their rows again.
        if let Some(grade_column) = found_column {
            columns.choose_late_columns(titles, grade_column);
            if let Some(worksheet) = &worksheet {
                columns.skip_hidden(|column| worksheet.is_column_hidden(column));
            }
            students = read_students(&sheet, position, &columns)?;
        }

        let width = sheet.rows.iter().map(|row| row.cells.len()).max().unwrap_or_default();
        let free_column = worksheet.as_ref().map_or(width, |sheet| sheet.first_free_column(width));
        let grade_column = found_column.unwrap_or(free_column);
        if found_column.is_none() {
            sheet.rows[position].set_cell(grade_column, NEW_COLUMN);
        }
        let uncomputed =
            BTreeSet::from_iter(worksheet.iter().flat_map(Worksheet::uncomputed_cells));
        for student in &mut students {
            let row = &mut sheet.rows[student.position];
            if let Some(status) = SheetStatus::in_mark_cell(row.cell(grade_column)) {
                student.status = status;
            }
            // A script that writes a workbook may store a placeholder, such as 0, as the result of
            // a formula. Clear the placeholder, so that it is not mistaken for a mark.
            if uncomputed.contains(&CellAddress { line: row.line, column: grade_column }) {
                row.set_cell(grade_column, "");
            }
        }

        let count_marks = |text: &str| {
            let rows = students.iter().map(|student| &sheet.rows[student.position]);
            rows.filter(|row| row.cell(grade_column) == text).count()
        };
        // If no mark cell is empty and most are `-`, the sheet uses `-` to mean "no mark yet".
        let has_dashes_for_blanks = count_marks("") == 0 && count_marks("-") * 2 > students.len();
        let cells = sheet.rows.iter().flat_map(|row| &row.cells);
        Ok(Self {
            path: path.to_owned(),
            lms: columns.lms,
            worksheet,
            workbook_error: None,
            fingerprint: Fingerprint::default().and_all(cells),
            has_new_column: found_column.is_none(),
            rows: sheet.rows,
            header: position,
            grade_column,
            comment_column: columns.comment.filter(|&column| column != grade_column),
            maximum: Err(UnknownMaximum::NotOnSheet),
            students,
            columns,
            has_dashes_for_blanks,
            replaced_cells: BTreeSet::new(),
        })
    }
}

impl RosterRow {
    /// Reads the student in the row at `position`. Returns None if the row names no student.
    fn read(
        sheet: &Sheet,
        header: usize,
        position: usize,
        columns: &Columns,
    ) -> Result<Option<Self>, LineError> {
        let row = &sheet.rows[position];
        let text = |column: usize| to_nfc(row.cell(column).trim_matches(is_invisible));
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
        if let Some(title) = title_of_second_student(&sheet.rows[header], row, columns) {
            return Err(LineError::new(row.line, RosterError::TwoStudentsInRow(quoted(title))));
        }
        if columns.lms_id.is_some() && lms_id.is_empty() {
            return Err(LineError::new(row.line, RosterError::NoLmsId));
        }
        all_ids.extend(words(&name).into_iter().filter(|word| is_student_number(word)));

        let status = optional(columns.status);
        let is_from_moodle = columns.lms == Some(Lms::Moodle);
        let from_late_column = lateness_in_columns(&sheet.rows[header], row, columns);
        let date = optional(columns.submission_date);
        let from_typed_text = [&status, &date]
            .into_iter()
            .filter(|text| !is_from_moodle && may_mean_late(text))
            .map(|text| Lateness::in_free_text(text));
        Ok(Some(Self {
            position,
            line: row.line,
            name,
            lms_id,
            number: number.unwrap_or_default(),
            all_ids,
            namesake_id: String::new(),
            roll_number: optional(columns.roll_number),
            status: SheetStatus::read(&status, &date),
            lms_lateness: (is_from_moodle && columns.status.is_some())
                .then(|| lateness_in_moodle_status(&status)),
            noted_lateness: from_late_column
                .into_iter()
                .chain(from_typed_text)
                .reduce(Lateness::intersection),
            is_locked: is_one_of(&optional(columns.grade_changeable), WORDS_FOR_NO),
        }))
    }
}

/// Reads an id, and undoes the formatting that a spreadsheet may have added. That is either a
/// marker for text, as in `'0123` or `="0123"`, or number formatting, as in `20,240,001`.
pub fn read_id(cell: &str, delimiter: u8) -> Result<String, NumeralError> {
    let bare = cell.trim_start_matches(['\'', '=']).trim_matches('"');
    plain_digits(bare, Notation::possible_with(delimiter))
}

/// Whether a cell has no name or id: it has no letter or digit, or only a label such as `Total`.
fn is_blank(cell: &str) -> bool {
    !cell.contains(char::is_alphanumeric) || is_one_of(cell, SUMMARY_LABELS)
}

fn read_students(
    sheet: &Sheet,
    header: usize,
    columns: &Columns,
) -> Result<Vec<RosterRow>, LineError> {
    let mut students = Vec::new();
    let mut lines_by_id = HashMap::new();
    for (position, row) in sheet.rows.iter().enumerate().skip(header + 1) {
        if is_row_of_maxima(row) || row.cells == sheet.rows[header].cells {
            continue;
        }
        let Some(student) = RosterRow::read(sheet, header, position, columns)? else {
            continue;
        };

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

/// Finds the header: the row with the most titles of columns that identify students. An LMS's
/// header is preferred, and the earlier row wins a tie. Taking the first row with a known title
/// would be wrong, since a heading above the table may contain a word such as `Name`.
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

/// Returns the title of the names or the ids, if a second column has that title too and `row` has
/// another value there.
fn title_of_second_student<'a>(
    header: &'a SheetRow,
    row: &SheetRow,
    columns: &Columns,
) -> Option<&'a str> {
    let has_rival = |column: &&usize| {
        (0..header.cells.len()).any(|other| {
            header.cell(other) == header.cell(**column)
                && ![row.cell(**column), ""].contains(&row.cell(other))
        })
    };
    let column = columns.name.iter().chain(&columns.numbers).find(has_rival)?;
    Some(header.cell(*column))
}
