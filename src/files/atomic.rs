//! Atomic writes to a user's folder. baem overwrites only files that it wrote itself and that have
//! not been edited since. Any other existing file is renamed and kept as a backup.
//!
//! Each file is first written as a draft, under a hidden temporary name, and then renamed into
//! place.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::walk::{DRAFT_PREFIX, has_extension};
pub use super::written::Owner;
use super::written::hash_of_file;
use super::{AtPath, FileError};
use crate::text::messages;

messages! {
    pub enum WriteError {
        /// The path exists and is not a link that baem created, so it is not replaced.
        NotOwnLink,
        NotAFolder,
        /// Another baem process is writing to the folder.
        InUse,
        /// The existing file was renamed to this backup path.
        KeptAs(PathBuf),
    }
}

/// The warning that a user's file was renamed, because baem wrote a new file at the same path.
pub type RenameWarning = FileError;

/// Replaces the file at `path` in one step. `previous_owner` says whether the existing file is
/// baem's and may be overwritten, or is the user's and needs a backup.
pub fn write(
    path: &Path,
    bytes: &[u8],
    previous_owner: Owner,
) -> Result<Option<RenameWarning>, FileError> {
    write_with(path, previous_owner, |file| file.write_all(bytes))
}

/// Does the same as [`write()`], with the content that `fill` writes.
pub fn write_with(
    path: &Path,
    previous_owner: Owner,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> Result<Option<RenameWarning>, FileError> {
    // Follow a symbolic link, so that its target is replaced and the link stays.
    let target = fs::canonicalize(path).ok().filter(|_| path.is_symlink());
    let target = target.as_deref().unwrap_or(path);

    // Use `File::create_new` to get normal permissions. By default, tempfile creates files that
    // only the owner can read.
    let mut draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .make_in(folder_of(target), |name| File::create_new(name))
        .at(path)?;
    fill(draft.as_file_mut()).at(path)?;
    if let Some(replaced) = fs::metadata(target).ok().filter(fs::Metadata::is_file) {
        draft.as_file().set_permissions(replaced.permissions()).at(path)?;
    }

    let mut draft = draft.into_temp_path();
    let rename_warning = move_into_place(&draft, target, previous_owner)?;
    draft.disable_cleanup(true);
    Ok(rename_warning)
}

/// Renames `draft` to `target`. A user's file at `target` is first moved aside, unless it is empty
/// or has the same content.
pub(super) fn move_into_place(
    draft: &Path,
    target: &Path,
    previous_owner: Owner,
) -> Result<Option<RenameWarning>, FileError> {
    let would_lose_data = |file: fs::Metadata| {
        !file.is_file() || (file.len() > 0 && hash_of_file(target) != hash_of_file(draft))
    };
    let needs_backup =
        previous_owner == Owner::User && target.symlink_metadata().is_ok_and(would_lose_data);
    let rename_warning = needs_backup.then(|| rename_as_backup(target)).transpose()?;
    fs::rename(draft, target).at(target)?;
    Ok(rename_warning)
}

/// Renames a user's file to an unused backup name, so that a new file can take its place.
pub fn rename_as_backup(file: &Path) -> Result<RenameWarning, FileError> {
    let free_name = (1u64..)
        .map(|number| backup_name(file, number))
        .find(|name| name.symlink_metadata().is_err())
        .unwrap_or_default();
    fs::rename(file, &free_name).at(file)?;
    Ok(FileError::new(file, WriteError::KeptAs(free_name)))
}

/// Returns the backup name for a user's file. Sheets and pages keep their extension, so that they
/// still open with a click. Other files get a new extension, so that a renamed case is not read as
/// part of the suite.
fn backup_name(file: &Path, number: u64) -> PathBuf {
    match ["csv", "html", "xlsx", "xlsm"].iter().find(|extension| has_extension(file, extension)) {
        Some(extension) => file.with_extension(format!("kept-{number}.{extension}")),
        None => {
            let mut name = file.as_os_str().to_owned();
            name.push(format!(".kept-{number}"));
            name.into()
        }
    }
}

/// Makes `link` point to its sibling folder `target`. An existing link is replaced only if baem
/// created it, which `is_baem_target` decides from the path that the link points to now.
pub fn point_link(
    link: &Path,
    target: &Path,
    is_baem_target: fn(&Path) -> bool,
) -> Result<(), FileError> {
    if link.symlink_metadata().is_ok()
        && !link.read_link().is_ok_and(|previous| is_baem_target(&previous))
    {
        return Err(FileError::new(link, WriteError::NotOwnLink));
    }
    replace_link(link, target).at(link)
}

#[cfg(unix)]
fn replace_link(link: &Path, target: &Path) -> io::Result<()> {
    let draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .make_in(folder_of(link), |name| std::os::unix::fs::symlink(target, name))?;
    draft.persist(link).map_err(|failure| failure.error)
}

/// Uses a junction, since a symbolic link needs a privilege on Windows.
#[cfg(windows)]
fn replace_link(link: &Path, target: &Path) -> io::Result<()> {
    fs::remove_dir(link).ok();
    junction::create(std::path::absolute(folder_of(link).join(target))?, link)
}

/// Returns the folder that contains `path`, which is `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|folder| *folder != Path::new(""));
    parent.unwrap_or(Path::new("."))
}

/// Writes a file and creates its missing parent folders. This overwrites without a backup, so use
/// it only inside baem's own temporary folders.
pub fn write_with_folders(path: &Path, content: impl AsRef<[u8]>) -> io::Result<()> {
    // Try the write first to save system calls: most folders already exist, and a suite may have a
    // million files.
    fs::write(path, &content).or_else(|_| {
        fs::create_dir_all(folder_of(path))?;
        fs::write(path, content)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::ToMessage;

    #[test]
    fn a_failed_write_keeps_the_old_file_and_leaves_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.ans");
        write(&path, b"9\n", Owner::User).unwrap();
        let failure = write_with(&path, Owner::Baem, |file| {
            file.write_all(&[b'2'; 100_000])?;
            Err(io::Error::other("disk full"))
        });
        let failure = failure.unwrap_err().to_message().to_string();
        assert!(failure.ends_with("a.ans: disk full"));
        assert_eq!(fs::read(&path).unwrap(), b"9\n");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn user_files_are_backed_up_unless_empty_or_identical() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        for text in ["", "one", "one", "two", "three"] {
            write(&path("a.csv"), text.as_bytes(), Owner::User).unwrap();
        }
        let names = ["a.kept-1.csv", "a.kept-2.csv", "a.csv"];
        let texts = names.map(|name| fs::read_to_string(path(name)).unwrap());
        assert_eq!(texts, ["one", "two", "three"]);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
    }
}
