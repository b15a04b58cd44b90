//! Finding what each column of a roster contains, by its title or by its position.
//!
//! The *roster* is the teacher's spreadsheet of students. It is a *plain list* that the teacher
//! made, or was exported from a learning management system (LMS): Moodle, Canvas or Blackboard.
//! Moodle calls its export a *worksheet*.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::error::RosterError;
use super::titles::{self, Title, letters};
use crate::class::hand_in::Lms;
use crate::class::lateness::mentions_lateness;
use crate::class::words::words;
use crate::files::encoding::to_nfc;
use crate::files::sheet::SheetRow;
use crate::text::quoted;

/// Matches Moodle's identifier of a student, such as `Participant 12`. The word before the number
/// is in the teacher's language.
static PARTICIPANT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^(\D*[^\d\s])\s*(\d+)$").expect("the pattern is valid"));
/// The word `Participant` in English, Korean and German, in lower case and without punctuation.
const PARTICIPANT_WORDS: &str = "participant|참가자|teilnehmerin";
/// Matches a time such as `9:00`, `9.00` or `9h00`.
static TIME_OF_DAY: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\d[:.h時时]\s?\d\d").expect("the pattern is valid"));

/// The indices of a roster's columns, by what they contain.
#[derive(Default, Clone)]
pub struct Columns {
    pub lms: Option<Lms>,
    pub lms_id: Option<usize>,
    /// The columns with the parts of a name, the family name first.
    pub name: Vec<usize>,
    /// The columns with student numbers.
    pub numbers: Vec<usize>,
    pub logins: Vec<usize>,
    pub emails: Vec<usize>,
    /// The column with the maximum mark.
    pub maximum: Option<usize>,
    /// The column into which baem writes its comments.
    pub comment: Option<usize>,
    /// The columns with the teacher's own notes, which baem only reads.
    pub remarks: Vec<usize>,
    pub status: Option<usize>,
    /// The columns in which the teacher notes late work.
    pub late: Vec<usize>,
    /// Whether the columns in `late` may be about something else: late arrivals for class, or
    /// another homework.
    pub is_late_uncertain: bool,
    /// The column with each student's section of the course.
    pub section: Option<usize>,
    /// The column that is titled like a column of teams.
    pub team: Option<usize>,
    /// The column with each student's number within the class.
    pub roll_number: Option<usize>,
    /// The column that says when the student last changed the submission.
    pub submission_date: Option<usize>,
    /// The column that says whether Moodle lets the grade be changed.
    pub grade_changeable: Option<usize>,
    /// The columns that the marks could be written into.
    grades: Vec<usize>,
    /// A mostly empty column that may be meant for this homework's marks, or for another
    /// homework's.
    unfilled_homework: Option<usize>,
    /// Whether the sheet has Moodle's column `Scale`, which means that the grades are not points.
    has_scale: bool,
}

/// The titles of a header, to look columns up by.
struct Header(Vec<Title>);

impl Header {
    /// Returns the columns with one of the `|`-separated titles in `list`, in the order of that
    /// list.
    fn all(&self, list: &str) -> Vec<usize> {
        let names: Vec<String> = self.0.iter().map(|title| letters(&title.name)).collect();
        let titled = |title| -> Vec<usize> {
            (0..names.len()).filter(|&column| names[column] == title).collect()
        };
        list.split('|').flat_map(titled).collect()
    }

    fn first(&self, list: &str) -> Option<usize> {
        self.all(list).first().copied()
    }

    fn columns_where(&self, is_wanted: impl Fn(&Title) -> bool) -> Vec<usize> {
        (0..self.0.len()).filter(|&column| is_wanted(&self.0[column])).collect()
    }
}

