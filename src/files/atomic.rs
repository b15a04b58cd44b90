//! Atomic writes: a file or a folder is written as a hidden draft, then renamed into place.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::{AtPath, FileError};
use crate::text::messages;

/// The prefix of every draft's name, which hides it and marks it as baem's.
pub const DRAFT_PREFIX: &str = ".baem-";

messages! {
    enum WriteError {
        NotALink,
    }
}

/// Fills a hidden file beside `path`, then renames it into place.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    write_with(path, |file| file.write_all(bytes))
}

fn write_with(
    path: &Path,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> Result<(), FileError> {
    // A symbolic link is followed, so that its target is replaced and the link stays.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    // tempfile's own open would make a file that only its owner can read.
    let mut draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .make_in(folder_of(&target), |name| File::create_new(name))
        .at(path)?;
    fill(draft.as_file_mut()).at(path)?;
    if let Ok(earlier) = fs::metadata(&target) {
        let permissions = earlier.permissions();
        draft.as_file().set_permissions(permissions).at(path)?;
    }
    let renamed = draft.persist(&target).map_err(|failure| failure.error);
    renamed.map(drop).at(path)
}

/// Makes `link` point to its sibling folder `target`. Anything at `link` that is not a link is
/// kept.
pub fn point_link(link: &Path, target: &Path) -> Result<(), FileError> {
    if link.exists() && !link.is_symlink() {
        return Err(FileError::new(link, WriteError::NotALink));
    }
    replace_link(link, target).at(link)
}

#[cfg(unix)]
fn replace_link(link: &Path, target: &Path) -> io::Result<()> {
    let draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .make_in(folder_of(link), |name| {
            std::os::unix::fs::symlink(target, name)
        })?;
    draft.persist(link).map_err(|failure| failure.error)
}

/// Uses a junction, since a symbolic link needs a privilege on Windows.
#[cfg(windows)]
fn replace_link(link: &Path, target: &Path) -> io::Result<()> {
    fs::remove_dir(link).ok();
    junction::create(std::path::absolute(folder_of(link).join(target))?, link)
}

/// A hidden folder in which files are finished before they are moved into its parent. Dropping it
/// removes it, and also the parents made for it if they are still empty.
pub struct DraftFolder {
    // Fields drop in order.
    draft: TempDir,
    _made: MadeFolders,
}

/// Folders that are removed on drop if they are still empty. Innermost first.
pub struct MadeFolders(Vec<PathBuf>);

impl DraftFolder {
    pub fn inside(parent: &Path) -> Result<Self, FileError> {
        let made = MadeFolders::down_to(parent)?;
        let draft = TempDir::with_prefix_in(DRAFT_PREFIX, parent).at(parent)?;
        Ok(Self { draft, _made: made })
    }

    pub fn path(&self) -> &Path {
        self.draft.path()
    }
}

impl MadeFolders {
    pub fn down_to(folder: &Path) -> Result<Self, FileError> {
        let missing = folder.ancestors().take_while(|folder| !folder.exists());
        let made = Self(missing.map(Path::to_owned).collect());
        fs::create_dir_all(folder).at(folder)?;
        Ok(made)
    }

    /// Adds a folder that was made within the others, and returns it.
    pub fn add(&mut self, folder: PathBuf) -> PathBuf {
        self.0.insert(0, folder.clone());
        folder
    }
}

impl Drop for MadeFolders {
    fn drop(&mut self) {
        for folder in &self.0 {
            // This fails, as intended, if the folder is not empty.
            fs::remove_dir(folder).ok();
        }
    }
}

/// The folder that holds `path`; `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|folder| *folder != Path::new(""));
    parent.unwrap_or(Path::new("."))
}

/// A non-atomic write, for a draft or a scratch folder, that first creates the parent folders.
pub fn write_with_folders(path: &Path, content: impl AsRef<[u8]>) -> io::Result<()> {
    fs::create_dir_all(folder_of(path))?;
    fs::write(path, content)
}

/// Moves each entry of one folder into another.
pub fn move_all(from: &Path, to: &Path) -> io::Result<()> {
    // Some file systems skip entries when a folder changes while it is listed.
    while fs::read_dir(from)?.next().is_some() {
        for entry in fs::read_dir(from)? {
            let entry = entry?;
            fs::rename(entry.path(), to.join(entry.file_name()))?;
        }
    }
    Ok(())
}

/// Removes a file that may be gone already.
pub fn remove_if_present(path: &Path) -> Result<(), FileError> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        removed => removed.at(path),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::ToMessage;

    #[test]
    fn a_failed_write_keeps_the_old_file_and_leaves_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.ans");
        write(&path, b"9\n").unwrap();
        let failure = write_with(&path, |file| {
            file.write_all(&[b'2'; 100_000])?;
            Err(io::Error::other("disk full"))
        });
        assert!(
            failure
                .unwrap_err()
                .to_message()
                .to_string()
                .ends_with("a.ans: disk full")
        );
        assert_eq!(fs::read(&path).unwrap(), b"9\n");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
