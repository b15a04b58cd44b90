//! The terminal columns, failure details and files that are specific to `stress` reports.

use std::path::Path;

use console::Alignment;

use super::files::{counterexample_file, counterexamples, write_table};
use super::terminal::{self, StressText};
use crate::files::FileError;
use crate::job::stress::{StressCases, StressRuns};
use crate::job::{JobResult, SolverResult};
use crate::report::columns::Caption;
use crate::report::destination::{KeptFile, ReportFile};
use crate::report::frame::{FailureBlock, JobReport, Layout};
use crate::report::names::STRESS;
use crate::report::page::{Page, PageKind, SolverRow};
use crate::suite::Suite;
use crate::text::{Message, ToMessage};

impl Layout for StressRuns {
    const PAGE_KIND: PageKind = PageKind::Stress;
    const COLUMNS: &[(Caption, Alignment)] =
        &[(Caption::Runs, Alignment::Right), (Caption::Diagnosis, Alignment::Left)];

    fn tables(_: &JobReport<Self>) -> Vec<ReportFile<JobReport<Self>>> {
        vec![(STRESS, write_table)]
    }

    fn suite(_: &StressCases) -> Option<&Suite> {
        None
    }

    fn seed(cases: &StressCases) -> Option<u64> {
        Some(cases.seed)
    }

    fn extent(job: &JobResult<Self>) -> Message {
        let tried = job.solvers.iter().map(|solver| solver.runs.tried);
        let (solvers, cases, seed) =
            (job.solvers.len(), tried.fold(0, u64::saturating_add), job.cases.seed);
        StressText::Extent { solvers, cases, seed }.into()
    }

    fn cells(solver: &SolverResult<Self>) -> Vec<Message> {
        vec![solver.runs.tried.to_message(), solver.diagnosis.to_message()]
    }

    fn failure(job: &JobResult<Self>, index: usize, folder: &Path) -> Option<FailureBlock> {
        terminal::failure(job, index, folder)
    }

    fn fill_page(
        JobReport { job, .. }: &JobReport<Self>,
        rows: Vec<SolverRow>,
        page: &mut Page,
    ) -> Result<(), FileError> {
        for (index, (solver, mut row)) in job.solvers.iter().zip(rows).enumerate() {
            let failure = solver.runs.counterexample().map(|found| {
                let name = counterexample_file(job, index);
                (page.add_counterexample(name, found), &found.run)
            });
            row.count = Some(solver.runs.tried);
            page.add_solver(row, solver.diagnosis.as_ref(), failure.into_iter());
        }
        Ok(())
    }

    fn kept_files(JobReport { job, .. }: &JobReport<Self>) -> Result<Vec<KeptFile>, FileError> {
        Ok(counterexamples(job))
    }
}
