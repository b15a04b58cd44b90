//! The flags `--report` and `--excel`, which say where a report goes and how its CSV is written.

use std::path::PathBuf;

use super::console::Console;
use super::values::path_to_write;
use crate::files::FileError;
use crate::job::{Conditions, JobResult};
use crate::report::{Bom, Destination, JobKind, JobReport, refuse_folder_with_marks};

#[derive(clap::Args)]
pub struct ReportArgs {
    #[arg(long, value_name = "DIR", value_parser = path_to_write())]
    report: Option<PathBuf>,
    #[arg(long)]
    excel: bool,
}

impl ReportArgs {
    /// Claims the report folder. Fails if the folder holds a class's marks, which this job must not
    /// overwrite.
    pub fn claim(&self, resume: bool, console: &Console) -> Result<Destination, FileError> {
        let destination = self.claim_for_class(resume, console)?;
        refuse_folder_with_marks(destination.folder())?;
        Ok(destination)
    }

    /// Claims the report's folder, even if it holds the marks of a class.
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

    /// Makes the report of a job that is not a shard and has no journal.
    pub fn report_of<R: JobKind>(
        &self,
        job: JobResult<R>,
        conditions: Option<Conditions>,
    ) -> JobReport<R> {
        JobReport::new(job, conditions, self.bom())
    }
}
