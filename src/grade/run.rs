//! Building each solver once and running it on each case, on all threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::queue::{Queue, Task};
use super::record::{Keys, Record};
use super::{Graded, Grading, Journal, RunTable, StopRule};
use crate::files::FileError;
use crate::judge::{
    Built, Diagnostics, Fingerprint, JudgeContext, Program, RunError, RunResult, Runner, Solver,
    Verdict,
};
use crate::lock::locked;
use crate::progress::{Progress, WorkError, in_parallel};
use crate::shard::Dealt;
use crate::suite::Suite;

/// What to grade, and with what.
pub struct Batch<'a> {
    pub solvers: &'a [Dealt<'a, Solver>],
    pub suite: &'a Suite,
    pub case_keys: &'a [Fingerprint],
    pub rule: StopRule,
    pub context: &'a JudgeContext<'a>,
    pub journal: &'a Journal,
}

/// For each case, a fingerprint of its name, its input and its answer.
pub fn case_keys(suite: &Suite, progress: &dyn Progress) -> Result<Vec<Fingerprint>, WorkError> {
    let keys = in_parallel("grading", &suite.cases, progress, |case| {
        let named = Fingerprint::default().and(&case.name);
        Ok::<_, FileError>(named.and(suite.input(case)?).and(suite.expected(case)?))
    })?;
    Ok(keys.into_iter().collect::<Result<_, _>>()?)
}

/// If it is cut off, the grading holds the runs that have finished.
pub fn grade_solvers(batch: Batch, progress: &dyn Progress) -> Grading {
    let (solvers, cases) = (batch.solvers, batch.suite.cases.len());
    progress.begin("grading", solvers.len() as u64 * cases as u64);
    batch.context.prescan(solvers.iter().map(|it| it.solver));
    let cards = solvers
        .iter()
        .map(|dealt| RunTable::new(batch.rule, dealt.share, cases));
    let job = Job {
        queue: Queue::new(solvers.len(), cases),
        records: cards.map(Record::new).map(Mutex::new).collect(),
        reused: AtomicUsize::new(0),
        journal_fault: OnceLock::new(),
        batch,
        progress,
    };
    rayon::broadcast(|_| job.worker());
    job.into_grading()
}

/// A built solver.
struct Ready<'a> {
    solver: usize,
    program: Box<Program<'a>>,
    keys: Keys<'a>,
    /// Whether it is going through the cases again, to replace its warm runs.
    is_repeating: bool,
}

struct Job<'a> {
    batch: Batch<'a>,
    progress: &'a dyn Progress,
    queue: Queue<Ready<'a>>,
    records: Vec<Mutex<Record>>,
    reused: AtomicUsize,
    /// Stops the job, since what it went on to find could not be kept.
    journal_fault: OnceLock<FileError>,
}

impl<'a> Job<'a> {
    fn worker(&self) {
        let (mut runner, mut tasks) = (self.batch.context.runner(), self.queue.tasks());
        while !self.is_cut_off()
            && let Some(task) = tasks.next()
        {
            match task {
                Task::Build { solver } => match self.build(solver, &mut runner) {
                    Ok(Some(ready)) => self.queue.add_runs(solver, ready),
                    ended => self.end_without_runs(solver, ended.err()),
                },
                Task::Run { case, program } => {
                    self.run_if_lacking(&program, case, &mut runner);
                    if let Some(ready) = Arc::into_inner(program) {
                        self.finalize(ready, &mut runner);
                    }
                }
            }
        }
    }

    fn is_cut_off(&self) -> bool {
        self.progress.is_interrupted() || self.journal_fault.get().is_some()
    }

