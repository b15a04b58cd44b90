//! Writing the files of an exported package into a folder, a zip or a single file.
//!
//! The package is written to a temporary draft and then renamed atomically. If the destination
//! folder already exists, it is filled file by file instead, and an interrupted export can be
//! rerun.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use super::contents::ExportError;
use crate::files::archive::Archive;
use crate::files::atomic::{RenameWarning, folder_of};
use crate::files::draft::Draft;
use crate::files::walk::{DRAFT_PREFIX, Tree, is_empty_folder};
use crate::files::written::Written;
use crate::files::{AtPath, FileError};

/// The destination of a package's files.
pub struct Sink {
    // Fields drop in order, so a file is closed before its draft is removed.
    target: SinkTarget,
    draft: Draft,
    out: PathBuf,
    last_name: String,
}

enum SinkTarget {
    Folder {
        /// The folder in the draft that takes the files.
        root: PathBuf,
        open_file: Option<File>,
    },
    Zip {
        writer: Box<ZipWriter<BufWriter<File>>>,
        /// The folders that already have a directory entry in the zip.
        folders: HashSet<String>,
    },
    OneFile(File),
}

impl Sink {
    /// Starts a package at `out`. Fails if anything is there but an empty folder, or one that an
    /// unfinished export left.
    pub fn at(out: &Path, is_one_file: bool) -> Result<Self, FileError> {
        let is_file = is_one_file || Archive::is_at(out);
        let exists = out.symlink_metadata().is_ok();
        if exists && (is_file || !out.is_dir() || !(is_empty_folder(out)? || has_draft(out))) {
            return Err(FileError::new(out, ExportError::Exists));
        }

        let name = out.file_name().filter(|_| !exists);
        let draft = match name {
            Some(_) => Draft::shared(folder_of(out))?,
            None => Draft::exclusive(out)?,
        };
        let path = name.map_or(draft.path().to_owned(), |name| draft.path().join(name));
        let target = if is_one_file {
            SinkTarget::OneFile(File::create(path).at(out)?)
        } else if is_file {
            let writer = ZipWriter::new(BufWriter::new(File::create(path).at(out)?));
            SinkTarget::Zip { writer: writer.into(), folders: HashSet::new() }
        } else {
            SinkTarget::Folder { root: path, open_file: None }
        };
        Ok(Self { target, draft, out: out.to_owned(), last_name: String::new() })
    }

    /// Starts a file, or continues the last one if it has this name.
    pub fn append(&mut self, name: String, content: &[u8]) -> Result<(), FileError> {
        if name != self.last_name {
            self.target.start_file(&name).at(&self.out)?;
            self.last_name = name;
        }
        let written = match &mut self.target {
            SinkTarget::OneFile(file) => file.write_all(content),
            SinkTarget::Zip { writer, .. } => writer.write_all(content),
            SinkTarget::Folder { open_file, .. } => {
                open_file.as_mut().map_or(Ok(()), |file| file.write_all(content))
            }
        };
        written.at(&self.out)
    }

    /// Moves the finished package into place.
    pub fn finish(self) -> Result<Vec<RenameWarning>, FileError> {
        match self.target {
            SinkTarget::OneFile(file) => drop(file),
            SinkTarget::Zip { writer, .. } => {
                let file = writer.finish().map_err(io::Error::from);
                file.and_then(|mut file| file.flush()).at(&self.out)?;
            }
            SinkTarget::Folder { root, open_file } => {
                drop(open_file);
                if root != self.draft.path() {
                    // This fails, as intended, if another command has filled the folder meanwhile.
                    fs::rename(&root, &self.out).at(&self.out)?;
                    return Ok(Vec::new());
                }
                remove_partial_export(&self.out, &root)?;
            }
        }
        self.draft.commit(&Written::default(), None)
    }
}

impl SinkTarget {
    fn start_file(&mut self, name: &str) -> io::Result<()> {
        match self {
            Self::OneFile(_) => {}
            Self::Folder { root, open_file } => {
                let path = root.join(name);
                fs::create_dir_all(folder_of(&path))?;
                *open_file = Some(File::create(path)?);
            }
            Self::Zip { writer, folders } => {
                // Dates and modes are fixed, so that the same suite gives the same bytes.
                let options = SimpleFileOptions::default()
                    .compression_method(CompressionMethod::Deflated)
                    .last_modified_time(DateTime::default())
                    .system(System::Unix);
                // Add an entry for each parent folder, since DOMjudge ignores solutions in folders
                // without one.
                for (end, _) in name.match_indices('/') {
                    if folders.insert(name[..end].to_owned()) {
                        writer.add_directory(&name[..end], options.unix_permissions(0o755))?;
                    }
                }
                writer.start_file(name, options.unix_permissions(0o644))?;
            }
        }
        Ok(())
    }
}

/// Whether a command began to write into the folder, and has not finished.
fn has_draft(folder: &Path) -> bool {
    let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.any(|entry| entry.file_name().as_encoded_bytes().starts_with(DRAFT_PREFIX.as_bytes()))
}

/// Removes what a killed export of the same package left in `out`. Fails, and removes nothing,
/// unless each file there is also in `drafted`, with the same bytes.
fn remove_partial_export(out: &Path, drafted: &Path) -> Result<(), FileError> {
    let tree = Tree::of(out, |_| true);
    let is_drafted = |file: &PathBuf| {
        let old = fs::read(out.join(file));
        old.is_ok_and(|old| fs::read(drafted.join(file)).is_ok_and(|new| old == new))
    };
    if !tree.others.is_empty() || !tree.files.iter().all(is_drafted) {
        return Err(FileError::new(out, ExportError::Exists));
    }
    for file in &tree.files {
        let path = out.join(file);
        fs::remove_file(&path).at(&path)?;
    }
    Ok(())
}
