//! `baem stress`

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;

use super::console::Console;
use super::exit::{CommandError, Status};
use super::reporting::{ReportArgs, status_of};
use super::shrink::ShrinkTime;
use super::{judging, selection};
use crate::files::text::path_text;
use crate::game::Limits;
use crate::judge::{Fingerprint, JudgeContext, parse_duration};
use crate::merge::{ShardFile, Work};
use crate::report::{Destination, StressReport};
use crate::stress::{Budget, CaseSource, Stress, Stressed};
use crate::suite::{Addition, built_in_cases};

const EXAMPLES: &str = "\
Examples:
  baem stress my.py
  baem stress class-3 --seed 7 --runs 2000 --add-to data
  baem stress my.cpp --family tail-chase --time 1m";
/// A spreadsheet keeps a seed under this as it is.
const RANDOM_SEEDS: u64 = 1_000_000_000;

/// Try fresh cases until each solver fails one; then shrink that case and say why it fails
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    selection: selection::Args,

    /// The seed of the first fresh case [default: a random one, which is printed]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<u64>,

    /// Try at most this many cases on each solver, those of the contest suite included
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    runs: Option<u64>,

    /// Try each solver for at most this long [default: 10s, unless --runs is given]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    time: Option<Duration>,

    /// Draw from this family alone, and leave out the contest suite
    #[arg(long, value_name = "F")]
    family: Option<String>,

    /// File each counterexample, with its answer, into this suite
    #[arg(long, value_name = "DIR")]
    add_to: Option<PathBuf>,

    #[command(flatten)]
    shrinking: ShrinkTime,

    #[command(flatten)]
    report: ReportArgs,

    #[command(flatten)]
    judging: judging::Args,
}

pub fn run(args: &Args, limits: Option<Limits>, console: &Console) -> Result<Status, CommandError> {
    if args.selection.shard.is_some() && args.seed.is_none() {
        return Err(CommandError::other(
            "`--shard` needs `--seed`, the same for all shards",
        ));
    }
    let settings = args.judging.settings(console)?;
    let found = args.selection.find(&settings.languages, console)?;
    let destination = args.report.claim(false, console)?;
    let addition = args.add_to.as_deref().map(Addition::to).transpose()?;
    let limits = limits_for(limits, addition.as_ref())?;
    let seed = (args.seed).unwrap_or_else(|| RandomState::new().hash_one(()) % RANDOM_SEEDS);
    let source = CaseSource::new(built_in_cases()?, args.family.as_deref(), seed, limits)?;
    judging::warn_of_system(&settings, console);
    if args.seed.is_none() {
        console.remark(format!("seed {seed}"));
    }

    let mut private = args.selection.paths.clone();
    private.extend(destination.places().into_iter().chain(args.add_to.clone()));
    let stress = Stress {
        context: &JudgeContext::new(&settings, &private, console)?,
        shrink_time: args.shrinking.shrink_time,
        progress: console,
    };
    let budget = Budget::new(args.runs, args.time);
    let dealt = args.selection.deal(&found, budget.most_runs());
    let shard = args.selection.shard.map(|shard| {
        let family = source.family().to_owned();
        let cases = Fingerprint::default()
            .and_all(&args.family)
            .and_all([limits.to_string(), budget.most_runs().to_string()]);
        let work = (Work::Stress { seed, family }, cases);
        ShardFile::new(shard, &found.solvers, &dealt, work, &settings)
    });
    let stressing = stress.run(&dealt, &source, budget);
    judging::warn_of_cache_trouble(&settings, console);
    console.tell_of(&stressing.diagnostics);
    let (solvers, errors) = (&stressing.solvers, &stressing.diagnostics.errors);
    let shard = shard.map(|it| {
        it.ended(
            stressing.was_interrupted,
            &found.errors,
            &stressing.diagnostics,
        )
    });
    let report = StressReport {
        solvers,
        seed,
        family: source.family(),
        conditions: &settings.conditions(),
        shard: shard.as_ref(),
        is_partial: stressing.was_interrupted,
        bom: args.report.bom(),
    };
    show(&report, &destination, console)?;
    if let Some(addition) = addition {
        let found = solvers.iter().filter_map(Stressed::counterexample);
        for file in addition.add(found.map(|found| &found.case))? {
            console.remark(format!("Added {}", path_text(&file)));
        }
    }
    if stressing.was_interrupted {
        return Err(CommandError::Interrupted);
    }
    status_of_stressing(solvers, found.errors.len() + errors.len())
}

/// What was found is printed even if it cannot be stored.
pub fn show(
    report: &StressReport,
    to: &Destination,
    console: &Console,
) -> Result<(), CommandError> {
    let stored = to.store(report);
    console.print(report.render(to.folder()))?;
    stored?.iter().for_each(|error| console.warn(error));
    Ok(())
}

pub fn status_of_stressing(solvers: &[Stressed], errors: usize) -> Result<Status, CommandError> {
    let standings: Vec<_> = solvers.iter().map(Stressed::standing).collect();
    status_of(
        &standings,
        standings.iter().any(|it| it.was_judged()),
        errors,
    )
}

/// A counterexample must be legal in the suite that it is added to.
fn limits_for(asked: Option<Limits>, addition: Option<&Addition>) -> Result<Limits, CommandError> {
    match (asked, addition.and_then(|it| it.limits)) {
        (Some(asked), Some(own)) if !own.allow(asked) => Err(CommandError::Other(format!(
            "the suite of `--add-to` has the limits `{own}`, which cases under `{asked}` may break"
        ))),
        (asked, own) => Ok(asked.or(own).unwrap_or(Limits::BOJ)),
    }
}
