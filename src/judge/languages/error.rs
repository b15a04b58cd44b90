//! The errors that a user's language file can have.

use crate::text::messages;

messages! {
    pub enum LanguageError {
        /// A new language lacks `endings` or `run`.
        Incomplete { language: String },
        /// The `source` key is not a plain file name.
        BadSourceName { language: String },
        /// Two languages in one file claim the same extension.
        SharedExtension { first: String, second: String, extension: String },
        UnknownPlaceholder { word: String, known: Vec<String> },
        UnclosedQuote,
        EmptyCommand,
    }
}