    /// None if the solver has all its results without a run.
    fn build(&self, solver: usize, runner: &mut Runner<'a>) -> Result<Option<Ready<'a>>, RunError> {
        let plan = self.batch.context.plan(self.batch.solvers[solver].solver)?;
        let keys = Keys {
            solver: plan.fingerprint,
            cases: self.batch.case_keys,
        };
        let (journal, mode) = (self.batch.journal, self.batch.context.mode());
        let reused = self.record(solver).take_from(journal, keys, mode);
        self.reused.fetch_add(reused, Ordering::Relaxed);
        if self.record(solver).is_done() {
            return Ok(None);
        }
        match runner.build(plan)? {
            Built::Ready(program) => {
                if self.record(solver).is_distrusted {
                    program.distrust();
                }
                Ok(Some(Ready {
                    solver,
                    program,
                    keys,
                    is_repeating: false,
                }))
            }
            Built::CompileError(note) => {
                let run = RunResult::without_output(Verdict::CompileError, note);
                self.keep(journal.record(keys.solver, &run));
                self.record(solver).card.record_for_rest(run);
                Ok(None)
            }
        }
    }

    fn end_without_runs(&self, solver: usize, error: Option<RunError>) {
        if let Some(skipped) = error.and_then(|error| self.skipped_for(solver, error)) {
            self.record(solver).card.record_for_rest(skipped);
        }
        self.progress.advance(self.batch.case_keys.len() as u64);
    }

    fn run_if_lacking(&self, ready: &Ready<'a>, case: usize, runner: &mut Runner<'a>) {
        if self.record(ready.solver).card.lacks(case)
            && let Err(error) = self.run(ready, case, None, runner)
            && let Some(skipped) = self.skipped_for(ready.solver, error)
        {
            self.record(ready.solver).card.record(case, skipped);
        }
        self.progress.advance((!ready.is_repeating).into());
    }

    /// With `to_confirm`, a warm run of that case, it makes a fresh one.
    fn run(
        &self,
        ready: &Ready<'a>,
        index: usize,
        to_confirm: Option<RunResult>,
        runner: &mut Runner<'a>,
    ) -> Result<(), RunError> {
        let (suite, journal, program) = (self.batch.suite, self.batch.journal, &ready.program);
        let case = &suite.cases[index];
        let (input, expected) = (suite.input(case)?, suite.expected(case)?);
        let run = match to_confirm {
            Some(warm) => runner.confirm(program, &input, &expected, &warm)?,
            // Its one run would have to be confirmed anyway.
            None if suite.cases.len() == 1 => runner.judge(program, &input, &expected)?,
            None => runner.screen(program, &input, &expected, None)?,
        };
        let mut record = self.record(ready.solver);
        if record.card.needs_confirming(index, &run) {
            drop(record);
            return self.run(ready, index, Some(run), runner);
        }
        if program.is_distrusted() && !record.is_distrusted {
            self.keep(journal.mark(ready.keys.distrusted()));
            record.distrust();
        }
        self.keep(journal.record(ready.keys.run(index), &run));
        record.card.record(index, run);
        Ok(())
    }

    /// After its last run: confirms the heaviest, and has all repeated if the warm ones proved false.
    fn finalize(&self, ready: Ready<'a>, runner: &mut Runner<'a>) {
        let solver = ready.solver;
        let heaviest = self.record(solver).card.heaviest_warm_runs();
        for (case, warm) in &heaviest {
            if let Err(error) = self.run(&ready, *case as usize, Some(warm.clone()), runner) {
                self.skipped_for(solver, error);
                return;
            }
        }
        let mut record = self.record(solver);
        if record.card.is_whole() {
            record.is_confirmed = true;
            if !heaviest.is_empty() {
                self.keep(self.batch.journal.mark(ready.keys.confirmed()));
            }
        } else if record.is_distrusted && !ready.is_repeating {
            let again = Ready {
                is_repeating: true,
                ..ready
            };
            self.queue.add_runs(solver, again);
        }
    }

    fn keep(&self, written: Result<(), FileError>) {
        if let Err(error) = written {
            self.journal_fault.get_or_init(|| error);
        }
    }

    /// Keeps the obstacle, and gives the result of a run that it prevented. An interrupt leaves a gap.
    fn skipped_for(&self, solver: usize, error: RunError) -> Option<RunResult> {
        if matches!(error, RunError::Interrupted) || self.progress.is_interrupted() {
            return None;
        }
        let skipped = RunResult::without_output(Verdict::Skipped, error.to_string());
        self.record(solver).obstacle.get_or_insert(error);
        Some(skipped)
    }

    fn record(&self, solver: usize) -> MutexGuard<'_, Record> {
        locked(&self.records[solver])
    }

    fn into_grading(self) -> Grading {
        let (mut solvers, mut errors) = (Vec::new(), Vec::new());
        for (dealt, record) in self.batch.solvers.iter().zip(self.records) {
            let record = record.into_inner().unwrap_or_else(PoisonError::into_inner);
            let tool_failed = matches!(record.obstacle, Some(RunError::Tool(_)));
            let (solver, is_partial) = (dealt.solver, tool_failed || !record.is_done());
            errors.push((solver, record.obstacle));
            let (name, language) = (solver.name.clone(), solver.language().to_owned());
            solvers.push(Graded {
                is_partial,
                is_distrusted: record.is_distrusted,
                share: dealt.share,
                ..Graded::new(name, language, solver.expected, record.card.into_runs())
            });
        }
        let mut diagnostics = Diagnostics::of(errors.into_iter());
        diagnostics.errors.extend(self.journal_fault.into_inner());
        Grading {
            solvers,
            diagnostics,
            was_interrupted: self.progress.is_interrupted(),
            reused: self.reused.into_inner(),
        }
    }
}
