//! `Message`: any text for a user, kept as data until it is rendered in a language. The wording
//! comes from translation files in the Fluent format.

use std::fmt::{self, Display};
use std::io::{self, ErrorKind};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Lang;
use super::node::{Name, Node};
use super::printable::{escape_invisible, truncate};
use super::{messages, same_in_every_language};

/// A user-facing text that has not been translated yet. `Display` renders it in the chosen
/// language. The default is empty.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "StoredMessage", from = "StoredMessage")]
pub struct Message(pub(super) Node);

/// A value that can be shown to users, by itself or as an argument of a message.
pub trait ToMessage {
    fn to_message(&self) -> Message;
}

/// The separator between the items of a list.
#[derive(Debug, Clone, Copy, strum::IntoStaticStr, strum::VariantArray)]
pub enum Separator {
    Comma,
    /// Joins statements. Korean uses a full stop instead, since it has no semicolon.
    Semicolon,
    /// Joins clauses that are all true. Korean makes each clause a separate sentence.
    Clause,
    Or,
    Plus,
    Space,
}

impl Message {
    /// Wraps text that is not translated, such as a name, user input or another program's output.
    /// baem's own wording belongs in the Fluent files.
    pub fn verbatim(text: impl Display) -> Self {
        Self(Node::Verbatim(text.to_string()))
    }

    /// Creates a message from a Fluent key and its arguments. Prefer `messages!`, and call this
    /// directly only for a key that is computed at run time.
    pub fn phrase(key: impl Into<Name>, arguments: &[(&'static str, &dyn ToMessage)]) -> Self {
        let nodes = arguments.iter().map(|&(name, value)| (name.into(), value.to_message().0));
        Self(Node::Phrase(key.into(), nodes.collect()))
    }

    /// Joins items into a list, leaving out those that are empty.
    pub fn join(separator: Separator, items: impl IntoIterator<Item: ToMessage>) -> Self {
        let mut nodes: Vec<_> = items
            .into_iter()
            .map(|item| item.to_message())
            .filter(|message| !message.is_empty())
            .map(|message| message.0)
            .collect();
        if nodes.len() < 2 {
            return nodes.pop().map(Self).unwrap_or_default();
        }
        let Self(separator) = Self::phrase(format!("Separator.{}", <&str>::from(separator)), &[]);
        Self(Node::List(Box::new(separator), nodes))
    }

    pub fn is_empty(&self) -> bool {
        matches!(&self.0, Node::Verbatim(text) if text.is_empty())
    }

    /// Renders in English. Use this for text that users type or store, which must not vary with the
    /// language.
    pub fn in_english(&self) -> String {
        self.in_lang(Lang::English)
    }

    /// Renders for a CSV cell. Programs parse CSV files, so only an explicit `--lang` translates
    /// the text.
    pub fn for_csv(&self) -> Self {
        Self::verbatim(self.in_lang(Lang::of_csv()))
    }

    /// Whether the message can be rendered: the English Fluent files define every key in it, and no
    /// argument is missing.
    pub fn can_render(&self) -> bool {
        Lang::English.locale().render(&self.0).is_some()
    }

    /// Renders in `lang`. A message that cannot be rendered is shown in its `Debug` form.
    pub(super) fn in_lang(&self, lang: Lang) -> String {
        lang.locale().render(&self.0).unwrap_or_else(|| format!("{:?}", self.0))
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

/// The serialised form of a message. `text` is the English rendering, which is shown instead of
/// `data` if a later release has dropped or changed a key.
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
        let message = Self(data);
        if message.can_render() { message } else { Self(Node::Verbatim(text)) }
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
        /// On Windows, another program holds the file open.
        OpenElsewhere,
    }
}

/// Lists the first five items, followed by the number of remaining items if there are any.
pub fn first_few(items: &[impl ToMessage]) -> Message {
    let (first, rest) = items.split_at(items.len().min(5));
    let first = Message::join(Separator::Comma, first);
    match rest.len() {
        0 => first,
        more => ListText::AndMore { first, more }.into(),
    }
}

/// A word from a user's file, shown in backticks. A long word is truncated.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Quoted(String);

/// Prepares a word for a message: keeps its first 30 characters, and escapes invisible characters.
pub fn quoted(word: &str) -> Quoted {
    Quoted(escape_invisible(&truncate(word, 30)))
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

/// Uses the `Message` inside the error, if there is one. Otherwise common error kinds get a
/// translated message, and the rest keep the operating system's text.
impl ToMessage for io::Error {
    fn to_message(&self) -> Message {
        if let Some(message) = self.get_ref().and_then(|inner| inner.downcast_ref::<Message>()) {
            return message.clone();
        }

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
        common.map(Message::from).unwrap_or_else(|| {
            let os_text = self.to_string();
            // Strip the error number, and the temporary file name that tempfile appends after it.
            Message::verbatim(os_text.split(" (os error").next().unwrap_or_default())
        })
    }
}

/// Whether Windows refused to replace a file because another program holds it open.
pub fn is_sharing_violation(error: &io::Error) -> bool {
    const ERROR_SHARING_VIOLATION: i32 = 32;
    cfg!(windows) && error.raw_os_error() == Some(ERROR_SHARING_VIOLATION)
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

/// Implements `ToMessage` for unsigned integers. They are passed to Fluent as numbers, so that
/// Fluent can choose between singular and plural wording.
macro_rules! impl_for_counts {
    ($($kind:ty),*) => {$(
        impl ToMessage for $kind {
            fn to_message(&self) -> Message {
                Message(Node::Number(*self as u64))
            }
        }
    )*};
}

impl_for_counts!(u8, u32, u64, usize);
same_in_every_language!(str, String, char, i32, i64);
