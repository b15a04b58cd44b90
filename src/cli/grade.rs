//! `baem grade`: the flags of the command that runs solvers on a suite, and running it.

use super::class_args::{Class, ClassArgs};
use super::consent::Programs;
use super::console::Console;
use super::exit::{CommandError, Status};
use super::finish::finish;
use super::judge_args::{JudgeArgs, warn_of_cache_errors};
use super::messages::{Remark, UsageError};
use super::report_args::ReportArgs;
use super::solver_args::SolverArgs;
use super::suite_args::SuiteArgs;
use crate::game::Limits;
use crate::job::class::ClassResult;
use crate::job::grade::{Confirmation, GradeJob, Journal, StopRule, SuiteRuns, case_keys};
use crate::job::shard::{ShardHeading, Work};
use crate::job::{Conditions, JobResult};
use crate::judge::{Fingerprint, LocalJudge, Verdict};

/// Each run takes about 100 bytes of memory until the report is written.
const MAX_RUNS: u64 = 50_000_000;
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
    solvers: SolverArgs,
    #[command(flatten)]
    suite: SuiteArgs,
    #[command(flatten)]
    report: ReportArgs,
    #[arg(long, conflicts_with = "all")]
    first_failure: bool,
    #[arg(long)]
    all: bool,
    #[arg(long)]
    resume: bool,
    #[arg(long)]
    sanitize: bool,
    #[command(flatten)]
    class: ClassArgs,
    #[command(flatten)]
    judging: JudgeArgs,
}

pub fn run(
    args: &GradeArgs,
    limits: Option<Limits>,
    console: &Console,
) -> Result<Status, CommandError> {
    let mut settings = args.judging.settings(console)?;
    let (all, class) = match args.class.students {
        true => {
            let selection = args.solvers.selection(&settings.languages);
            let (programs, class) = args.class.read(&selection, console)?;
            (programs, Some(class))
        }
        false => (args.solvers.find(&settings.languages, console)?, None),
    };
    let destination = args.report.claim(args.resume, console)?;
    let suite = args.suite.open(limits, console)?;
    args.judging.follow_package(&mut settings, suite.judging);
    let paths = &args.solvers.paths;
    let programs = match class {
        Some(_) => Programs::OfClass { paths },
        None => Programs::Found { paths, solvers: &all },
    };
    args.judging.check_system(&settings, programs, console)?;

    let mut private = [&args.solvers.paths[..], &suite.paths, &destination.paths()].concat();
    private.extend(args.class.roster.clone());
    let judge = &LocalJudge::new(&settings, &private, console)?;
    let rule = match (args.first_failure, args.all || class.is_some()) {
        (true, _) => StopRule::FirstFailure,
        (_, true) => StopRule::Never,
        _ => StopRule::ThirdTimeOut,
    };
    let solvers = &args.solvers.assign(&all, suite.cases.len() as u64);
    let runs = solvers.len() as u64 * suite.cases.len() as u64;
    if runs > MAX_RUNS {
        return Err(UsageError::TooManyRuns { runs, max: MAX_RUNS }.into());
    }
    if args.resume && class.is_none() {
        let names = solvers.iter().map(|it| it.item.name.as_str());
        console.warn_of_all(destination.rows_that_leave(names));
    }
    let case_keys = &case_keys(&suite, console)?;
    let journal = Journal::open(destination.folder(), args.resume)?;
    console.warn_of_all(&journal.kept);
    let shard = args.solvers.shard.map(|shard| {
        let work = Work::Grade {
            rule,
            case_count: suite.cases.len(),
            limits: suite.limits.to_string(),
            is_trusted: suite.is_trusted,
            subtasks: suite.subtasks.clone(),
        };
        let cases = Fingerprint::default().and_all(case_keys);
        ShardHeading::new(shard, &all, solvers, (work, cases), &settings)
    });
    let job = GradeJob {
        solvers,
        suite,
        case_keys,
        rule,
        confirmation: match class {
            Some(_) => Confirmation::EveryFailure,
            None => Confirmation::FirstFailure,
        },
        sanitizes_all: args.sanitize,
        judge,
        journal: &journal,
        progress: console,
    };
    let (mut job, results) = job.run();
    if args.resume {
        console.remark(Remark::Resumed { results });
    }
    if args.judging.lacks_time_limit(job.cases.judging) && has_unexpected_time_out(&job) {
        job.diagnostics.error(UsageError::NoTimeLimit);
    }
    let mut class =
        class.map(|Class { students, roster }| ClassResult::of(&mut job, students, roster));
    if let Some(class) = class.as_mut().filter(|_| args.class.feedback) {
        class.add_feedback(&mut job, &all, judge, console);
    }
    warn_of_cache_errors(&settings, console);
    let mut report = args.report.of(job, Some(Conditions::of(&settings)));
    (report.shard, report.class, report.has_journal) = (shard, class, true);
    finish(&mut report, &destination, console)
}

fn has_unexpected_time_out(job: &JobResult<SuiteRuns>) -> bool {
    let findings = job.solvers.iter().filter(|solver| solver.is_finding(&job.cases));
    let mut failures = findings.flat_map(|solver| solver.runs.failures());
    failures.any(|(_, run)| run.verdict == Verdict::TimeLimit)
}
