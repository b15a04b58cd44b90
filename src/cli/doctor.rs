//! `baem doctor`

use super::console::Console;
use super::exit::{Failure, Status};
use super::judging;
use crate::judge::Workshop;
use crate::progress::{Progress, in_parallel};
use crate::report::Checkup;

const EXAMPLES: &str = "\
Examples:
  baem doctor
  baem doctor --languages mine.toml --time-limit 2s";

/// Try each toolchain in the sandbox, and show which protections are in force
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    judging: judging::Args,
}

pub fn run(args: &Args, console: &Console) -> Result<Status, Failure> {
    let settings = args.judging.settings(console)?;
    judging::warn_of_portable_runs(console);
    console.defer_interrupts();
    let workshop = Workshop::new(&settings, &[], console)?;
    let languages: Vec<_> = settings.languages.all().collect();
    let toolchains = in_parallel("trying toolchains", &languages, console, |language| {
        workshop.runner().check_language(language)
    })?;
    console.check_interrupt()?;
    let checkup = Checkup {
        settings: &settings,
        toolchains: &toolchains,
        languages_file: args.judging.languages_file(),
    };
    console.print(checkup.render())?;
    Ok(Status::Well)
}
