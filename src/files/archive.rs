//! Reading a zip as if it were a folder. Entry names are never used as paths on disk.
//!
//! "APPNOTE" refers to PKWARE's specification of the zip format.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use chardetng::Utf8Detection;
use encoding_rs::{Encoding, UTF_8};
use zip::{System, ZipArchive};

use super::encoding::detect;
use super::read::MAX_FILE_MIB;
use super::walk::{MAX_DEPTH, Tree, WalkError, has_extension, is_hidden_name};
use super::{AtPath, FileError};
use crate::lock::locked;
use crate::text::{Message, messages};

const MAX_ENTRIES: usize = 500_000;
/// The limit on the total unpacked size of a zip.
const MAX_TOTAL_GIB: u64 = 4;
/// The general-purpose flag bit that marks an entry's name as UTF-8 (APPNOTE 4.4.4).
const UTF8_FLAG: u16 = 1 << 11;

messages! {
    pub enum ZipError {
        /// The zip library's message.
        Unreadable(String),
        TooManyEntries { max: usize },
        DuplicateName { name: String },
        /// The entry's path contains `..`, so it could escape the zip's folder.
        LeadsOut { name: String },
        EntryTooLarge { name: String, max_mib: u64 },
        TooLarge { max_gib: u64 },
        NotInZip,
        /// The entry is a symbolic link, which is never followed.
        Link,
        Encrypted,
        /// The entry's unpacked size differs from the size in its header.
        WrongSize,
        /// A file cannot be written into a zip.
        ReadOnly,
    }
}

/// An open zip. The path of an entry is the path of the zip, joined with the entry's name.
pub struct Archive {
    path: PathBuf,
    zip: Mutex<ZipArchive<BufReader<File>>>,
    files: BTreeMap<PathBuf, ZipEntry>,
    folders: BTreeSet<PathBuf>,
    /// The hidden files and folders, such as `.git` and `__MACOSX`. The contents of hidden folders
    /// are not recorded.
    hidden: BTreeSet<PathBuf>,
    /// The entries of hidden files. Like hidden files on disk, these files are left out of listings
    /// but can be read by name.
    hidden_files: BTreeMap<PathBuf, ZipEntry>,
    /// The entries that cannot be read safely, each with the reason. If an entry's path is itself
    /// unsafe, only its safe beginning is stored: `a/../b` is stored as `a`.
    refused: Vec<(PathBuf, Message)>,
}

#[derive(Clone, Copy)]
struct ZipEntry {
    index: usize,
    size: u64,
}

/// The name of an entry, as the zip stores it.
struct RawName {
    bytes: Vec<u8>,
    is_marked_utf8: bool,
    is_from_windows: bool,
}

impl RawName {
    /// Whether the name is certainly UTF-8. A name in the Korean code page CP949 can be valid UTF-8
    /// by chance, but then it decodes to characters of at most two bytes. So a longer character is
    /// taken as proof of UTF-8.
    fn is_utf8(&self) -> bool {
        let has_long_character = |name: &str| name.chars().any(|letter| letter.len_utf8() > 2);
        str::from_utf8(&self.bytes)
            .is_ok_and(|name| self.is_marked_utf8 || name.is_ascii() || has_long_character(name))
    }
}

/// Detects one encoding for all names that are not certainly UTF-8. The names are examined together
/// because a single name is too short for detection: `황철호` in CP949 is also `Ȳöȣ` in UTF-8.
///
/// A name without `UTF8_FLAG` may still be UTF-8, since macOS and Linux tools do not set the flag.
/// Windows writes names in its code page, so UTF-8 is ruled out for a zip from Windows unless
/// another unflagged name is clearly UTF-8.
fn encoding_of_unmarked<'a>(names: impl Iterator<Item = &'a RawName>) -> &'static Encoding {
    let mut text = Vec::new();
    let mut is_from_windows = false;
    let mut has_unmarked_utf8 = false;
    for name in names.filter(|name| !name.is_marked_utf8 && !name.bytes.is_ascii()) {
        if name.is_utf8() {
            has_unmarked_utf8 = true;
        } else {
            text.extend(name.bytes.iter().chain(b"\n"));
            is_from_windows |= name.is_from_windows;
        }
    }
    let may_be_utf8 = has_unmarked_utf8 || !is_from_windows;
    detect(&text, if may_be_utf8 { Utf8Detection::Allow } else { Utf8Detection::Deny })
}

