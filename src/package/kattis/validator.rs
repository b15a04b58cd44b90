//! How a Kattis package judges outputs: with the default output validator and its flags, or with
//! an output validator of its own. Flags may be given for a problem, a group or a case.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::files::FileError;
use crate::judge::{CheckerProtocol, OutputComparison, Tolerance};
use crate::package::settings::{JudgeFeature, Keys};
use crate::suite::{StatedChecker, SuiteSource};

/// The folder that holds the files of the output validator, in the newer versions of the format.
pub const VALIDATOR_FOLDER: &str = "output_validator";
/// The folder that holds each output validator, as a file or a folder, in the legacy format.
pub const LEGACY_VALIDATOR_FOLDER: &str = "output_validators";

#[derive(Clone, Default)]
pub struct ValidatorFlags {
    pub words: Vec<String>,
    /// The error to report if these flags go to the default validator and baem does not support
    /// them. The error is built in advance, while the key's line number is still known.
    refusal: Option<FileError>,
}

impl ValidatorFlags {
    /// Returns the flags under `key`, if it is there.
    pub fn take(keys: &mut Keys, key: &str) -> Result<Option<Self>, FileError> {
        let Some(words) = keys.take_words(key)? else {
            return Ok(None);
        };
        Ok(Some(Self { words, refusal: Some(keys.unsupported(key, JudgeFeature::Checker)) }))
    }

    /// Returns the problem's flags, which are `self`, followed by the flags of one case.
    pub fn and(&self, of_case: &Self) -> Self {
        Self {
            words: [&self.words[..], &of_case.words].concat(),
            refusal: of_case.refusal.clone().or(self.refusal.clone()),
        }
    }

    /// Returns the comparison that the default validator makes with these flags.
    pub fn comparison(&self) -> Result<OutputComparison, FileError> {
        match (default_comparison(&self.words), &self.refusal) {
            (None, Some(refusal)) => Err(refusal.clone()),
            (comparison, _) => Ok(comparison.unwrap_or_default()),
        }
    }
}

/// Returns the comparison that the default validator makes with `flags`. Returns `None` if a flag
/// is unknown or malformed, or if baem has no such comparison.
fn default_comparison(flags: &[String]) -> Option<OutputComparison> {
    let mut ignores_case = true;
    let mut ignores_spaces = true;
    let mut tolerance: Option<Tolerance> = None;

    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let mut bound = || Some(Tolerance::of(flags.next()?.parse().ok()?)?.absolute);
        match flag.as_str() {
            "case_sensitive" => ignores_case = false,
            "space_change_sensitive" => ignores_spaces = false,
            "float_absolute_tolerance" => tolerance.get_or_insert_default().absolute = bound()?,
            "float_relative_tolerance" => tolerance.get_or_insert_default().relative = bound()?,
            "float_tolerance" => tolerance = Tolerance::of(bound()?),
            _ => return None,
        }
    }

    match (tolerance, ignores_spaces, ignores_case) {
        (Some(bounds), true, _) => {
            Some(OutputComparison::Numbers(Tolerance { ignores_case, ..bounds }))
        }
        (None, true, true) => Some(OutputComparison::WordsInAnyCase),
        (None, true, false) => Some(OutputComparison::Words),
        (None, false, false) => Some(OutputComparison::Exact),
        _ => None,
    }
}

/// Returns the package's own output validator in `folder`, which is `VALIDATOR_FOLDER` or
/// `LEGACY_VALIDATOR_FOLDER`. Returns `None` unless there is exactly one, and it needs no script to
/// be built.
pub fn own_validator(
    source: &SuiteSource,
    folder: &str,
    flags: Vec<String>,
) -> Option<StatedChecker> {
    let path = source.root.join(folder);
    let files = source.storage.tree(&path, |_| true).files;
    let programs: BTreeSet<_> = files.iter().filter_map(|file| file.iter().next()).collect();
    let has_script = files.iter().any(|file| file.ends_with("build") || file.ends_with("run"));
    if files.is_empty() || has_script || (folder == LEGACY_VALIDATOR_FOLDER && programs.len() > 1) {
        return None;
    }

    let files: Vec<PathBuf> = files.iter().map(|file| path.join(file)).collect();
    let storage = source.storage.clone();
    Some(StatedChecker { path, files, storage, protocol: CheckerProtocol::Kattis, flags })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flags_choose_the_comparison_of_the_default_validator() {
        let comparison = |flags: &str| {
            default_comparison(&flags.split_whitespace().map(String::from).collect::<Vec<_>>())
        };
        let numbers = |absolute, relative, ignores_case| {
            let tolerance = Tolerance { absolute, relative, ignores_case, is_by_line: false };
            Some(OutputComparison::Numbers(tolerance))
        };
        for (flags, expected) in [
            ("", Some(OutputComparison::WordsInAnyCase)),
            ("case_sensitive", Some(OutputComparison::Words)),
            ("space_change_sensitive case_sensitive", Some(OutputComparison::Exact)),
            ("float_tolerance 1E-6", numbers(1e-6, 1e-6, true)),
            ("float_absolute_tolerance 0.5 case_sensitive", numbers(0.5, 0.0, false)),
            ("float_tolerance 1 float_relative_tolerance 2", numbers(1.0, 2.0, true)),
            ("float_tolerance", None),
            ("float_tolerance -1", None),
            ("space_change_sensitive", None),
            ("lenient", None),
        ] {
            assert_eq!(comparison(flags), expected, "{flags}");
        }
    }
}
