//! The result that a solver is expected to get, from the name of a folder above it.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::judge::Verdict;

/// The folder names that state an expected result wherever the folder is.
const FOLDERS: [(&str, Expected); 6] = [
    ("accepted", Expected::ACCEPTED),
    ("wrong_answer", Expected::Verdict(Verdict::WrongAnswer)),
    ("time_limit_exceeded", Expected::Verdict(Verdict::TimeLimit)),
    ("memory_limit_exceeded", Expected::Verdict(Verdict::MemoryLimit)),
    ("run_time_error", Expected::Verdict(Verdict::RunTimeError)),
    ("partially_accepted", Expected::SomePoints),
];

/// Kattis and DOMjudge folder names that apply only directly under `submissions`. Elsewhere these
/// names are ambiguous: people also keep correct solvers in `brute_force`.
const PACKAGE_FOLDERS: [(&str, Expected); 5] = [
    ("rejected", Expected::AnyFailure),
    ("brute_force", Expected::TooSlow),
    ("compiler_error", Expected::Verdict(Verdict::CompileError)),
    ("output_limit", Expected::Verdict(Verdict::OutputLimit)),
    // For baem, an empty output is a wrong answer like any other.
    ("no_output", Expected::Verdict(Verdict::WrongAnswer)),
];

/// The result that a solver's author expects. The variant names are stored in the files that
/// `merge` reads, so they must not change.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Expected {
    /// The solver earns some of the points, but not all.
    SomePoints,
    /// The solver builds, and fails a case in any way.
    AnyFailure,
    /// The solver runs out of time or memory, or crashes, and does not answer wrongly.
    TooSlow,
    #[serde(untagged)]
    Verdict(Verdict),
}

impl Expected {
    pub const ACCEPTED: Self = Self::Verdict(Verdict::Accepted);

    /// Returns the result that the name of `folder` or of a folder above it states. If no name
    /// states one, the solver is expected to be accepted.
    pub fn in_folder(folder: &Path) -> Self {
        Self::stated_by_folder(folder).unwrap_or(Self::ACCEPTED)
    }

    /// Searches `folder` and then its ancestors for a name such as `wrong_answer`, and returns the
    /// result that the first such name states.
    pub(super) fn stated_by_folder(folder: &Path) -> Option<Self> {
        // Resolve `..` first, since `wrong_answer/..` is not under `wrong_answer`.
        let folder = if folder.iter().any(|part| part == "..") {
            folder.canonicalize()
        } else {
            std::path::absolute(folder)
        };
        let folder = folder.unwrap_or_default();
        folder.ancestors().find_map(Self::from_folder_name)
    }

    fn from_folder_name(folder: &Path) -> Option<Self> {
        let name = folder.file_name()?.to_str()?;
        let is_package_folder = PACKAGE_FOLDERS.iter().any(|&(known, _)| known == name);
        if is_package_folder && !folder.parent()?.ends_with("submissions") {
            return None;
        }
        Self::named(name)
    }

    /// Returns the result that a folder of this name states.
    pub fn named(folder: &str) -> Option<Self> {
        all_folders().find(|&(name, _)| name == folder).map(|(_, expected)| expected)
    }

    /// Returns the name of the folder for solvers with this expected result.
    pub fn folder(self) -> &'static str {
        all_folders().find(|&(_, expected)| expected == self).map_or("accepted", |(name, _)| name)
    }
}

fn all_folders() -> impl Iterator<Item = (&'static str, Expected)> {
    FOLDERS.into_iter().chain(PACKAGE_FOLDERS)
}

impl From<Verdict> for Expected {
    fn from(verdict: Verdict) -> Self {
        Self::Verdict(verdict)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_verdict_folder_sets_the_expected_result() {
        for (path, expected) in [
            ("/a/wrong_answer/deep", Verdict::WrongAnswer.into()),
            ("/a/accepted/run_time_error", Verdict::RunTimeError.into()),
            ("/a/wrong_answer/..", Expected::ACCEPTED),
            ("/a/submissions/brute_force/deep", Expected::TooSlow),
            ("/a/brute_force", Expected::ACCEPTED),
            ("/a/submissions/compiler_error", Verdict::CompileError.into()),
            ("/a/submissions/output_limit", Verdict::OutputLimit.into()),
            ("/a/submissions/no_output", Verdict::WrongAnswer.into()),
            ("/a/no_output", Expected::ACCEPTED),
            ("/a/wrong_answers", Expected::ACCEPTED),
            ("/a/accepted/partially_accepted", Expected::SomePoints),
            ("/a/partially_accepted/accepted", Expected::ACCEPTED),
        ] {
            assert_eq!(Expected::in_folder(Path::new(path)), expected, "{path}");
        }
    }
}
