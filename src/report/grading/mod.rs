//! The report of `grade` and `diff`.

mod page;
mod tables;
mod terminal;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::about::{ABOUT, About};
use super::destination::{KeptFile, ReportFile, Stored};
use super::page::PAGE;
use super::{Bom, wording};
use crate::files::FileError;
use crate::files::printable::counted;
use crate::grade::Graded;
use crate::judge::Conditions;
use crate::merge::ShardFile;
use crate::suite::{Suite, SuiteCase};
pub use tables::{CASES, RUNS, SUMMARY, SUMMARY_COLUMNS};

/// Holds the built-in cases that solvers failed first, which have no file elsewhere.
pub const INPUTS: &str = "inputs";

pub struct GradingReport<'a> {
    pub suite: &'a Suite,
    pub solvers: &'a [Graded],
    /// None for outputs that were made elsewhere.
    pub conditions: Option<&'a Conditions>,
    pub has_journal: bool,
    pub shard: Option<&'a ShardFile>,
    pub bom: Bom,
}

/// Where in a report the input of a built-in case is kept.
pub fn kept_input(case_name: &str) -> PathBuf {
    Path::new(INPUTS).join(format!("{case_name}.in"))
}

impl GradingReport<'_> {
    pub fn is_partial(&self) -> bool {
        self.solvers.iter().any(|solver| solver.is_partial)
    }

    fn first_failed_case(&self, solver: &Graded) -> Option<&SuiteCase> {
        solver
            .first_failure()
            .map(|(case, _)| &self.suite.cases[case])
    }

    fn solvers_failed(&self, case: usize) -> usize {
        let verdicts = self.solvers.iter().map(|solver| solver.runs[case].verdict);
        verdicts.filter(|verdict| verdict.fails_a_case()).count()
    }

    fn about(&self) -> About<'_> {
        About {
            is_partial: self.is_partial(),
            conditions: self.conditions,
            shard: self.shard.map(|file| file.shard),
            seed: None,
        }
    }

    fn tally(&self) -> String {
        let standings: Vec<_> = self.solvers.iter().map(Graded::standing).collect();
        format!(
            "{}{} on {}: {}",
            wording::shard_label(self.shard),
            counted(self.solvers.len(), "solver"),
            counted(self.suite.cases.len(), "case"),
            wording::tally(&standings)
        )
    }
}

impl Stored for GradingReport<'_> {
    fn files(&self) -> Vec<ReportFile<Self>> {
        let mut files: Vec<ReportFile<Self>> = vec![
            (SUMMARY, tables::write_summary),
            (RUNS, tables::write_runs),
            (CASES, tables::write_cases),
            (ABOUT, |report, out| report.about().write(out, report.bom)),
            (PAGE, page::write),
        ];
        if self.shard.is_some() {
            files.push((ShardFile::NAME, |report, out| {
                let write = |it: &ShardFile| it.write_grading(report.suite, report.solvers, out);
                report.shard.map_or(Ok(()), write)
            }));
        }
        files
    }

    fn kept_files(&self) -> Result<Vec<KeptFile>, FileError> {
        let failed = self.solvers.iter().filter_map(Graded::first_failure);
        let failed: BTreeSet<_> = failed.map(|(case, _)| case).collect();
        let cases = failed.into_iter().map(|case| &self.suite.cases[case]);
        let built_in = cases.filter(|case| case.file.is_none());
        (built_in.map(|case| Ok((kept_input(&case.name), self.suite.input(case)?)))).collect()
    }

    fn suite(&self) -> Option<&Suite> {
        Some(self.suite)
    }

    fn has_journal(&self) -> bool {
        self.has_journal
    }
}
