//! The flags of Kattis's default output validator, which may be given for a problem, a group or a
//! case.

use crate::files::FileError;
use crate::judge::OutputComparison;
use crate::package::settings::{JudgeFeature, Keys};

/// Whether the default validator is case-sensitive. By default it is not.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ValidatorFlags {
    is_case_sensitive: bool,
}

impl ValidatorFlags {
    /// Returns the flags under `key`, if it is there. Only `case_sensitive` is implemented.
    pub fn take(keys: &mut Keys, key: &str) -> Result<Option<Self>, FileError> {
        let Some(words) = keys.take_words(key)? else {
            return Ok(None);
        };
        if words.iter().any(|word| word.starts_with("float_")) {
            return Err(keys.unsupported(key, JudgeFeature::Tolerance));
        }
        if words.iter().any(|word| word != "case_sensitive") {
            return Err(keys.unsupported(key, JudgeFeature::Checker));
        }
        Ok(Some(Self { is_case_sensitive: !words.is_empty() }))
    }

    pub fn comparison(self) -> OutputComparison {
        if self.is_case_sensitive {
            OutputComparison::Words
        } else {
            OutputComparison::WordsInAnyCase
        }
    }
}
