//! `baem shrink`

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::console::Console;
use super::exit::{CommandError, Status};
use super::{judging, one_case, selection};
use crate::files::FileError;
use crate::game::Limits;
use crate::judge::{JudgeContext, RunError, Selection, parse_duration};
use crate::report::describe_shrinking;
use crate::stress::{Shrunk, Stress};

const EXAMPLES: &str = "\
Examples:
  baem shrink my.py data/087-longest.in > small.in
  baem shrink --cmd 'ruby snake.rb' 087-longest

The exit code is 1 if a failing case is printed, and 2 if the solver passes CASE.";

/// Print the smallest case that can be found on which a solver still fails
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_missing_positional = true)]
pub struct Args {
    /// A source or an executable
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    solver: Option<PathBuf>,

    /// A case that it fails: a file, `-` for stdin, or the name of a built-in case
    case: PathBuf,

    /// A command line, in place of SOLVER
    #[arg(long = "cmd", value_name = "COMMAND")]
    command: Option<String>,

    #[command(flatten)]
    shrinking: ShrinkTime,

    #[command(flatten)]
    judging: judging::Args,
}

#[derive(clap::Args)]
pub struct ShrinkTime {
    /// Spend at most this long on shrinking and explaining a failure
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = parse_duration)]
    pub shrink_time: Duration,
}

pub fn run(args: &Args, limits: Option<Limits>, console: &Console) -> Result<Status, CommandError> {
    let settings = args.judging.settings(console)?;
    let selection = Selection {
        paths: args.solver.as_slice(),
        commands: args.command.as_slice(),
        include: &[],
        exclude: &[],
        languages: &settings.languages,
    };
    let solvers = selection::find(&selection, console)?.solvers;
    let [solver] = &solvers[..] else {
        let count = solvers.len();
        return Err(CommandError::Other(format!(
            "the folder holds {count} solvers; name one, or use `baem stress`"
        )));
    };
    let (case, limits) = one_case::read(&args.case, limits, console)?;
    judging::warn_of_system(&settings, console);
    console.defer_interrupts();
    let stress = Stress {
        context: &JudgeContext::new(&settings, &[], console)?,
        shrink_time: args.shrinking.shrink_time,
        progress: console,
    };
    let in_solver =
        |cause: String| CommandError::from(FileError::new(Path::new(&solver.name), cause));
    let failure = |error| match error {
        RunError::Interrupted => CommandError::Interrupted,
        other => in_solver(other.to_string()),
    };
    let (shrunk, error) = stress.shrink(solver, case, limits).map_err(failure)?;
    judging::warn_of_cache_trouble(&settings, console);
    match shrunk {
        Shrunk::Passes => Err(in_solver(
            "passes this case, so there is nothing to shrink; `baem stress` looks for one that it fails".into(),
        )),
        Shrunk::DoesNotBuild(note) => Err(in_solver(format!("does not build: {note}"))),
        Shrunk::To(found) => {
            console.print(found.case.to_string())?;
            describe_shrinking(&found).iter().for_each(|line| console.remark(line));
            error.map_or(Ok(Status::Finding), |error| Err(failure(error)))
        }
    }
}
