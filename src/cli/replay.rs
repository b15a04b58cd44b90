//! `baem replay`: the flags of the command that draws a game, and running it.

use std::path::PathBuf;

use super::console::Console;
use super::exit::{CommandError, Status};
use super::messages::{Remark, UsageError};
use super::one_case;
use super::values::path_to_write;
use crate::diagnosis::Predictions;
use crate::files::encoding::path_text;
use crate::files::walk::has_extension;
use crate::files::{AtPath, FileError, atomic};
use crate::game::{Case, Limits, Second};
use crate::mistakes::{Form, catalogue, forms};
use crate::report::{Replay, owner_of_page, with_checksum};
use crate::text::quoted;

const EXAMPLES: &str = "\
Examples:
  baem replay case.in --at 5
  baem replay 004-tiny --mistake tail-first
  baem replay case.in --mistake 'wall-far (south)' --html game.html";

/// Show a game on the board, alone or beside that of a known mistake
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ReplayArgs {
    /// A file, `-` for stdin, or the name of a built-in case
    case: PathBuf,

    /// Show the end of this second; 0 is the start [default: the last, or the first difference]
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    at: Option<u32>,

    /// Also play this mistake, as `baem audit --list` or a diagnosis names it
    #[arg(long, value_name = "NAME")]
    mistake: Option<String>,

    /// Write a page that plays the game, instead of printing it
    #[arg(long, value_name = "FILE", value_parser = path_to_write())]
    html: Option<PathBuf>,
}

pub fn run(
    args: &ReplayArgs,
    limits: Option<Limits>,
    console: &Console,
) -> Result<Status, CommandError> {
    let (case, _) = one_case::read(&args.case, limits, console)?;
    let form = args.mistake.as_deref().map(|name| form_named(name, &case));
    let replay = Replay::of(&case, form.transpose()?);
    let replay = replay.at(&args.case)?;
    let (at, last) = (args.at.map(Second), replay.last_second());
    if let Some(at) = at.filter(|&at| at > last) {
        return Err(UsageError::PastTheEnd { at, last }.into());
    }
    match &args.html {
        Some(file) if has_extension(file, "in") => {
            return Err(FileError::new(file, UsageError::PageIsCase).into());
        }
        Some(file) => {
            let earlier = owner_of_page(file)?.ok_or(UsageError::NotAPage).at(file)?;
            let mut page = Vec::new();
            (replay.write_page(&path_text(&args.case), at, &mut page)).at(file)?;
            console.warn_of_all(atomic::write(file, &with_checksum(page), earlier)?);
            console.remark(Remark::Wrote(file.clone()));
        }
        None => console.print(replay.render(at))?,
    }
    Ok(Status::Success)
}

/// For a bare name, the first form of the mistake that fails the case.
fn form_named(name: &str, case: &Case) -> Result<&'static Form, UsageError> {
    let is_meant = |form: &&Form| form.mistake.name == name || form.name() == name;
    let form = Predictions::of(case).first_to_fail(name);
    (form.or_else(|| forms().iter().find(is_meant))).ok_or_else(|| UsageError::UnknownMistake {
        name: quoted(name),
        known: catalogue().iter().map(|it| it.name.as_str()).collect(),
    })
}
