//! Getting the input of a case that the problem's author supplied, as a file or as a generator
//! command.

use std::path::Path;

use crate::files::read::read_bytes;
use crate::files::{FileError, LineError};
use crate::snake::game::{Case, Limits, read_case};
use crate::snake::generate::{OwnCase, OwnSource};
use crate::text::{Message, messages};

messages! {
    enum OwnInputError {
        /// The input for `case` is not valid under `limits`, and `cause` says why.
        Invalid { cause: Message, case: String, limits: Limits },
        /// A generator printed a case that is invalid at this line.
        InvalidOutput { arguments: String, line: usize, cause: Message },
    }
}

/// Runs the generator at a path with some arguments, and returns what it prints.
pub type RunGenerator<'a> = &'a (dyn Fn(&Path, &[String]) -> Result<Vec<u8>, FileError> + Sync);

/// Reads or generates the case. Fails unless it is valid under its limits.
pub(super) fn own_input(own: &OwnCase, run_generator: RunGenerator) -> Result<Case, FileError> {
    let invalid =
        |cause| OwnInputError::Invalid { cause, case: own.name.clone(), limits: own.limits };
    match &own.source {
        OwnSource::File(path) => read_case(&read_bytes(path)?, own.limits)
            .map_err(|error| LineError::new(error.line, invalid(error.cause)).in_file(path)),
        OwnSource::Command { program, arguments, .. } => {
            let output = run_generator(program, arguments)?;
            read_case(&output, own.limits).map_err(|LineError { line, cause }| {
                let arguments = arguments.join(" ");
                let cause = OwnInputError::InvalidOutput { arguments, line, cause };
                FileError::new(program, invalid(cause.into()))
            })
        }
    }
}
