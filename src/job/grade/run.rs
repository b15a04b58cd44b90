//! Running a `grade` job on all threads: each solver is built once, and run on each case.
//!
//! A *fresh* run starts a new process. A *warm* run reuses a *host*, an interpreter or JVM that is
//! already running. A *mismatch* is a case on which a warm run and a fresh run disagree. The
//! *journal* is the file of finished runs from which `--resume` continues. An *assembly* is one
//! guess at which of a submission's files make up the program.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::follow_up::{investigate_failures, load_case, sanitize_all};
use super::journal::{Flag, SolverJournal};
use super::queue::{Queue, Task};
use super::run_table::{Confirmation, RunTable};
use super::solver_state::{EarlierRuns, SolverState};
use super::{Journal, StopRule, SuiteRuns};
use crate::files::FileError;
use crate::job::{AssemblyTrial, Assigned, Diagnostics, JobResult, SolverResult};
use crate::judge::{Built, Fingerprint, Judge, RunError, RunResult, Runner, TestCase, WarmPolicy};
use crate::lock::locked;
use crate::progress::{Phase, Progress, WorkError, in_parallel};
use crate::submissions::Submission;
use crate::suite::Suite;

pub struct GradeJob<'a> {
    pub solvers: &'a [Assigned<'a, Submission>],
    pub suite: Suite,
    /// The fingerprint of each case, by which the journal identifies it.
    pub case_keys: &'a [Fingerprint],
    /// Which cases to skip after a solver has failed.
    pub rule: StopRule,
    /// Which warm failures are repeated as fresh runs.
    pub confirmation: Confirmation,
    /// Whether every C and C++ solver is run with sanitizers, and not only those that fail.
    pub sanitizes_all: bool,
    pub judge: &'a dyn Judge,
    pub journal: &'a Journal,
    pub progress: &'a dyn Progress,
}

/// What a job does about its failing solvers once the suite has been run.
#[derive(PartialEq)]
enum FollowUp {
    Diagnosis,
    Nothing,
}

pub struct GradeOutcome {
    pub job: JobResult<SuiteRuns>,
    /// How many results came from the journal.
    pub reused: usize,
}

/// Returns for each case a fingerprint of its name, its input and its answer.
pub fn case_keys(suite: &Suite, progress: &dyn Progress) -> Result<Vec<Fingerprint>, WorkError> {
    let keys = in_parallel(Phase::HashingCases, &suite.cases, progress, |case| {
        let name_key = Fingerprint::default().and(&case.raw_name);
        Ok::<_, FileError>(name_key.and(suite.input(case)?).and(suite.expected(case)?))
    })?;
    Ok(keys.into_iter().collect::<Result<_, _>>()?)
}

impl GradeJob<'_> {
    /// Runs the job. After an interrupt, the outcome contains the runs that finished.
    pub fn run(self) -> GradeOutcome {
        self.run_with(FollowUp::Diagnosis)
    }

    /// Runs the suite's cases and nothing else, so that no failure gets a diagnosis.
    pub fn run_without_diagnosis(self) -> GradeOutcome {
        self.run_with(FollowUp::Nothing)
    }

    fn run_with(self, follow_up: FollowUp) -> GradeOutcome {
        let runs = self.solvers.len() as u64 * self.suite.cases.len() as u64;
        self.progress.begin(Phase::Grading, runs);
        let chosen = AssemblyTrial {
            judge: self.judge,
            progress: self.progress,
            case_count: self.suite.cases.len(),
            load: Box::new(|index| load_case(&self.suite, index)),
        }
        .choose_all(self.solvers);

        let mut outcome =
            GradeJob { solvers: &chosen.assigned(), ..self }.run_chosen_assemblies(follow_up);
        chosen.record_in(&mut outcome.job);
        outcome
    }

    fn run_chosen_assemblies(self, follow_up: FollowUp) -> GradeOutcome {
        let case_count = self.suite.cases.len();
        let solvers: Vec<_> = self.solvers.iter().map(|assigned| &assigned.item.solver).collect();
        let order = self.judge.prescan(&solvers);
        let case_subtasks = self.suite.subtasks.subtask_of_each_case(case_count).into();
        let tables = self.solvers.iter().map(|assigned| {
            RunTable::new(self.rule, assigned.share, Arc::clone(&case_subtasks))
                .with_confirmation(self.confirmation)
        });
        let policies = solvers
            .iter()
            .map(|solver| WarmPolicy::new(&solver.name, self.judge.mode(), case_count as u64));
        let workers = GradeWorkers {
            job: &self,
            queue: Queue::new(order, case_count),
            states: tables.map(SolverState::new).map(Mutex::new).collect(),
            policies: policies.collect(),
        };
        rayon::broadcast(|_| workers.work());
        let WorkerResults { results, diagnostics, reused } = workers.into_results();
        let mut job = JobResult { cases: self.suite, solvers: results, diagnostics };
        if follow_up == FollowUp::Diagnosis {
            investigate_failures(&mut job, &solvers, self.judge, self.progress);
        }
        if self.sanitizes_all {
            sanitize_all(&mut job, &solvers, self.judge, self.progress);
        }
        GradeOutcome { job, reused }
    }
}

