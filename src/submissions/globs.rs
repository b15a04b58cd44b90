//! The globs of `--include` and `--exclude`.

use std::path::Path;

use globset::{Glob, GlobMatcher};

use crate::files::encoding::{path_text, to_nfc};

/// Decides which files are selected for grading. The paths that are passed to its methods are
/// relative to the folder that is being searched.
pub struct Globs {
    include: Vec<GlobMatcher>,
    exclude: Vec<GlobMatcher>,
}

impl Globs {
    pub fn new(include: &[Glob], exclude: &[Glob]) -> Self {
        let compile = |globs: &[Glob]| globs.iter().map(Glob::compile_matcher).collect();
        Self { include: compile(include), exclude: compile(exclude) }
    }

    /// Whether `file` matches `--include` and does not match `--exclude`. If there is no
    /// `--include`, every file matches it.
    pub fn selects(&self, file: &Path) -> bool {
        (self.include.is_empty() || matches_any(&self.include, file)) && !self.excludes(file)
    }

    pub fn excludes(&self, file: &Path) -> bool {
        matches_any(&self.exclude, file)
    }
}

/// Whether a glob matches the file's name, the name of a folder above it, or its whole path.
fn matches_any(globs: &[GlobMatcher], file: &Path) -> bool {
    let path = path_text(file);
    // Try the path both in Unicode NFC and as it is stored. macOS stores Korean names in a
    // decomposed form, which a typed glob would not match.
    let spellings = [to_nfc(&path), path];
    let mut candidates = spellings.iter().flat_map(|path| path.split('/').chain([path.as_str()]));
    candidates.any(|candidate| globs.iter().any(|glob| glob.is_match(candidate)))
}
