//! The errors in a language file, the TOML file in which a user changes or adds programming
//! languages.

use crate::text::messages;

messages! {
    pub enum LanguageError {
        /// A new language lacks `endings` or `run`.
        Incomplete { language: String },
        /// The `source` key is not a plain file name.
        BadSourceName { language: String },
        /// Two languages in one file claim the same extension.
        SharedExtension { first: String, second: String, extension: String },
        /// `word` contains a brace that is not part of one of the `known` placeholders.
        UnknownPlaceholder { word: String, known: Vec<String> },
        UnclosedQuote,
        EmptyCommand,
    }
}
