//! The internal form of a `Message`: a tree of Fluent keys and values, in no language yet.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

/// A Fluent key, or the name of an argument.
pub type Name = Cow<'static, str>;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Node {
    /// A name, a code, or the words of a user or of another program.
    Verbatim(String),
    Number(u64),
    /// A Fluent message and attribute, as `Message.attribute`, with its arguments.
    Phrase(Name, Vec<(Name, Node)>),
    /// A separator, and the items.
    List(Box<Node>, Vec<Node>),
}
