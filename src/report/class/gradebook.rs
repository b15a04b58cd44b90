//! Filling the roster with scores and comments, for `gradebook.csv`.

use std::io::{self, Write};

use super::cause::one_line_cause;
use crate::files::{FileError, LineError};
use crate::job::JobResult;
use crate::job::class::{ClassResult, Grade};
use crate::job::grade::SuiteRuns;
use crate::judge::Verdict;
use crate::report::Bom;
use crate::report::csv_writer::as_text;
use crate::submissions::class::{Lms, Roster};
use crate::subtask::Points;
use crate::text::{Quoted, escape_xml, messages, quoted};

/// The title of the column that a plain list gets.
const NEW_COLUMN: &str = "score";
/// What starts baem's part of a comment, so that a later run replaces only that.
const COMMENT_MARK: &str = "[baem] ";
/// Canvas's mark for a student who is excused.
const EXCUSED: &str = "EX";

messages! {
    enum GradebookWarning {
        Replaced { earlier: Quoted, score: Points },
        Kept { earlier: Quoted },
        NewColumn(&'static str),
    }
}

pub struct Gradebook {
    rows: Vec<Vec<String>>,
    pub warnings: Vec<FileError>,
}

impl Gradebook {
    pub fn of(class: &ClassResult, roster: &Roster, job: &JobResult<SuiteRuns>) -> Self {
        let mut rows: Vec<_> = roster.rows.iter().map(|row| row.cells.clone()).collect();
        let width = rows.iter().map(Vec::len).max().unwrap_or_default();
        let (column, mut warnings) = (roster.grade_column.unwrap_or(width), Vec::new());
        // Moodle refuses rows of different widths.
        (rows.iter_mut()).for_each(|row| row.resize(width.max(column + 1), String::new()));
        if roster.grade_column.is_none() {
            rows[roster.header][column] = NEW_COLUMN.to_owned();
            warnings.push(FileError::new(&roster.path, GradebookWarning::NewColumn(NEW_COLUMN)));
        }
        for grade in &class.grades {
            let Some(student) = grade.student.roster_row.map(|it| &roster.students[it]) else {
                continue;
            };
            let worth = student.maximum.unwrap_or(class.out_of);
            let (score, row) =
                (grade.score.map(|it| it.scaled(class.out_of, worth)), &mut rows[student.position]);
            let warning = fill(&mut row[column], grade, score);
            let is_kept = matches!(warning, Some(GradebookWarning::Kept { .. }));
            if let Some(comment) = roster.comment_column.filter(|_| !is_kept) {
                let cause = one_line_cause(grade, job).for_csv().to_string();
                // Moodle shows a comment as HTML.
                let cause =
                    if roster.lms == Some(Lms::Moodle) { escape_xml(&cause) } else { cause };
                row[comment] = with_cause(&row[comment], &cause);
            }
            warnings
                .extend(warning.map(|it| LineError::new(student.line, it).in_file(&roster.path)));
        }
        // An LMS takes the first row for the header, and Excel's line `sep=;` would be untrue.
        let is_separator = rows[0][0].starts_with("sep=");
        rows.drain(..roster.lms.map_or(is_separator.into(), |_| roster.header));
        Self { rows, warnings }
    }

    pub fn write(&self, bom: Bom, out: &mut dyn Write) -> io::Result<()> {
        bom.write(out)?;
        let mut csv = csv::Writer::from_writer(out);
        for row in &self.rows {
            // A lone dash is Moodle's "never", and no formula.
            let cells =
                row.iter().map(|it| if it == "-" { it.clone() } else { as_text(it.clone()) });
            csv.write_record(cells)?;
        }
        csv.flush()
    }
}

/// A mark that is there is replaced only by one that work has earned.
fn fill(cell: &mut String, grade: &Grade, score: Option<Points>) -> Option<GradebookWarning> {
    let (stated, earlier) = (cell.trim().replace(',', "."), quoted(cell));
    let is_kept = grade.verdict == Verdict::Missing || stated.eq_ignore_ascii_case(EXCUSED);
    match score {
        _ if ["", "-"].contains(&stated.as_str())
            || stated.parse().ok() == score && score.is_some() =>
        {
            score.into_iter().for_each(|it| *cell = it.to_string());
            None
        }
        Some(score) if !is_kept => {
            *cell = score.to_string();
            Some(GradebookWarning::Replaced { earlier, score })
        }
        _ => Some(GradebookWarning::Kept { earlier }),
    }
}

fn with_cause(comment: &str, cause: &str) -> String {
    let own = comment.split_once(COMMENT_MARK).map_or(comment, |(own, _)| own.trim_end());
    match (own, cause) {
        (_, "") => own.to_owned(),
        ("", _) => format!("{COMMENT_MARK}{cause}"),
        _ => format!("{own} {COMMENT_MARK}{cause}"),
    }
}
