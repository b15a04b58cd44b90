//! Adding generated cases to an existing suite and to its manifest, for `audit --fix`.

use std::fs;
use std::path::{Path, PathBuf};

use super::manifest::{self, COLUMNS};
use super::store::Generated;
use crate::files::atomic::{Kept, write_with_folders};
use crate::files::draft::Draft;
use crate::files::storage::Storage;
use crate::files::written::Written;
use crate::files::{AtPath, FileError};
use crate::progress::{Progress, WorkError};
use crate::snake::generate::{CaseSpec, Generator};
use crate::suite::{INPUT_EXTENSION, Manifest, Suite, SuiteError};

/// No case that is there is changed, and a failure leaves the suite as it was.
pub struct SuiteExtension {
    root: PathBuf,
    draft: Draft,
    rows: Vec<[String; COLUMNS.len()]>,
}

impl SuiteExtension {
    pub fn claim(root: &Path) -> Result<Self, FileError> {
        root.metadata().at(root)?;
        if !root.is_dir() {
            return Err(FileError::new(root, SuiteError::NotExtensible));
        }
        Ok(Self { root: root.to_owned(), draft: Draft::exclusive(root)?, rows: Vec::new() })
    }

    /// Drafts cases in the folder of `subtask`, numbered on from the cases that are there.
    pub fn add(
        &mut self,
        suite: &Suite,
        subtask: Option<&str>,
        draws: impl Iterator<Item = (Generator, u64)>,
        progress: &dyn Progress,
    ) -> Result<(), WorkError> {
        let folder = subtask.map(|name| format!("{name}/")).unwrap_or_default();
        let own = suite.cases.iter().filter(|it| it.name.starts_with(&folder));
        let mut numbers = own.count() + 1..;
        for (generator, seed) in draws {
            progress.check_interrupt()?;
            let is_free = |name: &String| {
                let files = [INPUT_EXTENSION, "ans", "out"].map(|it| format!("{name}.{it}"));
                files.iter().all(|it| self.root.join(it).symlink_metadata().is_err())
            };
            let mut names =
                numbers.by_ref().map(|it| format!("{folder}{it:03}-{}", generator.name()));
            let name = names.find(is_free).unwrap_or_default();
            let case = Generated::of(&CaseSpec { name, generator, seed }.into(), &self.root)?;
            for (file, text) in &case.files {
                write_with_folders(&self.draft.path().join(file), text)
                    .at(&self.root.join(file))?;
            }
            self.rows.push(case.row);
        }
        Ok(())
    }

    pub fn count(&self) -> usize {
        self.rows.len()
    }

    /// A manifest that is not just continued, such as one that a spreadsheet saved, is kept beside.
    pub fn commit(self) -> Result<Vec<Kept>, FileError> {
        if self.rows.is_empty() {
            return Ok(Vec::new());
        }
        let (name, path) = (Manifest::FILE_NAME, self.root.join(Manifest::FILE_NAME));
        let earlier = Manifest::find_in(&self.root, &Storage::Disk)?;
        let rows = earlier.iter().flat_map(manifest::rows).chain(self.rows);
        let mut table = csv::Writer::from_writer(Vec::new());
        for row in [COLUMNS.map(String::from)].into_iter().chain(rows) {
            table.write_record(row).map_err(std::io::Error::other).at(&path)?;
        }
        let (text, mut own) = (table.into_inner().unwrap_or_default(), Written::default());
        if fs::read(&path).is_ok_and(|earlier| text.starts_with(&earlier)) {
            own.add_as_it_is(&self.root, name.as_ref());
        }
        fs::write(self.draft.path().join(name), text).at(&path)?;
        self.draft.commit(&own, Some(name))
    }
}
