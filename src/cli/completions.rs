//! `baem completions` prints a completion script for a shell.

use clap_complete::{Shell, generate};

use super::console::Console;
use super::exit::{CommandError, Status};

const EXAMPLES: &str = "\
baem completions bash > ~/.local/share/bash-completion/completions/baem
baem completions zsh > ~/.zfunc/_baem
baem completions powershell >> $PROFILE";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct CompletionsArgs {
    shell: Shell,
}

pub fn run(
    args: &CompletionsArgs,
    mut command_line: clap::Command,
    console: &Console,
) -> Result<Status, CommandError> {
    let mut script = Vec::new();
    generate(args.shell, &mut command_line, "baem", &mut script);
    console.print(script)?;
    Ok(Status::Success)
}
