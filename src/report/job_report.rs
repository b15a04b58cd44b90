//! The report code shared by `grade`, `diff` and `stress`.
//!
//! The terminal output has a table of solvers, a block for each failure and a summary line. The
//! files are `about.csv`, the HTML page and the compiler output. A `JobKind` supplies the rest.
//!
//! A *shard* is the part of a job that one machine runs, with `--shard`. The *journal* is the file
//! of finished runs from which `--resume` continues. A solver *passes by luck* if it is accepted
//! although it has undefined behaviour.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use console::Alignment;
use serde::Serialize;

use super::Bom;
use super::about::About;
use super::check::CheckRecord;
use super::columns::{Caption, Styled, align_table, coloured, plain};
use super::destination::{Attachment, ReportFile, StorableReport};
use super::details::DetailLines;
use super::expectation::expectation_text;
use super::json::write_results;
use super::names::{ABOUT, PAGE, RESULTS};
use super::page::{Page, PageKind, SolverRow};
use super::patch::PatchRecord;
use super::record::SolverRecord;
use crate::files::FileError;
use crate::job::patch::{NoPatch, PatchOutcome};
use crate::job::shard::{SHARD_FILE, ShardHeading, write_shard};
use crate::job::{Conditions, Expectation, JobResult, Runs, Shard};
use crate::judge::Verdict;
use crate::submissions::Expected;
use crate::suite::Suite;
use crate::text::{Message, Separator, ToMessage, messages};

pub struct JobReport<R: JobKind> {
    /// The cases and the raw runs.
    pub job: JobResult<R>,
    /// A record for each solver of `job`, in the same order.
    pub(super) records: Vec<SolverRecord<R::Details>>,
    /// The limits and the sandbox. `diff` has none, because it runs no solver.
    pub conditions: Option<Conditions>,
    /// The heading of the shard's file, if the job was one shard of a larger one.
    pub shard: Option<ShardHeading>,
    /// Whether the job kept a journal in the report's folder, from which it can be resumed.
    pub has_journal: bool,
    /// What `baem check` found out about the problem, if that command ran the job.
    pub check: Option<CheckRecord>,
    pub bom: Bom,
    pub writes_json: bool,
    /// Whether `render_failures_early` has been called, so that `render` must not repeat its text.
    has_rendered_failures: bool,
    /// Why no patch was found for a solver, by the solver's index. These reasons are shown only in
    /// the terminal.
    missing_patches: BTreeMap<usize, NoPatch>,
}

/// The part of a report that depends on the kind of job: runs on a suite, or a search for a failing
/// case.
pub trait JobKind: Runs + 'static {
    /// The job-specific part of a `SolverRecord`.
    type Details;

    const PAGE_KIND: PageKind;
    /// The columns that this kind of job adds to the terminal's table, after the verdict.
    const COLUMNS: &[(Caption, Alignment)];

    /// Works out the details of each solver of `job`, in order.
    fn details(job: &JobResult<Self>) -> Vec<Self::Details>;

    /// Returns the suite, if the job ran on one.
    fn suite(cases: &Self::Cases) -> Option<&Suite>;

    /// Returns the seed, if the job generated its cases.
    fn seed(cases: &Self::Cases) -> Option<u64>;

    /// Says how many solvers and cases were tried, for the start of the summary line.
    fn counts_text(report: &JobReport<Self>) -> Message;

    /// Returns a solver's cells under `COLUMNS`.
    fn cells(record: &SolverRecord<Self::Details>) -> Vec<Message>;

    /// Returns the terminal's table of points by subtask, if the job has subtasks.
    fn points_table(_report: &JobReport<Self>) -> Option<String> {
        None
    }

    /// Describes the case that a solver failed, if any. `folder` is the report folder.
    fn failure(
        report: &JobReport<Self>,
        record: &SolverRecord<Self::Details>,
        folder: &Path,
    ) -> Option<FailureBlock>;

    /// Adds the cases and the solvers to the page. `rows` has one row per solver, with the common
    /// fields already filled in.
    fn fill_page(
        report: &JobReport<Self>,
        rows: Vec<SolverRow>,
        page: &mut Page,
    ) -> Result<(), FileError>;

    /// Returns the CSV files.
    fn tables(report: &JobReport<Self>) -> Vec<ReportFile<JobReport<Self>>>;

    /// Returns the fields of `results.json` that depend on the kind of job.
    fn json_body(report: &JobReport<Self>) -> impl Serialize;

    /// Returns files to store in the report for the failing cases that have no file elsewhere.
    fn attachments(report: &JobReport<Self>) -> Result<Vec<Attachment>, FileError>;
}

/// What the terminal shows under the name of a solver that failed.
#[derive(Default)]
pub struct FailureBlock {
    /// The description of the failing case in the block's heading.
    pub case: Message,
    pub details: DetailLines,
    /// A drawing of the game. Empty if no board is shown.
    pub board: String,
}