impl Columns {
    /// Detects the columns from a header and the `rows` below it. Returns None if no column
    /// identifies students, since `header_row` is then not the header of a roster.
    pub fn of(header_row: &SheetRow, rows: &[SheetRow]) -> Option<Self> {
        let header = Header(header_row.cells.iter().map(|cell| Title::read(cell)).collect());
        let mut columns = Self::by_titles(&header);

        let has_sections = header.first("section").is_some() && !columns.name.is_empty();
        let blackboard_columns = header.columns_where(|title| title.is_from_blackboard);
        if let Some(moodle) = columns.as_moodle_worksheet(header_row, &header, rows) {
            columns = moodle;
        } else if let Some(id) =
            header.first("id").filter(|_| has_sections && is_canvas(&header, rows))
        {
            columns.lms = Some(Lms::Canvas);
            columns.lms_id = Some(id);
            columns.logins.retain(|&column| column != id);
            columns.grades = header.columns_where(|title| title.number.is_some());
            columns.maximum = None;
            columns.comment = None;
            columns.status = None;
        } else if !blackboard_columns.is_empty() {
            columns.lms = Some(Lms::Blackboard);
            columns.grades = blackboard_columns;
        } else if columns.grades.is_empty() {
            columns.unfilled_homework = unfilled_homework_column(&header, rows);
        }

        let names_students = columns.lms_id.is_some() || columns.identifying().next().is_some();
        names_students.then_some(columns)
    }

    fn by_titles(header: &Header) -> Self {
        // In German, `Name` beside `Vorname` is the family name.
        let german_family_name = header.first("vorname").and(header.first("name"));
        let family_name = header.first(titles::FAMILY_NAMES).or(german_family_name);
        let name = match (family_name, header.first(titles::GIVEN_NAMES)) {
            (Some(family), Some(given)) => vec![family, given],
            _ => Vec::from_iter(header.first(titles::NAMES)),
        };
        // On a sheet that also records absences, a column titled `late` means late for class.
        let lists_attendance = header.first(titles::ATTENDANCE).is_some();
        let mut late = header.all(titles::LATE_WORK);
        let has_only_ambiguous_title = late.is_empty();
        if has_only_ambiguous_title && !lists_attendance {
            late = header.all(titles::LATE_WORK_OR_ARRIVAL);
        }
        let counts_absences = header.0.iter().any(|title| {
            titles::ABSENCE_STEMS.iter().any(|stem| letters(&title.name).contains(stem))
        });
        let is_late_uncertain = (has_only_ambiguous_title
            && header.first(titles::ATTENDANCE_MARKS).is_some())
            || (counts_absences && header.first(titles::LATE_SUBMISSION).is_none());
        // baem writes into the first column of comments. Any other has the teacher's own notes.
        let mut remarks = header.all(titles::REMARKS);
        remarks.extend(header.all(titles::COMMENTS).into_iter().skip(1));
        Self {
            name,
            late,
            is_late_uncertain,
            submission_date: header.first(titles::SUBMISSION_DATES),
            section: header.first(titles::SECTIONS),
            team: header.first(titles::TEAMS),
            roll_number: header.first(titles::ROLL_NUMBERS),
            numbers: header.all(titles::NUMBERS),
            logins: header.all(titles::LOGINS),
            emails: header.all(titles::EMAILS),
            maximum: header.first(titles::MAXIMA),
            comment: header.first(titles::COMMENTS),
            remarks,
            status: header.first(titles::STATUSES),
            grade_changeable: header.first(titles::MOODLE_LOCKS),
            grades: header.all(titles::GRADES),
            has_scale: header.first(titles::MOODLE_SCALES).is_some(),
            ..Self::default()
        }
    }

    /// The columns that say who a student is.
    pub fn identifying(&self) -> impl Iterator<Item = usize> {
        let lists = [&self.name, &self.numbers, &self.logins, &self.emails];
        lists.into_iter().flatten().copied().chain(self.lms_id)
    }

    /// The columns besides the identifying ones whose values can change a mark.
    pub fn affecting_marks(&self) -> impl Iterator<Item = usize> {
        [self.maximum, self.status].into_iter().flatten().chain(self.late.iter().copied())
    }

    /// Whether a row has a label such as `Total` or `평균` ("average") in the first column, or
    /// where a student's name or id would be.
    pub fn is_summary_row(&self, row: &SheetRow) -> bool {
        let mut columns = self.identifying().chain([0]);
        columns.any(|column| titles::is_one_of(row.cell(column), titles::SUMMARY_LABELS))
    }

