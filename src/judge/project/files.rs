//! The files of a submission, and those of one program in it.

use std::path::{Path, PathBuf};

use crate::files::encoding::{lower_extension, lower_name, name_text};
use crate::judge::source::Helper;

/// A source or a header.
pub struct SourceText {
    /// The path at which the other files see this one. The extension is that of its language.
    pub path: PathBuf,
    /// The content, decoded and with LF line ends.
    pub text: String,
}

/// A program whose files are held in memory.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Project {
    pub language: String,
    pub extension: String,
    /// The source that the program starts in.
    pub text: Vec<u8>,
    pub helpers: Vec<Helper>,
}

/// Whose files a folder holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ownership {
    /// The files are one person's work, so a program may use any of them.
    One,
    /// The files may be separate solvers, so one is taken for a helper only on good evidence.
    Several,
}

/// How widely an assembly looks for the files of a program.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// It takes the files that the language's own tools would surely take.
    Near,
    /// It takes no other source.
    Alone,
    /// It also takes files in other folders that define something that the program names.
    Far,
    /// It also takes every source of the program's folder that is no program itself.
    Folder,
    /// It also takes every other source that is no program itself.
    Everything,
}

/// One way to put a program together from its main source and other files.
pub(super) struct Assembly<'a> {
    /// The text of the main source, in which the names of files are those of the copies.
    pub text: String,
    /// Each copy, with the file that it was made from.
    pub helpers: Vec<(&'a SourceText, Helper)>,
}

/// The number of steps up and then down from one folder to another. It sorts the nearest first,
/// since of two versions of a file a program means the nearer one.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FolderDistance {
    pub up: usize,
    pub down: usize,
}

impl Reach {
    /// Tells whether `file` is built with `main` although nothing is known to need it.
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

    /// Pairs the file with a helper that is copied to the path `copy` in the build folder.
    pub(super) fn copied_to(&self, copy: String, is_built: bool) -> (&Self, Helper) {
        let original = name_text(&self.path);
        (self, Helper { original, copy, text: self.text.clone().into(), is_built })
    }

    /// Returns the way from this file's folder to that of `other`.
    pub(super) fn distance_to(&self, other: &Self) -> FolderDistance {
        let pairs = self.folder().iter().zip(other.folder());
        let shared = pairs.take_while(|(own, others)| own == others).count();
        FolderDistance {
            up: self.folder().iter().count() - shared,
            down: other.folder().iter().count() - shared,
        }
    }

    /// Tells whether this may be the file `name` under the name that it got when it was handed in,
    /// as `20241234_board.h` or `board (1).h` for `board.h`.
    pub(super) fn may_be_renamed(&self, name: &Path) -> bool {
        let own = lower_name(&self.path.with_extension(""));
        let wanted = lower_name(&name.with_extension(""));
        let is_whole_word = |(start, _): (usize, &str)| {
            !own[..start].ends_with(char::is_alphanumeric)
                && !own[start + wanted.len()..].starts_with(char::is_alphanumeric)
        };
        self.extension() == lower_extension(name) && own.match_indices(&wanted).any(is_whole_word)
    }
}
