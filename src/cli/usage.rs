//! Saying what is wrong with a command line, in the user's language.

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

/// clap also treats a request for help or for the version as an error.
pub fn explain(error: &clap::Error) -> Status {
    let Some(cause) = cause_of(error) else {
        error.print().ok();
        return Status::of(error.use_stderr().into(), 0);
    };
    Console::new(false, false).error(ConsoleLine::Error(Message::from(cause)));
    let usage = error.get(ContextKind::Usage).map(ToString::to_string);
    let usage = usage.as_deref().and_then(|it| it.strip_prefix("Usage:"));
    let usage = usage.map_or_else(String::new, |it| format!("\n{}{it}\n", HelpText::Usage));
    writeln!(io::stderr(), "{usage}\n{}", HelpText::SeeHelp).ok();
    Status::Error
}

fn cause_of(error: &clap::Error) -> Option<ArgumentError> {
    let part = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let [name, value, possible, other] = [
        ContextKind::InvalidArg,
        ContextKind::InvalidValue,
        ContextKind::ValidValue,
        ContextKind::PriorArg,
    ]
    .map(part);
    Some(match error.kind() {
        ErrorKind::UnknownArgument => {
            ArgumentError::Unknown { name, similar: part(ContextKind::SuggestedArg) }
        }
        ErrorKind::InvalidSubcommand => ArgumentError::UnknownCommand {
            name: part(ContextKind::InvalidSubcommand),
            similar: part(ContextKind::SuggestedSubcommand),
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