impl Archive {
    /// Whether `path` is named like a zip and is not a folder.
    pub fn is_zip_path(path: &Path) -> bool {
        has_extension(path, "zip") && !path.is_dir()
    }

    /// Opens a zip, and fails if any entry is unsafe, duplicated or too large. If a single top
    /// folder contains every file, that folder is stripped from the paths.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let mut archive = Self::list(File::open(path).at(path)?, path)?;
        if let Some((_, cause)) = archive.refused.first() {
            return Err(FileError::new(path, cause.clone()));
        }
        archive.check_size()?;

        if let Some(top) = archive.only_folder() {
            let without_top = |inner: &PathBuf| Some(path.join(inner.strip_prefix(&top).ok()?));
            for files in [&mut archive.files, &mut archive.hidden_files] {
                *files = files
                    .iter()
                    .filter_map(|(file, entry)| Some((without_top(file)?, *entry)))
                    .collect();
            }
            for paths in [&mut archive.folders, &mut archive.hidden] {
                *paths = paths.iter().filter_map(without_top).collect();
            }
        }
        Ok(archive)
    }

    /// Reads the table of contents of the zip in `file`. An unsafe, duplicated or oversized entry
    /// is left out, and [`tree`](Self::tree) reports it as an error.
    pub fn list(file: File, path: &Path) -> Result<Self, FileError> {
        let refuse = |cause: ZipError| FileError::new(path, cause);
        let unreadable =
            |error: zip::result::ZipError| refuse(ZipError::Unreadable(error.to_string()));
        let contents = file.try_clone().at(path)?;
        let mut zip = ZipArchive::new(BufReader::new(file)).map_err(unreadable)?;
        if zip.len() > MAX_ENTRIES {
            return Err(refuse(ZipError::TooManyEntries { max: MAX_ENTRIES }));
        }

        let repeated = repeated_names(contents, zip.central_directory_start()).at(path)?;
        let mut entries = Vec::new();
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index).map_err(unreadable)?;
            let name = RawName {
                bytes: entry.name_raw().to_vec(),
                is_marked_utf8: entry.flags().as_u16() & UTF8_FLAG != 0,
                is_from_windows: matches!(
                    entry.system(),
                    System::Dos | System::WindowsNTFS | System::VFAT
                ),
            };
            entries.push((name, ZipEntry { index, size: entry.size() }));
        }
        let unmarked_encoding = encoding_of_unmarked(entries.iter().map(|(name, _)| name));

        let mut archive = Self {
            path: path.to_owned(),
            zip: Mutex::new(zip),
            files: BTreeMap::new(),
            folders: BTreeSet::from([path.to_owned()]),
            hidden: BTreeSet::new(),
            hidden_files: BTreeMap::new(),
            refused: Vec::new(),
        };
        for (name, entry) in entries {
            let encoding = if name.is_utf8() { UTF_8 } else { unmarked_encoding };
            // Normalise the separators, since some Windows tools write backslashes.
            let text = encoding.decode_without_bom_handling(&name.bytes).0.replace('\\', "/");
            archive.add(text, entry, repeated.contains(&name.bytes));
        }
        Ok(archive)
    }

    /// Records an entry and its parent folders. For a refused entry, records the reason instead.
    fn add(&mut self, name: String, entry: ZipEntry, is_repeated: bool) {
        let parts: Vec<_> = name.split('/').filter(|part| !["", "."].contains(part)).collect();
        let mut path = self.path.clone();
        let has_dot_dot = parts.contains(&"..");
        for (depth, part) in parts.iter().enumerate() {
            self.folders.insert(path.clone());
            // Refuse a path with `..`. The loop ends at the first hidden part, so refuse the path
            // there if a `..` comes later, as in `.git/../a`.
            if *part == ".." || (has_dot_dot && is_hidden_name(part.as_ref())) {
                self.refused.push((path, ZipError::LeadsOut { name }.into()));
                return;
            }
            if depth > MAX_DEPTH {
                self.refused.push((path, WalkError::TooDeep { max: MAX_DEPTH }.into()));
                return;
            }
            // Append as a string, because on Windows `PathBuf::push` replaces the whole path if the
            // part has a drive letter.
            path.as_mut_os_string().push(format!("/{part}"));
            if is_hidden_name(part.as_ref()) {
                let is_file = depth + 1 == parts.len() && !name.ends_with('/');
                if is_file && !is_repeated && entry.size <= MAX_FILE_MIB << 20 {
                    self.hidden_files.insert(path.clone(), entry);
                }
                self.hidden.insert(path);
                return;
            }
        }

        if name.ends_with('/') || parts.is_empty() {
            self.folders.insert(path);
        } else if entry.size > MAX_FILE_MIB << 20 {
            let cause = ZipError::EntryTooLarge { name, max_mib: MAX_FILE_MIB };
            self.refused.push((path, cause.into()));
        } else if is_repeated || self.files.contains_key(&path) {
            self.refused.push((path, ZipError::DuplicateName { name }.into()));
        } else {
            self.files.insert(path, entry);
        }
    }

    /// Fails if the files are too large in total once they are unpacked.
    pub fn check_size(&self) -> Result<(), FileError> {
        let size: u64 = self.files.values().map(|entry| entry.size).sum();
        if size > MAX_TOTAL_GIB << 30 {
            return Err(FileError::new(&self.path, ZipError::TooLarge { max_gib: MAX_TOTAL_GIB }));
        }
        Ok(())
    }

    /// Returns the top folder, if every file is in it.
    pub fn only_folder(&self) -> Option<PathBuf> {
        let first = self.files().next()?;
        let top = first.ancestors().skip(1).find(|folder| folder.parent() == Some(&self.path))?;
        self.files().all(|file| file.starts_with(top)).then(|| top.to_owned())
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.keys().map(PathBuf::as_path)
    }

    pub fn size_of(&self, file: &Path) -> Option<u64> {
        self.entry(file).map(|entry| entry.size)
    }

    fn entry(&self, file: &Path) -> Option<&ZipEntry> {
        self.files.get(file).or_else(|| self.hidden_files.get(file))
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        self.folders.contains(path)
    }

    pub fn exists(&self, path: &Path) -> bool {
        self.files.contains_key(path) || self.is_folder(path) || self.hidden.contains(path)
    }

    /// Returns the refused entries under `folder`, each with its path and the reason.
    pub fn refused_in(&self, folder: &Path) -> impl Iterator<Item = &(PathBuf, Message)> {
        self.refused.iter().filter(move |(path, _)| path.starts_with(folder))
    }

    /// Lists what is under `root`, as [`Tree::of`] does for a folder on disk.
    pub fn tree(&self, root: &Path, mut should_enter: impl FnMut(&Path) -> bool) -> Tree {
        // The paths are sorted, so those under `root` come together, each after its parent.
        let from_root = root.to_owned()..;
        let is_inside = |path: &&PathBuf| path.starts_with(root);
        let relative = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_owned();

        let mut tree = Tree::default();
        let mut entered = HashSet::from([root]);
        for folder in self.folders.range(from_root.clone()).take_while(is_inside) {
            let is_parent_entered = folder.parent().is_some_and(|parent| entered.contains(parent));
            if folder == root || (is_parent_entered && should_enter(folder)) {
                entered.insert(folder);
                tree.folders.push(relative(folder));
            } else if is_parent_entered {
                tree.skipped.push(relative(folder));
            }
        }

        let is_in_entered_folder =
            |path: &Path| path.parent().is_some_and(|parent| entered.contains(parent));
        for file in self.files.range(from_root.clone()).map(|(file, _)| file).take_while(is_inside)
        {
            if is_in_entered_folder(file) {
                tree.files.push(relative(file));
            }
        }
        for hidden in self.hidden.range(from_root).take_while(is_inside) {
            if is_in_entered_folder(hidden) {
                tree.skipped.push(relative(hidden));
            }
        }
        for (path, cause) in self.refused_in(root) {
            if path == root || is_in_entered_folder(path) {
                tree.errors.push(FileError::new(&self.path, cause.clone()));
            }
        }
        tree
    }

    /// Writes the content of `file` to `out`.
    pub fn unpack(&self, file: &Path, out: &mut impl Write) -> Result<(), FileError> {
        self.unpack_start(file, u64::MAX, out)
    }

    /// Writes no more than the first `max` bytes of `file` to `out`.
    pub fn unpack_start(
        &self,
        file: &Path,
        max: u64,
        out: &mut impl Write,
    ) -> Result<(), FileError> {
        let zip_entry = self.entry(file).ok_or(ZipError::NotInZip).at(file)?;
        let mut zip = locked(&self.zip);
        if zip.by_index_raw(zip_entry.index).is_ok_and(|entry| entry.encrypted()) {
            return Err(FileError::new(file, ZipError::Encrypted));
        }
        let entry = zip.by_index(zip_entry.index).map_err(Message::verbatim).at(file)?;
        if entry.is_symlink() {
            return Err(FileError::new(file, ZipError::Link));
        }

        // The size limits were checked against the size in the header, which may be wrong. Read one
        // extra byte to detect that.
        let size = io::copy(&mut entry.take(max.min(zip_entry.size + 1)), out).at(file)?;
        if size != max.min(zip_entry.size) {
            return Err(FileError::new(file, ZipError::WrongSize));
        }
        Ok(())
    }
}

