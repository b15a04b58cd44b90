//! The flags `--report`, `--excel` and `--json`, which say where a report goes and how it is
//! written.

use std::path::PathBuf;

use super::console::Console;
use super::values::path_to_write;
use crate::files::FileError;
use crate::job::{Conditions, JobResult};
use crate::report::{Bom, Destination, JobKind, JobReport, refuse_folder_with_marks};

/// The flags of every command that writes a report.
#[derive(clap::Args)]
pub struct ReportFolderArgs {
    #[arg(long, value_name = "DIR", value_parser = path_to_write())]
    report: Option<PathBuf>,
    #[arg(long)]
    excel: bool,
}

/// The flags of a command whose report is about solvers.
#[derive(clap::Args)]
pub struct ReportArgs {
    #[command(flatten)]
    pub folder: ReportFolderArgs,
    #[arg(long)]
    json: bool,
}

impl ReportFolderArgs {
    /// Locks the report folder for this job. Fails if the folder holds a class's marks, which this
    /// job must not overwrite.
    pub fn claim(&self, resume: bool, console: &Console) -> Result<Destination, FileError> {
        let destination = self.claim_for_class(resume, console)?;
        refuse_folder_with_marks(destination.folder())?;
        Ok(destination)
    }

    /// Locks the report folder for this job, even if it holds the marks of a class.
    pub fn claim_for_class(
        &self,
        resume: bool,
        console: &Console,
    ) -> Result<Destination, FileError> {
        console.defer_interrupts();
        Destination::claim(self.report.as_deref(), resume)
    }

    pub fn bom(&self) -> Bom {
        if self.excel { Bom::Write } else { Bom::Omit }
    }
}

impl ReportArgs {
    pub fn claim(&self, resume: bool, console: &Console) -> Result<Destination, FileError> {
        self.folder.claim(resume, console)
    }

    /// Makes the report of `job`. The caller sets `shard` afterwards if the job ran with `--shard`,
    /// and `has_journal` if the job can be resumed.
    pub fn report_of<R: JobKind>(
        &self,
        job: JobResult<R>,
        conditions: Option<Conditions>,
    ) -> JobReport<R> {
        let mut report = JobReport::new(job, conditions, self.folder.bom());
        report.writes_json = self.json;
        report
    }
}
