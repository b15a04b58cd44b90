//! Chooses which assembly of a submission to grade. An assembly is one guess at which files make up
//! the program, and a wrong guess by baem must never cost points.
//!
//! The choice is made before the job starts, using all of the job's cases, so that every shard
//! chooses the same assembly. The job and its journal then treat that assembly as an ordinary
//! solver.
//!
//! A *shard* is the part of a job that one machine runs, with `--shard`. The *journal* is the file
//! of finished runs from which `--resume` continues. A *fresh* run starts a new process. A *warm*
//! run reuses a *host*, an interpreter or JVM that is already running.

use rayon::prelude::*;

use super::{Assigned, JobResult, Runs, SolverResult};
use crate::files::FileError;
use crate::judge::{
    Built, Cause, Hint, Judge, RunError, RunResult, Solver, TestCase, Verdict, WarmPolicy,
};
use crate::problem::Problem;
use crate::progress::Progress;
use crate::submissions::Submission;

/// An assembly that has passed no case is abandoned after this many time-outs.
const MAX_TIME_OUTS: usize = 3;

/// Runs candidate assemblies on a set of cases to pick the best one.
pub struct AssemblyTrial<'a> {
    pub judge: &'a dyn Judge,
    pub progress: &'a dyn Progress,
    pub case_count: usize,
    /// Loads the case with the given index.
    pub load: Box<dyn Fn(usize) -> Result<TestCase, RunError> + Sync + 'a>,
}

/// The solvers of a job, with the assembly chosen for each.
pub struct ChosenAssemblies<'a> {
    solvers: &'a [Assigned<'a, Submission>],
    /// One entry per solver. `Ok(None)` means that its first assembly was chosen.
    choices: Vec<Result<Option<OtherAssembly>, RunError>>,
}

/// An assembly that was chosen instead of the first one.
struct OtherAssembly {
    /// Index into `Submission::other_assemblies`.
    index: usize,
    submission: Submission,
}

/// How well an assembly did. A greater value is better.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct TrialScore {
    passed: usize,
    stage: StageReached,
}

/// How far a run got. This breaks ties when no assembly passes a case: the assembly that got
/// furthest is the likeliest to show the program's real bug rather than a wrong choice of files.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum StageReached {
    /// The assembly does not build, lacks a module, or exits without output.
    #[default]
    Incomplete,
    /// The assembly runs, but fails without printing anything.
    Runs,
    /// The assembly prints some output.
    Answers,
}

impl Submission {
    /// Returns the assembly that produced `result`.
    pub fn graded_assembly<R>(&self, result: &SolverResult<R>) -> &Solver {
        let other = result.other_assembly.and_then(|index| self.other_assemblies.get(index));
        other.unwrap_or(&self.solver)
    }
}

impl<'a> AssemblyTrial<'a> {
    /// Creates a trial on the built-in suite, for a job that has no suite. The suite is generated
    /// only if some solver has alternative assemblies.
    pub fn on_built_in_suite(
        solvers: &[Submission],
        problem: &'a dyn Problem,
        judge: &'a dyn Judge,
        progress: &'a dyn Progress,
    ) -> Result<Self, FileError> {
        let is_needed = solvers.iter().any(|solver| !solver.other_assemblies.is_empty());
        let cases = if is_needed { problem.built_in_suite()?.cases } else { Vec::new() };
        let case_count = cases.len();
        let load = move |index: usize| problem.test_case(&cases[index].name, &cases[index].input);
        Ok(Self { judge, progress, case_count, load: Box::new(load) })
    }

