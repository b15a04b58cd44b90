//! The errors that a user's language file can have.

use crate::text::messages;

messages! {
    pub enum LanguageError {
        Incomplete { language: String },
        BadSourceName { language: String },
        SharedExtension { first: String, second: String, extension: String },
        UnknownPlaceholder { word: String, known: Vec<String> },
        UnclosedQuote,
        EmptyCommand,
    }
}
