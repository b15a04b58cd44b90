//! Parsing a flag whose value is one of a few names.

use clap::builder::{PossibleValuesParser, TypedValueParser};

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
