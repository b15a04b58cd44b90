//! `Message`: any text for a user, held as data until it is rendered.

use std::fmt::{self, Display};
use std::io::{self, ErrorKind};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Lang;
use super::node::{Name, Node};
use super::printable::{cut, escape_invisible};
use super::{messages, same_in_every_language};

/// The default is empty. `Display` renders it for the user.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "StoredMessage", from = "StoredMessage")]
pub struct Message(pub(super) Node);

pub trait ToMessage {
    fn to_message(&self) -> Message;
}

/// The separator between the items of a list.
#[derive(Debug, Clone, Copy, strum::IntoStaticStr, strum::VariantArray)]
pub enum Separator {
    Comma,
    Semicolon,
    And,
    Or,
    Plus,
    Space,
}

impl Message {
    /// For a name, or the words of a user or of another program. Never for words of baem's.
    pub fn verbatim(text: impl Display) -> Self {
        Self(Node::Verbatim(text.to_string()))
    }

    /// The wording under a Fluent key. Only keys that are made from data need this by hand.
    pub fn phrase(key: impl Into<Name>, arguments: &[(&'static str, &dyn ToMessage)]) -> Self {
        let nodes = arguments.iter();
        let nodes = nodes.map(|&(name, value)| (name.into(), value.to_message().0));
        Self(Node::Phrase(key.into(), nodes.collect()))
    }

    /// Leaves out the items that are empty.
    pub fn join(separator: Separator, items: impl IntoIterator<Item: ToMessage>) -> Self {
        let items = items.into_iter().map(|item| item.to_message());
        let mut nodes: Vec<_> = items.filter(|it| !it.is_empty()).map(|it| it.0).collect();
        if nodes.len() < 2 {
            return nodes.pop().map(Self).unwrap_or_default();
        }
        let Self(separator) = Self::phrase(format!("Separator.{}", <&str>::from(separator)), &[]);
        Self(Node::List(Box::new(separator), nodes))
    }

    pub fn is_empty(&self) -> bool {
        matches!(&self.0, Node::Verbatim(text) if text.is_empty())
    }

    /// For what users type or store, which stays the same whatever language they read.
    pub fn in_english(&self) -> String {
        self.in_lang(Lang::English)
    }

    /// For a sentence in a CSV cell. Programs read those, so only a typed `--lang` changes them.
    pub fn for_csv(&self) -> Self {
        Self::verbatim(self.in_lang(Lang::of_csv()))
    }

    /// Whether there is wording under its keys.
    pub fn is_worded(&self) -> bool {
        Lang::English.locale().render(&self.0).is_some()
    }

    pub(super) fn in_lang(&self, lang: Lang) -> String {
        (lang.locale().render(&self.0)).unwrap_or_else(|| format!("{:?}", self.0))
    }
}

impl Default for Message {
    fn default() -> Self {
        Self(Node::Verbatim(String::new()))
    }
}

impl Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_lang(Lang::chosen()))
    }
}

impl std::error::Error for Message {}

/// The English text is the fallback where a later release has dropped or changed a key.
#[derive(Serialize, Deserialize)]
struct StoredMessage {
    text: String,
    data: Node,
}

impl From<Message> for StoredMessage {
    fn from(message: Message) -> Self {
        let text = message.in_english();
        Self { text, data: message.0 }
    }
}

impl From<StoredMessage> for Message {
    fn from(StoredMessage { text, data }: StoredMessage) -> Self {
        Some(Self(data)).filter(Self::is_worded).unwrap_or(Self(Node::Verbatim(text)))
    }
}

messages! {
    enum ListText {
        AndMore { first: Message, more: usize },
    }

    enum SystemError {
        NotFound,
        PermissionDenied,
        IsADirectory,
        NotADirectory,
        AlreadyExists,
        StorageFull,
        ReadOnly,
        NameTooLong,
        OpenElsewhere,
    }
}

/// A list that names its first items, and counts the rest.
pub fn first_few(items: &[impl ToMessage]) -> Message {
    let (first, rest) = items.split_at(items.len().min(5));
    let first = Message::join(Separator::Comma, first);
    match rest.len() {
        0 => first,
        more => ListText::AndMore { first, more }.into(),
    }
}

/// The start of a word from a user's file, shown in backticks.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Quoted(String);

pub fn quoted(word: &str) -> Quoted {
    Quoted(escape_invisible(&cut(word, 30)))
}

impl ToMessage for Quoted {
    fn to_message(&self) -> Message {
        Message::verbatim(format_args!("`{}`", self.0))
    }
}

impl ToMessage for Message {
    fn to_message(&self) -> Message {
        self.clone()
    }
}

/// The message that the error carries; or baem's words for a common error, or else the system's.
impl ToMessage for io::Error {
    fn to_message(&self) -> Message {
        let own = self.get_ref().and_then(|inner| inner.downcast_ref());
        let common = match self.kind() {
            _ if is_sharing_violation(self) => Some(SystemError::OpenElsewhere),
            ErrorKind::NotFound => Some(SystemError::NotFound),
            ErrorKind::PermissionDenied => Some(SystemError::PermissionDenied),
            ErrorKind::IsADirectory => Some(SystemError::IsADirectory),
            ErrorKind::NotADirectory => Some(SystemError::NotADirectory),
            ErrorKind::AlreadyExists => Some(SystemError::AlreadyExists),
            ErrorKind::StorageFull => Some(SystemError::StorageFull),
            ErrorKind::ReadOnlyFilesystem => Some(SystemError::ReadOnly),
            ErrorKind::InvalidFilename => Some(SystemError::NameTooLong),
            _ => None,
        };
        own.cloned().or(common.map(Into::into)).unwrap_or_else(|| {
            let words = self.to_string();
            // tempfile adds the name of its temporary file after the number.
            Message::verbatim(words.split(" (os error").next().unwrap_or_default())
        })
    }
}

/// Windows lets no file be replaced that another program holds open.
pub fn is_sharing_violation(error: &io::Error) -> bool {
    cfg!(windows) && error.raw_os_error() == Some(32)
}

impl From<Message> for io::Error {
    fn from(message: Message) -> Self {
        Self::other(message)
    }
}

impl ToMessage for Duration {
    fn to_message(&self) -> Message {
        Message::verbatim(format_args!("{self:?}"))
    }
}

impl<T: ToMessage + ?Sized> ToMessage for &T {
    fn to_message(&self) -> Message {
        T::to_message(self)
    }
}

impl<T: ToMessage> ToMessage for Box<T> {
    fn to_message(&self) -> Message {
        T::to_message(self)
    }
}

impl<T: ToMessage> ToMessage for Option<T> {
    fn to_message(&self) -> Message {
        self.as_ref().map(T::to_message).unwrap_or_default()
    }
}

impl<T: ToMessage> ToMessage for Vec<T> {
    fn to_message(&self) -> Message {
        Message::join(Separator::Comma, self)
    }
}

/// Counts stay numbers, so that a language can choose its plural.
macro_rules! counts {
    ($($kind:ty),*) => {$(
        impl ToMessage for $kind {
            fn to_message(&self) -> Message {
                Message(Node::Number(*self as u64))
            }
        }
    )*};
}

counts!(u8, u32, u64, usize);
same_in_every_language!(str, String, char, i32, i64);
