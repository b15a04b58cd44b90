//! The only place with wording: it turns typed values into sentences for users.
//!
//! A module declares what it has to say as an enum, with [`messages!`]. The words for each variant
//! are in a Fluent file under `en/`, and in one under `ko/`. Rendering escapes control characters,
//! so no caller has to.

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
pub use printable::{cut, escape_invisible, escape_xml, excerpt, is_invisible, shell_word};
