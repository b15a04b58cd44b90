//! The folder that a report goes to.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::Report;
use super::tables::{INPUTS, SUMMARY, SUMMARY_COLUMNS, TABLES, kept_input};
use crate::files::table::Table;
use crate::files::text::read_text;
use crate::files::walk::is_vacant;
use crate::files::whole::{DraftFolder, point_link, remove_if_present};
use crate::files::{AtPath, Fault};

const DATED_REPORTS: &str = "reports";
const LATEST: &str = "latest";

/// Claimed before the work starts, so that no long run ends with nowhere to write.
pub struct Destination {
    /// None for a new dated folder.
    named: Option<PathBuf>,
    draft: DraftFolder,
}

impl Destination {
    pub fn claim(named: Option<&Path>) -> Result<Self, Fault> {
        if let Some(folder) = named
            && !is_vacant(folder)?
            && earlier_summary(folder).is_none()
        {
            let cause =
                "is not empty, and holds no earlier report; name another folder with `--report`";
            return Err(Fault::new(folder, cause));
        }
        Ok(Self {
            named: named.map(Path::to_owned),
            draft: DraftFolder::inside(named.unwrap_or(Path::new(DATED_REPORTS)))?,
        })
    }

    /// Writes the whole report before it touches an earlier one.
    /// Gives its folder, and the reason if `latest` should lead there but could not be made to.
    pub fn store(self, report: &Report) -> Result<(PathBuf, Option<Fault>), Fault> {
        let shown_as = self.named.as_deref().unwrap_or(Path::new(DATED_REPORTS));
        let files = write_files(report, self.draft.path(), shown_as)?;
        let folder = match &self.named {
            Some(folder) => folder.clone(),
            None => new_dated_folder()?,
        };
        remove_earlier_inputs(&folder, report)?;
        for file in files {
            let target = folder.join(&file);
            if file.starts_with(INPUTS) {
                fs::create_dir_all(folder.join(INPUTS)).at(&target)?;
            }
            fs::rename(self.draft.path().join(file), &target).at(&target)?;
        }
        let dated_name = folder.file_name().filter(|_| self.named.is_none());
        let linked =
            dated_name.map(|name| point_link(&folder.with_file_name(LATEST), name.as_ref()));
        Ok((folder, linked.and_then(Result::err)))
    }
}

/// Gives the paths of the files within the report.
fn write_files(report: &Report, draft: &Path, shown_as: &Path) -> Result<Vec<PathBuf>, Fault> {
    let mut files = Vec::new();
    for (name, write_table) in TABLES {
        File::create(draft.join(name))
            .and_then(|mut file| write_table(report, &mut file))
            .at(&shown_as.join(name))?;
        files.push(PathBuf::from(name));
    }
    fs::create_dir(draft.join(INPUTS)).at(shown_as)?;
    let failed = report
        .solvers
        .iter()
        .filter_map(|solver| report.first_failed_case(solver));
    for case in failed.filter(|case| case.file.is_none()) {
        let file = kept_input(Path::new(""), &case.name);
        if !files.contains(&file) {
            fs::write(draft.join(&file), report.suite.input(case)?).at(&shown_as.join(&file))?;
            files.push(file);
        }
    }
    Ok(files)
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

fn earlier_summary(folder: &Path) -> Option<Table> {
    let text = read_text(&folder.join(SUMMARY)).ok()?;
    Table::find(&text, &SUMMARY_COLUMNS).ok()?
}

/// Removes the inputs that an earlier report kept, unless they are the suite of this one.
fn remove_earlier_inputs(folder: &Path, report: &Report) -> Result<(), Fault> {
    let inputs = folder.join(INPUTS);
    let (Some(summary), Ok(entries)) = (earlier_summary(folder), fs::read_dir(&inputs)) else {
        return Ok(());
    };
    let kept: HashSet<_> = summary
        .rows()
        .map(|row| kept_input(folder, row.cell("first_failed_case")))
        .collect();
    let suite_files = report
        .suite
        .cases
        .iter()
        .filter_map(|case| case.file.as_ref());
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
