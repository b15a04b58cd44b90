//! Explains what is wrong with a command line. clap's own errors are only in English, so they are
//! turned into messages here.

use std::error::Error as _;
use std::io::{self, Write};

use clap::error::{ContextKind, ErrorKind};

use super::console::Console;
use super::exit::Status;
use super::help::HelpText;
use super::messages::ConsoleLine;
use crate::text::{Message, messages};

messages! {
    enum ArgumentError {
        Unknown { name: String, similar: String },
        UnknownCommand { name: String, similar: String },
        NoCommand,
        NoValue { name: String, possible: String },
        BadValue { name: String, value: String, cause: Option<String>, possible: String },
        TakesNoValue { name: String, value: String },
        Repeated { name: String },
        Conflict { name: String, other: String },
        Missing { names: String },
        NotUnicode,
    }
}

/// Prints clap's error in the user's language, and returns the exit code.
pub fn explain(error: &clap::Error) -> Status {
    let Some(cause) = translate(error) else {
        // clap also reports `--help` and `--version` as errors. Those print to stdout and exit
        // successfully.
        error.print().ok();
        return if error.use_stderr() { Status::Error } else { Status::Success };
    };
    Console::new(false, false).error(ConsoleLine::Error(Message::from(cause)));

    let english_usage = error.get(ContextKind::Usage).map(ToString::to_string).unwrap_or_default();
    let usage = match english_usage.strip_prefix("Usage:") {
        Some(synopsis) => format!("\n{}{synopsis}\n", HelpText::Usage),
        None => String::new(),
    };
    writeln!(io::stderr(), "{usage}\n{}", HelpText::SeeHelp).ok();
    Status::Error
}

/// Returns the message for clap's error, or None for a kind of error that has no translation.
fn translate(error: &clap::Error) -> Option<ArgumentError> {
    let context = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let name = context(ContextKind::InvalidArg);
    let value = context(ContextKind::InvalidValue);
    let possible = context(ContextKind::ValidValue);
    let other = context(ContextKind::PriorArg);

    Some(match error.kind() {
        ErrorKind::UnknownArgument => {
            ArgumentError::Unknown { name, similar: context(ContextKind::SuggestedArg) }
        }
        ErrorKind::InvalidSubcommand => ArgumentError::UnknownCommand {
            name: context(ContextKind::InvalidSubcommand),
            similar: context(ContextKind::SuggestedSubcommand),
        },
        ErrorKind::MissingSubcommand => ArgumentError::NoCommand,
        ErrorKind::InvalidValue if value.is_empty() => ArgumentError::NoValue { name, possible },
        ErrorKind::InvalidValue | ErrorKind::ValueValidation => {
            let cause = error.source().map(ToString::to_string);
            ArgumentError::BadValue { name, value, cause, possible }
        }
        ErrorKind::TooManyValues => ArgumentError::TakesNoValue { name, value },
        ErrorKind::ArgumentConflict if name == other => ArgumentError::Repeated { name },
        ErrorKind::ArgumentConflict => ArgumentError::Conflict { name, other },
        ErrorKind::MissingRequiredArgument => ArgumentError::Missing { names: name },
        ErrorKind::InvalidUtf8 => ArgumentError::NotUnicode,
        _ => return None,
    })
}
