//! Chooses and checks the folder of a report, and writes the report into it.
//!
//! A report is first written in full to a temporary folder, the *draft*, and only then replaces the
//! earlier one.
//!
//! The *journal* is the file of finished runs from which `--resume` continues.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::csv_writer::escape_formula;
use super::earlier::{contains_report, exclude_suite_files, graded_solvers, recognised_files};
use crate::files::atomic::{self, Owner, folder_of, point_link, rename_as_backup};
use crate::files::draft::Draft;
use crate::files::in_use::check_replaceable;
use crate::files::walk::{is_empty_folder, subfolders};
use crate::files::written::WrittenFiles;
use crate::files::{AtPath, FileError};
use crate::job::grade::Journal;
use crate::judge::ProblemIdentity;
use crate::suite::{ProblemMark, Suite};
use crate::text::messages;

const DATED_REPORTS_FOLDER: &str = "reports";
const LATEST_LINK: &str = "latest";
/// The `.gitignore` for the `reports` folder. It lists only baem's own entries, because the folder
/// may also hold the user's files.
const GITIGNORE_CONTENT: &str = "/.gitignore\n/latest\n/????-??-??_??-??-??*/\n";

messages! {
    enum DestinationError {
        NotAReport,
        /// The new report will drop the rows of this many solvers. `first` is one example.
        RowsDropped { solvers: usize, first: String },
    }
}

