//! Choosing and checking a report's folder, and writing the report into it atomically.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::earlier::{earlier_files, remove_kept_cases};
use crate::files::atomic::{DraftFolder, MadeFolders, folder_of, point_link, remove_if_present};
use crate::files::walk::{is_empty_folder, subfolders};
use crate::files::{AtPath, FileError};
use crate::job::grade::Journal;
use crate::suite::Suite;
use crate::text::messages;

const DATED_REPORTS: &str = "reports";
const LATEST: &str = "latest";

messages! {
    enum DestinationError {
        NotAReport,
    }
}

/// The name of a file, and what writes it from a report.
pub type ReportFile<R> = (&'static str, fn(&R, &mut dyn Write) -> io::Result<()>);
/// A path within the report, and its content.
pub type KeptFile = (PathBuf, Vec<u8>);
/// Why the `latest` link could not be pointed at the report.
type LinkError = Option<FileError>;

/// A report that is written to a folder.
pub trait Stored: Sized {
    /// The first file is the one that identifies this kind of report.
    fn files(&self) -> Vec<ReportFile<Self>>;

    /// Cases that have no file elsewhere.
    fn kept_files(&self) -> Result<Vec<KeptFile>, FileError> {
        Ok(Vec::new())
    }

    /// The suite's files are never removed, even if an earlier report wrote them.
    fn suite(&self) -> Option<&Suite>;

    fn has_journal(&self) -> bool {
        false
    }
}

/// Checked before the work starts, so that no long run ends with nowhere to write.
pub struct Destination {
    folder: PathBuf,
    /// Whether the folder is a dated one, which `latest` is to point at.
    is_dated: bool,
    _made: MadeFolders,
}

impl Destination {
    /// Without a name it is a new dated folder; or with `resume`, the newest that has a journal.
    pub fn claim(named: Option<&Path>, resume: bool) -> Result<Self, FileError> {
        if let Some(folder) = named
            && !is_empty_folder(folder)?
            && earlier_files(folder).is_empty()
        {
            return Err(FileError::new(folder, DestinationError::NotAReport));
        }
        let mut made = MadeFolders::down_to(named.unwrap_or(Path::new(DATED_REPORTS)))?;
        let earlier = || resume.then(newest_with_journal).flatten();
        let folder = match named.map(Path::to_owned).or_else(earlier) {
            Some(folder) => folder,
            None => made.add(new_dated_folder()?),
        };
        // Checks that the folder is writable.
        DraftFolder::inside(&folder)?;
        Ok(Self {
            folder,
            is_dated: named.is_none(),
            _made: made,
        })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The folders of this report and of earlier ones.
    pub fn paths(&self) -> [PathBuf; 2] {
        [self.folder.clone(), DATED_REPORTS.into()]
    }

    pub fn store<R: Stored>(&self, report: &R) -> Result<LinkError, FileError> {
        let draft = DraftFolder::inside(&self.folder)?;
        let mut files = Vec::new();
        let mut add = |file: PathBuf, fill: &dyn Fn(&mut dyn Write) -> io::Result<()>| {
            let written = write_file(&draft.path().join(&file), fill).at(&self.folder.join(&file));
            files.push(file);
            written
        };
        for (name, write) in report.files() {
            add(name.into(), &|out| write(report, out))?;
        }
        for (file, content) in report.kept_files()? {
            add(file, &|out| out.write_all(&content))?;
        }
        self.move_in(draft, &files, report)
    }

    /// The whole report is written by now, so an earlier one may be removed.
    fn move_in(
        &self,
        draft: DraftFolder,
        files: &[PathBuf],
        report: &impl Stored,
    ) -> Result<LinkError, FileError> {
        let folder = self.folder();
        remove_kept_cases(folder, report.suite())?;
        for name in earlier_files(folder) {
            let is_in_use = report.has_journal() && name == Journal::FILE_NAME;
            if !files.contains(&name.into()) && !is_in_use {
                remove_if_present(&folder.join(name))?;
            }
        }
        for file in files {
            let target = folder.join(file);
            fs::create_dir_all(folder_of(&target)).at(&target)?;
            fs::rename(draft.path().join(file), &target).at(&target)?;
        }
        let dated_name = folder.file_name().filter(|_| self.is_dated);
        let linked =
            dated_name.map(|name| point_link(&folder.with_file_name(LATEST), name.as_ref()));
        Ok(linked.and_then(Result::err))
    }
}

fn write_file(path: &Path, fill: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    fs::create_dir_all(folder_of(path))?;
    let mut out = BufWriter::new(File::create(path)?);
    fill(&mut out)?;
    out.flush()
}

fn newest_with_journal() -> Option<PathBuf> {
    let folders = subfolders(Path::new(DATED_REPORTS)).into_iter();
    let is_dated = |folder: &PathBuf| {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        name.get(..10)
            .is_some_and(|day| day.parse::<jiff::civil::Date>().is_ok())
    };
    folders
        .filter(is_dated)
        .rfind(|folder| folder.join(Journal::FILE_NAME).exists())
}

/// Two runs in one second get a folder each.
fn new_dated_folder() -> Result<PathBuf, FileError> {
    let now = jiff::ZonedDateTime::now()
        .strftime("%Y-%m-%d_%H-%M-%S")
        .to_string();
    let mut folder = Path::new(DATED_REPORTS).join(&now);
    for attempt in 2.. {
        match fs::create_dir(&folder) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                folder.set_file_name(format!("{now}_{attempt}"));
            }
            created => {
                created.at(&folder)?;
                break;
            }
        }
    }
    Ok(folder)
}
