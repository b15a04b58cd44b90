//! Writing many files into a folder at once. The files are staged in a hidden subfolder, called a
//! draft, and then moved into place. If a move would destroy a user's data, the user's file is
//! first renamed as a backup.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, io};

use tempfile::TempDir;

use super::atomic::{
    Owner, RenameWarning, WriteError, folder_of, move_into_place, rename_as_backup,
};
use super::in_use::InUse;
use super::walk::DRAFT_PREFIX;
use super::written::WrittenFiles;
use super::{AtPath, FileError};
use crate::lock::locked;

/// Lock file names for the two kinds of draft. A folder can have only one exclusive draft at a
/// time, but any number of shared drafts.
const EXCLUSIVE: &str = "baem-exclusive.lock";
const SHARED: &str = "baem-shared.lock";
/// The subfolder of a draft, next to its lock file, in which the new files are staged.
const STAGING_FOLDER: &str = "new";

/// The folders of every live draft, so that `Draft::remove_all` can clean up before a forced exit.
static LIVE_DRAFTS: Mutex<Vec<DraftFolders>> = Mutex::new(Vec::new());

/// A hidden staging folder in which new files are written before they are moved into place.
///
/// Dropping it removes any uncommitted files. It also removes the destination folders that it
/// created, if they are empty.
pub struct Draft {
    destination: PathBuf,
    staging_folder: PathBuf,
    lock: Option<InUse>,
    own_folders: DraftFolders,
}

/// The folders that a draft has created, and must remove when it ends.
#[derive(Clone, PartialEq)]
struct DraftFolders {
    /// The draft's hidden folder, which contains the lock file and the staging folder.
    hidden: PathBuf,
    /// Those of the destination and its parent folders that did not exist before, innermost first.
    created_folders: Vec<PathBuf>,
}

impl Draft {
    /// Starts a draft that needs `folder` to itself, as a suite, a report or a package does. Fails
    /// if another baem process has an exclusive draft in `folder`.
    pub fn exclusive(folder: &Path) -> Result<Self, FileError> {
        Self::create_in(folder, EXCLUSIVE, missing_folders(folder))
    }