messages! {
    enum JobReportText {
        VerdictCount { count: usize, verdict: Verdict },
        /// The summary line.
        Tally { shard: Option<Shard>, extent: Message, counts: Vec<Message>, expectations: Message },
        AllAsExpected,
        /// Some solvers were skipped, and all the others got their expected result.
        JudgedAsExpected,
        NotAsExpected { solvers: usize },
        /// How many solvers were accepted despite undefined behaviour.
        ByLuck { solvers: usize },
        Page(PathBuf),
        Report(PathBuf),
        PartialReport(PathBuf),
    }
}

impl<R: JobKind> JobReport<R> {
    /// Makes the report of a job that is not a shard and has no journal.
    pub fn new(job: JobResult<R>, conditions: Option<Conditions>, bom: Bom) -> Self {
        let records = job
            .solvers
            .iter()
            .zip(R::details(&job))
            .enumerate()
            .map(|(index, (solver, details))| SolverRecord::new(index, solver, &job.cases, details))
            .collect();
        Self {
            job,
            records,
            conditions,
            shard: None,
            has_journal: false,
            check: None,
            bom,
            writes_json: false,
            has_rendered_failures: false,
            missing_patches: BTreeMap::new(),
        }
    }

    /// Returns the tables and the failures, so that they can be printed before the search for
    /// patches begins. `render` then leaves them out.
    pub fn render_failures_early(&mut self, folder: &Path) -> String {
        self.has_rendered_failures = true;
        self.render_failures(folder)
    }

    /// Adds the outcome of the search for a patch of the solver at `index`.
    pub fn set_patch_outcome(&mut self, index: usize, outcome: PatchOutcome) {
        match outcome {
            Ok(patch) => {
                let record = &mut self.records[index];
                record.patch = Some(PatchRecord::new(index, &record.name, &patch));
                self.job.solvers[index].patch = Some(patch);
            }
            Err(reason) => {
                self.missing_patches.insert(index, reason);
            }
        }
    }

    /// Returns the text for the terminal. `folder` is where the report's files belong.
    pub fn render(&self, folder: &Path, is_stored: bool) -> String {
        let mut text = match &self.check {
            Some(check) => check.render(),
            None => self.render_results(folder),
        };
        if is_stored {
            for line in report_lines(folder, self.job.is_partial()) {
                text += &format!("{line}\n");
            }
        }
        text
    }

    fn render_results(&self, folder: &Path) -> String {
        let failures =
            if self.has_rendered_failures { String::new() } else { self.render_failures(folder) };
        let mut blocks = vec![failures];
        blocks.extend((0..self.records.len()).filter_map(|index| self.patch_text(index, folder)));

        format!("{}\n{}\n", blocks.join("\n"), self.summary_line())
    }

    fn render_failures(&self, folder: &Path) -> String {
        let mut blocks = vec![self.solver_table()];
        blocks.extend(R::points_table(self));
        blocks.extend(self.records.iter().filter_map(|record| self.failure_text(record, folder)));
        blocks.join("\n")
    }

    /// Returns the block that shows the patch of the solver at `index`, or says why it has none.
    fn patch_text(&self, index: usize, folder: &Path) -> Option<String> {
        let record = &self.records[index];
        let mut details = DetailLines::default();
        match &record.patch {
            Some(patch) => details.add_patch(patch, &record.name, folder),
            None => details.add(Caption::Patch, [self.missing_patches.get(&index)?]),
        }
        let heading = (self.records.len() > 1).then(|| plain(&record.name).bold().to_string());
        Some(heading.into_iter().chain(details.0).map(|line| line + "\n").collect())
    }

    fn solver_table(&self) -> String {
        let mut columns = vec![
            (Some(Caption::Solver), Alignment::Left),
            (Some(Caption::Language), Alignment::Left),
            (Some(Caption::Verdict), Alignment::Left),
        ];
        columns.extend(R::COLUMNS.iter().map(|&(title, alignment)| (Some(title), alignment)));
        // The last column compares the verdict with the expected one, and has no title.
        columns.push((None, Alignment::Left));

        align_table(&columns, self.records.iter().map(Self::solver_row).collect())
    }

    fn solver_row(record: &SolverRecord<R::Details>) -> Vec<Styled> {
        let mut row =
            vec![plain(&record.name), plain(&record.language), coloured(record.expectation)];
        row.extend(R::cells(record).into_iter().map(plain));
        row.push(plain(expectation_text(record.expectation)));
        row
    }

    /// Returns the block about a solver's failure, or None if there is nothing to explain.
    fn failure_text(&self, record: &SolverRecord<R::Details>, folder: &Path) -> Option<String> {
        let block =
            R::failure(self, record, folder).or_else(|| failure_without_case(record, folder))?;

        let name = plain(&record.name).bold();
        let heading = format!("{name}: {} {}", coloured(record.expectation), block.case);
        let mut text = format!("{}\n", heading.trim_end());
        for line in &block.details.0 {
            text += &format!("{line}\n");
        }
        Some(text + &block.board)
    }