    /// Excludes hidden columns from the automatic choice of the columns for marks, comments and
    /// lateness. The teacher can still choose a hidden column with `--grade-column`.
    pub fn skip_hidden(&mut self, is_hidden: impl Fn(usize) -> bool) {
        self.grades.retain(|&column| !is_hidden(column));
        self.late.retain(|&column| !is_hidden(column));
        self.comment.take_if(|&mut column| is_hidden(column));
    }

    /// Decides which columns tell the lateness of the homework in `grade_column`, since a list may
    /// have several homeworks. A title that names this homework, such as `hw2 late`, wins. A column
    /// without such a name is uncertain if it comes after another homework's column.
    pub fn choose_late_columns(&mut self, header: &SheetRow, grade_column: usize) {
        let titles = Header(header.cells.iter().map(|cell| Title::read(cell)).collect());
        let mut homework = words(&Title::read(header.cell(grade_column)).name);
        homework.retain(|word| !titles::is_one_of(word, titles::GRADES));
        let mut own_columns = titles.columns_where(|title| {
            let title_words = words(&title.name);
            mentions_lateness(&title.name) && homework.iter().all(|word| title_words.contains(word))
        });
        own_columns.retain(|&column| column != grade_column);
        if !homework.is_empty() && !own_columns.is_empty() {
            // Any further word may change the meaning, as in `hw2 late penalty`.
            self.is_late_uncertain = own_columns.iter().any(|&column| {
                let mut rest = words(&titles.0[column].name);
                rest.retain(|word| !homework.contains(word));
                let known = [titles::LATE_WORK, titles::LATE_WORK_OR_ARRIVAL];
                !known.iter().any(|list| titles::is_one_of(&rest.concat(), list))
            });
            self.late = own_columns;
            return;
        }

        let homeworks =
            titles.columns_where(|title| names_homework(title) && !mentions_lateness(&title.name));
        let follows_other_homework = |&late: &usize| {
            let nearest = homeworks.iter().rfind(|&&column| column < late);
            nearest.is_some_and(|&column| column != grade_column)
        };
        self.is_late_uncertain |=
            homeworks.contains(&grade_column) && self.late.iter().any(follows_other_homework);
    }

    /// Reinterprets the columns as a Moodle worksheet, or returns None if the sheet is not a
    /// worksheet.
    ///
    /// A worksheet's first column has values such as `Participant 12`. But a plain list may also
    /// start with a word and a number, such as `ps1` or `분반1` ("section 1"). So if the word is
    /// not known, the sheet must also have Moodle's title `Identifier`, or Moodle's maximum and
    /// date columns.
    fn as_moodle_worksheet(
        &self,
        header_row: &SheetRow,
        header: &Header,
        rows: &[SheetRow],
    ) -> Option<Self> {
        let id = header.first(titles::MOODLE_IDS).unwrap_or(0);
        let participants: Vec<_> =
            rows.iter().filter_map(|row| PARTICIPANT.captures(row.cell(id))).collect();
        let word = &participants.first()?[1];
        let numbers: BTreeSet<&str> = participants.iter().map(|parts| &parts[2]).collect();
        let is_known_word = titles::is_one_of(word, PARTICIPANT_WORDS);
        if participants.len() * 2 <= rows.len()
            || participant_id(header_row.cell(id)).is_some()
            || self.name.contains(&id)
            || (!is_known_word && numbers.len() < participants.len())
        {
            return None;
        }

        let mut moodle = Self { lms: Some(Lms::Moodle), lms_id: Some(id), ..self.clone() };
        moodle.logins.retain(|&column| column != id);
        let students: Vec<&SheetRow> =
            rows.iter().filter(|row| participant_id(row.cell(id)).is_some()).collect();
        moodle.complete_by_position(id, header.0.len(), &students);

        let has_maximum_and_date = moodle.maximum.is_some() && moodle.submission_date.is_some();
        let has_identifier_title = header.first("identifier|식별자").is_some();
        (is_known_word
            || has_identifier_title
            || (has_maximum_and_date && !self.numbers.contains(&id)))
        .then_some(moodle)
    }

