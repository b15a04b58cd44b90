//! Parsing a recipe or a language file as TOML: its `format` version is checked first, and errors
//! have line numbers.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::{Spanned, Value};

use super::encoding::with_lf;
use super::pasted::is_blank;
use super::{InputError, LineError, line_at};
use crate::text::Message;

pub struct TomlText(String);

#[derive(Deserialize)]
struct Versioned {
    format: Option<Spanned<Value>>,
}

impl TomlText {
    /// Accepts old Mac line ends and the spaces that are copied from a web page. Line numbers are
    /// kept.
    pub fn new(text: &str) -> Self {
        Self(with_lf(text).replace(|next| is_blank(next) && !next.is_ascii_whitespace(), " "))
    }

    /// Fails if the file states a format that is not from 1 to `newest`. Call this first, since a later format
    /// may not parse as this one.
    pub fn stated_format(&self, newest: u32) -> Result<Option<i64>, LineError> {
        match self.parse::<Versioned>()?.format {
            Some(format) if format.get_ref().is_str() => {
                Err(self.error(&format, InputError::QuotedFormat))
            }
            Some(format)
                if !format
                    .get_ref()
                    .as_integer()
                    .is_some_and(|it| (1..=newest.into()).contains(&it)) =>
            {
                let stated = format.get_ref().to_string();
                Err(self.error(&format, InputError::UnknownFormat { stated, newest }))
            }
            format => Ok(format.and_then(|it| it.get_ref().as_integer())),
        }
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, LineError> {
        toml::from_str(&self.0).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            LineError::new(line_at(self.0.as_bytes(), offset), Message::verbatim(error.message()))
        })
    }

    pub fn error<T>(&self, value: &Spanned<T>, cause: impl Into<Message>) -> LineError {
        LineError::new(line_at(self.0.as_bytes(), value.span().start), cause)
    }
}
