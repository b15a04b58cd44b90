//! Parsers for the values of flags that several commands have.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use globset::Glob;

use super::messages::UsageError;
use crate::text::Message;

pub fn one_of<T: Copy + Send + Sync + 'static, const COUNT: usize>(
    all: [T; COUNT],
    name_of: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.map(name_of)).try_map(move |name| {
        let named = all.into_iter().find(|&it| name_of(it) == name);
        named.ok_or(Message::from(UsageError::UnknownChoice))
    })
}

pub fn whole_number<T>(range: RangeInclusive<T>) -> impl TypedValueParser<Value = T>
where
    T: FromStr + PartialOrd + Into<u64> + Copy + Send + Sync + 'static,
{
    move |text: &str| {
        let (min, max) = ((*range.start()).into(), (*range.end()).into());
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or(Message::from(UsageError::NotWholeNumber { min, max }))
    }
}

pub fn glob(text: &str) -> Result<Glob, Message> {
    Glob::new(text).map_err(|_| UsageError::BadGlob.into())
}

/// Whoever types `-` means stdout, and would get a file of that name.
pub fn path_to_write() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        let named = Some(path).filter(|path| path.as_os_str() != "-");
        named.ok_or(Message::from(UsageError::DashAsOutput))
    })
}
