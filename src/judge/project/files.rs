//! Types for the files of a submission, and for a program that is put together from them.
//!
//! A program has one main source and any number of other files, called *helpers*. Each guess at
//! which helpers belong to a program is an *assembly*.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::files::encoding::{lower_extension, lower_name, name_text};
use crate::judge::source::Helper;

/// A source or a header.
pub struct SourceText {
    /// The path by which other files refer to this one. Its extension matches its language.
    pub path: PathBuf,
    /// The content, decoded and with LF line ends.
    pub text: String,
    /// The file's bytes as the user saved them, which a suggested patch must apply to. This is
    /// `None` for a program that was extracted from a notebook or a document.
    pub saved: Option<Arc<[u8]>>,
}

/// A program whose files are held in memory.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Project {
    pub language: String,
    pub extension: String,
    /// The text of the source file that has the entry point.
    pub text: Vec<u8>,
    pub helpers: Vec<Helper>,
    /// The bytes of the main source as the user saved it, if `text` was decoded from them.
    pub saved: Option<Arc<[u8]>>,
}

/// Whether a folder holds one person's work or several separate solvers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ownership {
    /// The files are one person's work, so a program may use any of them.
    One,
    /// The files may be separate solvers, so a file is treated as a helper only if it clearly
    /// belongs to the program.
    Several,
}

/// How widely to search for the helpers of a program.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// Only the files that the language's own tools would certainly use.
    Near,
    /// No other source is compiled with the main source.
    Alone,
    /// The `Near` files, and files in other folders that define something that the program uses.
    Far,
    /// The `Far` files, and every source without a `main` that is in the program's folder.
    Folder,
    /// The `Far` files, and every source without a `main`, in any folder.
    Everything,
}

/// One way to put a program together from its main source and other files.
pub(super) struct Assembly<'a> {
    /// The text of the main source, with its includes or imports rewritten to name the copies of
    /// the helpers in the build folder.
    pub text: String,
    /// Each helper's original file, paired with its copy for the build folder.
    pub helpers: Vec<(&'a SourceText, Helper)>,
}

/// The number of steps up and then down from one folder to another. It is used to prefer the
/// nearest of several versions of a file.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FolderDistance {
    pub up: usize,
    pub down: usize,
}

impl Reach {
    /// Tells whether `file` is built with `main` even though nothing references it.
    pub fn includes_unreferenced(self, main: &SourceText, file: &SourceText) -> bool {
        self == Self::Everything || (self == Self::Folder && main.folder() == file.folder())
    }
}

impl SourceText {
    pub(super) fn extension(&self) -> String {
        lower_extension(&self.path)
    }

    pub(super) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// Returns this file, paired with a `Helper` that describes its copy at the path `copy` in the
    /// build folder. `is_built` says whether the copy is passed to the compiler.
    pub(super) fn copied_to(&self, copy: String, is_built: bool) -> (&Self, Helper) {
        let original = name_text(&self.path);
        (
            self,
            Helper {
                original,
                copy,
                text: self.text.clone().into(),
                saved: self.saved.clone(),
                is_built,
            },
        )
    }

    /// Returns the distance from this file's folder to the folder of `other`.
    pub(super) fn distance_to(&self, other: &Self) -> FolderDistance {
        let pairs = self.folder().iter().zip(other.folder());
        let shared = pairs.take_while(|(own_part, other_part)| own_part == other_part).count();
        FolderDistance {
            up: self.folder().iter().count() - shared,
            down: other.folder().iter().count() - shared,
        }
    }

    /// Tells whether this may be the file `name`, renamed on submission. For example, `board.h` may
    /// become `20241234_board.h` or `board (1).h`.
    pub(super) fn may_be_renamed(&self, name: &Path) -> bool {
        let own_name = lower_name(&self.path.with_extension(""));
        let wanted_stem = lower_name(&name.with_extension(""));
        let is_whole_word = |(start, _): (usize, &str)| {
            !own_name[..start].ends_with(char::is_alphanumeric)
                && !own_name[start + wanted_stem.len()..].starts_with(char::is_alphanumeric)
        };
        self.extension() == lower_extension(name)
            && own_name.match_indices(&wanted_stem).any(is_whole_word)
    }
}
