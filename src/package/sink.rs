//! Writing the files of an exported package into a folder, a zip or a single file.
//!
//! The package is written to a temporary draft and then renamed atomically. If the destination
//! folder already exists, it is filled file by file instead, and an interrupted export can be
//! rerun.
//!
//! Each package records that baem wrote it, so that a later export can replace it. A folder has a
//! list of its files with their hashes, and a single file ends with its own checksum.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use super::contents::{ExportError, Format};
use super::seal::{owner_of_sealed, placeholder, seal};
use crate::files::archive::Archive;
use crate::files::atomic::{Owner, RenameWarning, folder_of, rename_as_backup};
use crate::files::draft::Draft;
use crate::files::walk::{DRAFT_PREFIX, Tree, is_empty_folder};
use crate::files::written::WrittenFiles;
use crate::files::{AtPath, FileError};

/// The name of the list of files in an exported folder. A report folder has such a list too, under
/// another name, so that a report is never mistaken for a package.
const HIDDEN_LIST: &str = ".exported-by-baem";
/// The name that a Kattis package uses instead of `HIDDEN_LIST`, since Kattis's tool
/// `verifyproblem` refuses hidden files.
const VISIBLE_LIST: &str = "exported-by-baem";

/// The destination of a package's files.
pub struct Sink {
    // Fields drop in order, so a file is closed before its draft is removed.
    target: SinkTarget,
    draft: Draft,
    out: PathBuf,
    /// The path of the new package within the draft.
    drafted: PathBuf,
    /// The files of the earlier package, if a folder is to be replaced.
    earlier_files: Option<WrittenFiles>,
    list_name: &'static str,
    /// The names of the files that have been started, in order.
    names: Vec<String>,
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
    /// Starts a package at `out`. Without `force`, fails if `out` exists, unless it is an empty
    /// folder or a folder left by an unfinished export.
    pub fn at(out: &Path, format: Format, force: bool) -> Result<Self, FileError> {
        let is_one_file = format.is_one_file_at(out);
        let is_file = is_one_file || Archive::is_zip_path(out);
        let exists = out.symlink_metadata().is_ok();
        let earlier_files = [HIDDEN_LIST, VISIBLE_LIST]
            .into_iter()
            .filter(|_| force)
            .find_map(|list_name| WrittenFiles::stored_as(out, list_name));
        if exists {
            let is_usable = if is_file {
                force && out.is_file()
            } else {
                out.is_dir() && (earlier_files.is_some() || is_empty_folder(out)? || has_draft(out))
            };
            if !is_usable {
                let cause = if force { ExportError::NotOwnPackage } else { ExportError::Exists };
                return Err(FileError::new(out, cause));
            }
        }

        let name = out.file_name().filter(|_| is_file || !exists);
        let draft = match name {
            Some(_) => Draft::shared(folder_of(out))?,
            None => Draft::exclusive(out)?,
        };
        let path = name.map_or(draft.path().to_owned(), |name| draft.path().join(name));
        let target = if is_one_file {
            SinkTarget::OneFile(File::create(&path).at(out)?)
        } else if is_file {
            let writer = ZipWriter::new(BufWriter::new(File::create(&path).at(out)?));
            SinkTarget::Zip { writer: writer.into(), folders: HashSet::new() }
        } else {
            SinkTarget::Folder { root: path.clone(), open_file: None }
        };
        Ok(Self {
            target,
            draft,
            out: out.to_owned(),
            drafted: path,
            earlier_files,
            list_name: if format.is_kattis() { VISIBLE_LIST } else { HIDDEN_LIST },
            names: Vec::new(),
        })
    }

    /// Starts a file, or appends to the current file if that file is named `name`.
    pub fn append(&mut self, name: String, content: &[u8]) -> Result<(), FileError> {
        if self.names.last() != Some(&name) {
            self.target.start_file(&name).at(&self.out)?;
            self.names.push(name);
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

    /// Moves the finished package into place. Returns a warning for each file of the user's that
    /// had to be renamed.
    pub fn finish(self) -> Result<Vec<RenameWarning>, FileError> {
        let Self { target, draft, out, drafted, earlier_files, list_name, names } = self;
        let is_folder = matches!(target, SinkTarget::Folder { .. });
        target.close().at(&out)?;
        if !is_folder {
            seal(&drafted).at(&out)?;
            return commit_file(&draft, &out);
        }

        let mut written = WrittenFiles::default();
        for name in &names {
            written.add_with_current_hash(&drafted, name.as_ref());
        }
        fs::write(drafted.join(list_name), written.to_json()).at(&out)?;

        if drafted != draft.path() {
            // This fails, as intended, if another command has filled the folder meanwhile.
            fs::rename(&drafted, &out).at(&out)?;
            return Ok(Vec::new());
        }
        match earlier_files {
            Some(earlier_files) => replace_folder(&draft, &out, &earlier_files, list_name),
            None => {
                remove_partial_export(&out, &drafted)?;
                draft.commit(&WrittenFiles::default(), None)
            }
        }
    }
}

/// Moves the one file in `draft` to `out`. A file that is already there is kept under another name,
/// unless baem exported it and it is unchanged.
fn commit_file(draft: &Draft, out: &Path) -> Result<Vec<RenameWarning>, FileError> {
    let mut replaceable = WrittenFiles::default();
    if let Some(name) = out.file_name()
        && owner_of_sealed(out) == Owner::Baem
    {
        replaceable.add_with_current_hash(folder_of(out), name.as_ref());
    }
    draft.commit(&replaceable, None)
}

/// Replaces the earlier package in the folder `out` with the one in `draft`, whose list of
/// files is named `list_name`.
fn replace_folder(
    draft: &Draft,
    out: &Path,
    earlier_files: &WrittenFiles,
    list_name: &str,
) -> Result<Vec<RenameWarning>, FileError> {
    // If the user has edited a file that the new package does not have, rename it as a backup.
    // Under its old name the judge would still find it, and might run it as a case.
    let mut warnings = Vec::new();
    for file in earlier_files.files() {
        let is_left_over = out.join(file).exists() && !draft.path().join(file).exists();
        if is_left_over && earlier_files.owner_of(out, file) == Owner::User {
            warnings.push(rename_as_backup(&out.join(file))?);
        }
    }
    warnings.extend(draft.commit(earlier_files, Some(list_name))?);

    let earlier_folders = earlier_files.files().flat_map(|file| file.ancestors().skip(1));
    for folder in earlier_folders.filter(|folder| *folder != Path::new("")) {
        // Remove the folder if it is empty. Otherwise this fails, which is ignored.
        fs::remove_dir(out.join(folder)).ok();
    }
    Ok(warnings)
}

impl SinkTarget {
    /// Closes the open file. A zip or an XML file gets room for its checksum at the end.
    fn close(self) -> io::Result<()> {
        match self {
            Self::Folder { .. } => Ok(()),
            Self::OneFile(mut file) => file.write_all(placeholder().as_bytes()),
            Self::Zip { mut writer, .. } => {
                writer.set_comment(placeholder())?;
                writer.finish()?.flush()
            }
        }
    }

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