    /// Says how many solvers got each verdict, and whether that is as expected.
    fn summary_line(&self) -> JobReportText {
        let lucky_count = self.records.iter().filter(|record| record.passes_by_luck).count();
        let by_luck = (lucky_count > 0).then_some(JobReportText::ByLuck { solvers: lucky_count });
        JobReportText::Tally {
            shard: self.about().shard,
            extent: R::counts_text(self),
            counts: verdict_counts(self.records.iter().map(|record| record.verdict)),
            expectations: Message::join(Separator::Space, [self.expectation_summary(), by_luck]),
        }
    }

    /// Summarizes whether the solvers got their expected results, such as `WA` for a solver in
    /// `wrong_answer/`. Returns `None` if every solver is expected to pass, since the verdict
    /// counts already show that.
    fn expectation_summary(&self) -> Option<JobReportText> {
        let judged: Vec<Expectation> = self
            .records
            .iter()
            .map(|record| record.expectation)
            .filter(|expectation| expectation.was_judged())
            .collect();
        if judged.iter().all(|expectation| expectation.expected == Expected::ACCEPTED) {
            return None;
        }

        let unexpected_count =
            judged.iter().filter(|expectation| expectation.is_unexpected()).count();
        if unexpected_count > 0 {
            Some(JobReportText::NotAsExpected { solvers: unexpected_count })
        } else if judged.len() == self.records.len() {
            Some(JobReportText::AllAsExpected)
        } else {
            Some(JobReportText::JudgedAsExpected)
        }
    }

    pub(super) fn about(&self) -> About<'_> {
        About {
            is_partial: self.job.is_partial(),
            conditions: self.conditions.as_ref(),
            shard: self.shard.as_ref().map(|heading| heading.shard),
            seed: R::seed(&self.job.cases),
            time_limit: self.check.as_ref().map(|check| &check.evidence),
        }
    }

    fn write_page(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut page = Page::new(R::PAGE_KIND, self.summary_line(), self.about().cautions());
        page.check = self.check.as_ref().map(CheckRecord::page_section);
        let rows = self
            .records
            .iter()
            .map(|record| SolverRow::new(record, expectation_text(record.expectation)));
        R::fill_page(self, rows.collect(), &mut page)?;
        page.write(out)
    }

    fn write_shard(&self, out: &mut dyn Write) -> io::Result<()> {
        match &self.shard {
            Some(heading) => {
                write_shard(heading, R::suite(&self.job.cases), &self.job.solvers, out)
            }
            None => Ok(()),
        }
    }
}

impl<R: JobKind> StorableReport for JobReport<R> {
    fn files(&self) -> Vec<ReportFile<Self>> {
        let mut files = R::tables(self);
        files.push((ABOUT, |report, out| report.about().write(out, report.bom)));
        files.push((PAGE, Self::write_page));
        if self.writes_json {
            files.push((RESULTS, |report, out| {
                write_results(&report.about(), R::json_body(report), out)
            }));
        }
        if self.shard.is_some() {
            files.push((SHARD_FILE, Self::write_shard));
        }
        files
    }

    fn attachments(&self) -> Result<Vec<Attachment>, FileError> {
        let mut attachments = Vec::new();
        for output in self.records.iter().filter_map(|record| record.compiler_output.as_ref()) {
            // Converting each line to a `Message` escapes its control characters.
            let text: String =
                output.text.lines().map(|line| format!("{}\n", line.to_message())).collect();
            attachments.push(Attachment { path: output.file.clone(), content: text.into_bytes() });
        }
        for record in self.records.iter().filter_map(|record| record.patch.as_ref()) {
            let content = record.patch.diff.clone();
            attachments.push(Attachment { path: record.file.clone(), content });
        }
        attachments.extend(R::attachments(self)?);
        Ok(attachments)
    }

    fn suite(&self) -> Option<&Suite> {
        R::suite(&self.job.cases)
    }

    fn has_journal(&self) -> bool {
        self.has_journal
    }
}

/// Returns the lines that say where the page and the report are.
pub fn report_lines(folder: &Path, is_partial: bool) -> [Message; 2] {
    let report = if is_partial {
        JobReportText::PartialReport(folder.into())
    } else {
        JobReportText::Report(folder.into())
    };
    [JobReportText::Page(folder.join(PAGE)).into(), report.into()]
}

/// Says how often each verdict occurs, for a summary line.
pub fn verdict_counts(verdicts: impl Iterator<Item = Verdict>) -> Vec<Message> {
    let mut counts = BTreeMap::new();
    for verdict in verdicts {
        *counts.entry(verdict).or_insert(0) += 1;
    }
    counts
        .into_iter()
        .map(|(verdict, count)| JobReportText::VerdictCount { count, verdict }.into())
        .collect()
}

/// Describes a solver that failed no case but does not build, or passes only by luck.
fn failure_without_case<Details>(
    record: &SolverRecord<Details>,
    folder: &Path,
) -> Option<FailureBlock> {
    if record.verdict != Verdict::CompileError && !record.passes_by_luck {
        return None;
    }

    let mut block = FailureBlock::default();
    block.details.add_cause_of(record);
    if let Some(output) = &record.compiler_output {
        block.details.add(Caption::WholeMessage, [folder.join(&output.file)]);
    }
    Some(block)
}
