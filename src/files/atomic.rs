//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::{AtPath, FileError};
use crate::text::messages;

/// Starts the name of anything half written, which is hidden and belongs to no one else.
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
    // Through a link, the file that it points at is the one to replace.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    // Not tempfile's own open, whose files only their owner can read.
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

/// Makes `link` lead to the folder `target` beside it. Anything else there is kept.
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

/// A junction, since a symbolic link takes a privilege.
#[cfg(windows)]
fn replace_link(link: &Path, target: &Path) -> io::Result<()> {
    fs::remove_dir(link).ok();
    junction::create(std::path::absolute(folder_of(link).join(target))?, link)
}

/// A hidden folder in which files are finished before they are moved into its parent.
/// It goes when it is dropped, and so do the folders made for it, if nothing was moved there.
pub struct DraftFolder {
    // Fields drop in order.
    draft: TempDir,
    _made: MadeFolders,
}

/// Folders that go again when this is dropped, if they are still empty. Innermost first.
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

    /// Takes on a folder that was made within the others, and gives it back.
    pub fn add(&mut self, folder: PathBuf) -> PathBuf {
        self.0.insert(0, folder.clone());
        folder
    }
}

impl Drop for MadeFolders {
    fn drop(&mut self) {
        for folder in &self.0 {
            // Succeeds only while it is empty.
            fs::remove_dir(folder).ok();
        }
    }
}

/// The folder that holds `path`; `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|folder| *folder != Path::new(""));
    parent.unwrap_or(Path::new("."))
}

/// A plain write, for a draft or a scratch folder, that first makes the folders on the way.
pub fn write_with_folders(path: &Path, content: impl AsRef<[u8]>) -> io::Result<()> {
    fs::create_dir_all(folder_of(path))?;
    fs::write(path, content)
}

/// Moves each entry of one folder into another.
pub fn move_all(from: &Path, to: &Path) -> io::Result<()> {
    // Some file systems pass over entries when a folder changes while it is listed.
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