/// State shared by the worker threads of a job. Solvers are identified by index.
struct GradeWorkers<'a> {
    job: &'a GradeJob<'a>,
    queue: Queue<BuiltSolver<'a>>,
    states: Vec<Mutex<SolverState>>,
    policies: Vec<WarmPolicy>,
}

struct WorkerResults {
    results: Vec<SolverResult<SuiteRuns>>,
    diagnostics: Diagnostics,
    reused: usize,
}

struct BuiltSolver<'a> {
    solver: usize,
    runner: Box<dyn Runner + 'a>,
    journal: SolverJournal<'a>,
    /// Whether `Flag::WarmMismatch` is already in the journal.
    is_mismatch_journaled: AtomicBool,
    /// Whether the solver was queued a second time after a mismatch, to replace its warm runs with
    /// fresh ones.
    is_repeating: bool,
}

impl<'a> GradeWorkers<'a> {
    /// Processes tasks until the queue is empty. A journal write error stops the job, since further
    /// results could not be saved.
    fn work(&self) {
        let GradeJob { progress, journal, .. } = self.job;
        let mut tasks = self.queue.tasks();
        while !progress.is_interrupted()
            && journal.error().is_none()
            && let Some(task) = tasks.next()
        {
            match task {
                Task::Build { solver } => self.build_and_queue(solver),
                Task::Run { case, program, .. } => {
                    self.run_if_pending(&program, case);
                    progress.advance((!program.is_repeating).into());
                    if let Some(built) = Arc::into_inner(program) {
                        self.finalize(built);
                    }
                }
            }
        }
    }

    fn build_and_queue(&self, solver: usize) {
        match self.build(solver) {
            Ok(Some(built)) => return self.queue.add_runs(solver, built),
            Ok(None) => {}
            Err(error) => {
                if let Some(skipped) = self.record_error(solver, error) {
                    self.state(solver).table.record_for_remaining_cases(skipped);
                }
            }
        }
        // None of this solver's cases will run, so count them all as done.
        self.job.progress.advance(self.job.case_keys.len() as u64);
    }

    /// Restores a solver's results from the journal, and builds it. Returns `None` if no runs are
    /// needed.
    fn build(&self, solver: usize) -> Result<Option<BuiltSolver<'a>>, RunError> {
        let job = self.job;
        let policy = &self.policies[solver];
        let plan = job.judge.plan(&job.solvers[solver].item.solver)?;
        let journal = job.journal.for_solver(&plan, job.case_keys);
        if let Some(error) = journal.take_run(None) {
            self.state(solver).restore_compile_error(error);
            return Ok(None);
        }

        let restore_and_is_done = |earlier| {
            let mut state = self.state(solver);
            state.restore(earlier, &journal, policy);
            state.is_done()
        };
        let earlier = EarlierRuns::take(&journal, job.case_keys.len());
        // The journal may have warm results without a record that the program is safe to run warm.
        // Checking that needs the built program, so such results are restored after the build.
        let unverified_runs = if earlier.need_warm_qualification(&journal) {
            Some(earlier)
        } else if restore_and_is_done(earlier) {
            return Ok(None);
        } else {
            None
        };

        let runner = match (plan.build)()? {
            Built::Ready(runner) => runner,
            Built::CompileError(result) => {
                journal.record_run(None, &result);
                self.state(solver).table.record_for_remaining_cases(result);
                return Ok(None);
            }
        };
        if let Some(mut earlier) = unverified_runs {
            earlier.check_warm_qualification(&journal, &*runner)?;
            if restore_and_is_done(earlier) {
                return Ok(None);
            }
        }

