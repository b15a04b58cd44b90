//! The internal form of a `Message`: an untranslated tree of Fluent keys and values.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

/// A Fluent key, or the name of an argument.
pub type Name = Cow<'static, str>;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Node {
    /// Text that is not translated, such as a name, user input or another program's output.
    Verbatim(String),
    Number(u64),
    /// A Fluent message and attribute, as `Message.attribute`, with its arguments.
    Phrase(Name, Vec<(Name, Node)>),
    /// A separator, and the items.
    List(Box<Node>, Vec<Node>),
}
