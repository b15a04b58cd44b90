//! `baem grade`

use super::console::Console;
use super::exit::{CommandError, Status};
use super::reporting::{self, Conclusion};
use super::{judging, selection};
use crate::files::printable::counted;
use crate::game::Limits;
use crate::grade::{Batch, Journal, StopRule, case_keys, grade_solvers};
use crate::judge::{Fingerprint, JudgeContext};
use crate::merge::{ShardFile, Work};

const EXAMPLES: &str = "\
Examples:
  baem grade my.py
  baem grade class-3 --cases data --report marks --excel
  baem grade class-3 --cases data --report marks --excel --resume
  baem grade --cmd 'ruby snake.rb' --time-limit 5s

`baem doctor` lists the languages, and what the sandbox stops on this system.";

/// Build solvers and run each on every case
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    selection: selection::Args,

    #[command(flatten)]
    reporting: reporting::Args,

    /// Skip a solver's cases after its first failure
    #[arg(long, conflicts_with = "all")]
    first_failure: bool,

    /// Run every case; by default those after a solver's third time-out are skipped
    #[arg(long)]
    all: bool,

    /// Continue the report: run only what is missing from it, or has changed
    #[arg(long)]
    resume: bool,

    #[command(flatten)]
    judging: judging::Args,
}

pub fn run(args: &Args, limits: Option<Limits>, console: &Console) -> Result<Status, CommandError> {
    let settings = args.judging.settings(console)?;
    let found = args.selection.find(&settings.languages, console)?;
    let destination = args.reporting.report.claim(args.resume, console)?;
    let suite = args.reporting.open_suite(limits, console)?;
    judging::warn_of_system(&settings, console);

    let mut private = args.selection.paths.clone();
    private.extend(suite.places.iter().cloned());
    private.extend(destination.places());
    let context = JudgeContext::new(&settings, &private, console)?;
    let journal = Journal::open(destination.folder(), args.resume)?;
    let rule = match (args.first_failure, args.all) {
        (true, _) => StopRule::FirstFailure,
        (_, true) => StopRule::Never,
        _ => StopRule::ThirdTimeOut,
    };
    let batch = Batch {
        solvers: &args.selection.deal(&found, suite.cases.len() as u64),
        suite: &suite,
        case_keys: &case_keys(&suite, console)?,
        rule,
        context: &context,
        journal: &journal,
    };
    let shard = args.selection.shard.map(|shard| {
        let work = Work::Grade {
            rule,
            case_count: suite.cases.len(),
            limits: suite.limits.to_string(),
            is_trusted: suite.is_trusted,
        };
        let cases = Fingerprint::default().and_all(batch.case_keys);
        ShardFile::new(
            shard,
            &found.solvers,
            batch.solvers,
            (work, cases),
            &settings,
        )
    });
    let grading = grade_solvers(batch, console);
    if args.resume {
        console.remark(format!(
            "resumed: {} kept",
            counted(grading.reused, "earlier result")
        ));
    }
    judging::warn_of_cache_trouble(&settings, console);
    let is_partial = grading.solvers.iter().any(|solver| solver.is_partial);
    let errors = found.errors.iter().chain(&suite.errors);
    let conclusion = Conclusion {
        destination,
        suite: &suite,
        conditions: Some(&settings.conditions()),
        has_journal: true,
        shard: shard.map(|it| it.ended(is_partial, errors, &grading.diagnostics)),
        bom: args.reporting.report.bom(),
        earlier_faults: found.errors.len(),
    };
    conclusion.draw(grading, console)
}
