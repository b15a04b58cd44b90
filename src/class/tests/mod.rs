//! Tests of hand-in ownership and held marks. No program is run: each declares its score in its
//! first line.

mod invented;
mod owners;
mod sheets;
mod simulation;
mod teachers_work;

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

/// A Python program that earns `score` of 100. Programs with different `variants` are no copies.
fn program(score: u32, variant: impl std::fmt::Display) -> String {
    format!("# earns {score}\nsize = int(input())\nprint(size, '{variant}')\n")
}

/// A download and its sheets in a temporary folder, with the flags that the teacher types.
struct Homework {
    folder: TempDir,
    names: Option<&'static str>,
    out_of: Option<Points>,
    overwrites: bool,
    /// What the last run remembers.
    record: ClassRecord,
}

struct Marked {
    class: Class,
    grades: Vec<Grade>,
    /// The cells of the gradebook. It is empty without a roster.
    gradebook: Vec<Vec<String>>,
}

impl Homework {
    fn new() -> Self {
        Self {
            folder: TempDir::new().unwrap(),
            names: None,
            out_of: None,
            overwrites: false,
            record: ClassRecord::new(),
        }
    }

    /// A download of programs, each given by its path and by what it earns.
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

    fn set_roster(&self, text: &str) {
        fs::write(self.path("roster.csv"), text).unwrap();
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
            earlier = earlier.applied_to(roster);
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
            self.record.remember(roster, &filled.written);
        }
        Ok(Marked { class, grades, gradebook })
    }

    fn read(&self) -> Result<Class, FileError> {
        let existing = |name| Some(self.path(name)).filter(|path| path.exists());
        let options = RosterOptions { grade_column: None, out_of: self.out_of };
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
        unseen: UnseenCheck::NoDoubt,
        note: Message::default(),
    }
}

impl Marked {
    /// Each row as the student's name and their mark, or the code of the hold. A hand-in without an
    /// owner has only the code.
    fn rows(&self) -> Vec<String> {
        let row = |(student, grade): (&Student, &Grade)| match grade.mark.holds().first() {
            Some(hold) if student.has_no_owner() => hold.code().to_owned(),
            Some(hold) => format!("{} {}", student.name, hold.code()),
            None => format!("{} {}", student.name, grade.mark),
        };
        self.class.students.iter().zip(&self.grades).map(row).collect()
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

/// An English worksheet out of 20, from each student's id, name and status.
fn worksheet(students: &[(u32, &str, &str)]) -> String {
    let mut text = format!("{MOODLE_TITLES}\n");
    for (id, name, status) in students {
        let date = if status.starts_with("No") { "-" } else { "\"Monday, 2 March 2026, 9:00 AM\"" };
        text += &format!("Participant {id},{name},{status},,20.00,Yes,{date},-,\n");
    }
    text
}
