//! `baem grade` runs solvers on a suite. With `--students`, `class.rs` runs the command instead.

use std::sync::Arc;

use super::class_args::ClassArgs;
use super::consent::Programs;
use super::console::Console;
use super::exit::{CommandError, Status};
use super::finish::finish;
use super::grading::{Grading, refuse_too_many_runs};
use super::judge_args::{JudgeArgs, warn_of_cache_errors};
use super::messages::{Remark, UsageError};
use super::patch::PatchArgs;
use super::report_args::ReportArgs;
use super::solver_args::SolverArgs;
use super::suite_args::SuiteArgs;
use crate::job::grade::{GradeJob, GradeOutcome, StopRule, SuiteRuns};
use crate::job::shard::{ShardHeading, Work};
use crate::job::{Conditions, JobResult};
use crate::judge::Verdict;
use crate::snake::game::Limits;
use crate::submissions::ExpectedScores;

const EXAMPLES: &str = "\
baem grade my.py
baem grade download.zip --students --roster worksheet.csv --feedback
baem grade class-3 --cases data --report marks --excel
baem grade class-3 --cases data --report marks --excel --resume
baem grade --cmd 'ruby snake.rb' --time-limit 5s";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct GradeArgs {
    #[command(flatten)]
    pub solvers: SolverArgs,
    #[command(flatten)]
    pub suite: SuiteArgs,
    #[command(flatten)]
    pub report: ReportArgs,
    #[arg(long, conflicts_with = "all")]
    first_failure: bool,
    #[arg(long)]
    all: bool,
    #[arg(long)]
    pub resume: bool,
    #[arg(long)]
    pub sanitize: bool,
    #[command(flatten)]
    pub patching: PatchArgs,
    #[command(flatten)]
    pub class: ClassArgs,
    #[command(flatten)]
    pub judging: JudgeArgs,
}

impl GradeArgs {
    /// Returns the rule for when a solver's remaining cases are skipped.
    fn stop_rule(&self, default: StopRule) -> StopRule {
        if self.first_failure {
            StopRule::FirstFailure
        } else if self.all {
            StopRule::Never
        } else {
            default
        }
    }
}

pub fn run(
    args: &GradeArgs,
    limits: Option<Limits>,
    console: &Console,
) -> Result<Status, CommandError> {
    let mut settings = args.judging.settings(console)?;
    let mut submissions = args.solvers.find(&settings.languages, console)?;
    let destination = args.report.claim(args.resume, console)?;
    let suite = args.suite.open(limits, &args.judging, console)?;
    args.judging.apply_suite(&mut settings, &suite);
    let paths = &args.solvers.paths;
    args.judging.check_system(
        &settings,
        Programs::Found { paths, solvers: &submissions },
        console,
    )?;

    let selection = args.solvers.selection(&settings.languages);
    let scores = ExpectedScores::read(&selection, &mut submissions, suite.full_score())?;
    console.warn_of_all(&scores.unread_files);

    let rule = args.stop_rule(StopRule::default_for(&scores, &suite));
    let solvers = &args.solvers.assign(&submissions, suite.cases.len() as u64);
    refuse_too_many_runs(solvers.len(), &suite)?;
    if args.resume {
        let names = solvers.iter().map(|solver| solver.item.name.as_str());
        console.warn_of_all(destination.dropped_rows_warning(names));
    }

    let grading = Grading::open(&settings, &suite, paths, &destination, args.resume, console)?;
    let shard = args.solvers.shard.map(|shard| {
        let work = Work::Grade {
            rule,
            case_count: suite.cases.len(),
            limits: suite.limits.to_string(),
            is_trusted: !suite.problem.has_solution(),
            subtasks: suite.subtasks.clone(),
        };
        let cases = grading.suite_key();
        ShardHeading::new(shard, &submissions, solvers, (work, cases), &settings)
    });

    let job = GradeJob { sanitizes_all: args.sanitize, ..grading.job(solvers, suite, rule) };
    let GradeOutcome { job: mut result, reused: reused_count } = job.run();
    result.expect_scores(&scores);
    if args.resume {
        console.remark(Remark::Resumed { results: reused_count });
    }
    if args.judging.lacks_time_limit(result.cases.judging) && has_unexpected_time_out(&result) {
        result.diagnostics.error(UsageError::NoTimeLimit);
    }
    warn_of_cache_errors(&settings, console);

    let mut report = args.report.report_of(result, Some(Conditions::of(&settings)));
    report.shard = shard;
    report.has_journal = true;
    if args.patching.is_requested() {
        let problem = Arc::clone(&report.job.cases.problem);
        let patching =
            args.patching.job_for(&*problem, report.job.cases.limits, &grading.judge, console);
        args.patching.add_patches(&patching, &submissions, &mut report, &destination, console);
    }
    finish(&mut report, &destination, console)
}

/// Whether any solver with an unexpected result exceeded the time limit on some case.
fn has_unexpected_time_out(job: &JobResult<SuiteRuns>) -> bool {
    let failing_solvers = job.solvers.iter().filter(|solver| solver.should_fail_job(&job.cases));
    let mut failures = failing_solvers.flat_map(|solver| solver.runs.failures());
    failures.any(|(_, run)| run.verdict == Verdict::TimeLimit)
}
