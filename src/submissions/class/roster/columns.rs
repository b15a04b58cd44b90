//! Finding what each column of a roster holds, by its title or by the layout of an LMS.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::error::RosterError;
use crate::files::encoding::composed;
use crate::files::sheet::SheetRow;
use crate::submissions::class::sender::Lms;
use crate::text::quoted;

/// Titles in lower case and with letters only, the more telling first.
const NAMES: &str =
    "이름|성명|학생명|학생이름|수강생명|학생|수강생|fullname|studentname|name|student";
const FAMILY_NAMES: &str = "성|lastname|surname|familyname";
const GIVEN_NAMES: &str = "firstname|givenname|이름";
const NUMBERS: &str = "학번|학생번호|수험번호|studentnumber|studentid|studentno|idnumber|id번호|sisuserid|\
    sisloginid|아이디|username|id";
const GRADES: &str = "점수|성적|과제점수|grade|score|points|mark|marks";
const MAXIMA: &str =
    "만점|배점|최고성적|최대성적|최고점수|maximumgrade|maxgrade|maxscore|maximum|max|outof";
const COMMENTS: &str =
    "feedbackcomments|feedback|comments|comment|피드백코멘트|피드백|코멘트|의견|비고";
const MOODLE_IDS: &str = "identifier|식별자";
const STATUSES: &str = "status|상태";

/// Such as `Participant 12`, in the teacher's language.
static PARTICIPANT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^\D*[^\d\s]\s*(\d+)$").expect("valid"));
/// Canvas's id of an assignment, or else a maximum, as in `점수 (20점)`.
static BRACKETS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\s*\(/?(\d+(?:\.\d+)?)\s*(?:점|점\s*만점)?\)$").expect("valid"));

#[derive(Default)]
pub struct Columns {
    pub lms: Option<Lms>,
    pub lms_id: Option<usize>,
    /// The parts of a name, the family name first.
    pub name: Vec<usize>,
    pub numbers: Vec<usize>,
    pub maximum: Option<usize>,
    pub comment: Option<usize>,
    pub status: Option<usize>,
    grades: Vec<usize>,
}

impl Columns {
    /// None unless `header` is one. `rows` are those below it.
    pub fn of(header: &SheetRow, rows: &[SheetRow]) -> Option<Self> {
        let titles: Vec<_> =
            header.cells.iter().map(|it| letters(&title_and_number(it).0)).collect();
        let all = |names: &str| -> Vec<_> {
            let titles = &titles;
            let named = |name| (0..titles.len()).filter(move |&it| titles[it] == name);
            names.split('|').flat_map(named).collect()
        };
        let first = |names| all(names).first().copied();
        let in_parts = first(FAMILY_NAMES).zip(first(GIVEN_NAMES));
        let mut columns = Self {
            name: in_parts
                .map_or(Vec::from_iter(first(NAMES)), |(family, given)| vec![family, given]),
            numbers: all(NUMBERS),
            maximum: first(MAXIMA),
            comment: first(COMMENTS),
            status: first(STATUSES),
            grades: all(GRADES),
            ..Self::default()
        };
        let has_participants = |&column: &usize| {
            let count = rows.iter().filter(|it| participant(it.cell(column)).is_some());
            count.count() * 2 > rows.len()
        };
        if let Some(id) = first(MOODLE_IDS).filter(has_participants) {
            (columns.lms, columns.lms_id) = (Some(Lms::Moodle), Some(id));
            columns.complete_by_position(header, rows);
        } else if let Some(id) = first("id").filter(|_| first("section").is_some())
            && (first("student").is_some() || in_parts.is_some())
            && let has_id = |it: &usize| title_and_number(&header.cells[*it]).1.is_some()
        {
            (columns.lms, columns.lms_id) = (Some(Lms::Canvas), Some(id));
            columns.numbers.retain(|&it| it != id);
            columns.grades = (0..titles.len()).filter(has_id).collect();
            (columns.maximum, columns.comment, columns.status) = (None, None, None);
        } else if !columns.numbers.contains(&0)
            && !columns.name.contains(&0)
            && has_participants(&0)
        {
            let mut moodle = Self { lms: Some(Lms::Moodle), lms_id: Some(0), ..Self::default() };
            moodle.complete_by_position(header, rows);
            if moodle.maximum.is_some() && participant(header.cell(0)).is_none() {
                return Some(moodle);
            }
        }
        let is_header =
            columns.lms.is_some() || !columns.name.is_empty() || !columns.numbers.is_empty();
        is_header.then_some(columns)
    }

