//! Helpers for the tests that mark a whole class. No program is run: each declares its score in a
//! comment.
//!
//! A *hand-in* is a file, folder or zip that a student submitted. The *download* is the folder with
//! all hand-ins. The *roster* is the teacher's spreadsheet of students. The *gradebook* is the copy
//! of the roster into which baem writes the marks. A mark is *held* when baem does not write it,
//! but leaves it for the teacher to decide.

mod copies;
mod invented;
mod late_work;
mod owners;
mod sheets;
mod simulation;
mod teachers_work;
mod workbooks;

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::*;
use crate::files::FileError;
use crate::judge::{Languages, SolverKind, Verdict};
use crate::progress::{NoProgress, WorkError};
use crate::submissions::{Selection, Submission};
use crate::subtask::Points;
use crate::text::Message;

/// Returns a Python program that scores `score` out of 100. The program prints `text`, so
/// programs with different texts are not copies of each other.
fn program(score: u32, text: impl std::fmt::Display) -> String {
    format!("# earns {score}\nsize = int(input())\nprint(size, '{text}')\n")
}

/// Like `program`, but long enough for copy detection. `variable` is the name of the program's only
/// variable.
fn long_program(score: u32, text: impl std::fmt::Display, variable: &str) -> String {
    let table = "0, ".repeat(50);
    format!("# earns {score}\n{variable} = int(input())\nprint({variable}, '{text}', [{table}])\n")
}

/// A download and its sheets in a temporary folder, with the flags that the teacher types.
struct Homework {
    folder: TempDir,
    /// The value of `--names`.
    names: Option<&'static str>,
    out_of: Option<Points>,
    overwrites: bool,
    late_penalty: Option<&'static str>,
    sheet: Option<&'static str>,
    grade_column: Option<&'static str>,
    /// The state that the last run saved.
    record: ClassRecord,
}

/// The result of marking a `Homework`.
struct Marked {
    class: Class,
    grades: Vec<Grade>,
    /// The cells of the gradebook. It is empty without a roster.
    gradebook: Vec<Vec<String>>,
    workbook: GradebookWorkbook,
    results: Vec<ProgramResult>,
}

impl Homework {
    fn new() -> Self {
        Self {
            folder: TempDir::new().unwrap(),
            names: None,
            out_of: None,
            overwrites: false,
            late_penalty: None,
            sheet: None,
            grade_column: None,
            record: ClassRecord::new(),
        }
    }

    /// Creates a download with one program for each pair of a path and a score.
    fn of(programs: &[(&str, u32)]) -> Self {
        let homework = Self::new();
        for &(path, score) in programs {
            homework.hand_in(path, &program(score, path));
        }
        homework
    }

