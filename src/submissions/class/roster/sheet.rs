//! Reading a roster's students, and keeping its cells for the gradebook.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::columns::{Columns, participant, title_and_number};
use super::error::RosterError;
use crate::files::encoding::composed;
use crate::files::numeral::{Notation, plain_digits};
use crate::files::sheet::{Sheet, SheetRow, read_sheets};
use crate::files::table::MAX_TITLE_ROWS;
use crate::files::{FileError, LineError};
use crate::submissions::class::sender::Lms;
use crate::subtask::Points;
use crate::text::{is_invisible, quoted};

const MAX_STUDENTS: usize = 20_000;
/// Canvas's row of maxima.
const POINTS_POSSIBLE: [&str; 2] = ["Points", "Possible"];
/// The names of rows that sum up the others.
const TOTALS: [&str; 9] = ["합계", "총계", "계", "평균", "총점", "total", "sum", "average", "mean"];
const LATE: [&str; 2] = [" late", "늦"];

pub struct Roster {
    pub path: PathBuf,
    /// Whose sheet it is.
    pub lms: Option<Lms>,
    /// Every row as it was read, from the first title row on.
    pub rows: Vec<SheetRow>,
    /// The position of the header in `rows`.
    pub header: usize,
    /// None if the scores need a new column.
    pub grade_column: Option<usize>,
    pub comment_column: Option<usize>,
    pub students: Vec<RosterRow>,
}

pub struct RosterRow {
    /// The position in the roster's rows.
    pub position: usize,
    pub line: usize,
    pub name: String,
    /// The LMS's id, else the first of `numbers`; or empty.
    pub id: String,
    /// The student number and the login name.
    pub numbers: Vec<String>,
    /// What full marks are worth, if the sheet says.
    pub maximum: Option<Points>,
    pub is_late: bool,
}

impl Roster {
    pub fn read(path: &Path, grade_column: Option<&str>) -> Result<Self, FileError> {
        let sheets = read_sheets(path)?.into_iter();
        let mut found: Vec<_> = sheets.filter_map(|it| Some((header_in(&it)?, it))).collect();
        if found.len() > 1 && !found[0].1.name.is_empty() {
            let names = found.iter().map(|(_, sheet)| quoted(&sheet.name)).collect();
            return Err(FileError::new(path, RosterError::SeveralSheets(names)));
        }
        // With the wrong delimiter a header is one cell, or its rows are cut at other places.
        found.sort_by_key(|((header, _), it)| std::cmp::Reverse(it.rows[*header].cells.len()));
        let first = found.into_iter().next();
        let ((header, columns), sheet) =
            first.ok_or(FileError::new(path, RosterError::NoHeader))?;
        Self::of(path, sheet, header, &columns, grade_column).map_err(|it| it.in_file(path))
    }

    fn of(
        path: &Path,
        sheet: Sheet,
        header: usize,
        columns: &Columns,
        wanted: Option<&str>,
    ) -> Result<Self, LineError> {
        let (titles, lms) = (&sheet.rows[header], columns.lms);
        let is_possible = |row: &&SheetRow| {
            (row.cells.iter()).any(|it| it.split_whitespace().eq(POINTS_POSSIBLE))
        };
        let possible = sheet.rows.iter().find(is_possible);
        let is_fixed = |column| possible.is_some_and(|row| row.cell(column).ends_with("only)"));
        let at_header = |cause| LineError::new(titles.line, cause);
        let grade_column = columns.grade(titles, wanted, is_fixed).map_err(at_header)?;
        let for_all = match (grade_column, possible) {
            (Some(column), Some(row)) => maximum_in(row, column)?,
            (Some(column), None) if lms.is_none() => {
                (title_and_number(titles.cell(column)).1).and_then(|it| it.parse().ok())
            }
            _ => None,
        };
        if lms == Some(Lms::Canvas) && for_all.is_none() {
            let line = possible.unwrap_or(titles).line;
            return Err(LineError::new(line, RosterError::NoPointsPossible));
        }
        let (mut students, mut lines) = (Vec::new(), HashMap::new());
        for (position, row) in sheet.rows.iter().enumerate().skip(header + 1) {
            if is_possible(&row) || row.cells == titles.cells {
                continue;
            }
            let Some(mut student) = RosterRow::of(position, row, columns, sheet.delimiter)? else {
                continue;
            };
            student.maximum = student.maximum.or(for_all);
            let earlier =
                (!student.id.is_empty()).then(|| lines.insert(student.id.clone(), row.line));
            let cause = match earlier.flatten() {
                Some(line) => RosterError::RepeatedId { id: quoted(&student.id), line },
                _ if lms == Some(Lms::Moodle) && student.maximum.is_none() => {
                    RosterError::NoMaximum
                }
                _ if students.len() == MAX_STUDENTS => {
                    RosterError::TooManyStudents { max: MAX_STUDENTS }
                }
                _ => {
                    students.push(student);
                    continue;
                }
            };
            return Err(LineError::new(row.line, cause));
        }
        if students.is_empty() {
            return Err(at_header(RosterError::NoStudents));
        }
        Ok(Self {
            path: path.to_owned(),
            lms,
            rows: sheet.rows,
            header,
            grade_column,
            comment_column: columns.comment.filter(|&it| Some(it) != grade_column),
            students,
        })
    }
}

