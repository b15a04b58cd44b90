//! Detecting solvers that read or write a local file instead of stdin and stdout, to give a hint.

use std::fs;
use std::path::Path;

use crate::files::encoding::path_text;
use crate::judge::source::SourceHints;
use crate::judge::stderr::ErrorMessage;
use crate::judge::system::{Exit, Finished};
use crate::judge::{Hint, InputFile, RunResult};
use crate::text::truncate;

const MAX_NAME_CHARACTERS: usize = 80;
/// The text before and after the name in the "file not found" errors of Python, Node.js, Java and
/// Go.
const FILE_NOT_FOUND: [(&str, &str); 5] = [
    ("No such file or directory: '", "'"),
    ("no such file or directory, open '", "'"),
    ("FileNotFoundException: ", " (No such file"),
    ("NoSuchFileException: ", "\n"),
    ("open ", ": no such file"),
];

/// Returns a hint that names the file which a failed run tried to read. A file name in the source
/// is not enough evidence, since the code that opens the file may be disabled by a test such as
/// `#ifndef ONLINE_JUDGE`. The run must also have failed to open the file, or have left stdin
/// unread.
pub fn local_input(
    finished: &Finished,
    error: Option<&ErrorMessage>,
    hints: &SourceHints,
    provided_files: &[InputFile],
) -> Option<Hint> {
    // Ignore the error if the solver read stdin and exited with code 0, since it may have caught
    // the error and continued.
    let is_fatal = !finished.read_stdin || finished.exit != Exit::Code(0);
    let line = error.filter(|_| is_fatal).map(|error| format!("{}\n", error.text));
    let not_found = line.as_ref().and_then(|line| {
        let mut patterns = FILE_NOT_FOUND.into_iter();
        patterns.find_map(|(before, after)| Some(line.split_once(before)?.1.split_once(after)?.0))
    });

    let ignored_stdin = !finished.read_stdin && hints.reading_advances_stdin;
    let name = not_found.or(hints.local_file.as_deref().filter(|_| ignored_stdin))?;
    let file = name.parse::<InputFile>();
    let is_relative = !name.contains([':', '\\']);
    let name = truncate(name, MAX_NAME_CHARACTERS);
    match file {
        Ok(file) if provided_files.contains(&file) => None,
        Ok(_) if is_relative => Some(Hint::ReadsFile { name }),
        _ => Some(Hint::ReadsFileOutside { name }),
    }
}

/// Returns a hint if a run that printed nothing wrote the answer to a file in its folder.
pub fn local_output(folder: &Path, expected: &str) -> Option<Hint> {
    let mut files = fs::read_dir(folder).ok()?.flatten().filter(|entry| {
        // Only regular files are read, since a link could lead anywhere and a pipe would block. A
        // file much longer than the answer is skipped. The size bound leaves room for CRLF line
        // ends.
        let file = entry.metadata();
        file.is_ok_and(|file| file.is_file() && file.len() <= 2 * expected.len() as u64 + 2)
    });
    let file = files.find(|entry| {
        fs::read(entry.path()).is_ok_and(|written| RunResult::compare(expected, &written).passed())
    })?;
    let name = truncate(&path_text(file.file_name().as_ref()), MAX_NAME_CHARACTERS);
    Some(Hint::WritesFile { name })
}
