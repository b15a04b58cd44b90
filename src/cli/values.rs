//! Parsers for the values of flags that several commands have.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use globset::Glob;

use super::messages::UsageError;
use crate::text::Message;

/// Returns a parser that accepts the name of any of `choices`.
pub fn one_of<T: Copy + Send + Sync + 'static, const COUNT: usize>(
    choices: [T; COUNT],
    name_of: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.map(name_of)).try_map(move |name| {
        let chosen = choices.into_iter().find(|&choice| name_of(choice) == name);
        chosen.ok_or(Message::from(UsageError::UnknownChoice))
    })
}

/// Returns a parser for a number in `range`. Unlike clap's, its error is in the user's language.
pub fn whole_number<T>(range: RangeInclusive<T>) -> impl TypedValueParser<Value = T>
where
    T: FromStr + PartialOrd + Into<u64> + Copy + Send + Sync + 'static,
{
    move |text: &str| {
        let min: u64 = (*range.start()).into();
        let max: u64 = (*range.end()).into();
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or(Message::from(UsageError::NotWholeNumber { min, max }))
    }
}

pub fn glob(text: &str) -> Result<Glob, Message> {
    Glob::new(text).map_err(|_| UsageError::BadGlob.into())
}

/// Returns a parser for an output path. It rejects `-`, because the user would expect stdout but
/// get a file named `-`.
pub fn path_to_write() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        if path.as_os_str() == "-" {
            return Err(Message::from(UsageError::DashAsOutput));
        }
        Ok(path)
    })
}
