//! The command templates of the language table, with placeholders such as `{dir}`.

use std::ffi::{OsStr, OsString};

use serde::{Deserialize, Serialize};

use super::error::LanguageError;

const PLACEHOLDERS: [&str; 8] =
    ["source", "dir", "class", "ending", "memory_mib", "temporary", "shared", "support"];

/// The value of each placeholder, by its name.
pub type Values<'a> = [(&'a str, &'a OsStr)];

/// One word of a command, which may contain placeholders.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Word(String);

/// A command template. It is split into words before its placeholders are filled in, so a value
/// with spaces, such as a path, stays one argument.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct CommandLine {
    pub program: Word,
    pub arguments: Vec<Word>,
}

impl Word {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn has_placeholders(&self) -> bool {
        self.0.contains('{')
    }

    /// Replaces each placeholder with its value, or with nothing if `values` lacks it.
    pub fn filled(&self, values: &Values) -> OsString {
        let mut filled = OsString::new();
        // Braces are balanced and not nested, so every second piece is a placeholder name.
        for (index, piece) in self.0.split(['{', '}']).enumerate() {
            if index % 2 == 0 {
                filled.push(piece);
            } else if let Some((_, value)) = values.iter().find(|(name, _)| *name == piece) {
                filled.push(value);
            }
        }
        filled
    }
}

impl TryFrom<String> for Word {
    type Error = LanguageError;

    fn try_from(word: String) -> Result<Self, LanguageError> {
        let mut rest = word.as_str();
        while let Some(brace) = rest.find(['{', '}']) {
            let placeholder = rest[brace..].strip_prefix('{');
            match placeholder.and_then(|placeholder| placeholder.split_once('}')) {
                Some((name, after)) if PLACEHOLDERS.contains(&name) => rest = after,
                _ => {
                    let known = PLACEHOLDERS.map(|name| format!("{{{name}}}")).into();
                    return Err(LanguageError::UnknownPlaceholder { word, known });
                }
            }
        }
        Ok(Self(word))
    }
}

impl TryFrom<String> for CommandLine {
    type Error = LanguageError;

    fn try_from(line: String) -> Result<Self, LanguageError> {
        let words = shlex::split(&line).ok_or(LanguageError::UnclosedQuote)?;
        let mut words = words.into_iter().map(Word::try_from);
        Ok(Self {
            program: words.next().ok_or(LanguageError::EmptyCommand)??,
            arguments: words.collect::<Result<_, _>>()?,
        })
    }
}

impl CommandLine {
    pub fn words(&self) -> impl Iterator<Item = &Word> {
        std::iter::once(&self.program).chain(&self.arguments)
    }
}