    /// Finds the Moodle columns whose titles are in a language that baem does not know.
    ///
    /// Moodle's order is fixed: the id, the name, fields such as the e-mail address, the status,
    /// the group, the grade, the maximum, whether the grade can be changed, the date of the
    /// submission, the date of the grade, the comments. `id` is the index of the id column, and
    /// `width` is the number of columns.
    fn complete_by_position(&mut self, id: usize, width: usize, rows: &[&SheetRow]) {
        let all_cells = |column, predicate: &dyn Fn(&str) -> bool| {
            rows.iter().all(|row| predicate(row.cell(column)))
        };
        // The maximum is the same positive number in every row.
        let is_maximum = |&column: &usize| {
            let first = rows[0].cell(column);
            first.replace(',', ".").parse::<f64>().is_ok_and(|points| points > 0.0)
                && all_cells(column, &|cell| cell == first)
        };
        // A date cell is `-`, or has a time of day and is longer than a time alone (`09:00:00`).
        let is_date = |&column: &usize| {
            all_cells(column, &|cell| cell == "-" || (cell.len() > 8 && TIME_OF_DAY.is_match(cell)))
        };

        let after_grade = self.grades.first().map(|grade| grade + 1).filter(is_maximum);
        if self.maximum.is_none() && !self.has_scale {
            self.maximum = match self.grades.first() {
                Some(_) => after_grade,
                // At least two columns, the status and the grade, are between the id and the
                // maximum.
                None => (id + 3..width).rfind(is_maximum),
            };
        }
        if self.grades.is_empty() {
            self.grades.extend(self.maximum.and_then(|maximum| maximum.checked_sub(1)));
        }
        self.grade_changeable = self.grade_changeable.or(self.maximum.map(|maximum| maximum + 1));
        let grade = self.grades.first().copied().unwrap_or(width);

        // If there is only one date column, treat it as the submission date. If that guess is
        // wrong, the worst outcome is that the teacher is asked to confirm the zero of a student
        // who submitted nothing.
        let dates: Vec<usize> = (grade + 1..width).filter(is_date).collect();
        self.submission_date = dates.first().copied();
        // A column after the last date is the column of comments.
        if dates.last() == Some(&(width.saturating_sub(2))) {
            self.comment.get_or_insert(width - 1);
        }

        // Recognise the status column by the dashes between its parts. Older versions of Moodle may
        // write only one part, so fall back to the column before the grade.
        let has_dashes = |&column: &usize| rows.iter().any(|row| row.cell(column).contains(" - "));
        let before_grade = grade.checked_sub(1).filter(|&column| column > id + 1);
        self.status = self.status.or_else(|| (id + 1..grade).find(has_dashes)).or(before_grade);

        // Take the column after the id as the name, unless it is the status or its values mostly
        // repeat. Under anonymous marking there is no name column, so the status follows the id.
        let values_after_id: BTreeSet<&str> = rows.iter().map(|row| row.cell(id + 1)).collect();
        if self.name.is_empty()
            && self.status != Some(id + 1)
            && values_after_id.len() * 2 > rows.len()
        {
            self.name.push(id + 1);
        }
        if self.emails.is_empty() {
            self.emails.extend(
                (id + 1..grade).find(|&column| all_cells(column, &|cell| cell.contains('@'))),
            );
        }
    }

