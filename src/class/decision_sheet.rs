//! Reading the spreadsheets that `--decisions` names, and finding the student and the file that
//! each row refers to.
//!
//! In these sheets the teacher manually sets a student's mark, comment or lateness, or assigns a
//! file to a student. A *hand-in* is a file, folder or zip that a student submitted.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::decision::{
    DecidedLateness, DecidedMark, Decision, EXCUSED, NamedFile, RowPlace, is_within_path,
};
use super::hand_in::HandIn;
use super::roster::{read_id, read_points};
use super::students::{Class, Student};
use super::words::{PersonName, id_key};
use crate::files::FileError;
use crate::files::encoding::to_nfc;
use crate::files::numeral::NumeralError;
use crate::files::sheet::{Sheet, SheetRow, read_sheets};
use crate::files::table::MAX_TITLE_ROWS;
use crate::subtask::Points;
use crate::text::{Quoted, messages, quoted};

messages! {
    enum DecisionError {
        NoHeader,
        /// Each of these sheets of one workbook has the columns of decisions.
        SeveralSheets(Vec<Quoted>),
        /// The row has a mark, a comment or a `late` value, but neither a name nor an id.
        NoStudent,
        BadId(NumeralError),
        BadMark(Quoted),
        BadLateness(Quoted),
        AboveMaximum { mark: Points, maximum: Points },
        NoSuchId(Quoted),
        NoSuchName(Quoted),
        /// The student with this id has a different name.
        OtherName { id: Quoted, name: Quoted },
        /// The name or id matches more than one student.
        SeveralStudents(Quoted),
        NoSuchFile(Quoted),
        /// The file contains none of the student's programs.
        NoSuchProgram { file: Quoted, programs: Vec<String> },
        /// An earlier row, at this location, gives the same student a different mark.
        SecondMark { path: PathBuf, line: usize },
        /// An earlier row, at this location, gives the same student a different value of `late`.
        SecondLateness { path: PathBuf, line: usize },
    }
}

/// The rows that contain a decision, from all of the teacher's files.
#[derive(Default)]
pub struct Decisions {
    pub paths: Vec<PathBuf>,
    rows: Vec<DecisionRow>,
}

struct DecisionRow {
    place: RowPlace,
    student: String,
    id: String,
    file: String,
    mark: Option<DecidedMark>,
    comment: String,
    late: Option<DecidedLateness>,
    /// The problem that the teacher was answering in this row, as a code such as `draft`. baem
    /// writes the code into the `held` column of `review.csv`, its list of marks for the teacher to
    /// decide. It is empty if the teacher wrote the row from scratch.
    seen_hold: String,
}

impl Decisions {
    pub fn read(paths: &[PathBuf]) -> Result<Self, FileError> {
        let mut rows = Vec::new();
        for path in paths {
            let sheets = read_sheets(path)?;
            let visible = sheets.iter().filter(|sheet| !sheet.is_hidden);
            let found: Vec<(&Sheet, usize)> =
                visible.filter_map(|sheet| Some((sheet, find_header_row(sheet)?))).collect();
            let &(sheet, header) =
                found.first().ok_or(FileError::new(path, DecisionError::NoHeader))?;
            // Only a workbook is refused for having several sheets. A CSV file is parsed once for
            // each possible delimiter, and so also gives several sheets, but they have no names.
            if found.len() > 1 && !sheet.name.is_empty() {
                let names = found.iter().map(|(sheet, _)| quoted(&sheet.name)).collect();
                return Err(FileError::new(path, DecisionError::SeveralSheets(names)));
            }
            for row in &sheet.rows[header + 1..] {
                rows.extend(DecisionRow::read(path, sheet, &sheet.rows[header], row)?);
            }
        }
        Ok(Self { paths: paths.to_vec(), rows })
    }

    /// Fails if a mark is above `maximum`. This happens, for example, if the teacher typed a score
    /// out of 100 for a homework that is marked out of 20.
    pub fn check_marks(&self, maximum: Option<Points>) -> Result<(), FileError> {
        for row in &self.rows {
            if let Some(DecidedMark::Points(mark)) = row.mark
                && let Some(maximum) = maximum
                && mark > maximum
            {
                return Err(row.place.error(DecisionError::AboveMaximum { mark, maximum }));
            }
        }
        Ok(())
    }

