//! A name under which solvers find the case as a file.

use std::path::{Component, Path, PathBuf};
use std::str::FromStr;

/// A path that stays within the folder that it is joined to.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct InputFile(PathBuf);

impl InputFile {
    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl FromStr for InputFile {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let parts = Path::new(name).components();
        let path: PathBuf = parts.filter(|part| *part != Component::CurDir).collect();
        let stays_inside = path
            .components()
            .all(|it| matches!(it, Component::Normal(_)));
        (stays_inside && path.file_name().is_some())
            .then_some(Self(path))
            .ok_or("give a path within the solver's working folder, such as input.txt")
    }
}
