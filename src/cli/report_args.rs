//! The flags `--report` and `--excel`, which say where a report goes and how its CSV is written.

use std::path::PathBuf;

use super::console::Console;
use super::values::path_to_write;
use crate::files::FileError;
use crate::job::{Conditions, JobResult, Runs};
use crate::report::{Bom, Destination, JobReport};

#[derive(clap::Args)]
pub struct ReportArgs {
    #[arg(long, value_name = "DIR", value_parser = path_to_write())]
    report: Option<PathBuf>,
    #[arg(long)]
    excel: bool,
}

impl ReportArgs {
    pub fn claim(&self, resume: bool, console: &Console) -> Result<Destination, FileError> {
        console.defer_interrupts();
        Destination::claim(self.report.as_deref(), resume)
    }

    pub fn bom(&self) -> Bom {
        if self.excel { Bom::Write } else { Bom::Omit }
    }

    /// A report with no shard, class or journal.
    pub fn of<R: Runs>(&self, job: JobResult<R>, conditions: Option<Conditions>) -> JobReport<R> {
        JobReport { job, conditions, shard: None, class: None, has_journal: false, bom: self.bom() }
    }
}
