//! `baem replay`

use std::path::PathBuf;

use super::console::Console;
use super::exit::{CommandError, Status};
use super::one_case;
use crate::diagnosis::Predictions;
use crate::files::printable::quoted;
use crate::files::text::path_text;
use crate::files::walk::has_extension;
use crate::files::{AtPath, FileError, atomic};
use crate::game::{Case, Limits, Second};
use crate::mistakes::{Form, catalogue, forms};
use crate::report::Replay;

const EXAMPLES: &str = "\
Examples:
  baem replay case.in --at 5
  baem replay 004-tiny --mistake tail-first
  baem replay case.in --mistake 'wall-far (south)' --html game.html";

/// Show a game on the board, alone or beside that of a known mistake
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file, `-` for stdin, or the name of a built-in case
    case: PathBuf,

    /// Show the end of this second; 0 is the start [default: the last, or where the games part]
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    at: Option<u32>,

    /// Also play this mistake, as `baem audit --list` or a diagnosis names it
    #[arg(long, value_name = "NAME")]
    mistake: Option<String>,

    /// Write a page that plays the game, instead of printing it
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub fn run(args: &Args, limits: Option<Limits>, console: &Console) -> Result<Status, CommandError> {
    let (case, _) = one_case::read(&args.case, limits, console)?;
    let form = args.mistake.as_deref().map(|name| form_named(name, &case));
    let replay = Replay::of(&case, form.transpose()?);
    let replay = replay.map_err(|too_long| FileError::new(&args.case, too_long))?;
    let (at, last) = (args.at.map(Second), replay.last_second());
    if let Some(at) = at.filter(|&at| at > last) {
        return Err(CommandError::Other(format!(
            "`--at {at}` is past the end of the game, which is second {last}"
        )));
    }
    match &args.html {
        Some(file) if has_extension(file, "in") || file == &args.case => {
            return Err(
                FileError::new(file, "is the name of a case; name the page NAME.html").into(),
            );
        }
        Some(file) => {
            let mut page = Vec::new();
            (replay.write_page(&path_text(&args.case), at, &mut page)).at(file)?;
            atomic::write(file, &page)?;
            console.remark(format!("Wrote {}", path_text(file)));
        }
        None => console.print(replay.render(at))?,
    }
    Ok(Status::Well)
}

/// For a bare name, the first form of the mistake that fails the case.
fn form_named(name: &str, case: &Case) -> Result<&'static Form, CommandError> {
    let is_meant = |form: &&Form| form.mistake.name == name || form.to_string() == name;
    let form = Predictions::of(case).first_to_fail(name);
    form.or_else(|| forms().iter().find(is_meant))
        .ok_or_else(|| {
            let names: Vec<_> = catalogue().iter().map(|it| it.name.as_str()).collect();
            CommandError::Other(format!(
                "mistake {} is not one of {}",
                quoted(name),
                names.join(", ")
            ))
        })
}
