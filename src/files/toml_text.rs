//! The text of a TOML file, which turns places in it into line numbers.

use std::fmt::Display;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::{Spanned, Value};

use super::pasted::is_blank;
use super::text::with_lf;
use super::{LineError, unknown_format};

pub struct TomlText(String);

#[derive(Deserialize)]
struct Versioned {
    format: Option<Spanned<Value>>,
}

impl TomlText {
    /// Takes old Mac line ends, and the spaces that come along from a web page. Lines keep their numbers.
    pub fn new(text: &str) -> Self {
        Self(with_lf(text).replace(|next| is_blank(next) && !next.is_ascii_whitespace(), " "))
    }

    /// Fails if it names another format than `known`. Ask this first, since a later format may
    /// fail to parse as this one.
    pub fn states_format(&self, known: i64) -> Result<bool, LineError> {
        match self.parse::<Versioned>()?.format {
            Some(format) if format.get_ref().as_integer() != Some(known) => {
                let cause = unknown_format(format.get_ref(), known);
                Err(self.error(&format, cause))
            }
            format => Ok(format.is_some()),
        }
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, LineError> {
        toml::from_str(&self.0).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            LineError::at_offset(self.0.as_bytes(), offset, error.message())
        })
    }

    pub fn error<T>(&self, place: &Spanned<T>, cause: impl Display) -> LineError {
        LineError::at_offset(self.0.as_bytes(), place.span().start, cause)
    }
}
