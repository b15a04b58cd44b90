//! Choosing and checking a report's folder, and writing the report into it.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::csv_writer::escape_formula;
use super::earlier::{graded_solvers, holds_a_report, recognised_files, spare_suite};
use crate::files::atomic::{self, Owner, folder_of, keep_beside, point_link};
use crate::files::draft::Draft;
use crate::files::in_use::check_replaceable;
use crate::files::walk::{is_empty_folder, subfolders};
use crate::files::written::Written;
use crate::files::{AtPath, FileError};
use crate::job::grade::Journal;
use crate::suite::Suite;
use crate::text::messages;

const DATED_REPORTS: &str = "reports";
const LATEST: &str = "latest";
/// It names only what baem puts there, since the folder may also hold the user's files.
const GIT_IGNORES: &str = "/.gitignore\n/latest\n/????-??-??_??-??-??*/\n";

messages! {
    enum DestinationError {
        NotAReport,
        RowsLeave { solvers: usize, first: String },
    }
}

/// The name of a file, and what writes it from a report.
pub type ReportFile<R> = (&'static str, fn(&R, &mut dyn Write) -> io::Result<()>);
/// A path within the report, and its content.
pub type KeptFile = (PathBuf, Vec<u8>);

/// A report that is written to a folder.
pub trait Stored: Sized {
    fn files(&self) -> Vec<ReportFile<Self>>;

    /// Cases that have no file elsewhere, and compilers' messages.
    fn kept_files(&self) -> Result<Vec<KeptFile>, FileError> {
        Ok(Vec::new())
    }

    /// The suite's files are never removed, even if an earlier report wrote them.
    fn suite(&self) -> Option<&Suite>;

    /// The files of an earlier report that must not be lost, although baem wrote them.
    fn spared(&self) -> &[PathBuf] {
        &[]
    }

    fn has_journal(&self) -> bool {
        false
    }
}

/// Claimed before the work starts, so that no long run ends with nowhere to write.
pub struct Destination {
    folder: PathBuf,
    /// Whether the folder is a dated one, which `latest` is to point at.
    is_dated: bool,
    draft: Draft,
}

impl Destination {
    /// Without a name it is a new dated folder; or with `resume`, the newest that has a journal.
    pub fn claim(named: Option<&Path>, resume: bool) -> Result<Self, FileError> {
        let earlier = || resume.then(newest_with_journal).flatten();
        let (folder, draft) = match named.map(Path::to_owned).or_else(earlier) {
            Some(folder) => Draft::exclusive(&folder).map(|draft| (folder, draft))?,
            None => claim_dated_folder()?,
        };
        if !is_empty_folder(&folder)? && !holds_a_report(&folder) {
            return Err(FileError::new(&folder, DestinationError::NotAReport));
        }
        let destination = Self { folder, is_dated: named.is_none(), draft };
        destination.check_files_are_closed()?;
        Ok(destination)
    }

    fn check_files_are_closed(&self) -> Result<(), FileError> {
        let entries = fs::read_dir(&self.folder).at(&self.folder)?.flatten();
        let mut files = entries.map(|entry| entry.path());
        files.try_for_each(|file| check_replaceable(&file).at(&file))
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The folders of this report and of earlier ones.
    pub fn paths(&self) -> [PathBuf; 2] {
        [self.folder.clone(), DATED_REPORTS.into()]
    }

    /// The other dated folders, the newest first. A report with a name of its own has none.
    pub fn earlier_dated_folders(&self) -> impl Iterator<Item = PathBuf> {
        let folders = subfolders(Path::new(DATED_REPORTS)).into_iter().rev();
        folders.filter(|folder| self.is_dated && is_dated(folder) && *folder != self.folder)
    }

    /// A warning if the earlier report has rows of other solvers than these.
    pub fn rows_that_leave<'a>(&self, names: impl Iterator<Item = &'a str>) -> Option<FileError> {
        let cells: HashSet<_> = names.map(|it| escape_formula(&it.trim())).collect();
        let mut others = graded_solvers(&self.folder);
        others.retain(|cell| !cells.contains(cell));
        let (solvers, first) = (others.len(), others.into_iter().next()?);
        let cause = DestinationError::RowsLeave { solvers, first };
        Some(FileError::new(&self.folder, cause))
    }

    /// Returns warnings.
    pub fn store<R: Stored>(&self, report: &R) -> Result<Vec<FileError>, FileError> {
        let (draft, mut written) = (self.draft.path(), Written::default());
        let mut add = |file: &Path, fill: &dyn Fn(&mut dyn Write) -> io::Result<()>| {
            write_file(&draft.join(file), fill).at(&self.folder.join(file))?;
            written.add_as_it_is(draft, file);
            Ok::<_, FileError>(())
        };
        for (name, write) in report.files() {
            add(name.as_ref(), &|out| write(report, out))?;
        }
        for (file, content) in report.kept_files()? {
            add(&file, &|out| out.write_all(&content))?;
        }
        fs::write(draft.join(Written::FILE_NAME), written.to_json()).at(&self.folder)?;
        self.check_files_are_closed()?;
        let mut warnings = self.move_in(report)?;
        if self.is_dated {
            warnings.extend(self.mark_as_latest().err());
        }
        Ok(warnings)
    }

    /// The whole report is written by now, so an earlier one may be removed.
    fn move_in(&self, report: &impl Stored) -> Result<Vec<FileError>, FileError> {
        let (folder, mut kept) = (self.folder(), Vec::new());
        let mut earlier = match Written::stored_in(folder) {
            Some(earlier) => earlier,
            // The first release kept no hashes, so any of its files may have been edited.
            None => {
                for file in recognised_files(folder).iter().map(|it| folder.join(it)) {
                    kept.extend(file.exists().then(|| keep_beside(&file)).transpose()?);
                }
                Written::default()
            }
        };
        if !report.has_journal() && Journal::owner_in(folder) == Owner::Baem {
            earlier.add_as_it_is(folder, Journal::FILE_NAME.as_ref());
        }
        (report.suite().into_iter()).for_each(|suite| spare_suite(&mut earlier, folder, suite));
        earlier.retain(|file| !report.spared().iter().any(|spared| spared == file));
        kept.extend(self.draft.commit(&earlier, Some(Written::FILE_NAME))?);
        Ok(kept)
    }

    fn mark_as_latest(&self) -> Result<(), FileError> {
        let ignores = self.folder.with_file_name(".gitignore");
        if ignores.symlink_metadata().is_err() {
            atomic::write(&ignores, GIT_IGNORES.as_bytes(), Owner::User)?;
        }
        let name = self.folder.file_name().unwrap_or_default();
        point_link(&self.folder.with_file_name(LATEST), name.as_ref(), is_dated)
    }
}

fn write_file(path: &Path, fill: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    fs::create_dir_all(folder_of(path))?;
    let mut out = BufWriter::new(File::create(path)?);
    fill(&mut out)?;
    out.flush()
}

fn is_dated(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    name.get(..10).is_some_and(|day| day.parse::<jiff::civil::Date>().is_ok())
}

fn newest_with_journal() -> Option<PathBuf> {
    let mut folders = subfolders(Path::new(DATED_REPORTS)).into_iter();
    folders.rfind(|folder| is_dated(folder) && folder.join(Journal::FILE_NAME).exists())
}

/// Two runs in one second get a folder each.
fn claim_dated_folder() -> Result<(PathBuf, Draft), FileError> {
    let now = jiff::ZonedDateTime::now().strftime("%Y-%m-%d_%H-%M-%S").to_string();
    let (mut folder, mut attempt) = (Path::new(DATED_REPORTS).join(&now), 1);
    loop {
        if let Some(draft) = Draft::in_new_folder(&folder)? {
            return Ok((folder, draft));
        }
        attempt += 1;
        folder.set_file_name(format!("{now}_{attempt}"));
    }
}