impl RosterRow {
    /// None for a row that names no student.
    fn of(
        position: usize,
        row: &SheetRow,
        columns: &Columns,
        delimiter: u8,
    ) -> Result<Option<Self>, LineError> {
        let text = |column: usize| composed(row.cell(column).trim_matches(is_invisible));
        let number = |column: usize| {
            // A spreadsheet keeps a number as text with either mark.
            let cell = text(column);
            let bare = cell.trim_start_matches(['\'', '=']).trim_matches('"');
            let digits = plain_digits(bare, Notation::possible_with(delimiter));
            digits.map_err(|cause| LineError::new(row.line, RosterError::BadId(cause)))
        };
        let parts: Vec<_> = columns.name.iter().map(|&it| text(it)).collect();
        let is_korean = parts.concat().chars().all(|it| ('가'..='힣').contains(&it));
        let name = parts.join(if is_korean { "" } else { " " }).trim().to_owned();
        let mut numbers =
            (columns.numbers.iter().map(|&it| number(it))).collect::<Result<Vec<_>, _>>()?;
        numbers.retain(|it| !it.is_empty());
        let id = match (columns.lms, columns.lms_id) {
            (Some(Lms::Moodle), Some(column)) => {
                participant(&text(column)).unwrap_or_default().to_owned()
            }
            (_, Some(column)) => number(column)?,
            _ => numbers.first().cloned().unwrap_or_default(),
        };
        let is_blank = |cell: &String| {
            !cell.contains(char::is_alphanumeric) || TOTALS.contains(&cell.to_lowercase().as_str())
        };
        if is_blank(&name) && is_blank(&id) {
            return Ok(None);
        }
        if columns.lms.is_some() && id.is_empty() {
            return Err(LineError::new(row.line, RosterError::NoLmsId));
        }
        let status = columns.status.map(text).unwrap_or_default().to_lowercase();
        Ok(Some(Self {
            position,
            line: row.line,
            name,
            id,
            numbers,
            maximum: (columns.maximum.map(|it| maximum_in(row, it)).transpose()?).flatten(),
            is_late: LATE.iter().any(|it| status.contains(it)),
        }))
    }
}

/// The first row that has rows below it and names the most of a roster's columns. A title above it
/// may hold one such word.
fn header_in(sheet: &Sheet) -> Option<(usize, Columns)> {
    let positions = 0..sheet.rows.len().min(MAX_TITLE_ROWS);
    let headers =
        positions.filter_map(|it| Some((it, Columns::of(&sheet.rows[it], &sheet.rows[it + 1..])?)));
    headers.min_by_key(|(_, it)| (it.lms.is_none(), it.name.is_empty(), it.numbers.is_empty()))
}

fn maximum_in(row: &SheetRow, column: usize) -> Result<Option<Points>, LineError> {
    let cell = Some(row.cell(column)).filter(|it| !it.is_empty());
    let points = cell.map(|cell| {
        // A comma before three digits groups thousands; any other is a decimal comma.
        let is_grouping =
            cell.contains('.') || cell.rsplit(',').next().is_some_and(|it| it.len() == 3);
        cell.replace(',', if is_grouping { "" } else { "." }).parse()
    });
    (points.transpose()).map_err(|cause| LineError::new(row.line, RosterError::BadMaximum(cause)))
}
