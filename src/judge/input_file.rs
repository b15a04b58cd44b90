//! The value of `--input-file`: a relative path at which solvers can read the case as a file.

use std::path::{Component, Path, PathBuf};
use std::str::FromStr;

use serde::{Serialize, Serializer};

use crate::files::encoding::path_text;
use crate::text::messages;

messages! {
    pub enum InputFileError {
        /// The path does not name a file inside the solver's working folder.
        Outside,
    }
}

impl std::error::Error for InputFileError {}

/// A relative path that cannot escape the folder that it is joined to.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct InputFile(PathBuf);

impl InputFile {
    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Serialize for InputFile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&path_text(&self.0))
    }
}

impl FromStr for InputFile {
    type Err = InputFileError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let parts = Path::new(name).components();
        let path: PathBuf = parts.filter(|part| *part != Component::CurDir).collect();
        // Reject `..`, a root and a drive letter, since each can lead out of the working folder.
        let stays_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
        if stays_inside && path.file_name().is_some() {
            Ok(Self(path))
        } else {
            Err(InputFileError::Outside)
        }
    }
}
