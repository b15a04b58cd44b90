//! `baem doctor`

use super::console::Console;
use super::exit::{CommandError, Status};
use super::judging;
use crate::judge::JudgeContext;
use crate::progress::{Progress, in_parallel};
use crate::report::DoctorReport;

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

pub fn run(args: &Args, console: &Console) -> Result<Status, CommandError> {
    let settings = args.judging.settings(console)?;
    judging::warn_of_portable_runs(console);
    console.defer_interrupts();
    let context = JudgeContext::new(&settings, &[], console)?;
    let languages: Vec<_> = settings.languages.all().collect();
    let toolchains = in_parallel("trying toolchains", &languages, console, |language| {
        context.runner().check_language(language)
    })?;
    console.check_interrupt()?;
    let report = DoctorReport {
        settings: &settings,
        toolchains: &toolchains,
        languages_file: args.judging.languages_file(),
    };
    console.print(report.render())?;
    Ok(Status::Well)
}
