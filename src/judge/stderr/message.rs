//! Error messages from compilers and runtimes.
//!
//! baem builds a copy of the user's source under another name, such as `main.c`. This module also
//! rewrites a message to name the user's file instead of the copy.

use serde::{Deserialize, Serialize};

use crate::files::line_at;
use crate::text::{Message, ToMessage, escape_invisible, messages, truncate};

/// Messages and quoted lines of code are truncated to this length.
const MAX_CHARACTERS: usize = 200;

/// An error that a compiler or a runtime printed. The field names appear in saved results, so they
/// must not change.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ErrorMessage {
    pub text: String,
    /// The exception's type, such as `IndexError` or `std::out_of_range`.
    pub exception: Option<String>,
    /// The line that the error points at, which is always in the solver's own source.
    pub location: Option<SourceLine>,
    /// The compiler's full output.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub whole: Option<String>,
}

/// A line of a source file. Line numbers start at 1.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceLine {
    pub file: String,
    pub line: u32,
    /// The text of that line.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub code: String,
}

/// A solver's source file. The default value represents a program whose source is unavailable.
#[derive(Debug, Clone, Default)]
pub struct SourceFile {
    /// The name of baem's copy, which compilers and runtimes print.
    pub copy: String,
    /// The name of the user's file.
    pub original: String,
    pub text: String,
    /// The other source files, if the program has several.
    pub helpers: Vec<SourceFile>,
}

messages! {
    enum ErrorText {
        /// An error's text, followed by its line number if there is one.
        WithLine { text: String, line: Option<u32> },
        /// A quoted line of source code, with its number.
        Code { line: u32, code: String },
    }
}

impl ToMessage for ErrorMessage {
    fn to_message(&self) -> Message {
        let is_already_in_text =
            |place: &&SourceLine| self.text.contains(&format!("{}:{}", place.file, place.line));
        let line = self.location.as_ref().filter(|place| !is_already_in_text(place));
        let text = self.text.clone();
        let line = line.map(|place| place.line);
        ErrorText::WithLine { text, line }.into()
    }
}

impl ErrorMessage {
    pub(super) fn new(text: &str, location: Option<SourceLine>) -> Self {
        Self {
            text: escape_invisible(&truncate(text.trim(), MAX_CHARACTERS)),
            exception: None,
            location,
            whole: None,
        }
    }

    /// Makes the message of an exception. `text` must start with the exception's type.
    pub(super) fn thrown(text: &str, location: Option<SourceLine>) -> Self {
        let name = text.split_whitespace().next().unwrap_or_default();
        Self {
            exception: Some(truncate(name.trim_end_matches(':'), MAX_CHARACTERS)),
            ..Self::new(text, location)
        }
    }

    /// Replaces the names of baem's copies with the names of the user's files.
    pub fn use_original_names(&mut self, source: &SourceFile) {
        for file in source.files() {
            self.text = file.renamed_in(&self.text);
            self.whole = self.whole.as_deref().map(|whole| file.renamed_in(whole));
        }

        if let Some(location) = &mut self.location {
            source.resolve(location);
            // In a multi-file program a line number is ambiguous, so add the file name.
            let place = format!("{}:{}", location.file, location.line);
            if !source.helpers.is_empty() && !self.text.contains(&place) {
                self.text = format!("{} ({place})", self.text);
            }
        }
    }
}

impl SourceLine {
    /// Parses the first `file:line` in `text`. Anything before the file name is ignored, such as a
    /// folder or the method name in a stack frame.
    pub(super) fn parse(text: &str) -> Option<Self> {
        text.match_indices(':').find_map(|(colon, _)| {
            let file = text[..colon].rsplit([' ', '\t', '(', '/', '\\']).next()?;
            let digits = text[colon + 1..].split(|next: char| !next.is_ascii_digit()).next()?;
            let line = digits.parse().ok()?;
            let file = file.to_owned();
            Some(Self { file, line, code: String::new() })
        })
    }

    /// Returns the line's number and code for display, or `None` if the code is not known.
    pub fn quoted(&self) -> Option<Message> {
        let line = self.line;
        let code = self.code.clone();
        (!code.is_empty()).then(|| ErrorText::Code { line, code }.into())
    }
}

impl SourceFile {
    /// Returns the `file:line` location in `text`, if it is in this source. If the source is
    /// unavailable, any non-library file is accepted.
    pub(super) fn line_in(&self, text: &str) -> Option<SourceLine> {
        const LIBRARIES: [&str; 4] = ["node:", "/src/runtime/", "/rustc/", "/usr/"];
        let place = SourceLine::parse(text)?;
        let has_source_location = if self.copy.is_empty() {
            place.file.contains('.') && !LIBRARIES.iter().any(|part| text.contains(part))
        } else {
            // Reject lines past the end of the file, which Kotlin uses for inlined library code.
            self.files().any(|file| {
                place.file == file.copy
                    && place.line as usize <= line_at(file.text.as_bytes(), file.text.len()) + 1
            })
        };
        has_source_location.then_some(place)
    }

    /// Rewrites a location in a copy to refer to the user's file, and fills in the code of that
    /// line.
    pub(super) fn resolve(&self, place: &mut SourceLine) {
        if let Some(file) = self.files().find(|file| file.copy == place.file) {
            let code = file.text.lines().nth((place.line as usize).wrapping_sub(1));
            let code = code.unwrap_or_default().trim().replace('\t', " ");
            place.file = file.original.clone();
            place.code = escape_invisible(&truncate(&code, MAX_CHARACTERS));
        }
    }

    fn files(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(&self.helpers)
    }

    /// Replaces the copy's name in `text` with the original's, wherever it occurs as a whole word.
    fn renamed_in(&self, text: &str) -> String {
        if self.copy.is_empty() {
            return text.to_owned();
        }

        let mut renamed = String::new();
        let mut copied_length = 0;
        for (start, name) in text.match_indices(&self.copy) {
            let end = start + name.len();
            if !text[..start].ends_with(char::is_alphanumeric)
                && !text[end..].starts_with(char::is_alphanumeric)
            {
                renamed.extend([&text[copied_length..start], &self.original]);
                copied_length = end;
            }
        }
        renamed + &text[copied_length..]
    }
}

/// Returns the non-blank lines. Indentation is kept, since compilers and runtimes use it to mark
/// quoted source code.
pub(super) fn non_empty_lines(text: &str) -> Vec<&str> {
    let lines = text.lines().map(str::trim_end);
    lines.filter(|line| !line.is_empty()).collect()
}

pub(super) fn is_indented(line: &str) -> bool {
    line.starts_with([' ', '\t'])
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// Calls `read` for a 50-line file `뱀.x` whose copy is named `copy`, and formats the resulting
    /// error as `exception | location | message`.
    pub fn parts(copy: &str, read: impl Fn(&SourceFile) -> Option<ErrorMessage>) -> String {
        let copy = copy.to_owned();
        let original = "뱀.x".to_owned();
        let text = "\n".repeat(49);
        let source = SourceFile { copy, original, text, helpers: Vec::new() };
        let mut error = read(&source).unwrap();
        error.use_original_names(&source);
        let location =
            error.location.as_ref().map(|place| format!("{}:{}", place.file, place.line));
        let [exception, location] =
            [error.exception.clone(), location].map(Option::unwrap_or_default);
        format!("{exception} | {location} | {}", error.to_message())
    }
}