/// A report file with a fixed name, and the function that writes it.
pub type ReportFile<R> = (&'static str, fn(&R, &mut dyn Write) -> io::Result<()>);
/// A file whose name depends on the results, such as a counterexample or a compiler's message.
pub struct Attachment {
    /// The path within the report.
    pub path: PathBuf,
    pub content: Vec<u8>,
}

/// If the problem is a user's own, adds the file that names it to the folder of `cases`. That file
/// keeps later commands from mistaking the cases for Snake's.
pub fn with_problem_mark(
    mut cases: Vec<Attachment>,
    own_problem: Option<&ProblemIdentity>,
) -> Vec<Attachment> {
    if let Some((case, problem)) = cases.first().zip(own_problem) {
        let path = case.path.with_file_name(ProblemMark::FILE_NAME);
        cases.push(Attachment { path, content: ProblemMark::text_for(problem).into() });
    }
    cases
}

/// A report that is written to a folder.
pub trait StorableReport: Sized {
    /// Returns the files with fixed names, such as the CSV tables and the HTML page.
    fn files(&self) -> Vec<ReportFile<Self>>;

    /// Returns the files whose names depend on the results.
    fn attachments(&self) -> Result<Vec<Attachment>, FileError> {
        Ok(Vec::new())
    }

    /// Returns the suite that was used. Its files are never removed, even if an earlier report
    /// wrote them.
    fn suite(&self) -> Option<&Suite>;

    /// Returns files from the earlier report that must be kept, even though baem wrote them.
    fn files_to_keep(&self) -> &[PathBuf] {
        &[]
    }

    /// Whether the journal in the folder belongs to this report. If not, the stale journal is
    /// removed.
    fn has_journal(&self) -> bool {
        false
    }
}

/// The output folder of a report. It is claimed before the work starts, so that an unusable folder
/// is reported before a long run and not after it.
pub struct Destination {
    folder: PathBuf,
    /// Whether the folder has an automatic timestamp name. If so, the `latest` link is pointed at
    /// it.
    is_dated: bool,
    draft: Draft,
}

impl Destination {
    /// Claims `explicit_folder`. If that is `None`, creates a new dated folder, or with `resume`
    /// reuses the newest dated folder that has a journal. Fails if the folder holds something other
    /// than a report.
    pub fn claim(explicit_folder: Option<&Path>, resume: bool) -> Result<Self, FileError> {
        let chosen_folder = match explicit_folder {
            Some(folder) => Some(folder.to_owned()),
            None if resume => newest_with_journal(),
            None => None,
        };
        let destination = match chosen_folder {
            Some(folder) => {
                let draft = Draft::exclusive(&folder)?;
                Self { folder, is_dated: explicit_folder.is_none(), draft }
            }
            None => Self::claim_new_dated_folder()?,
        };

        let folder = destination.folder();
        if !is_empty_folder(folder)? && !contains_report(folder) {
            return Err(FileError::new(folder, DestinationError::NotAReport));
        }
        destination.check_files_replaceable()?;
        Ok(destination)
    }

    /// Creates a folder that is named after the time. A second run in the same second gets a
    /// suffix.
    fn claim_new_dated_folder() -> Result<Self, FileError> {
        let now = jiff::ZonedDateTime::now().strftime("%Y-%m-%d_%H-%M-%S").to_string();
        let mut folder = Path::new(DATED_REPORTS_FOLDER).join(&now);
        let mut attempt = 1;
        loop {
            if let Some(draft) = Draft::in_new_folder(&folder)? {
                return Ok(Self { folder, is_dated: true, draft });
            }
            attempt += 1;
            folder.set_file_name(format!("{now}_{attempt}"));
        }
    }

    /// Fails if a file in the folder cannot be replaced, as when Excel has it open.
    fn check_files_replaceable(&self) -> Result<(), FileError> {
        for entry in fs::read_dir(&self.folder).at(&self.folder)?.flatten() {
            let file = entry.path();
            check_replaceable(&file).at(&file)?;
        }
        Ok(())
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Returns the folders of this report and of earlier ones, which solvers must not read.
    pub fn paths(&self) -> [PathBuf; 2] {
        [self.folder.clone(), DATED_REPORTS_FOLDER.into()]
    }

    /// Returns the other dated report folders, newest first. Returns nothing if this report's
    /// folder was named explicitly.
    pub fn earlier_dated_folders(&self) -> impl Iterator<Item = PathBuf> {
        let folders = subfolders(Path::new(DATED_REPORTS_FOLDER)).into_iter().rev();
        folders.filter(|folder| self.is_dated && is_dated(folder) && *folder != self.folder)
    }

    /// Returns a warning if the earlier report has rows for solvers that are not among `names`,
    /// because the new report will drop those rows.
    pub fn dropped_rows_warning<'a>(
        &self,
        names: impl Iterator<Item = &'a str>,
    ) -> Option<FileError> {
        let new_cells: HashSet<_> = names.map(|name| escape_formula(&name.trim())).collect();
        let mut dropped = graded_solvers(&self.folder);
        dropped.retain(|cell| !new_cells.contains(cell));

        let first = dropped.first()?.clone();
        let cause = DestinationError::RowsDropped { solvers: dropped.len(), first };
        Some(FileError::new(&self.folder, cause))
    }

    /// Writes the report into the folder, in place of an earlier one, and returns any warnings.
    pub fn store<R: StorableReport>(&self, report: &R) -> Result<Vec<FileError>, FileError> {
        self.write_draft(report)?;
        self.check_files_replaceable()?;

        let mut warnings = self.replace_earlier_report(report)?;
        if self.is_dated {
            warnings.extend(self.mark_as_latest().err());
        }
        Ok(warnings)
    }

    /// Writes all files of the report into the draft, with the list of their hashes.
    fn write_draft(&self, report: &impl StorableReport) -> Result<(), FileError> {
        let draft = self.draft.path();
        let mut written = WrittenFiles::default();
        for (name, write) in report.files() {
            write_file(&draft.join(name), |out| write(report, out)).at(&self.folder.join(name))?;
            written.add_with_current_hash(draft, name.as_ref());
        }
        for Attachment { path, content } in report.attachments()? {
            write_file(&draft.join(&path), |out| out.write_all(&content))
                .at(&self.folder.join(&path))?;
            written.add_with_current_hash(draft, &path);
        }
        fs::write(draft.join(WrittenFiles::FILE_NAME), written.to_json()).at(&self.folder)
    }

    /// Moves the finished draft into the folder, and removes the files of the earlier report.
    /// Returns a warning for each file that was set aside because the user may have edited it.
    fn replace_earlier_report(
        &self,
        report: &impl StorableReport,
    ) -> Result<Vec<FileError>, FileError> {
        let folder = self.folder();
        let mut warnings = Vec::new();
        let mut removable = match WrittenFiles::stored_in(folder) {
            Some(written) => written,
            // A report without a list of hashes is from baem's first release. The user's edits to
            // it cannot be detected, so keep all its files under other names.
            None => {
                for name in recognised_files(folder) {
                    let file = folder.join(name);
                    if file.exists() {
                        warnings.push(rename_as_backup(&file)?);
                    }
                }
                WrittenFiles::default()
            }
        };

        if !report.has_journal() && Journal::owner_in(folder) == Owner::Baem {
            removable.add_with_current_hash(folder, Journal::FILE_NAME.as_ref());
        }
        if let Some(suite) = report.suite() {
            exclude_suite_files(&mut removable, folder, suite);
        }
        removable.retain(|file| !report.files_to_keep().iter().any(|spared| spared == file));

        warnings.extend(self.draft.commit(&removable, Some(WrittenFiles::FILE_NAME))?);
        Ok(warnings)
    }

    /// Points the link `latest` at this report, and keeps the dated reports out of Git.
    fn mark_as_latest(&self) -> Result<(), FileError> {
        let gitignore_path = self.folder.with_file_name(".gitignore");
        if gitignore_path.symlink_metadata().is_err() {
            atomic::write(&gitignore_path, GITIGNORE_CONTENT.as_bytes(), Owner::User)?;
        }
        let name = self.folder.file_name().unwrap_or_default();
        point_link(&self.folder.with_file_name(LATEST_LINK), name.as_ref(), is_dated)
    }
}

fn write_file(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    fs::create_dir_all(folder_of(path))?;
    let mut out = BufWriter::new(File::create(path)?);
    fill(&mut out)?;
    out.flush()
}

/// Whether the name of `folder` starts with a date.
fn is_dated(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    name.get(..10).is_some_and(|day| day.parse::<jiff::civil::Date>().is_ok())
}

fn newest_with_journal() -> Option<PathBuf> {
    let mut folders = subfolders(Path::new(DATED_REPORTS_FOLDER)).into_iter();
    folders.rfind(|folder| is_dated(folder) && folder.join(Journal::FILE_NAME).exists())
}
