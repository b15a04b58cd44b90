//! The globs of `--include` and `--exclude`.

use std::path::Path;

use globset::{Glob, GlobMatcher};

use crate::files::encoding::{composed, path_text};

/// Decides which files are selected. A file is given by its path within the folder searched.
pub struct Globs {
    include: Vec<GlobMatcher>,
    exclude: Vec<GlobMatcher>,
}

impl Globs {
    pub fn new(include: &[Glob], exclude: &[Glob]) -> Self {
        let compile = |globs: &[Glob]| globs.iter().map(Glob::compile_matcher).collect();
        Self { include: compile(include), exclude: compile(exclude) }
    }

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
    let spellings = [composed(&path), path];
    let mut candidates = spellings.iter().flat_map(|path| path.split('/').chain([path.as_str()]));
    candidates.any(|candidate| globs.iter().any(|glob| glob.is_match(candidate)))
}
