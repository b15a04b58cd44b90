//! The folder that a report goes to.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::audit::{self, COVERAGE, MISTAKE_COLUMNS, MISTAKES};
use super::tables::{self, ABOUT, CASES, INPUTS, RUNS, SUMMARY, SUMMARY_COLUMNS, kept_input};
use super::{AuditReport, Report};
use crate::files::table::Table;
use crate::files::text::read_text;
use crate::files::walk::{is_vacant, subfolders};
use crate::files::whole::{DraftFolder, MadeFolders, point_link, remove_if_present};
use crate::files::{AtPath, Fault};
use crate::grade::Journal;
use crate::suite::Suite;

const DATED_REPORTS: &str = "reports";
const LATEST: &str = "latest";

/// The name of a file, and what writes it from a report.
pub type CsvFile<R> = (&'static str, fn(&R, &mut dyn Write) -> io::Result<()>);
/// The reason, if `latest` should lead to the report but could not be made to.
type LinkFault = Option<Fault>;

/// Claimed before the work starts, so that no long run ends with nowhere to write.
pub struct Destination {
    folder: PathBuf,
    /// Whether it is a dated folder, which `latest` is to lead to.
    is_dated: bool,
    _made: MadeFolders,
}

impl Destination {
    /// Without a name it is a new dated folder; or with `resume`, the newest that has a journal.
    pub fn claim(named: Option<&Path>, resume: bool) -> Result<Self, Fault> {
        if let Some(folder) = named
            && !is_vacant(folder)?
            && earlier_files(folder).is_empty()
        {
            let cause =
                "is not empty, and holds no earlier report; name another folder with `--report`";
            return Err(Fault::new(folder, cause));
        }
        let mut made = MadeFolders::down_to(named.unwrap_or(Path::new(DATED_REPORTS)))?;
        let earlier = || resume.then(newest_with_journal).flatten();
        let folder = match named.map(Path::to_owned).or_else(earlier) {
            Some(folder) => folder,
            None => made.add(new_dated_folder()?),
        };
        // Shows that it can be written to.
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

    /// Where this report and earlier ones lie.
    pub fn places(&self) -> [PathBuf; 2] {
        [self.folder.clone(), DATED_REPORTS.into()]
    }

    pub fn store_grading(&self, report: &Report) -> Result<LinkFault, Fault> {
        let draft = DraftFolder::inside(&self.folder)?;
        let mut files = self.write_tables(&draft, report, &tables::tables())?;
        files.extend(self.write_inputs(&draft, report)?);
        let journal = report.settings.map(|_| Journal::FILE_NAME);
        self.move_in(draft, &files, journal, report.suite)
    }

    pub fn store_audit(&self, report: &AuditReport, suite: &Suite) -> Result<LinkFault, Fault> {
        let draft = DraftFolder::inside(&self.folder)?;
        let files = self.write_tables(&draft, report, &audit::tables())?;
        self.move_in(draft, &files, None, suite)
    }

    /// Gives the paths of the files within the report.
    fn write_tables<R>(
        &self,
        draft: &DraftFolder,
        report: &R,
        tables: &[CsvFile<R>],
    ) -> Result<Vec<PathBuf>, Fault> {
        let written = tables.iter().map(|(name, write_table)| {
            File::create(draft.path().join(name))
                .and_then(|mut file| write_table(report, &mut file))
                .at(&self.folder.join(name))?;
            Ok(PathBuf::from(name))
        });
        written.collect()
    }

    fn write_inputs(&self, draft: &DraftFolder, report: &Report) -> Result<Vec<PathBuf>, Fault> {
        fs::create_dir(draft.path().join(INPUTS)).at(&self.folder)?;
        let mut files = Vec::new();
        let failed = report
            .solvers
            .iter()
            .filter_map(|solver| report.first_failed_case(solver));
        for case in failed.filter(|case| case.file.is_none()) {
            let file = kept_input(Path::new(""), &case.name);
            if !files.contains(&file) {
                let input = report.suite.input(case)?;
                fs::write(draft.path().join(&file), input).at(&self.folder.join(&file))?;
                files.push(file);
            }
        }
        Ok(files)
    }

    /// The whole report is written by now, so an earlier one may go, but for the file `kept`.
    fn move_in(
        &self,
        draft: DraftFolder,
        files: &[PathBuf],
        kept: Option<&str>,
        suite: &Suite,
    ) -> Result<LinkFault, Fault> {
        let folder = self.folder();
        remove_earlier_inputs(folder, suite)?;
        for name in earlier_files(folder) {
            if !files.contains(&name.into()) && kept != Some(name) {
                remove_if_present(&folder.join(name))?;
            }
        }
        for file in files {
            let target = folder.join(file);
            if file.starts_with(INPUTS) {
                fs::create_dir_all(folder.join(INPUTS)).at(&target)?;
            }
            fs::rename(draft.path().join(file), &target).at(&target)?;
        }
        let dated_name = folder.file_name().filter(|_| self.is_dated);
        let linked =
            dated_name.map(|name| point_link(&folder.with_file_name(LATEST), name.as_ref()));
        Ok(linked.and_then(Result::err))
    }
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
fn new_dated_folder() -> Result<PathBuf, Fault> {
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

/// The files of the reports in `folder`, each kind known by the header of its first.
fn earlier_files(folder: &Path) -> Vec<&'static str> {
    let kinds: [(&[&str], &[&str]); 2] = [
        (&[SUMMARY, RUNS, CASES, ABOUT], &SUMMARY_COLUMNS),
        (&[MISTAKES, COVERAGE], &MISTAKE_COLUMNS),
    ];
    let present = kinds
        .into_iter()
        .filter(|(files, columns)| earlier_table(folder, files[0], columns).is_some());
    // A job that was killed has left nothing else.
    let journal = Some(Journal::FILE_NAME).filter(|name| folder.join(name).exists());
    present
        .flat_map(|(files, _)| files)
        .copied()
        .chain(journal)
        .collect()
}

fn earlier_table(folder: &Path, name: &str, columns: &[&str]) -> Option<Table> {
    let text = read_text(&folder.join(name)).ok()?;
    Table::find(&text, columns).ok()?
}

/// Removes the inputs that an earlier report kept, unless they are the suite of this one.
fn remove_earlier_inputs(folder: &Path, suite: &Suite) -> Result<(), Fault> {
    let inputs = folder.join(INPUTS);
    let (Some(summary), Ok(entries)) = (
        earlier_table(folder, SUMMARY, &SUMMARY_COLUMNS),
        fs::read_dir(&inputs),
    ) else {
        return Ok(());
    };
    let kept: HashSet<_> = summary
        .rows()
        .map(|row| kept_input(folder, row.cell("first_failed_case")))
        .collect();
    let suite_files = suite.cases.iter().filter_map(|case| case.file.as_ref());
    let in_use: HashSet<_> = suite_files
        .filter_map(|file| file.canonicalize().ok())
        .collect();
    for file in entries.flatten().map(|entry| entry.path()) {
        if kept.contains(&file) && !file.canonicalize().is_ok_and(|real| in_use.contains(&real)) {
            remove_if_present(&file)?;
        }
    }
    // Succeeds only if it is empty now.
    fs::remove_dir(inputs).ok();
    Ok(())
}
