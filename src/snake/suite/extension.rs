//! Adding generated cases to an existing suite and to its manifest, for `audit --fix`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::manifest::{columns, has_own_cases, stored_row};
use super::store::generated_from_family;
use crate::files::atomic::{RenameWarning, write_with_folders};
use crate::files::draft::Draft;
use crate::files::storage::Storage;
use crate::files::written::WrittenFiles;
use crate::files::{AtPath, FileError};
use crate::progress::{Progress, WorkError};
use crate::snake::generate::{CaseSpec, Generator};
use crate::suite::{INPUT_EXTENSION, Manifest, Suite, SuiteError};

/// A pending addition of cases to a suite. Existing cases are never modified, and a failure leaves
/// the suite unchanged.
pub struct SuiteExtension {
    root: PathBuf,
    draft: Draft,
    /// The manifest's row for each added case.
    rows: Vec<Vec<String>>,
}

impl SuiteExtension {
    /// Locks the suite in the folder `root` against other writers.
    pub fn claim(root: &Path) -> Result<Self, FileError> {
        root.metadata().at(root)?;
        if !root.is_dir() {
            return Err(FileError::new(root, SuiteError::NotExtensible));
        }
        Ok(Self { root: root.to_owned(), draft: Draft::exclusive(root)?, rows: Vec::new() })
    }

    /// Writes a case for each generator and seed in `draws` to the temporary draft folder, under
    /// the subfolder of `subtask`. The numbers in their names continue after the existing cases.
    pub fn add(
        &mut self,
        suite: &Suite,
        subtask: Option<&str>,
        draws: impl Iterator<Item = (Generator, u64)>,
        progress: &dyn Progress,
    ) -> Result<(), WorkError> {
        let folder = subtask.map(|name| format!("{name}/")).unwrap_or_default();
        let existing_count =
            suite.cases.iter().filter(|case| case.name.starts_with(&folder)).count();
        let mut numbers = existing_count + 1..;
        for (generator, seed) in draws {
            progress.check_interrupt()?;
            let name = numbers
                .by_ref()
                .map(|number| format!("{folder}{number:03}-{}", generator.name()))
                .find(|name| self.is_name_unused(name))
                .unwrap_or_default();
            let case =
                generated_from_family(&CaseSpec { name, generator, seed }.into(), &self.root)?;
            for (path, content) in case.files() {
                write_with_folders(&self.draft.path().join(&path), content)
                    .at(&self.root.join(&path))?;
            }
            self.rows.push(case.row);
        }
        Ok(())
    }

    /// Whether the suite has neither an input nor an answer under this name.
    fn is_name_unused(&self, name: &str) -> bool {
        [INPUT_EXTENSION, "ans", "out"].iter().all(|extension| {
            self.root.join(format!("{name}.{extension}")).symlink_metadata().is_err()
        })
    }

    /// Returns how many cases have been added.
    pub fn count(&self) -> usize {
        self.rows.len()
    }

    /// Moves the new cases into the suite, and adds them to the manifest. The old manifest is kept
    /// as a backup, unless the new one only appends to it. A backup is needed, for example, if a
    /// spreadsheet has reformatted the old manifest.
    pub fn commit(self) -> Result<Vec<RenameWarning>, FileError> {
        if self.rows.is_empty() {
            return Ok(Vec::new());
        }
        let name = Manifest::FILE_NAME;
        let path = self.root.join(name);
        let old_manifest = Manifest::find_in(&self.root, &Storage::Disk)?;
        let old_rows = old_manifest.iter().flat_map(Manifest::rows).map(|row| stored_row(&row));
        let columns = columns(old_manifest.as_ref().is_some_and(has_own_cases));
        let header: Vec<_> = columns.iter().map(|&column| column.to_owned()).collect();
        let mut writer = csv::Writer::from_writer(Vec::new());
        for row in [header].into_iter().chain(old_rows).chain(self.rows) {
            writer.write_record(&row[..columns.len()]).map_err(io::Error::other).at(&path)?;
        }
        let text = writer.into_inner().map_err(io::Error::other).at(&path)?;

        let mut replaceable = WrittenFiles::default();
        if fs::read(&path).is_ok_and(|earlier| text.starts_with(&earlier)) {
            replaceable.add_with_current_hash(&self.root, name.as_ref());
        }
        fs::write(self.draft.path().join(name), text).at(&path)?;
        self.draft.commit(&replaceable, Some(name))
    }
}
