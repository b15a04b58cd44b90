//! The flag `--problem`, which replaces Snake with a problem that the user describes in a file.

use std::path::PathBuf;
use std::sync::Arc;

use super::console::Console;
use super::exit::CommandError;
use super::judge_args::JudgeArgs;
use crate::own_problem::{OwnProblem, ProblemFile};
use crate::problem::Problem;
use crate::snake::{Snake, SnakeVariant};

#[derive(clap::Args, Default)]
pub struct ProblemArgs {
    #[arg(long, value_name = "FILE")]
    problem: Option<PathBuf>,
}

impl ProblemArgs {
    /// Reads the problem file, if one is given.
    pub fn file(&self) -> Result<Option<ProblemFile>, CommandError> {
        Ok(self.problem.as_deref().map(ProblemFile::read).transpose()?)
    }

    /// Returns the user's problem with its programs built, or else Snake.
    pub fn open(
        &self,
        judging: &JudgeArgs,
        console: &Console,
    ) -> Result<Arc<dyn Problem>, CommandError> {
        let Some(file) = self.file()? else {
            return Ok(Arc::new(Snake));
        };
        let problem = Arc::new(OwnProblem::build(&file, &judging.program_builder(console)?)?);
        Ok(if file.has_snake_inputs { Arc::new(SnakeVariant(problem)) } else { problem })
    }
}
