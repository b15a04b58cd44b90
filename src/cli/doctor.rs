//! `baem doctor` checks each toolchain and the sandbox on this machine.

use super::console::Console;
use super::exit::{CommandError, Status};
use super::judge_args::{JudgeArgs, warn_of_portable_runs};
use crate::judge::LocalJudge;
use crate::progress::{Phase, Progress, in_parallel};
use crate::report::DoctorReport;

const EXAMPLES: &str = "\
baem doctor
baem doctor --languages mine.toml --time-limit 2s";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct DoctorArgs {
    #[command(flatten)]
    judging: JudgeArgs,
}

pub fn run(args: &DoctorArgs, console: &Console) -> Result<Status, CommandError> {
    let settings = args.judging.settings(console)?;
    warn_of_portable_runs(console);
    console.defer_interrupts();

    let judge = LocalJudge::new(&settings, &[], console)?;
    let languages: Vec<_> = settings.languages.all().collect();
    let toolchains = in_parallel(Phase::TryingToolchains, &languages, console, |language| {
        judge.check_language(language)
    })?;
    console.check_interrupt()?;

    let report = DoctorReport {
        settings: &settings,
        toolchains: &toolchains,
        languages_file: args.judging.languages_file(),
    };
    console.print(report.render())?;
    Ok(Status::Success)
}
