//! The verdict that a solver is expected to get, from the name of a folder above it.

use std::path::Path;

use crate::judge::Verdict;

/// The folder names of a Kattis package.
const FOLDERS: [(&str, Verdict); 5] = [
    ("accepted", Verdict::Accepted),
    ("wrong_answer", Verdict::WrongAnswer),
    ("time_limit_exceeded", Verdict::TimeLimit),
    ("memory_limit_exceeded", Verdict::MemoryLimit),
    ("run_time_error", Verdict::RunTimeError),
];

/// The verdict that `folder` is named after, or else the nearest folder above it; else AC.
pub fn expected_verdict(folder: &Path) -> Verdict {
    // `wrong_answer/..` is not under `wrong_answer`.
    let folder = match folder.iter().any(|part| part == "..") {
        true => folder.canonicalize(),
        false => std::path::absolute(folder),
    };
    let folder = folder.unwrap_or_default();
    let mut parts = folder.iter().rev();
    let named = parts.find_map(|part| verdict_named(part.to_str()?));
    named.unwrap_or(Verdict::Accepted)
}

pub fn verdict_named(folder: &str) -> Option<Verdict> {
    FOLDERS.into_iter().find_map(|(name, it)| (name == folder).then_some(it))
}

pub fn folder_for(expected: Verdict) -> &'static str {
    let named = FOLDERS.into_iter().find(|(_, it)| *it == expected);
    named.unwrap_or(FOLDERS[0]).0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_verdict_folder_counts() {
        for (path, verdict) in [
            ("/a/wrong_answer/deep", Verdict::WrongAnswer),
            ("/a/accepted/run_time_error", Verdict::RunTimeError),
            ("/a/wrong_answer/..", Verdict::Accepted),
            ("/a/wrong_answers", Verdict::Accepted),
        ] {
            assert_eq!(expected_verdict(Path::new(path)), verdict, "{path}");
        }
    }
}
