//! One error of a compiler or of a runtime, and naming the user's own file in it.

use serde::{Deserialize, Serialize};

use crate::files::line_at;
use crate::text::{Message, ToMessage, cut, escape_invisible, messages};

const MAX_CHARACTERS: usize = 200;

/// Journals and shards store it under these field names.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ErrorMessage {
    pub text: String,
    /// The exception's type, such as `IndexError` or `std::out_of_range`.
    pub exception: Option<String>,
    /// Always in the solver's own source.
    pub location: Option<SourceLine>,
    /// All that a compiler said.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub whole: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceLine {
    pub file: String,
    pub line: u32,
    /// What stands on that line.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub code: String,
}

/// A solver's source. The default stands for a program whose source baem does not have.
#[derive(Debug, Clone, Default)]
pub struct SourceFile {
    /// The name of baem's copy, which compilers and runtimes print.
    pub copy: String,
    /// The name of the user's file.
    pub original: String,
    pub text: String,
    /// The other files of its program.
    pub helpers: Vec<SourceFile>,
}

messages! {
    enum ErrorText {
        WithLine { text: String, line: Option<u32> },
        Code { line: u32, code: String },
    }
}

impl ToMessage for ErrorMessage {
    fn to_message(&self) -> Message {
        let is_stated = |it: &&SourceLine| self.text.contains(&format!("{}:{}", it.file, it.line));
        let line = self.location.as_ref().filter(|it| !is_stated(it));
        let (text, line) = (self.text.clone(), line.map(|it| it.line));
        ErrorText::WithLine { text, line }.into()
    }
}

impl ErrorMessage {
    pub(super) fn new(text: &str, location: Option<SourceLine>) -> Self {
        Self {
            text: escape_invisible(&cut(text.trim(), MAX_CHARACTERS)),
            exception: None,
            location,
            whole: None,
        }
    }

    /// `text` starts with the type of the exception.
    pub(super) fn thrown(text: &str, location: Option<SourceLine>) -> Self {
        let name = text.split_whitespace().next().unwrap_or_default();
        Self {
            exception: Some(cut(name.trim_end_matches(':'), MAX_CHARACTERS)),
            ..Self::new(text, location)
        }
    }

    /// Puts the name of the user's file in place of the copy's.
    pub fn for_user(&mut self, source: &SourceFile) {
        for file in source.files() {
            self.text = file.renamed_in(&self.text);
            self.whole = self.whole.as_deref().map(|whole| file.renamed_in(whole));
        }
        if let Some(location) = &mut self.location {
            source.complete(location);
            // Among several files a line alone says too little.
            let place = format!("{}:{}", location.file, location.line);
            if !source.helpers.is_empty() && !self.text.contains(&place) {
                self.text = format!("{} ({place})", self.text);
            }
        }
    }
}

impl SourceLine {
    /// From `file:line` and whatever follows. A stack frame may have more in front of the file.
    pub(super) fn parse(text: &str) -> Option<Self> {
        text.match_indices(':').find_map(|(colon, _)| {
            let file = text[..colon].rsplit([' ', '\t', '(', '/', '\\']).next()?;
            let digits = text[colon + 1..].split(|next: char| !next.is_ascii_digit());
            let (file, line) = (file.to_owned(), digits.into_iter().next()?.parse().ok()?);
            Some(Self { file, line, code: String::new() })
        })
    }

    /// Its number and its code; None if that is not known.
    pub fn quoted(&self) -> Option<Message> {
        let (line, code) = (self.line, self.code.clone());
        (!code.is_empty()).then(|| ErrorText::Code { line, code }.into())
    }
}

impl SourceFile {
    /// The place that `text` names, if that is in this source. Without one, any file may be.
    pub(super) fn line_in(&self, text: &str) -> Option<SourceLine> {
        const LIBRARIES: [&str; 4] = ["node:", "/src/runtime/", "/rustc/", "/usr/"];
        SourceLine::parse(text).filter(|it| match self.copy.is_empty() {
            true => it.file.contains('.') && !LIBRARIES.iter().any(|part| text.contains(part)),
            // Kotlin numbers the lines of inlined library code on from the end of the file.
            false => (self.files()).any(|own| {
                it.file == own.copy
                    && it.line as usize <= line_at(own.text.as_bytes(), own.text.len()) + 1
            }),
        })
    }

    /// Gives a place in a copy the name of the user's file, and its code.
    pub(super) fn complete(&self, place: &mut SourceLine) {
        if let Some(file) = self.files().find(|it| it.copy == place.file) {
            let code = file.text.lines().nth((place.line as usize).wrapping_sub(1));
            let code = code.unwrap_or_default().trim().replace('\t', " ");
            (place.file, place.code) =
                (file.original.clone(), escape_invisible(&cut(&code, MAX_CHARACTERS)));
        }
    }

    fn files(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(&self.helpers)
    }

    fn renamed_in(&self, text: &str) -> String {
        if self.copy.is_empty() {
            return text.to_owned();
        }
        let (mut renamed, mut done) = (String::new(), 0);
        for (start, name) in text.match_indices(&self.copy) {
            let end = start + name.len();
            if !text[..start].ends_with(char::is_alphanumeric)
                && !text[end..].starts_with(char::is_alphanumeric)
            {
                renamed.extend([&text[done..start], &self.original]);
                done = end;
            }
        }
        renamed + &text[done..]
    }
}

/// The lines with their indentation, by which compilers and runtimes set off the source that they
/// quote.
pub(super) fn filled_lines(text: &str) -> Vec<&str> {
    let lines = text.lines().map(str::trim_end);
    lines.filter(|line| !line.is_empty()).collect()
}

pub(super) fn is_indented(line: &str) -> bool {
    line.starts_with([' ', '\t'])
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// The exception, the place and the note, for a copy with this name of a file named `뱀.x`.
    pub fn parts(copy: &str, read: impl Fn(&SourceFile) -> Option<ErrorMessage>) -> String {
        let (copy, original, text) = (copy.to_owned(), "뱀.x".to_owned(), "\n".repeat(49));
        let source = SourceFile { copy, original, text, helpers: Vec::new() };
        let mut error = read(&source).unwrap();
        error.for_user(&source);
        let location = (error.location.as_ref()).map(|it| format!("{}:{}", it.file, it.line));
        let [exception, location] =
            [error.exception.clone(), location].map(Option::unwrap_or_default);
        format!("{exception} | {location} | {}", error.to_message())
    }
}
