//! All user-facing text. This module renders typed values as translated sentences.
//!
//! Other modules declare their messages as enums, with [`messages!`]. The text for each variant is
//! in the translation files under `en/` and `ko/`, which are in the Fluent format. Rendering
//! escapes control characters, so callers do not have to.

mod lang;
mod locale;
mod macros;
mod message;
mod node;
mod printable;
#[cfg(test)]
pub mod tests;

pub use lang::{Lang, LangChoice};
pub(crate) use macros::{bind, messages, same_in_every_language};
pub use message::{Message, Quoted, Separator, ToMessage, first_few, is_sharing_violation, quoted};
pub use printable::{
    escape_controls, escape_invisible, escape_xml, excerpt, is_invisible, shell_word, truncate,
};