    /// Moodle's titles are in the teacher's language, but their order is fixed: the name follows
    /// the id, the maximum follows the grade, and comments come last, after a time or a dash.
    fn complete_by_position(&mut self, header: &SheetRow, rows: &[SheetRow]) {
        let (width, id) = (header.cells.len(), self.lms_id.unwrap_or_default());
        let is_maximum = |&column: &usize| {
            let first = rows[0].cell(column);
            first.replace(',', ".").parse::<f64>().is_ok_and(|it| it > 0.0)
                && rows.iter().all(|row| row.cell(column) == first)
        };
        // Under anonymous marking there are no names, and the status follows the id.
        let next: HashSet<_> = rows.iter().map(|row| row.cell(id + 1)).collect();
        if self.name.is_empty() && self.status != Some(id + 1) && next.len() * 2 > rows.len() {
            self.name.push(id + 1);
        }
        self.maximum = self.maximum.or_else(|| (id + 3..width).rfind(is_maximum));
        if self.grades.is_empty() {
            self.grades.extend(self.maximum.and_then(|it| it.checked_sub(1)));
        }
        let has_gaps = |column| rows.iter().any(|row| row.cell(column).is_empty());
        let last = width - 1;
        if self.maximum.is_some_and(|it| last > it + 1) && has_gaps(last) && !has_gaps(last - 1) {
            self.comment.get_or_insert(last);
        }
    }

    /// The column to fill; None if a plain list has none. `is_fixed` tells those that Canvas computes.
    pub fn grade(
        &self,
        header: &SheetRow,
        wanted: Option<&str>,
        is_fixed: impl Fn(usize) -> bool,
    ) -> Result<Option<usize>, RosterError> {
        let titles =
            |columns: &[usize]| columns.iter().map(|&it| quoted(header.cell(it))).collect();
        let every: Vec<_> =
            (0..header.cells.len()).filter(|&it| !header.cell(it).is_empty()).collect();
        let mut fitting = self.grades.clone();
        fitting.retain(|&it| !is_fixed(it));
        if let Some(name) = wanted {
            let plain = |text: &str| composed(text.trim()).to_lowercase();
            let with = |title: &dyn Fn(&str) -> String| -> Vec<_> {
                let is_named = |&it: &usize| plain(&title(header.cell(it))) == plain(name);
                every.iter().copied().filter(is_named).collect()
            };
            fitting = Some(with(&str::to_owned))
                .filter(|exact| !exact.is_empty())
                .unwrap_or_else(|| with(&|it| title_and_number(it).0));
        }
        let is_in_use = |column: &usize| {
            let own =
                self.name.iter().chain(&self.numbers).chain(&self.lms_id).chain(&self.maximum);
            is_fixed(*column) || own.into_iter().any(|it| it == column)
        };
        match (&fitting[..], wanted) {
            ([only], _) if is_in_use(only) => {
                Err(RosterError::ColumnInUse(quoted(header.cell(*only))))
            }
            (&[only], _) => Ok(Some(only)),
            ([], Some(name)) => {
                Err(RosterError::NoSuchColumn { name: quoted(name), columns: titles(&every) })
            }
            ([], None) if self.lms.is_none() => Ok(None),
            ([], None) if self.lms == Some(Lms::Moodle) => Err(RosterError::NoMaximum),
            ([], None) => Err(RosterError::NoAssignment),
            _ => Err(RosterError::SeveralColumns(titles(&fitting))),
        }
    }
}

pub fn participant(cell: &str) -> Option<&str> {
    Some(PARTICIPANT.captures(cell)?.get(1)?.as_str())
}

/// A title without the number in brackets at its end, and that number.
pub fn title_and_number(title: &str) -> (String, Option<String>) {
    let title = composed(title.trim());
    let number = BRACKETS.captures(&title).map(|it| it[1].to_owned());
    (BRACKETS.replace(&title, "").into_owned(), number)
}

fn letters(title: &str) -> String {
    let letters = title.chars().filter(|it| it.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}