    /// Merges the rows into one `Decision` for each student that they mention, keyed by the
    /// student's index. Fails if two rows give a student different marks or different `late`
    /// values. `owned` has, for each student, the hand-ins that baem matched to the student.
    pub(super) fn by_student(
        &self,
        students: &[Student],
        hand_ins: &[HandIn],
        owned: &[BTreeSet<usize>],
    ) -> Result<BTreeMap<usize, Decision>, FileError> {
        let mut decisions: BTreeMap<usize, Decision> = BTreeMap::new();
        let mut mark_locations = BTreeMap::new();
        let mut lateness_locations = BTreeMap::new();
        let mut seen_comments = BTreeSet::new();
        for row in &self.rows {
            let student = row.find_student(students).map_err(|cause| row.place.error(cause))?;
            let decision = decisions.entry(student).or_default();

            if row.mark.is_some() {
                let earlier = mark_locations.insert(student, row.place.clone());
                if let Some(RowPlace { path, line }) = earlier.filter(|_| decision.mark != row.mark)
                {
                    return Err(row.place.error(DecisionError::SecondMark { path, line }));
                }
                decision.mark = row.mark;
            }
            if row.late.is_some() {
                let earlier = lateness_locations.insert(student, row.place.clone());
                if let Some(RowPlace { path, line }) = earlier.filter(|_| decision.late != row.late)
                {
                    return Err(row.place.error(DecisionError::SecondLateness { path, line }));
                }
                decision.late = row.late;
            }
            if seen_comments.insert((student, &row.comment)) {
                decision.comment =
                    format!("{} {}", decision.comment, row.comment).trim().to_owned();
            }
            if !row.file.is_empty() {
                let (hand_in, path) = find_file(&row.file, hand_ins)
                    .ok_or_else(|| row.place.error(DecisionError::NoSuchFile(quoted(&row.file))))?;
                decision.hand_ins.insert(hand_in);
                let changes_owner = !owned[student].contains(&hand_in);
                decision.gained.extend(changes_owner.then_some(hand_in));
                decision.files.push(NamedFile {
                    is_whole_hand_in: path == hand_ins[hand_in].display_name,
                    path,
                    place: row.place.clone(),
                    changes_owner,
                    seen_hold: row.seen_hold.clone(),
                });
            }
        }
        Ok(decisions)
    }

    /// Fails if a decision names a path inside a hand-in, and no program was found at or below that
    /// path.
    pub(super) fn check_programs(class: &Class) -> Result<(), FileError> {
        for student in &class.students {
            let Some(work) = class.work_of(student) else { continue };
            let programs: Vec<String> = work
                .programs
                .iter()
                .map(|program| class.programs[program.index].name.clone())
                .collect();
            for NamedFile { path: file, place, .. } in &student.decision.files {
                if !work.hand_ins.contains(file)
                    && !programs.iter().any(|program| is_within_path(program, file))
                {
                    return Err(
                        place.error(DecisionError::NoSuchProgram { file: quoted(file), programs })
                    );
                }
            }
        }
        Ok(())
    }
}

impl DecisionRow {
    /// Returns None for a row without a decision. A row that has only a student or only a file is
    /// no decision, so the teacher can leave rows of the generated `review.csv` unedited.
    fn read(
        path: &Path,
        sheet: &Sheet,
        header: &SheetRow,
        row: &SheetRow,
    ) -> Result<Option<Self>, FileError> {
        let place = RowPlace { path: path.to_owned(), line: row.line };
        let cell = |title| {
            find_column(header, title).map_or(String::new(), |column| to_nfc(row.cell(column)))
        };
        // baem writes an apostrophe before a name that a spreadsheet would treat as a formula.
        // Strip that apostrophe again.
        let unescaped_cell = |title| {
            let cell = cell(title);
            cell.strip_prefix('\'')
                .filter(|rest| rest.starts_with(['=', '+', '-', '@']))
                .unwrap_or(&cell)
                .to_owned()
        };

        let student = unescaped_cell("student");
        let file = unescaped_cell("file").replace('\\', "/").trim_end_matches('/').to_owned();
        let has_student = !student.is_empty() || !cell("id").is_empty();
        let has_decided_value =
            ["mark", "comment", "late"].into_iter().any(|title| !cell(title).is_empty());
        if has_decided_value && !has_student {
            return Err(place.error(DecisionError::NoStudent));
        }
        if !has_decided_value && (!has_student || file.is_empty()) {
            return Ok(None);
        }

        let id = read_id(&cell("id"), sheet.delimiter)
            .map_err(|cause| place.error(DecisionError::BadId(cause)))?;
        let mark = match cell("mark").as_str() {
            "" => None,
            mark if mark.eq_ignore_ascii_case(EXCUSED) => Some(DecidedMark::Excused),
            mark => {
                let points = read_points(mark)
                    .map_err(|_| place.error(DecisionError::BadMark(quoted(mark))))?;
                Some(DecidedMark::Points(points))
            }
        };
        let late = read_lateness(&cell("late")).map_err(|cause| place.error(cause))?;
        let seen_hold = cell("held");
        Ok(Some(Self { place, student, id, file, mark, comment: cell("comment"), late, seen_hold }))
    }