    pub fn choose_all<'b>(&self, solvers: &'b [Assigned<Submission>]) -> ChosenAssemblies<'b> {
        let choices = solvers.par_iter().with_max_len(1).map(|assigned| {
            let choice = self.choose(assigned.item)?;
            Ok(choice.map(|index| OtherAssembly {
                index,
                submission: assigned.item.with_only_assembly(index),
            }))
        });
        ChosenAssemblies { solvers, choices: choices.collect() }
    }

    /// Runs the trial for one submission, and returns the chosen assembly.
    pub fn solver_of<'b>(&self, submission: &'b Submission) -> Result<&'b Solver, RunError> {
        let choice = self.choose(submission)?;
        Ok(choice.map_or(&submission.solver, |index| &submission.other_assemblies[index]))
    }

    /// Returns the index of the best alternative assembly. Returns `None` to keep the first
    /// assembly, if it passes any case or no alternative beats it.
    fn choose(&self, submission: &Submission) -> Result<Option<usize>, RunError> {
        if submission.other_assemblies.is_empty() {
            return Ok(None);
        }
        let mut best = self.try_assembly(&submission.solver, 1)?;
        if best.passed > 0 {
            return Ok(None);
        }
        let mut choice = None;
        for (index, solver) in submission.other_assemblies.iter().enumerate() {
            let score = self.try_assembly(solver, self.case_count)?;
            if score > best {
                best = score;
                choice = Some(index);
            }
            if best.passed == self.case_count {
                break;
            }
        }
        Ok(choice)
    }

    /// Builds an assembly, and runs it until it has passed `passes_needed` cases.
    fn try_assembly(&self, solver: &Solver, passes_needed: usize) -> Result<TrialScore, RunError> {
        let mut score = TrialScore::default();
        self.check_interrupt()?;
        let Built::Ready(runner) = (self.judge.plan(solver)?.build)()? else {
            return Ok(score);
        };
        let policy = WarmPolicy::new(&solver.name, self.judge.mode(), self.case_count as u64);
        let mut time_outs = 0;
        for index in 0..self.case_count {
            self.check_interrupt()?;
            let case = (self.load)(index)?;
            // The first case runs fresh. Most programs pass that case, which ends the trial, so
            // starting a warm host would be wasted.
            let run = match index {
                0 => runner.run_fresh(&case, None)?,
                _ => policy.run_unconfirmed(&*runner, &case, None)?,
            };
            score.passed += usize::from(run.passed());
            score.stage = score.stage.max(StageReached::of(&run));
            time_outs += usize::from(run.verdict == Verdict::TimeLimit);
            if score.passed == passes_needed || (score.passed == 0 && time_outs == MAX_TIME_OUTS) {
                break;
            }
        }
        Ok(score)
    }

    fn check_interrupt(&self) -> Result<(), RunError> {
        if self.progress.is_interrupted() { Err(RunError::Interrupted) } else { Ok(()) }
    }
}

impl StageReached {
    fn of(run: &RunResult) -> Self {
        let lacks_module = run.hints.iter().any(|hint| matches!(hint, Hint::MissingModule(_)));
        if lacks_module || run.cause.as_deref() == Some(&Cause::EmptyOutput) {
            Self::Incomplete
        } else if run.output.is_empty() {
            Self::Runs
        } else {
            Self::Answers
        }
    }
}

impl ChosenAssemblies<'_> {
    /// Returns the solvers to give to the job.
    pub fn assigned(&self) -> Vec<Assigned<'_, Submission>> {
        let pairs = self.solvers.iter().zip(&self.choices);
        let assigned = pairs.map(|(assigned, choice)| match choice {
            Ok(Some(other)) => Assigned { item: &other.submission, ..*assigned },
            _ => Assigned { ..*assigned },
        });
        assigned.collect()
    }

    /// Records the chosen assemblies in the job's results. If a trial could not finish, a solver's
    /// failure may be caused by the wrong assembly, so its result is marked partial.
    pub fn record_in<R: Runs>(&self, job: &mut JobResult<R>) {
        for (result, choice) in job.solvers.iter_mut().zip(&self.choices) {
            match choice {
                Ok(choice) => result.other_assembly = choice.as_ref().map(|other| other.index),
                Err(error) => {
                    let may_be_wrong_assembly =
                        result.verdict() != Verdict::Accepted && !result.is_partial;
                    if may_be_wrong_assembly && error.leaves_work_undone() {
                        result.is_partial = true;
                        job.diagnostics.error(FileError::new(result.name.as_ref(), error.clone()));
                    }
                }
            }
        }
    }
}
