//! Reading a judge's settings key by key, so that no key is ignored by accident.
//!
//! A reader takes the keys that it implements, refuses the keys of unsupported features, and
//! ignores those that cannot change a verdict or a score. Any key that is left is refused as
//! unknown.

use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use roxmltree::{Document, ParsingOptions};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::files::{FileError, LineError};
use crate::judge::{ByteSize, parse_duration};
use crate::suite::SuiteSource;
use crate::text::{Message, Quoted, messages, quoted};

messages! {
    pub enum PackageError {
        Unsupported { key: String, feature: JudgeFeature },
        UnknownKey(Quoted),
        BadValue { key: String, value: Quoted },
        MissingKey(&'static str),
        /// This CMS key is absent, so the task defaults to file I/O.
        FilesByDefault(&'static str),
        /// The top level of the YAML file is not a map.
        NotAMap,
        /// The judge would find no case for the problem or for one of its subtasks.
        NoCaseMatches,
        /// The problem is scored, but no case is worth any points.
        NoPoints,
        /// Too many cases or groups have points that depend on each other.
        TooManyParts { max: usize },
        /// The `baem-subtask` comments do not match the package's subtasks.
        NotesDoNotFit,
        NotFps,
        SeveralProblems,
        /// The package is in a subfolder of the given path, so its settings were not read.
        InSubfolder,
    }

    /// A judge feature that a package may require and baem does not support.
    #[derive(Copy)]
    pub enum JudgeFeature {
        /// A custom checker or output comparison.
        Checker,
        /// A custom program that runs and judges the solver.
        OwnJudge,
        Interaction,
        FileIo,
        /// Code that is compiled together with the solver.
        ExtraCode,
        /// Cases that a program generates.
        Generator,
        /// A task type other than reading stdin and writing stdout.
        OtherTask,
        /// A special rule for points or verdicts.
        Scoring,
        /// Limits that differ by case or language, or a limit on wall time.
        SeveralLimits,
        /// An unusual way to store cases or settings.
        OtherLayout,
    }
}

impl JudgeFeature {
    /// Returns the error that says that `key` in `file` needs this unsupported feature.
    pub fn refused(self, key: &str, file: &Path) -> FileError {
        FileError::new(file, PackageError::Unsupported { key: key.to_owned(), feature: self })
    }
}

/// One map of a YAML file, with the keys that the reader has not dealt with yet.
pub struct Keys {
    file: Rc<Path>,
    text: Rc<str>,
    unread: Map<String, Value>,
}

impl Keys {
    /// Reads the top level of a YAML file. A file that is missing or empty has no keys.
    pub fn of_file(source: &SuiteSource, file: &Path) -> Result<Self, FileError> {
        let mut text = String::new();
        if source.storage.holds(file) {
            text = source.storage.read_text(file)?;
        }
        let value: Option<Value> = serde_saphyr::from_str(&text).map_err(|error| {
            let line = error.location().map_or(1, |place| place.line() as usize);
            let message = error.without_snippet().to_string();
            let message = message.split(" at line ").next().unwrap_or_default();
            LineError::new(line, Message::verbatim(message)).in_file(file)
        })?;
        let unread = match value {
            None | Some(Value::Null) => Map::new(),
            Some(Value::Object(map)) => map,
            Some(_) => return Err(FileError::new(file, PackageError::NotAMap)),
        };
        Ok(Self { file: file.into(), text: text.into(), unread })
    }

    pub fn file(&self) -> &Path {
        &self.file
    }

    /// Returns the text of the whole file, with its comments.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Returns a key's value without consuming it. A key without a value counts as absent.
    pub fn peek(&self, key: &str) -> Option<&Value> {
        self.unread.get(key).filter(|value| !value.is_null())
    }

    pub fn take<T: DeserializeOwned>(&mut self, key: &str) -> Result<Option<T>, FileError> {
        self.take_with(key, |value| T::deserialize(value).ok())
    }

    /// Takes a value as a string, even if YAML parses it as a number.
    pub fn take_text(&mut self, key: &str) -> Result<Option<String>, FileError> {
        self.take_with(key, scalar_text)
    }

    /// Takes a list of words, which may also be written as one text with spaces.
    pub fn take_words(&mut self, key: &str) -> Result<Option<Vec<String>>, FileError> {
        self.take_with(key, |value| match value {
            Value::Array(words) => words.iter().map(scalar_text).collect(),
            _ => Some(scalar_text(value)?.split_whitespace().map(String::from).collect()),
        })
    }

    pub fn take_seconds(&mut self, key: &str) -> Result<Option<Duration>, FileError> {
        self.take_with(key, |value| parse_duration(&scalar_text(value)?).ok())
    }

    pub fn take_mib(&mut self, key: &str) -> Result<Option<ByteSize>, FileError> {
        self.take_with(key, |value| format!("{}M", scalar_text(value)?).parse().ok())
    }

    /// Takes a key whose value is a map. If the key is absent, the map is empty.
    pub fn take_map(&mut self, key: &str) -> Result<Self, FileError> {
        let map = self.take(key)?;
        Ok(self.nested(map.unwrap_or_default()))
    }

    /// Takes a key whose value is a list of maps. If the key is absent, the list is empty.
    pub fn take_maps(&mut self, key: &str) -> Result<Vec<Self>, FileError> {
        let maps: Vec<Map<String, Value>> = self.take(key)?.unwrap_or_default();
        Ok(maps.into_iter().map(|map| self.nested(map)).collect())
    }

    /// Takes a value through `convert`, which returns None for a value that the key cannot have.
    pub fn take_with<T>(
        &mut self,
        key: &str,
        convert: impl FnOnce(&Value) -> Option<T>,
    ) -> Result<Option<T>, FileError> {
        match self.unread.remove(key) {
            None | Some(Value::Null) => Ok(None),
            Some(value) => match convert(&value) {
                Some(converted) => Ok(Some(converted)),
                // Show strings with their quotes, since the mistake may be that a number was
                // quoted.
                None => Err(self.bad_value(key, &value.to_string())),
            },
        }
    }

    /// Drops keys that cannot change a verdict or a score.
    pub fn ignore(&mut self, keys: &[&str]) {
        self.unread.retain(|key, _| !keys.contains(&key.as_str()));
    }

    /// Fails if one of the keys is set to anything but `false` or an empty value.
    pub fn refuse_if_set(&mut self, keys: &[(&str, JudgeFeature)]) -> Result<(), FileError> {
        for &(key, feature) in keys {
            let is_set = match self.unread.remove(key) {
                None | Some(Value::Null) => false,
                Some(Value::Bool(is_on)) => is_on,
                Some(Value::Number(_)) => true,
                Some(Value::String(text)) => !text.is_empty(),
                Some(Value::Array(list)) => !list.is_empty(),
                Some(Value::Object(map)) => !map.is_empty(),
            };
            if is_set {
                return Err(self.unsupported(key, feature));
            }
        }
        Ok(())
    }

    /// Fails if the key is set to anything but `supported_value`.
    pub fn refuse_unless(
        &mut self,
        key: &str,
        supported_value: &str,
        feature: JudgeFeature,
    ) -> Result<(), FileError> {
        match self.unread.remove(key) {
            None | Some(Value::Null) => Ok(()),
            Some(value) if scalar_text(&value).as_deref() == Some(supported_value) => Ok(()),
            Some(_) => Err(self.unsupported(key, feature)),
        }
    }

    /// Fails if any key is left, since it might change a verdict or a score.
    pub fn refuse_unknown(&self) -> Result<(), FileError> {
        match self.unread.keys().next() {
            Some(key) => Err(self.error_at(key, PackageError::UnknownKey(quoted(key)))),
            None => Ok(()),
        }
    }

    pub fn unsupported(&self, key: &str, feature: JudgeFeature) -> FileError {
        self.error_at(key, PackageError::Unsupported { key: key.to_owned(), feature })
    }

    pub fn bad_value(&self, key: &str, value: &str) -> FileError {
        self.error_at(key, PackageError::BadValue { key: key.to_owned(), value: quoted(value) })
    }

    pub fn missing(&self, key: &'static str) -> FileError {
        FileError::new(&self.file, PackageError::MissingKey(key))
    }

    fn nested(&self, unread: Map<String, Value>) -> Self {
        Self { file: Rc::clone(&self.file), text: Rc::clone(&self.text), unread }
    }

    /// Makes an error about `key`. Parsed values have no positions, so a line number is given only
    /// if the key occurs on exactly one line.
    fn error_at(&self, key: &str, cause: PackageError) -> FileError {
        let label = format!("{key}:");
        let has_key = |line: &str| {
            let code = line.split('#').next().unwrap_or_default();
            code.split([' ', '{', ',']).any(|word| word == label)
        };
        let mut lines = (1..).zip(self.text.lines()).filter(|(_, line)| has_key(line));
        match (lines.next(), lines.next()) {
            (Some((number, _)), None) => LineError::new(number, cause).in_file(&self.file),
            _ => FileError::new(&self.file, cause),
        }
    }
}

/// Returns a text or a number as text, and None for any other value.
pub fn scalar_text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.as_f64()?.to_string()),
        _ => None,
    }
}

pub fn parse_xml<'a>(text: &'a str, file: &Path) -> Result<Document<'a>, FileError> {
    // Allow DTDs, since HUSTOJ writes a DOCTYPE.
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|error| {
        LineError::new(error.pos().row as usize, Message::verbatim(&error)).in_file(file)
    })
}
