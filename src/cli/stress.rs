//! `baem stress` generates cases until a solver fails one, and shrinks that case.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::consent::Programs;
use super::console::Console;
use super::exit::{CommandError, Status};
use super::finish::finish;
use super::judge_args::{JudgeArgs, warn_of_cache_errors};
use super::messages::{Remark, UsageError};
use super::patch::PatchArgs;
use super::problem_args::ProblemArgs;
use super::report_args::ReportArgs;
use super::shrink::ShrinkTime;
use super::solver_args::SolverArgs;
use super::suite_args::{load_suite, require_cases};
use super::values::{path_to_write, whole_number};
use crate::job::patch::PatchJob;
use crate::job::shard::{ShardHeading, Work};
use crate::job::stress::{Budget, CaseSource, StressJob};
use crate::job::{AssemblyTrial, Conditions};
use crate::judge::{Fingerprint, LocalJudge, parse_duration};
use crate::package::read_package;
use crate::problem::Problem;
use crate::snake::game::Limits;
use crate::suite::Addition;

const EXAMPLES: &str = "\
baem stress my.py
baem stress class-3 --seed 7 --runs 2000 --add-to data
baem stress my.cpp --family tail-chase --time 1m";
/// Random seeds stay below this, because a spreadsheet would round a longer number in a report.
const RANDOM_SEED_LIMIT: u64 = 1_000_000_000;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct StressArgs {
    #[command(flatten)]
    solvers: SolverArgs,
    #[command(flatten)]
    problem: ProblemArgs,
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = whole_number(0..=u64::MAX))]
    seed: Option<u64>,
    #[arg(long, value_name = "N", value_parser = whole_number(1..=u64::MAX))]
    runs: Option<u64>,
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    time: Option<Duration>,
    #[arg(long, value_name = "F")]
    family: Option<String>,
    #[arg(long, value_name = "DIR", value_parser = path_to_write())]
    add_to: Option<PathBuf>,
    #[command(flatten)]
    shrinking: ShrinkTime,
    #[command(flatten)]
    patching: PatchArgs,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    judging: JudgeArgs,
}

pub fn run(
    args: &StressArgs,
    limits: Option<Limits>,
    console: &Console,
) -> Result<Status, CommandError> {
    if args.solvers.shard.is_some() && args.seed.is_none() {
        return Err(UsageError::ShardWithoutSeed.into());
    }

    let mut settings = args.judging.settings(console)?;
    let submissions = args.solvers.find(&settings.languages, console)?;
    let destination = args.report.claim(false, console)?;
    let problem = args.problem.open(&args.judging, console)?;
    args.judging.apply_problem(&mut settings, &*problem);
    let open_addition = |suite| addition_to(suite, &problem, limits, &args.judging, console);
    let addition = args.add_to.as_deref().map(open_addition).transpose()?;

    let limits = limits_for(limits, addition.as_ref())?;
    let seed = args.seed.unwrap_or_else(random_seed);
    let problem = &*problem;
    let source =
        CaseSource::new(problem, problem.built_in_suite()?, args.family.as_deref(), seed, limits)
            .map_err(CommandError::Other)?;
    let programs = Programs::Found { paths: &args.solvers.paths, solvers: &submissions };
    args.judging.check_system(&settings, programs, console)?;
    if args.seed.is_none() {
        console.remark(Remark::Seed(seed));
    }

    let mut hidden_from_solvers = args.solvers.paths.clone();
    hidden_from_solvers.extend(destination.paths());
    hidden_from_solvers.extend(args.add_to.clone());
    hidden_from_solvers.extend_from_slice(problem.private_paths());
    let judge = &LocalJudge::new(&settings, &hidden_from_solvers, console)?;

    let budget = Budget::new(args.runs, args.time);
    let shrink_time = args.shrinking.shrink_time;
    let solvers = &args.solvers.assign(&submissions, budget.max_runs());
    let job = StressJob { problem, judge, shrink_time, progress: console };
    // If it is unclear which files make up a solver, run each possible set of files on the built-in
    // cases, and keep the best set.
    let chosen = AssemblyTrial::on_built_in_suite(&submissions, problem, judge, console)?
        .choose_all(solvers);
    let mut result = job.run(&chosen.assigned(), &source, budget);
    chosen.record_in(&mut result);
    warn_of_cache_errors(&settings, console);

    let mut report = args.report.report_of(result, Some(Conditions::of(&settings)));
    report.shard = args.solvers.shard.map(|shard| {
        let cases = Fingerprint::default()
            .and_all(&args.family)
            .and_all([limits.to_string(), budget.max_runs().to_string()]);
        let work = (Work::Stress(report.job.cases.clone()), cases);
        ShardHeading::new(shard, &submissions, solvers, work, &settings)
    });

    // Search for a patch by default only if there is a single solver, since the search is slow.
    let is_single_unsharded = submissions.len() == 1 && args.solvers.shard.is_none();
    if args.patching.is_requested() || (is_single_unsharded && !args.patching.is_declined()) {
        let family = args.family.as_deref();
        let solvers = report.job.solvers.iter();
        let found = solvers.filter_map(|solver| solver.runs.original_failure(&source)).collect();
        let patching =
            PatchJob { family, found, ..args.patching.job_for(problem, limits, judge, console) };
        args.patching.add_patches(&patching, &submissions, &mut report, &destination, console);
    }
    let status = finish(&mut report, &destination, console);

    if let Some(addition) = addition {
        let counterexamples =
            report.job.solvers.iter().filter_map(|solver| solver.runs.counterexample());
        for file in addition.add(counterexamples.map(|found| &found.case), problem)? {
            console.remark(Remark::Added(file));
        }
    }
    status
}

/// Checks that the suite of `--add-to` can be extended with cases of `problem`. A suite made by
/// hand may not record its problem, so for a user's own problem this also checks that the stored
/// answers agree with that problem's solution.
fn addition_to(
    suite: &Path,
    problem: &Arc<dyn Problem>,
    limits: Option<Limits>,
    judging: &JudgeArgs,
    console: &Console,
) -> Result<Addition, CommandError> {
    let addition = Addition::to(suite, &**problem, limits, read_package)?;
    if problem.identity().is_some() && addition.has_cases() {
        require_cases(load_suite(suite, Arc::clone(problem), None, judging, console)?, console)?;
    }
    Ok(addition)
}

/// Draws a seed from the randomness that the standard library keeps for its hash maps.
fn random_seed() -> u64 {
    RandomState::new().hash_one(()) % RANDOM_SEED_LIMIT
}

/// Returns the limits for generated cases. With `--add-to` they must fit within the target suite's
/// limits, so that every counterexample is valid in that suite.
fn limits_for(asked: Option<Limits>, addition: Option<&Addition>) -> Result<Limits, UsageError> {
    match (asked, addition.and_then(|addition| addition.limits)) {
        (Some(asked), Some(suite_limits)) if !suite_limits.allow(asked) => {
            Err(UsageError::LimitsPastSuite { own: suite_limits, asked })
        }
        (asked, suite_limits) => Ok(asked.or(suite_limits).unwrap_or(Limits::BOJ)),
    }
}