    /// Returns the column to write the marks into, or None if the roster is a plain list without
    /// such a column. `wanted` is the value of `--grade-column`, and `is_computed` returns true for
    /// the columns that Canvas or a formula calculates.
    pub fn grade(
        &self,
        header: &SheetRow,
        wanted: Option<&str>,
        is_computed: impl Fn(usize) -> bool,
    ) -> Result<Option<usize>, RosterError> {
        let titles =
            |columns: &[usize]| columns.iter().map(|&column| quoted(header.cell(column))).collect();
        let candidates = match wanted {
            Some(name) => columns_named(header, name),
            None => self.grades.iter().copied().filter(|&column| !is_computed(column)).collect(),
        };
        let is_in_use = |column: usize| {
            is_computed(column)
                || self.maximum == Some(column)
                || self.identifying().any(|identifying_column| identifying_column == column)
        };
        match (&candidates[..], wanted, self.lms) {
            _ if self.lms == Some(Lms::Moodle) && self.has_scale => Err(RosterError::NotByPoints),
            (&[only], ..) if is_in_use(only) => {
                Err(RosterError::ColumnInUse(quoted(header.cell(only))))
            }
            (&[only], ..) => Ok(Some(only)),
            ([], Some(name), _) => {
                let titled = header.cells.iter().filter(|title| !title.trim().is_empty());
                let columns = titled.map(|title| quoted(title.trim())).collect();
                Err(RosterError::NoSuchColumn { name: quoted(name), columns })
            }
            ([], None, None) => match self.unfilled_homework {
                Some(column) => Err(RosterError::UnconfirmedColumn(quoted(header.cell(column)))),
                None => Ok(None),
            },
            ([], None, Some(Lms::Moodle)) => Err(RosterError::NotByPoints),
            ([], None, Some(_)) => Err(RosterError::NoAssignment),
            _ => Err(RosterError::SeveralColumns(titles(&candidates))),
        }
    }
}

/// Whether the sheet is a Canvas gradebook. The columns `Student`, `ID` and `Section` are not
/// enough, since a plain list may have them. The sheet must also have a `Points Possible` row,
/// Canvas's column `SIS User ID` or `SIS Login ID`, or assignment columns without a generic grade
/// column.
fn is_canvas(header: &Header, rows: &[SheetRow]) -> bool {
    let has_assignment = header.0.iter().any(|title| title.number.is_some());
    rows.iter().any(is_row_of_maxima)
        || header.first("sisuserid|sisloginid").is_some()
        || (has_assignment
            && header.first(titles::GRADES).is_none()
            && header.first("student").is_some())
}

/// Whether a row gives the maximum mark of each column, as Canvas's row `Points Possible` does.
pub fn is_row_of_maxima(row: &SheetRow) -> bool {
    let first = row.cells.iter().find(|cell| !cell.trim().is_empty());
    first.is_some_and(|cell| {
        titles::is_one_of(cell, "pointspossible|만점|배점|maximum|maxscore|outof")
    })
}

/// Returns the columns titled `name`, ignoring case. If no title matches exactly, a trailing number
/// is ignored, so `score` matches `score (20)`. If there is still no match, leading words are
/// ignored too, so `3` matches `Homework 3`.
fn columns_named(header: &SheetRow, name: &str) -> Vec<usize> {
    let name = to_nfc(name.trim()).to_lowercase();
    let columns_where = |matches: &dyn Fn(&str) -> bool| -> Vec<usize> {
        let titled = (0..header.cells.len()).filter(|&column| !header.cell(column).is_empty());
        titled.filter(|&column| matches(&to_nfc(header.cell(column)).to_lowercase())).collect()
    };
    let ending = format!(" {name}");
    let searches = [
        columns_where(&|title| title == name),
        columns_where(&|title| Title::read(title).name == name),
        columns_where(&|title| {
            title.ends_with(&ending) || Title::read(title).name.ends_with(&ending)
        }),
    ];
    searches.into_iter().find(|found| !found.is_empty()).unwrap_or_default()
}

/// Returns the number in a Moodle identifier such as `Participant 12`.
pub fn participant_id(cell: &str) -> Option<&str> {
    Some(PARTICIPANT.captures(cell)?.get(2)?.as_str())
}

/// Returns the first column with a title such as `hw3 (10 points)` whose cells are mostly empty.
fn unfilled_homework_column(header: &Header, rows: &[SheetRow]) -> Option<usize> {
    let is_mostly_empty = |&column: &usize| {
        rows.iter().filter(|row| row.cell(column).is_empty()).count() * 2 > rows.len()
    };
    let homeworks = header.columns_where(|title| title.number.is_some() && names_homework(title));
    homeworks.into_iter().find(is_mostly_empty)
}

/// Whether a title has a word for homework, or the name of the Snake problem.
pub fn names_homework(title: &Title) -> bool {
    let name = letters(&title.name);
    let known = ["과제", "숙제", "뱀", "snake", "hw", "homework", "assignment"];
    known.iter().any(|word| name.contains(word))
}
