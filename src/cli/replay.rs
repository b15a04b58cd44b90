//! `baem replay` draws the game of one case, in the terminal or as a web page.
//!
//! `--mistake` names a *model*, which is a simulated solver with known mistakes. A mistake may have
//! several *variants*: `wall-far (south)` is a variant of `wall-far`.

use std::path::{Path, PathBuf};

use super::console::Console;
use super::exit::{CommandError, Status};
use super::messages::{Remark, UsageError};
use super::one_case;
use super::values::{path_to_write, whole_number};
use crate::files::encoding::path_text;
use crate::files::walk::has_extension;
use crate::files::{AtPath, FileError, atomic};
use crate::report::{Replay, owner_of_page, with_checksum};
use crate::snake::Snake;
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
    let case = Case::from_input(one_case::read(&args.case, &Snake, limits, console)?.case);
    let model = args.mistake.as_deref().map(|name| model_named(name, &case)).transpose()?;
    let replay = Replay::of(&case, model).at(&args.case)?;

    let second = args.at.map(Second);
    let last = replay.last_second();
    if let Some(at) = second
        && at > last
    {
        return Err(UsageError::PastTheEnd { at, last }.into());
    }

    match &args.html {
        Some(file) => save_page(&replay, &args.case, second, file, console)?,
        None => console.print(replay.render(second))?,
    }
    Ok(Status::Success)
}

/// Writes the replay as a page that opens at `second`. It never replaces a case, or any other file
/// that is not a page written by baem.
fn save_page(
    replay: &Replay,
    case_path: &Path,
    second: Option<Second>,
    file: &Path,
    console: &Console,
) -> Result<(), FileError> {
    if has_extension(file, "in") {
        return Err(FileError::new(file, UsageError::PageIsCase));
    }
    let earlier_owner = owner_of_page(file)?.ok_or(UsageError::NotAPage).at(file)?;

    let mut page = Vec::new();
    replay.write_page(&path_text(case_path), second, &mut page).at(file)?;
    console.warn_of_all(atomic::write(file, &with_checksum(page), earlier_owner)?);
    console.remark(Remark::Wrote(file.to_owned()));
    Ok(())
}

/// Returns the model called `name`. A bare mistake name can match several variants. In that case
/// the first variant that fails the case is chosen, so that the replay shows the mistake.
fn model_named(name: &str, case: &Case) -> Result<Model, CommandError> {
    let models = models_named(name)?;
    Ok(Predictions::of(case.clone()).first_to_fail(&models).unwrap_or(models[0]))
}
