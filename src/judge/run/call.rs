//! `Call`: what a program is given for one run.
//!
//! A *host* is a runtime that is already running, and runs a program without starting it anew.

use std::io;
use std::path::Path;

use crate::files::atomic::write_with_folders;

/// A host reads the arguments of a run with one read of a pipe, so they must be short.
const MAX_ARGUMENT_BYTES_IN_HOST: usize = 1000;

/// The input of one run. A solver that is being graded gets only stdin. Other programs, such as a
/// problem's generator or checker, may also get arguments and files.
#[derive(Clone, Copy, Default)]
pub struct Call<'a> {
    pub arguments: &'a [String],
    pub stdin: &'a [u8],
    /// The files to put in the working folder, each as its relative path and its content.
    pub files: &'a [(&'a str, &'a [u8])],
}

impl<'a> Call<'a> {
    pub fn with_stdin(stdin: &'a [u8]) -> Self {
        Self { stdin, ..Self::default() }
    }

    pub(super) fn write_files(&self, folder: &Path) -> io::Result<()> {
        for (name, content) in self.files {
            write_with_folders(&folder.join(name), content)?;
        }
        Ok(())
    }

    pub(super) fn size_of_files(&self) -> usize {
        self.files.iter().map(|(_, content)| content.len()).sum()
    }

    /// Tells whether a host can be given the arguments. The host receives them as one line of ASCII
    /// text, and splits that line at spaces.
    pub(super) fn fits_a_host(&self) -> bool {
        let is_plain_word =
            |word: &String| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_graphic());
        let length: usize = self.arguments.iter().map(|word| word.len() + 1).sum();
        self.arguments.iter().all(is_plain_word) && length <= MAX_ARGUMENT_BYTES_IN_HOST
    }
}