    /// Creates `folder` and starts an exclusive draft in it. Returns None if `folder` already
    /// exists.
    pub fn in_new_folder(folder: &Path) -> Result<Option<Self>, FileError> {
        let created_folders = missing_folders(folder);
        let parent = folder_of(folder);
        fs::create_dir_all(parent).at(parent)?;
        match fs::create_dir(folder) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => return Ok(None),
            created => created.at(folder)?,
        }
        Self::create_in(folder, EXCLUSIVE, created_folders).map(Some)
    }

    /// Starts a draft that lets other baem processes write to `folder` at the same time. Use it
    /// only for files whose names no other process would choose.
    pub fn shared(folder: &Path) -> Result<Self, FileError> {
        Self::create_in(folder, SHARED, missing_folders(folder))
    }

    /// Creates the hidden folder and locks it. Also removes the drafts that killed processes left
    /// behind.
    fn create_in(
        folder: &Path,
        lock: &str,
        created_folders: Vec<PathBuf>,
    ) -> Result<Self, FileError> {
        if folder.is_file() {
            return Err(FileError::new(folder, WriteError::NotAFolder));
        }
        fs::create_dir_all(folder).at(folder)?;

        let hidden = TempDir::with_prefix_in(DRAFT_PREFIX, folder).at(folder)?.keep();
        let mut draft = Self {
            destination: folder.to_owned(),
            staging_folder: hidden.join(STAGING_FOLDER),
            lock: None,
            own_folders: DraftFolders { hidden: hidden.clone(), created_folders },
        };
        locked(&LIVE_DRAFTS).push(draft.own_folders.clone());
        draft.lock = Some(InUse::mark(&hidden.join(lock)).at(folder)?);
        fs::create_dir(&draft.staging_folder).at(folder)?;

        for entry in fs::read_dir(folder).at(folder)?.flatten() {
            let name = entry.file_name();
            let is_draft = name.as_encoded_bytes().starts_with(DRAFT_PREFIX.as_bytes());
            if !is_draft || hidden.ends_with(name) {
                continue;
            }
            let other_draft = entry.path();
            let exclusive_held = InUse::is_held(&other_draft.join(EXCLUSIVE));
            let shared_held = InUse::is_held(&other_draft.join(SHARED));
            if lock == EXCLUSIVE && exclusive_held == Some(true) {
                return Err(FileError::new(folder, WriteError::InUse));
            }
            // A lock file that exists but is not locked was left by a process that has ended.
            let is_abandoned = exclusive_held == Some(false) || shared_held == Some(false);
            if is_abandoned {
                remove_hidden(&other_draft);
            }
        }
        Ok(draft)
    }

    /// Returns the folder where the new files are to be written.
    pub fn path(&self) -> &Path {
        &self.staging_folder
    }

    /// Deletes the files that baem wrote earlier (`previous_files`) unless the user has edited
    /// them, and moves the new files into place.
    ///
    /// `list` is the name of the new file that records which files baem wrote, such as a suite's
    /// manifest. That file is moved first, so that an interrupted commit leaves no new file
    /// unrecorded.
    pub fn commit(
        &self,
        previous_files: &WrittenFiles,
        list: Option<&str>,
    ) -> Result<Vec<RenameWarning>, FileError> {
        let folder = &self.destination;
        let list = list.map(Path::new);
        for file in previous_files.files().filter(|&file| Some(file) != list) {
            if previous_files.owner_of(folder, file) == Owner::Baem {
                let path = folder.join(file);
                fs::remove_file(&path).at(&path)?;
                if let Some(subfolder) = file.parent().filter(|parent| *parent != Path::new("")) {
                    // Remove the folder if it is empty. Otherwise this fails, which is ignored.
                    fs::remove_dir(folder.join(subfolder)).ok();
                }
            }
        }

        let mut rename_warnings = Vec::new();
        if let Some(list) = list {
            let owner = previous_files.owner_of(folder, list);
            rename_warnings.extend(move_into_place(
                &self.staging_folder.join(list),
                &folder.join(list),
                owner,
            )?);
        }
        move_all(&self.staging_folder, folder, &mut rename_warnings)?;
        Ok(rename_warnings)
    }

    /// Removes every live draft, for an exit that cannot wait for them to be dropped.
    pub fn remove_all() {
        let unfinished = locked(&LIVE_DRAFTS).clone();
        for own_folders in &unfinished {
            own_folders.remove();
        }
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.staging_folder).ok();
        // Close the lock file first. Windows and NFS cannot remove a folder with an open file.
        self.lock = None;
        self.own_folders.remove();
        locked(&LIVE_DRAFTS).retain(|other| *other != self.own_folders);
    }
}

impl DraftFolders {
    fn remove(&self) {
        remove_hidden(&self.hidden);
        for folder in &self.created_folders {
            // Remove the folder if it is empty. Otherwise this fails, which is ignored.
            fs::remove_dir(folder).ok();
        }
    }
}

/// Returns the folders that must be created for `folder` to exist, innermost first.
fn missing_folders(folder: &Path) -> Vec<PathBuf> {
    folder.ancestors().take_while(|folder| !folder.exists()).map(Path::to_owned).collect()
}

/// Removes the hidden folder of a draft. The lock file is removed last, so that a partly removed
/// draft is still recognised as abandoned.
fn remove_hidden(hidden: &Path) {
    let removed = fs::remove_dir_all(hidden.join(STAGING_FOLDER));
    if removed.err().is_none_or(|error| error.kind() == io::ErrorKind::NotFound) {
        fs::remove_dir_all(hidden).ok();
    }
}

/// Moves the contents of `from` into `to`. Adds a warning to `rename_warnings` for each existing
/// file that had to be renamed.
pub fn move_all(
    from: &Path,
    to: &Path,
    rename_warnings: &mut Vec<RenameWarning>,
) -> Result<(), FileError> {
    // Repeat until `from` is empty, because some file systems skip entries when a folder changes
    // while it is being listed.
    while fs::read_dir(from).at(to)?.next().is_some() {
        for entry in fs::read_dir(from).at(to)? {
            let entry = entry.at(to)?;
            let new = entry.path();
            let target = to.join(entry.file_name());
            if !entry.file_type().at(to)?.is_dir() {
                rename_warnings.extend(move_into_place(&new, &target, Owner::User)?);
                continue;
            }
            if !target.is_dir() && target.symlink_metadata().is_ok() {
                rename_warnings.push(rename_as_backup(&target)?);
            }
            fs::create_dir_all(&target).at(&target)?;
            move_all(&new, &target, rename_warnings)?;
            fs::remove_dir(&new).at(&target)?;
        }
    }
    Ok(())
}
