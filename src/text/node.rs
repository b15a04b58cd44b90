//! The internal form of a `Message`: an untranslated tree of keys and values. A key identifies a
//! text in the translation files, which are in the Fluent format.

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
    /// A translated text: its key, such as `ZipError.TooLarge`, and its arguments by name.
    Phrase(Name, Vec<(Name, Node)>),
    /// A list: first the separator, then the items that it is put between.
    List(Box<Node>, Vec<Node>),
}
