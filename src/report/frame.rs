//! What the reports of `grade`, `diff` and `stress` share: their common files, the table of
//! solvers, a block for each failure, and the summary line.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use console::Alignment;

use super::Bom;
use super::about::About;
use super::columns::{Caption, align_table, coloured, plain};
use super::destination::{KeptFile, ReportFile, Stored};
use super::details::DetailLines;
use super::names::{ABOUT, COMPILE_ERRORS, PAGE, solver_file};
use super::page::{Page, PageKind, SolverRow};
use crate::files::FileError;
use crate::job::shard::{SHARD_FILE, ShardHeading, write_shard};
use crate::job::{Conditions, Expectation, JobResult, Runs, Shard, SolverResult};
use crate::judge::Verdict;
use crate::submissions::Expected;
use crate::suite::Suite;
use crate::text::{Message, Separator, ToMessage, messages};

pub struct JobReport<R: Runs> {
    pub job: JobResult<R>,
    /// None for the saved outputs of `diff`.
    pub conditions: Option<Conditions>,
    pub shard: Option<ShardHeading>,
    pub has_journal: bool,
    pub bom: Bom,
}

/// The part of a report that depends on the kind of job.
pub trait Layout: Runs + 'static {
    const PAGE_KIND: PageKind;
    /// The columns of the terminal's table between the verdict and the expectation.
    const COLUMNS: &[(Caption, Alignment)];

    fn tables(report: &JobReport<Self>) -> Vec<ReportFile<JobReport<Self>>>;
    fn suite(cases: &Self::Cases) -> Option<&Suite>;
    fn seed(cases: &Self::Cases) -> Option<u64>;
    /// How much was tried, for the start of the summary line.
    fn extent(job: &JobResult<Self>) -> Message;
    fn cells(solver: &SolverResult<Self>) -> Vec<Message>;
    /// The table of points by subtask, if the suite has any.
    fn points(_: &JobResult<Self>) -> Option<String> {
        None
    }
    /// None unless the solver at `index` failed a case. `folder` is where the report is.
    fn failure(job: &JobResult<Self>, index: usize, folder: &Path) -> Option<FailureBlock>;
    /// `rows` has what every job shows of each solver.
    fn fill_page(
        report: &JobReport<Self>,
        rows: Vec<SolverRow>,
        page: &mut Page,
    ) -> Result<(), FileError>;
    fn kept_files(report: &JobReport<Self>) -> Result<Vec<KeptFile>, FileError>;
}

#[derive(Default)]
pub struct FailureBlock {
    /// Where the solver failed.
    pub case: Message,
    pub details: DetailLines,
    /// A drawing of the game, or nothing.
    pub board: String,
}

messages! {
    enum FrameText {
        Expected(Verdict),
        ExpectedSomePoints,
        ExpectedFailure,
        ExpectedTooSlow,
        AsExpected,
        VerdictCount { count: usize, verdict: Verdict },
        Tally { shard: Option<Shard>, extent: Message, counts: Vec<Message>, expectations: Message },
        AllAsExpected,
        JudgedAsExpected,
        NotAsExpected { solvers: usize },
        ByLuck { solvers: usize },
        Page(PathBuf),
        Report(PathBuf),
        PartialReport(PathBuf),
    }
}

impl<R: Layout> JobReport<R> {
    /// The text for the terminal. `folder` is where the report's files belong.
    pub fn render(&self, folder: &Path, is_stored: bool) -> String {
        let mut text = format!("{}\n{}\n", self.solvers_text(folder), self.tally());
        if is_stored {
            for line in report_lines(folder, self.job.is_partial()) {
                text += &format!("{line}\n");
            }
        }
        text
    }

    fn solvers_text(&self, folder: &Path) -> String {
        use {Alignment::Left, Caption::*};
        let first = [(Solver, Left), (Language, Left), (Verdict, Left)].into_iter();
        let titled =
            first.chain(R::COLUMNS.iter().copied()).map(|(title, side)| (Some(title), side));
        let columns: Vec<_> = titled.chain([(None, Left)]).collect();
        let rows = self.job.solvers.iter().map(|solver| {
            let first = [
                plain(&solver.name),
                plain(&solver.language),
                coloured(solver.expectation(&self.job.cases)),
            ];
            let others = R::cells(solver).into_iter().map(plain);
            first
                .into_iter()
                .chain(others)
                .chain([plain(expectation_text(solver.expectation(&self.job.cases)))])
                .collect()
        });
        let mut blocks = vec![align_table(&columns, rows.collect())];
        blocks.extend(R::points(&self.job));
        blocks.extend((0..self.job.solvers.len()).filter_map(|index| self.failure(index, folder)));
        blocks.join("\n")
    }

