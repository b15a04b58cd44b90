//! `baem grade`

use std::path::PathBuf;

use globset::Glob;

use super::console::Console;
use super::exit::{Failure, Status};
use super::judging::{self, warn_of_cache, warn_of_system};
use super::reporting::{self, Conclusion};
use crate::files::printable::counted;
use crate::files::text::path_text;
use crate::game::Limits;
use crate::grade::{Batch, Journal, StopRule, grade_solvers};
use crate::judge::{Cache, Found, Languages, Selection, Workshop};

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
    /// A source, an executable, or a folder to search for sources
    #[arg(value_name = "SOLVER", required_unless_present = "commands")]
    solvers: Vec<PathBuf>,

    /// Also grade this command line; it is split as a shell would, and run without one
    #[arg(long = "cmd", value_name = "COMMAND")]
    commands: Vec<String>,

    /// In folders, take only sources whose name, folder or path matches, as in '*3190*'
    #[arg(long, value_name = "GLOB")]
    include: Vec<Glob>,

    /// In folders, pass over sources whose name, folder or path matches
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<Glob>,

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

pub fn run(args: &Args, limits: Option<Limits>, console: &Console) -> Result<Status, Failure> {
    let settings = args.judging.settings(console)?;
    let found = find_solvers(args, &settings.languages, console)?;
    let destination = args.reporting.report.claim(args.resume, console)?;
    let suite = args.reporting.open_suite(limits, console)?;
    warn_of_system(&settings, console);

    let mut private = args.solvers.clone();
    private.extend(suite.places.iter().cloned());
    private.extend(destination.places());
    let workshop = Workshop::new(&settings, &private, console)?;
    let journal = Journal::open(destination.folder(), args.resume)?;
    let batch = Batch {
        solvers: &found.solvers,
        suite: &suite,
        rule: match (args.first_failure, args.all) {
            (true, _) => StopRule::FirstFailure,
            (_, true) => StopRule::Never,
            _ => StopRule::ThirdTimeOut,
        },
        workshop: &workshop,
        journal: &journal,
    };
    let grading = grade_solvers(batch, console)?;
    if args.resume {
        console.remark(format!(
            "resumed: {} kept",
            counted(grading.reused, "earlier result")
        ));
    }
    if let Some(fault) = settings.cache.as_ref().and_then(Cache::trouble) {
        warn_of_cache(fault, console);
    }
    let conclusion = Conclusion {
        destination,
        suite: &suite,
        settings: Some(&settings),
        flavour: args.reporting.report.flavour(),
        earlier_faults: found.faults.len(),
    };
    conclusion.draw(grading, console)
}

/// Prints the faults of those that cannot be used.
fn find_solvers(args: &Args, languages: &Languages, console: &Console) -> Result<Found, Failure> {
    let selection = Selection {
        paths: &args.solvers,
        commands: &args.commands,
        include: &args.include,
        exclude: &args.exclude,
        languages,
    };
    let found = selection.find();
    found.faults.iter().for_each(|fault| console.error(fault));
    for folder in &found.folders_without_solvers {
        let narrowed = !args.include.is_empty() || !args.exclude.is_empty();
        let which = if narrowed {
            "that the globs select"
        } else {
            "in a known language"
        };
        console.warn(format!("{}: holds no source {which}", path_text(folder)));
    }
    if found.solvers.is_empty() {
        return Err(Failure::other("there is no solver to grade"));
    }
    Ok(found)
}
