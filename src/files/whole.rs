//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::{AtPath, Fault};

/// Starts the name of anything half written, which is hidden and belongs to no one else.
pub const DRAFT_PREFIX: &str = ".baem-";

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Fault> {
    write_with(path, |file| file.write_all(bytes))
}

/// Fills a hidden file beside `path`, then renames it into place.
pub fn write_with(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Fault> {
    // Through a link, the file that it points at is the one to replace.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    // Not tempfile's own open, whose files only their owner can read.
    let mut draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .make_in(folder_of(&target), |name| File::create_new(name))
        .at(path)?;
    let mut writer = BufWriter::new(draft.as_file_mut());
    fill(&mut writer).and_then(|()| writer.flush()).at(path)?;
    drop(writer);
    if let Ok(earlier) = fs::metadata(&target) {
        let permissions = earlier.permissions();
        draft.as_file().set_permissions(permissions).at(path)?;
    }
    let renamed = draft.persist(&target).map_err(|failure| failure.error);
    renamed.map(drop).at(path)
}

/// The folder that holds `path`; `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|folder| *folder != Path::new(""));
    parent.unwrap_or(Path::new("."))
}

/// Removes a file that may be gone already.
pub fn remove_if_present(path: &Path) -> Result<(), Fault> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        removed => removed.at(path),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
                .to_string()
                .ends_with("a.ans: disk full")
        );
        assert_eq!(fs::read(&path).unwrap(), b"9\n");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