    /// Returns the index of the only student who matches the row's id and name. A student whose
    /// name is spelled exactly as in the row is preferred to one whose name only matches loosely.
    fn find_student(&self, students: &[Student]) -> Result<usize, DecisionError> {
        let id = id_key(&self.id);
        let has_id = |student: &Student| {
            let lms_id = student.uploads.first().map(|upload| &upload.id);
            [&student.id, &student.number]
                .into_iter()
                .chain(lms_id)
                .any(|student_id| id_key(student_id) == id)
        };
        let name = PersonName::new(&self.student);
        let has_name = |student: &Student| {
            student.name == self.student || PersonName::new(&student.name).is_same_as(&name)
        };

        let mut candidates = Vec::from_iter(0..students.len());
        if !id.is_empty() {
            candidates.retain(|&index| has_id(&students[index]));
            if candidates.is_empty() {
                return Err(DecisionError::NoSuchId(quoted(&self.id)));
            }
        }
        if !self.student.is_empty() {
            candidates.retain(|&index| has_name(&students[index]));
            if candidates.iter().any(|&index| students[index].name == self.student) {
                candidates.retain(|&index| students[index].name == self.student);
            }
        }
        match candidates[..] {
            [student] => Ok(student),
            [] if id.is_empty() => Err(DecisionError::NoSuchName(quoted(&self.student))),
            [] => {
                Err(DecisionError::OtherName { id: quoted(&self.id), name: quoted(&self.student) })
            }
            _ if self.student.is_empty() => Err(DecisionError::SeveralStudents(quoted(&self.id))),
            _ => Err(DecisionError::SeveralStudents(quoted(&self.student))),
        }
    }
}

/// Parses a cell of the `late` column. In Korean, `면제` is "excused", `지각` is "late" and `일` is
/// "days".
fn read_lateness(cell: &str) -> Result<Option<DecidedLateness>, DecisionError> {
    Ok(Some(match cell.to_lowercase().as_str() {
        "" => return Ok(None),
        "excused" | "면제" => DecidedLateness::Excused,
        "yes" | "지각" => DecidedLateness::Late,
        "no" => DecidedLateness::Days(0),
        days => {
            let days = days.trim_end_matches('일').parse();
            DecidedLateness::Days(days.map_err(|_| DecisionError::BadLateness(quoted(cell)))?)
        }
    }))
}

/// Returns the index of the first row that has both a student column and a decision column.
fn find_header_row(sheet: &Sheet) -> Option<usize> {
    sheet.rows.iter().take(MAX_TITLE_ROWS).position(|row| {
        let has_any =
            |titles: &[&str]| titles.iter().any(|title| find_column(row, title).is_some());
        has_any(&["student", "id"]) && has_any(&["file", "mark", "comment", "late"])
    })
}

fn find_column(header: &SheetRow, title: &str) -> Option<usize> {
    (0..header.cells.len()).find(|&column| header.cell(column).eq_ignore_ascii_case(title))
}

/// Finds the hand-in that contains `path`. The teacher may have typed extra leading folders, such
/// as the download folder, so these are removed one by one until a hand-in matches. Returns the
/// hand-in's index and the shortened path.
fn find_file(path: &str, hand_ins: &[HandIn]) -> Option<(usize, String)> {
    let after_slashes = path.match_indices('/').map(|(position, _)| &path[position + 1..]);
    [path].into_iter().chain(after_slashes).find_map(|file| {
        let hand_in =
            hand_ins.iter().position(|hand_in| is_within_path(file, &hand_in.display_name))?;
        Some((hand_in, file.to_owned()))
    })
}
