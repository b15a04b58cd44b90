//! The flags of `grade` for marking the work of a class of students.

use std::path::PathBuf;

use crate::class::{LatePenalty, Naming};
use crate::subtask::Points;
use crate::text::{Message, messages};

/// The heading under which the help lists these flags.
const CLASS: &str = "class";

messages! {
    enum ClassFlagError {
        /// `--out-of` is zero.
        OutOfNothing,
    }
}

#[derive(clap::Args)]
pub struct ClassArgs {
    #[arg(long, conflicts_with_all = ["commands", "shard", "first_failure"], help_heading = CLASS)]
    pub students: bool,
    #[arg(long, value_name = "FILE", requires = "students", help_heading = CLASS)]
    pub roster: Option<PathBuf>,
    #[arg(long, value_name = "NAME", requires = "roster", help_heading = CLASS)]
    pub sheet: Option<String>,
    #[arg(long, value_name = "NAME", requires = "roster", help_heading = CLASS)]
    pub grade_column: Option<String>,
    #[arg(long, requires = "students", help_heading = CLASS)]
    pub feedback: bool,
    #[arg(long, value_name = "FILE", requires = "students", help_heading = CLASS)]
    pub decisions: Vec<PathBuf>,
    #[arg(long, value_name = "SCHEME", requires = "students", help_heading = CLASS)]
    #[arg(value_parser = parse_naming)]
    pub names: Option<Naming>,
    #[arg(long, value_name = "N", requires = "students", help_heading = CLASS)]
    #[arg(value_parser = parse_full_mark)]
    pub out_of: Option<Points>,
    #[arg(long, requires = "roster", help_heading = CLASS)]
    pub overwrite_marks: bool,
    #[arg(long, value_name = "SHARE", requires = "students", help_heading = CLASS)]
    #[arg(value_parser = parse_late_penalty)]
    pub late_penalty: Option<LatePenalty>,
    #[arg(long, requires = "students", help_heading = CLASS)]
    pub sources: bool,
}

fn parse_naming(text: &str) -> Result<Naming, Message> {
    Ok(text.parse::<Naming>()?)
}

fn parse_late_penalty(text: &str) -> Result<LatePenalty, Message> {
    Ok(text.parse::<LatePenalty>()?)
}

fn parse_full_mark(text: &str) -> Result<Points, Message> {
    match text.parse::<Points>()? {
        Points::ZERO => Err(ClassFlagError::OutOfNothing.into()),
        points => Ok(points),
    }
}
