//! `baem check` checks a contest for its setter: the cases, the expected result of each solution,
//! the known mistakes and the time limit.

use std::path::PathBuf;
use std::slice;

use super::consent::Programs;
use super::console::Console;
use super::exit::{CommandError, Status};
use super::finish::finish;
use super::grading::{Grading, refuse_too_many_runs};
use super::judge_args::{JudgeArgs, warn_of_cache_errors};
use super::messages::UsageError;
use super::problem_args::ProblemArgs;
use super::report_args::ReportArgs;
use super::solver_args::find;
use super::suite_args::open_for_problem;
use crate::files::storage::Storage;
use crate::job::check::{MeasuringLimit, TimeLimitEvidence};
use crate::job::grade::StopRule;
use crate::job::{Conditions, Shard};
use crate::judge::Mode;
use crate::progress::Progress;
use crate::report::CheckRecord;
use crate::snake::audit::{Audit, ScoringGaps};
use crate::snake::game::Limits;
use crate::submissions::{ExpectedScores, Selection};
use crate::suite::{Manifest, Suite};
use crate::text::{Message, ToMessage};

const EXAMPLES: &str = "\
baem check data --solvers solutions
baem check data --solvers solutions --time-limit 2s --no-allowance";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct CheckArgs {
    #[arg(value_name = "SUITE")]
    suite: PathBuf,
    #[arg(long, value_name = "DIR")]
    solvers: PathBuf,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    judging: JudgeArgs,
}

pub fn run(
    args: &CheckArgs,
    limits: Option<Limits>,
    console: &Console,
) -> Result<Status, CommandError> {
    let mut settings = args.judging.settings(console)?;
    let paths = slice::from_ref(&args.solvers);
    let languages = &settings.languages;
    let selection = Selection { paths, commands: &[], include: &[], exclude: &[], languages };
    let mut submissions = find(&selection, console)?;
    let destination = args.report.claim(false, console)?;

    let mut suite =
        open_for_problem(Some(&args.suite), &args.problem, limits, &args.judging, console)?;
    console.warn_of_all(&suite.warnings);
    if let Some(manifest) = Manifest::find_in(&args.suite, &Storage::Disk)? {
        suite.errors.extend(manifest.missing_cases());
    }
    if let Some(cause) = why_ungradable(&suite) {
        return report_ungradable(&suite, cause, console);
    }
    let scores = ExpectedScores::read(&selection, &mut submissions, suite.full_score())?;
    if let Some(unread) = scores.unread_files.first() {
        return Err(unread.clone().into());
    }
    refuse_too_many_runs(submissions.len(), &suite)?;

    args.judging.apply_suite(&mut settings, &suite);
    // The time of a warm run is not the time that a judge would measure, because a warm run reuses
    // a running interpreter. So start a new process for each run.
    settings.mode = Mode::Fresh;
    args.judging.check_system(
        &settings,
        Programs::Found { paths, solvers: &submissions },
        console,
    )?;
    let gaps = scoring_gaps(&suite, console)?;

    // A subtask earns nothing once one of its cases fails, so its other cases can be skipped.
    // Without subtasks, each case adds to the score, so a solver may need to run them all.
    let rule = if suite.subtasks.is_empty() {
        StopRule::default_for(&scores, &suite)
    } else {
        StopRule::FirstFailure
    };
    let solvers = Shard::ONLY.assign(&submissions, suite.cases.len() as u64);
    let mut measuring = MeasuringLimit::first(args.judging.stated_time_limit(suite.judging));
    let (mut job, evidence) = loop {
        settings.limits.cpu = measuring.time;
        let grading = Grading::open(&settings, &suite, paths, &destination, false, console)?;
        let mut job = grading.job(&solvers, suite, rule).run_without_diagnosis().job;
        job.expect_scores(&scores);

        let evidence = TimeLimitEvidence::of(&job, measuring, &settings);
        match evidence.measure_again {
            Some(higher) if !job.is_partial() && !console.is_interrupted() => {
                measuring = higher;
                suite = job.cases;
            }
            _ => break (job, evidence),
        }
    };
    evidence.apply_to(&mut job);
    settings.limits.cpu = evidence.limit;
    warn_of_cache_errors(&settings, console);

    let check = CheckRecord::new(&job, gaps, evidence);
    let mut report = args.report.report_of(job, Some(Conditions::of(&settings)));
    report.check = Some(check);
    finish(&mut report, &destination, console)
}

/// Returns the reason why no solution can be scored on `suite`, if there is one.
fn why_ungradable(suite: &Suite) -> Option<Message> {
    if suite.cases.is_empty() {
        return Some(UsageError::NoValidCase.into());
    }
    suite.subtasks.check_cases().err().map(Message::from)
}

/// Ends a check whose suite has no valid case, or has a subtask that is worth points but has no
/// valid case. If the suite has errors, they are printed as the result of the check (exit code 1).
/// Otherwise `cause` is returned as an error (exit code 2).
fn report_ungradable(
    suite: &Suite,
    cause: Message,
    console: &Console,
) -> Result<Status, CommandError> {
    if suite.errors.is_empty() {
        return Err(CommandError::Other(cause));
    }
    for line in suite.errors.iter().map(ToMessage::to_message).chain([cause]) {
        console.print(format!("{line}\n"))?;
    }
    Ok(Status::Finding)
}

/// Audits the suite. Returns `None` unless its problem is Snake, whose mistakes baem knows.
fn scoring_gaps(suite: &Suite, console: &Console) -> Result<Option<ScoringGaps>, CommandError> {
    if !suite.problem.has_replays() {
        return Ok(None);
    }
    let audits = Audit::for_each_subtask(suite, console)?;
    console.warn_of_all(audits.iter().flat_map(|audit| &audit.errors));
    Ok(Some(ScoringGaps::of(&audits, suite)))
}