    fn hand_in(&self, path: &str, content: &str) {
        let path = self.path("download").join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    fn with_roster(self, text: &str) -> Self {
        self.set_roster(text);
        self
    }

    /// Writes the roster. `content` may also be a workbook, since the format is detected from the
    /// bytes and not from the extension.
    fn set_roster(&self, content: impl AsRef<[u8]>) {
        fs::write(self.path("roster.csv"), content).unwrap();
    }

    fn set_decisions(&self, text: &str) {
        fs::write(self.path("decisions.csv"), text).unwrap();
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    #[track_caller]
    fn mark(&mut self) -> Marked {
        self.try_to_mark().unwrap_or_else(|error| panic!("{}", error_text(&error)))
    }

    fn error(&mut self) -> String {
        error_text(&self.try_to_mark().err().expect("the class is refused"))
    }

    fn try_to_mark(&mut self) -> Result<Marked, FileError> {
        let class = self.read()?;
        let results: Vec<ProgramResult> = class.programs.iter().map(stated_result).collect();
        let mut earlier = std::mem::replace(&mut self.record, ClassRecord::new());
        if let Some(roster) = &class.roster {
            earlier = earlier.restricted_to(roster);
        }
        let marking = Marking {
            class: &class,
            results: &results,
            full_score: Points::HUNDRED,
            full_mark: class.full_mark(self.out_of, Points::HUNDRED),
            earlier: &earlier,
            overwrites: self.overwrites,
        };
        let grades = marking.grades();

        let mut gradebook = Vec::new();
        let mut workbook = GradebookWorkbook::default();
        if let Some(roster) = &class.roster {
            let entries = class.students.iter().zip(&grades).map(|(student, grade)| {
                let cause = if grade.verdict == Verdict::WrongAnswer { "wrong" } else { "" };
                GradebookEntry { student, grade, cause: cause.to_owned() }
            });
            let filled = Gradebook::fill(roster, entries, &earlier, self.overwrites);
            gradebook = filled
                .rows(roster)
                .map(|row| row.into_iter().map(|cell| cell.text).collect())
                .collect();
            workbook = GradebookWorkbook::fill(roster, &filled);
            self.record.remember(roster, &filled.written);
        }
        Ok(Marked { class, grades, gradebook, workbook, results })
    }

    fn read(&self) -> Result<Class, FileError> {
        let existing = |name| Some(self.path(name)).filter(|path| path.exists());
        let options = RosterOptions {
            sheet: self.sheet,
            grade_column: self.grade_column,
            out_of: self.out_of,
        };
        let roster =
            existing("roster.csv").map(|path| Roster::read(&path, &options)).transpose()?;
        let decisions = Decisions::read(existing("decisions.csv").as_slice())?;
        let selection = Selection {
            paths: &[self.path("download")],
            commands: &[],
            include: &[],
            exclude: &[],
            languages: &LANGUAGES,
        };
        let sources = ClassSources {
            selection: &selection,
            roster,
            naming: self.names.map(|names| names.parse().unwrap()),
            decisions: &decisions,
            late_penalty: self.late_penalty.map(|penalty| penalty.parse().unwrap()),
        };
        let class = Class::read(sources, &NoProgress).map_err(|error| match error {
            WorkError::File(error) => error,
            WorkError::Interrupted => unreachable!(),
        })?;
        decisions.check_marks(class.full_mark(self.out_of, Points::HUNDRED))?;
        Ok(class)
    }
}

static LANGUAGES: std::sync::LazyLock<Languages> =
    std::sync::LazyLock::new(|| Languages::load(None).unwrap());

fn error_text(error: &FileError) -> String {
    crate::text::ToMessage::to_message(error).in_english()
}

/// Returns the result that a program declares in its comment `# earns N`. A program that has the
/// word `hard-coded` is reported to fail on newly generated cases.
fn stated_result(submission: &Submission) -> ProgramResult {
    let SolverKind::Project(project) = &submission.solver.kind else {
        panic!("{} is not a project", submission.name);
    };
    let text = String::from_utf8_lossy(&project.text);
    let score = text.split("# earns ").nth(1).and_then(|rest| rest.lines().next()).unwrap_or("0");
    let passed = score.trim().parse().unwrap();
    ProgramResult {
        verdict: if passed == 100 { Verdict::Accepted } else { Verdict::WrongAnswer },
        score: Some(score.parse().unwrap()),
        passed,
        unseen: if text.contains("hard-coded") {
            UnseenCheck::FailsMost
        } else {
            UnseenCheck::NoDoubt
        },
        note: Message::default(),
    }
}

impl Marked {
    /// Returns a line for each student, such as `Ann 20`. A held mark is shown as the code of the
    /// reason, as in `Ann draft`. A hand-in without an owner has only the code.
    fn rows(&self) -> Vec<String> {
        let row = |(student, grade): (&Student, &Grade)| match grade.mark.holds().first() {
            Some(hold) if student.has_no_owner() => hold.code().to_owned(),
            Some(hold) => format!("{} {}", student.name, hold.code()),
            None => format!("{} {}", student.name, grade.mark),
        };
        self.class.students.iter().zip(&self.grades).map(row).collect()
    }

    /// Returns, for each student, the indices of the classmates with the same program.
    fn copies(&self) -> Vec<Vec<usize>> {
        let marking = Marking {
            class: &self.class,
            results: &self.results,
            full_score: Points::HUNDRED,
            full_mark: None,
            earlier: &ClassRecord::new(),
            overwrites: false,
        };
        let assemblies: Vec<_> =
            self.class.programs.iter().map(|program| &program.solver).collect();
        find_copies(&marking, &self.grades, &assemblies)
    }

    /// Returns the bytes of the workbook with the marks filled in.
    fn workbook_bytes(&self) -> &[u8] {
        &self.workbook.copy.as_ref().expect("the roster comes back as a workbook").bytes
    }

    fn gradebook_text(&self) -> String {
        csv_text(&self.gradebook)
    }
}

fn csv_text(rows: &[Vec<String>]) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.write_record(row).unwrap();
    }
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

const MOODLE_TITLES: &str = "Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,\
    Last modified (submission),Last modified (grade),Feedback comments";
const SUBMITTED: &str = "Submitted for grading -  - ";

/// Returns a Moodle grading worksheet in English with a maximum of 20, from each student's id, name
/// and status.
fn worksheet(students: &[(u32, &str, &str)]) -> String {
    let mut text = format!("{MOODLE_TITLES}\n");
    for (id, name, status) in students {
        let date = if status.starts_with("No") { "-" } else { "\"Monday, 2 March 2026, 9:00 AM\"" };
        text += &format!("Participant {id},{name},{status},,20.00,Yes,{date},-,\n");
    }
    text
}