    fn failure(&self, index: usize, folder: &Path) -> Option<String> {
        let solver = &self.job.solvers[index];
        let block = R::failure(&self.job, index, folder).or_else(|| {
            let mut block = FailureBlock::default();
            block.details.add_cause_of(solver);
            let file =
                solver.whole_message().map(|_| folder.join(message_file(index, &solver.name)));
            block.details.add(Caption::WholeMessage, file);
            (solver.verdict() == Verdict::CompileError || solver.passes_by_luck()).then_some(block)
        })?;
        let (name, verdict) =
            (plain(&solver.name).bold(), coloured(solver.expectation(&self.job.cases)));
        let heading = format!("{name}: {verdict} {}", block.case).trim_end().to_owned();
        let lines = [heading].into_iter().chain(block.details.0);
        Some(lines.map(|line| line + "\n").collect::<String>() + &block.board)
    }

    /// How many solvers have each verdict, and whether that is as expected.
    fn tally(&self) -> FrameText {
        let all: Vec<_> =
            self.job.solvers.iter().map(|it| it.expectation(&self.job.cases)).collect();
        let mut judged = all.iter().filter(|it| it.was_judged());
        let expectations = match all.iter().filter(|it| it.is_finding()).count() {
            _ if judged.all(|it| it.expected == Expected::ACCEPTED) => None,
            0 if all.iter().all(|it| it.was_judged()) => Some(FrameText::AllAsExpected),
            0 => Some(FrameText::JudgedAsExpected),
            solvers => Some(FrameText::NotAsExpected { solvers }),
        };
        let solvers = self.job.solvers.iter().filter(|it| it.passes_by_luck()).count();
        let by_luck = (solvers > 0).then_some(FrameText::ByLuck { solvers });
        FrameText::Tally {
            shard: self.about().shard,
            extent: R::extent(&self.job),
            counts: verdict_counts(all.iter().map(|it| it.verdict)),
            expectations: Message::join(Separator::Space, [expectations, by_luck]),
        }
    }

    pub(super) fn about(&self) -> About<'_> {
        About {
            is_partial: self.job.is_partial(),
            conditions: self.conditions.as_ref(),
            shard: self.shard.as_ref().map(|heading| heading.shard),
            seed: R::seed(&self.job.cases),
        }
    }

    fn write_page(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut page = Page::new(R::PAGE_KIND, self.tally(), self.about().cautions());
        let rows = self.job.solvers.iter().map(|solver| {
            SolverRow::new(solver, expectation_text(solver.expectation(&self.job.cases)))
        });
        R::fill_page(self, rows.collect(), &mut page)?;
        page.write(out)
    }

    fn write_shard(&self, out: &mut dyn Write) -> io::Result<()> {
        (self.shard.iter())
            .try_for_each(|it| write_shard(it, R::suite(&self.job.cases), &self.job.solvers, out))
    }
}

impl<R: Layout> Stored for JobReport<R> {
    fn files(&self) -> Vec<ReportFile<Self>> {
        let mut files = R::tables(self);
        files.push((ABOUT, |report, out| report.about().write(out, report.bom)));
        files.push((PAGE, Self::write_page));
        if self.shard.is_some() {
            files.push((SHARD_FILE, Self::write_shard));
        }
        files
    }

    fn kept_files(&self) -> Result<Vec<KeptFile>, FileError> {
        let solvers = self.job.solvers.iter().enumerate();
        let messages = solvers.filter_map(|(index, solver)| {
            let lines = solver.whole_message()?.lines();
            let text: String = lines.map(|line| format!("{}\n", line.to_message())).collect();
            Some((message_file(index, &solver.name), text.into_bytes()))
        });
        Ok(messages.chain(R::kept_files(self)?).collect())
    }

    fn suite(&self) -> Option<&Suite> {
        R::suite(&self.job.cases)
    }

    fn has_journal(&self) -> bool {
        self.has_journal
    }
}

/// The lines that say where the page and the report are.
pub fn report_lines(folder: &Path, is_partial: bool) -> [Message; 2] {
    let report = if is_partial {
        FrameText::PartialReport(folder.into())
    } else {
        FrameText::Report(folder.into())
    };
    [FrameText::Page(folder.join(PAGE)).into(), report.into()]
}

/// How often each verdict occurs, for a summary line.
pub fn verdict_counts(verdicts: impl Iterator<Item = Verdict>) -> Vec<Message> {
    let mut counts = BTreeMap::new();
    verdicts.for_each(|verdict| *counts.entry(verdict).or_insert(0) += 1);
    let describe = |(verdict, count)| FrameText::VerdictCount { count, verdict }.into();
    counts.into_iter().map(describe).collect()
}

fn message_file(index: usize, solver: &str) -> PathBuf {
    Path::new(COMPILE_ERRORS).join(solver_file(index, solver) + ".txt")
}

/// None unless the solver is under the folder of a failing verdict.
fn expectation_text(expectation: Expectation) -> Option<FrameText> {
    match expectation.expected {
        Expected::ACCEPTED => None,
        _ if !expectation.was_judged() => None,
        _ if !expectation.is_finding() => Some(FrameText::AsExpected),
        Expected::Verdict(verdict) => Some(FrameText::Expected(verdict)),
        Expected::SomePoints => Some(FrameText::ExpectedSomePoints),
        Expected::AnyFailure => Some(FrameText::ExpectedFailure),
        Expected::TooSlow => Some(FrameText::ExpectedTooSlow),
    }
}