/// Returns the names that occur in more than one entry. The zip crate exposes only the last
/// duplicate, so this parses the central directory directly (APPNOTE 4.3.12).
fn repeated_names(file: File, directory_start: u64) -> io::Result<HashSet<Vec<u8>>> {
    let mut file = BufReader::new(file);
    file.seek(SeekFrom::Start(directory_start))?;

    let mut seen = HashSet::new();
    let mut repeated = HashSet::new();
    // Each record has a fixed header of 46 bytes that starts with a signature. The header gives the
    // lengths of the name, the extra field and the comment, which follow it.
    let mut header = [0; 46];
    while file.read_exact(&mut header).is_ok() && header.starts_with(b"PK\x01\x02") {
        let length_at = |offset: usize| u16::from_le_bytes([header[offset], header[offset + 1]]);
        let name_length = length_at(28);
        let extra_length = length_at(30);
        let comment_length = length_at(32);

        let mut name = vec![0; name_length.into()];
        file.read_exact(&mut name)?;
        file.seek_relative(i64::from(extra_length) + i64::from(comment_length))?;
        // `replace` returns the name only if it was already in the set.
        repeated.extend(seen.replace(name));
    }
    Ok(repeated)
}

#[cfg(test)]
mod tests {
    use encoding_rs::EUC_KR;

    use super::*;

    #[test]
    fn all_unmarked_names_of_a_zip_get_one_encoding() {
        for (names, encoding, is_from_windows) in [
            (&["황철호.c"][..], EUC_KR, true),
            (&["황철호.c", "김민수.c"], EUC_KR, false),
            (&["Müller.c"], UTF_8, false),
            (&["Müller.c", "김민수.c"], UTF_8, true),
        ] {
            let stored = |name: &&str| RawName {
                bytes: encoding.encode(name).0.into(),
                is_marked_utf8: false,
                is_from_windows,
            };
            let stored: Vec<_> = names.iter().map(stored).collect();
            assert_eq!(encoding_of_unmarked(stored.iter()), encoding, "{names:?}");
        }
    }
}
