//! `baem shrink` makes a case as small as it can while a solver still fails it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::console::Console;
use super::exit::{CommandError, Status};
use super::judge_args::{JudgeArgs, warn_of_cache_errors, warn_of_missing_protections};
use super::messages::UsageError;
use super::one_case::{self, CaseWithLimits};
use super::problem_args::ProblemArgs;
use super::solver_args;
use crate::files::FileError;
use crate::job::AssemblyTrial;
use crate::job::stress::{Shrunk, StressJob};
use crate::judge::{LocalJudge, RunError, parse_duration};
use crate::progress::{Phase, Progress};
use crate::report::describe_shrinking;
use crate::snake::game::Limits;
use crate::submissions::Selection;
use crate::text::Message;

const EXAMPLES: &str = "\
baem shrink my.py data/087-longest.in > small.in
baem shrink --cmd 'ruby snake.rb' 087-longest";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_missing_positional = true)]
pub struct ShrinkArgs {
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    solver: Option<PathBuf>,
    case: PathBuf,
    #[arg(long = "cmd", value_name = "COMMAND")]
    command: Option<String>,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    shrinking: ShrinkTime,
    #[command(flatten)]
    judging: JudgeArgs,
}

#[derive(clap::Args)]
pub struct ShrinkTime {
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = parse_duration)]
    pub shrink_time: Duration,
}

pub fn run(
    args: &ShrinkArgs,
    limits: Option<Limits>,
    console: &Console,
) -> Result<Status, CommandError> {
    let mut settings = args.judging.settings(console)?;
    let selection = Selection {
        paths: args.solver.as_slice(),
        commands: args.command.as_slice(),
        include: &[],
        exclude: &[],
        languages: &settings.languages,
    };
    let submissions = solver_args::find(&selection, console)?;
    let [submission] = &submissions[..] else {
        return Err(UsageError::ManySolvers(submissions.len()).into());
    };
    let problem = &*args.problem.open(&args.judging, console)?;
    args.judging.apply_problem(&mut settings, problem);
    let CaseWithLimits { case, limits } = one_case::read(&args.case, problem, limits, console)?;

    warn_of_missing_protections(&settings, console);
    console.defer_interrupts();
    let judge = &LocalJudge::new(&settings, problem.private_paths(), console)?;
    let job =
        StressJob { problem, judge, shrink_time: args.shrinking.shrink_time, progress: console };

    let error_naming_solver =
        |cause: Message| FileError::new(Path::new(&submission.solver.name), cause).into();
    let command_error = |error| match error {
        RunError::Interrupted => CommandError::Interrupted,
        other => error_naming_solver(other.into()),
    };

    console.begin(Phase::Shrinking, 1);
    // If it is unclear which files make up the solver, choose them by trying the built-in cases.
    let trial = AssemblyTrial::on_built_in_suite(&submissions, problem, judge, console)?;
    let solver = trial.solver_of(submission).map_err(command_error)?;
    let shrunk = job.shrink(solver, case, limits).map_err(command_error)?;
    warn_of_cache_errors(&settings, console);

    match shrunk {
        Shrunk::Passes => Err(error_naming_solver(UsageError::NothingToShrink.into())),
        Shrunk::DoesNotBuild(run) => {
            Err(error_naming_solver(UsageError::DoesNotBuild(run.note()).into()))
        }
        Shrunk::Fails(findings) => {
            if let Some(found) = &findings.counterexample {
                console.print(found.case.to_bytes())?;
                for line in describe_shrinking(found, findings.diagnosis.as_ref()) {
                    console.remark(line);
                }
            }
            match findings.error {
                Some(error) => Err(command_error(error)),
                None => Ok(Status::Finding),
            }
        }
    }
}
