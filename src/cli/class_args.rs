//! The flags of `grade` for a class, and reading the class that they name.

use std::path::PathBuf;

use super::console::Console;
use super::exit::CommandError;
use super::messages::{Remark, UsageError};
use crate::submissions::class::{Download, Roster, Student, students};
use crate::submissions::{Selection, Submission};
use crate::text::first_few;

const CLASS: &str = "class";

#[derive(clap::Args)]
pub struct ClassArgs {
    #[arg(long, conflicts_with_all = ["commands", "shard", "first_failure"], help_heading = CLASS)]
    pub students: bool,
    #[arg(long, value_name = "FILE", requires = "students", help_heading = CLASS)]
    pub roster: Option<PathBuf>,
    #[arg(long, value_name = "NAME", requires = "roster", help_heading = CLASS)]
    grade_column: Option<String>,
    #[arg(long, requires = "students", help_heading = CLASS)]
    pub feedback: bool,
}

pub struct Class {
    pub students: Vec<Student>,
    pub roster: Option<Roster>,
}

impl ClassArgs {
    /// The programs of all students, and whose they are.
    pub fn read(
        &self,
        selection: &Selection,
        console: &Console,
    ) -> Result<(Vec<Submission>, Class), CommandError> {
        let read = |path| Roster::read(path, self.grade_column.as_deref());
        let roster = self.roster.as_deref().map(read).transpose()?;
        let download = Download::read(selection, self.roster.as_deref(), console)?;
        console.warn_of_all(&download.warnings);
        if !download.passed_over.is_empty() {
            console.remark(Remark::NobodysFiles(first_few(&download.passed_over)));
        }
        if download.hand_ins.is_empty() {
            return Err(UsageError::NoSubmission.into());
        }
        let students = students(download.hand_ins, roster.as_ref());
        Ok((download.programs, Class { students, roster }))
    }
}
