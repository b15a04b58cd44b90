//! Parsing a TOML file, such as a recipe for generating a suite or a file of language definitions.
//! The file's `format` version is checked first, and errors have line numbers.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::{Spanned, Value};

use super::encoding::with_lf;
use super::pasted::is_blank;
use super::{InputError, LineError, line_at};
use crate::text::Message;

/// The text of a TOML file, kept so that errors can report line numbers.
pub struct TomlText(String);

/// Only the `format` key of a file, which can be read whatever the other keys are.
#[derive(Deserialize)]
struct FormatField {
    format: Option<Spanned<Value>>,
}

impl TomlText {
    /// Converts line endings to LF, and replaces unusual spaces, as copied from web pages, with
    /// ordinary spaces. Line numbers are preserved.
    pub fn new(text: &str) -> Self {
        Self(with_lf(text).replace(|next| is_blank(next) && !next.is_ascii_whitespace(), " "))
    }

    /// Returns the file's `format` version, if it has one. Fails unless it is between 1 and
    /// `newest`. Call this before `parse`, since a newer format may fail to parse with a less
    /// helpful error.
    pub fn stated_format(&self, newest: u32) -> Result<Option<i64>, LineError> {
        let Some(format) = self.parse::<FormatField>()?.format else {
            return Ok(None);
        };
        match format.get_ref() {
            Value::Integer(number) if (1..=newest.into()).contains(number) => Ok(Some(*number)),
            Value::String(_) => Err(self.error(&format, InputError::QuotedFormat)),
            other => {
                let stated = other.to_string();
                Err(self.error(&format, InputError::UnknownFormat { stated, newest }))
            }
        }
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, LineError> {
        toml::from_str(&self.0).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            LineError::new(line_at(self.0.as_bytes(), offset), Message::verbatim(error.message()))
        })
    }

    /// Makes an error at the line of `value`.
    pub fn error<T>(&self, value: &Spanned<T>, cause: impl Into<Message>) -> LineError {
        LineError::new(line_at(self.0.as_bytes(), value.span().start), cause)
    }
}
