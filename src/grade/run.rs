//! Building each solver once and running it on each case, on all threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use super::queue::{Build, Queue, Task};
use super::stop_rule::Scorecard;
use super::{Graded, Grading, Journal, StopRule};
use crate::files::Fault;
use crate::judge::{
    Built, Fingerprint, Judged, Obstacles, Program, RunError, Runner, Solver, Verdict, Workshop,
};
use crate::progress::{Halt, Progress, in_parallel};
use crate::suite::Suite;

/// What to grade, and with what.
pub struct Batch<'a> {
    pub solvers: &'a [Solver],
    pub suite: &'a Suite,
    pub rule: StopRule,
    pub workshop: &'a Workshop<'a>,
    pub journal: &'a Journal,
}

/// If it is cut off once runs have begun, the grading holds those that have finished.
pub fn grade_solvers(batch: Batch, progress: &dyn Progress) -> Result<Grading, Halt> {
    let suite = batch.suite;
    let case_keys = in_parallel("grading", &suite.cases, progress, |case| {
        let named = Fingerprint::default().and(&case.name);
        Ok::<_, Fault>(named.and(suite.input(case)?).and(suite.expected(case)?))
    })?;
    let (solvers, cases) = (batch.solvers.len(), suite.cases.len());
    progress.begin("grading", solvers as u64 * cases as u64);
    let queue = Queue::new(solvers, cases);
    let records = (0..solvers).map(|_| Record {
        card: Scorecard::new(batch.rule, cases),
        obstacle: None,
    });
    let job = Job {
        case_keys: case_keys.into_iter().collect::<Result<_, _>>()?,
        records: records.map(Mutex::new).collect(),
        reused: AtomicUsize::new(0),
        journal_fault: OnceLock::new(),
        batch,
        progress,
    };
    rayon::broadcast(|_| job.work_off(&queue));
    Ok(job.into_grading())
}

/// A built solver, with its fingerprint.
type Ready<'a> = (Box<Program<'a>>, Fingerprint);

struct Job<'a> {
    batch: Batch<'a>,
    progress: &'a dyn Progress,
    case_keys: Vec<Fingerprint>,
    records: Vec<Mutex<Record>>,
    reused: AtomicUsize,
    /// Stops the job, since what it went on to find could not be kept.
    journal_fault: OnceLock<Fault>,
}

struct Record {
    card: Scorecard,
    /// The first thing that kept the solver from being judged in full.
    obstacle: Option<RunError>,
}

impl<'a> Job<'a> {
    fn work_off(&self, queue: &Queue<Ready<'a>>) {
        let mut runner = self.batch.workshop.runner();
        while !self.progress.is_interrupted()
            && self.journal_fault.get().is_none()
            && let Some(task) = queue.next()
        {
            match task {
                Task::Build(build) => match self.build(build.solver, &mut runner) {
                    Ok(Some(ready)) => build.queue_runs(ready),
                    ended => self.end_without_runs(build, ended.err()),
                },
                Task::Run {
                    solver,
                    case,
                    program,
                } => {
                    if self.record(solver).card.lacks(case)
                        && let Err(error) = self.run(solver, case, &program, &mut runner)
                        && let Some(skipped) = self.skipped_for(solver, error)
                    {
                        self.record(solver).card.record(case, skipped);
                    }
                    self.progress.advance(1);
                }
            }
        }
    }

    /// None if the solver has all its results without a run.
    fn build(&self, solver: usize, runner: &mut Runner<'a>) -> Result<Option<Ready<'a>>, RunError> {
        let plan = self.batch.workshop.plan(&self.batch.solvers[solver])?;
        let key = plan.fingerprint;
        self.take_earlier_results(solver, key);
        if self.record(solver).card.is_whole() {
            return Ok(None);
        }
        match runner.build(plan)? {
            Built::Ready(program) => Ok(Some((program, key))),
            Built::CompileError(note) => {
                let run = Judged::without_output(Verdict::CompileError, note);
                self.keep(key, &run);
                self.record(solver).card.record_for_rest(run);
                Ok(None)
            }
        }
    }

    fn end_without_runs(&self, build: Build<Ready>, error: Option<RunError>) {
        if let Some(skipped) = error.and_then(|error| self.skipped_for(build.solver, error)) {
            self.record(build.solver).card.record_for_rest(skipped);
        }
        self.progress.advance(self.case_keys.len() as u64);
    }

    fn take_earlier_results(&self, solver: usize, key: Fingerprint) {
        let (journal, card) = (self.batch.journal, &mut self.record(solver).card);
        if let Some(compile_error) = journal.take_earlier(key) {
            self.reused.fetch_add(1, Ordering::Relaxed);
            return card.record_for_rest(compile_error);
        }
        for (case, case_key) in self.case_keys.iter().enumerate() {
            if let Some(run) = journal.take_earlier(key.and(case_key)) {
                self.reused.fetch_add(1, Ordering::Relaxed);
                card.record(case, run);
            }
        }
    }

    fn run(
        &self,
        solver: usize,
        index: usize,
        (program, key): &Ready<'a>,
        runner: &mut Runner<'a>,
    ) -> Result<(), RunError> {
        let (suite, case) = (self.batch.suite, &self.batch.suite.cases[index]);
        let run = runner.judge(program, &suite.input(case)?, &suite.expected(case)?)?;
        self.keep(key.and(self.case_keys[index]), &run);
        self.record(solver).card.record(index, run);
        Ok(())
    }

    fn keep(&self, key: Fingerprint, run: &Judged) {
        if let Err(fault) = self.batch.journal.record(key, run) {
            self.journal_fault.get_or_init(|| fault);
        }
    }

    /// Keeps the obstacle, and gives the result of a run that it prevented. An interrupt leaves a gap.
    fn skipped_for(&self, solver: usize, error: RunError) -> Option<Judged> {
        if matches!(error, RunError::Interrupted) || self.progress.is_interrupted() {
            return None;
        }
        let skipped = Judged::without_output(Verdict::Skipped, error.to_string());
        self.record(solver).obstacle.get_or_insert(error);
        Some(skipped)
    }

    fn record(&self, solver: usize) -> MutexGuard<'_, Record> {
        self.records[solver]
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    fn into_grading(self) -> Grading {
        let (mut solvers, mut errors) = (Vec::new(), Vec::new());
        for (solver, record) in self.batch.solvers.iter().zip(self.records) {
            let record = record.into_inner().unwrap_or_else(PoisonError::into_inner);
            let tool_failed = matches!(record.obstacle, Some(RunError::Tool(_)));
            errors.push((solver, record.obstacle));
            solvers.push(Graded {
                name: solver.name.clone(),
                language: solver.language().to_owned(),
                expected: solver.expected,
                is_partial: tool_failed || !record.card.is_whole(),
                runs: record.card.into_runs(),
                diagnosis: None,
            });
        }
        let mut obstacles = Obstacles::of(errors.into_iter());
        obstacles.faults.extend(self.journal_fault.into_inner());
        Grading {
            solvers,
            obstacles,
            was_interrupted: self.progress.is_interrupted(),
            reused: self.reused.into_inner(),
        }
    }
}
