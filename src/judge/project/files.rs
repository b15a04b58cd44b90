//! The files of a submission, and those of one program in it.

use std::path::{Path, PathBuf};

use crate::files::encoding::{lower_extension, name_text};
use crate::judge::source::Helper;

/// A source or a header.
pub struct SourceText {
    /// Where the other files see it. The extension is that of its language.
    pub path: PathBuf,
    /// In UTF-8 with LF.
    pub text: String,
}

/// A program whose files are held in memory.
#[derive(Debug, Clone)]
pub struct Project {
    pub language: String,
    pub extension: String,
    /// The source that the program starts in.
    pub text: Vec<u8>,
    pub helpers: Vec<Helper>,
}

impl SourceText {
    pub(super) fn extension(&self) -> String {
        lower_extension(&self.path)
    }

    pub(super) fn as_helper(&self, copy: String, is_built: bool) -> Helper {
        Helper { original: name_text(&self.path), copy, text: self.text.clone().into(), is_built }
    }

    /// The steps from folder to folder. Of two versions of a file, the nearer one is meant.
    pub(super) fn distance_to(&self, other: &Self) -> (usize, usize) {
        let [own, other] = [self, other].map(|it| it.path.parent().unwrap_or(Path::new("")));
        let shared = own.iter().zip(other).take_while(|(a, b)| a == b).count();
        (own.iter().count() - shared, other.iter().count() - shared)
    }
}
