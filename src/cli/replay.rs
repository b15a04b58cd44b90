//! `baem replay`: the flags of the command that draws a game, and running it.

use std::path::PathBuf;

use super::console::Console;
use super::exit::{CommandError, Status};
use super::messages::{Remark, UsageError};
use super::one_case;
use super::values::{path_to_write, whole_number};
use crate::files::encoding::path_text;
use crate::files::walk::has_extension;
use crate::files::{AtPath, FileError, atomic};
use crate::report::{Replay, owner_of_page, with_checksum};
use crate::snake::diagnosis::Predictions;
use crate::snake::game::{Case, Limits, Second};
use crate::snake::mistakes::{Model, models_named};

const EXAMPLES: &str = "\
baem replay case.in --at 5
baem replay 004-tiny --mistake tail-first
baem replay case.in --mistake 'wall-far (south)' --html game.html";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ReplayArgs {
    case: PathBuf,
    #[arg(long, value_name = "T", allow_negative_numbers = true, value_parser = whole_number(0..=u32::MAX))]
    at: Option<u32>,
    #[arg(long, value_name = "MODEL")]
    mistake: Option<String>,
    #[arg(long, value_name = "FILE", value_parser = path_to_write())]
    html: Option<PathBuf>,
}

pub fn run(
    args: &ReplayArgs,
    limits: Option<Limits>,
    console: &Console,
) -> Result<Status, CommandError> {
    let (case, _) = one_case::read(&args.case, limits, console)?;
    let model = args.mistake.as_deref().map(|name| model_named(name, &case));
    let replay = Replay::of(&case, model.transpose()?);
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
fn model_named(name: &str, case: &Case) -> Result<Model, CommandError> {
    let forms = models_named(name)?;
    Ok(Predictions::of(case.clone()).first_to_fail(&forms).unwrap_or(forms[0]))
}