        let is_mismatch_journaled = policy.has_mismatch().into();
        Ok(Some(BuiltSolver {
            solver,
            runner,
            journal,
            is_mismatch_journaled,
            is_repeating: false,
        }))
    }

    fn run_if_pending(&self, built: &BuiltSolver, index: usize) {
        let solver = built.solver;
        let policy = &self.policies[solver];
        if !self.state(solver).table.is_pending(index) {
            return;
        }
        let is_deciding_case = || self.state(solver).table.is_deciding_case(index);
        match self
            .load(index)
            .and_then(|case| policy.judge(&*built.runner, &case, is_deciding_case))
        {
            Ok(run) => self.record(built, index, run),
            Err(error) => {
                if let Some(skipped) = self.record_error(solver, error) {
                    self.state(solver).table.record(index, skipped);
                }
            }
        }
    }

    fn load(&self, index: usize) -> Result<TestCase, RunError> {
        load_case(&self.job.suite, index)
    }

    fn record(&self, built: &BuiltSolver, index: usize, run: RunResult) {
        let mut state = self.state(built.solver);
        if self.policies[built.solver].has_mismatch()
            && !built.is_mismatch_journaled.swap(true, Ordering::Relaxed)
        {
            built.journal.record_flag(Flag::WarmMismatch);
        }
        built.journal.record_run(Some(index), &run);
        state.table.record(index, run);
    }

    /// Once a solver's last run is done, repeats its heaviest warm runs (those that used the most
    /// resources) as fresh runs. After a mismatch it queues the solver again, so that fresh runs
    /// replace the warm ones.
    fn finalize(&self, mut built: BuiltSolver<'a>) {
        let solver = built.solver;
        let policy = &self.policies[solver];
        let heaviest = self.state(solver).table.heaviest_warm_runs();
        let has_warm_runs = !heaviest.is_empty();
        match policy.confirm_heaviest(&*built.runner, heaviest, |case| self.load(case as usize)) {
            Ok(runs) => {
                for (case, run) in runs {
                    self.record(&built, case as usize, run);
                }
            }
            Err(error) => {
                self.record_error(solver, error);
                return;
            }
        }
        let mut state = self.state(solver);
        state.table.retain(|run| policy.accepts(run, false));
        if state.table.is_complete() {
            state.is_heaviest_confirmed = true;
            if has_warm_runs {
                built.journal.record_flag(Flag::HeaviestConfirmed);
            }
        } else if policy.has_mismatch() && !built.is_repeating {
            built.is_repeating = true;
            self.queue.add_runs(solver, built);
        }
    }

    /// Records the error, and returns a `SKIP` result for the run that it prevented. Returns `None`
    /// after an interrupt.
    fn record_error(&self, solver: usize, error: RunError) -> Option<RunResult> {
        if error == RunError::Interrupted || self.job.progress.is_interrupted() {
            return None;
        }
        self.state(solver).error.get_or_insert(error.clone());
        Some(RunResult::not_judged(error, 0))
    }

    fn state(&self, solver: usize) -> MutexGuard<'_, SolverState> {
        locked(&self.states[solver])
    }

    fn into_results(self) -> WorkerResults {
        let mut results = Vec::new();
        let mut errors = Vec::new();
        let mut reused = 0;
        let states = self.states.into_iter().zip(self.policies);
        for (assigned, (state, policy)) in self.job.solvers.iter().zip(states) {
            let mut state = state.into_inner().unwrap_or_else(PoisonError::into_inner);
            state.table.retain(|run| policy.accepts(run, false));
            let is_partial =
                !state.is_done() || state.error.iter().any(RunError::leaves_work_undone);
            let runs = SuiteRuns(state.table.into_runs());
            let warm = runs.warm_status(policy.has_mismatch());
            results.push(SolverResult { warm, is_partial, ..SolverResult::of(assigned, runs) });
            errors.push((assigned.item, state.error));
            reused += state.reused;
        }
        let mut diagnostics = Diagnostics::of(errors.into_iter());
        if let Some(error) = self.job.journal.error() {
            diagnostics.error(error);
        }
        WorkerResults { results, diagnostics, reused }
    }
}
