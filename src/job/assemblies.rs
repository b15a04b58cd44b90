//! Choosing among a program's assemblies, so that baem's own guess at its files never costs points.
//!
//! The choice is made before a job and on all its cases, so that every shard makes the same one.
//! The job then sees one solver, and its journal keeps that solver's results as usual.

use rayon::prelude::*;

use super::{Assigned, JobResult, Runs, SolverResult};
use crate::files::FileError;
use crate::judge::{
    Built, Cause, Hint, Judge, RunError, RunResult, Solver, TestCase, Verdict, WarmPolicy,
};
use crate::problem::Problem;
use crate::progress::Progress;
use crate::submissions::Submission;

/// An assembly that has run out of time this often, and has passed no case, is given up.
const MAX_TIME_OUTS: usize = 3;

/// The cases that assemblies are tried on.
pub struct AssemblyTrial<'a> {
    pub judge: &'a dyn Judge,
    pub progress: &'a dyn Progress,
    pub case_count: usize,
    pub load: Box<dyn Fn(usize) -> Result<TestCase, RunError> + Sync + 'a>,
}

/// The solvers of a job, each in the assembly that counts.
pub struct ChosenAssemblies<'a> {
    solvers: &'a [Assigned<'a, Submission>],
    /// A solver's choice is `None` if its first assembly counts.
    choices: Vec<Result<Option<OtherAssembly>, RunError>>,
}

struct OtherAssembly {
    /// Its index among the submission's other assemblies.
    index: usize,
    submission: Submission,
}

/// How well an assembly did. A greater value is better.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct TrialScore {
    passed: usize,
    stage: StageReached,
}

/// How far a run got. Where no assembly passes a case, the one that got furthest shows the
/// program's own fault, and not a fault of the assembly.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum StageReached {
    /// It does not build, lacks a module, or does nothing.
    #[default]
    Incomplete,
    Runs,
    Answers,
}

impl Submission {
    /// Returns the assembly that `result` is the result of.
    pub fn counted<R>(&self, result: &SolverResult<R>) -> &Solver {
        let other = result.other_assembly.and_then(|index| self.other_assemblies.get(index));
        other.unwrap_or(&self.solver)
    }
}

impl<'a> AssemblyTrial<'a> {
    /// Creates a trial on the built-in suite, for a job without a suite of its own. The suite is made only
    /// if one of `solvers` has other assemblies.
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
            Ok(choice
                .map(|index| OtherAssembly { index, submission: assigned.item.only_as(index) }))
        });
        ChosenAssemblies { solvers, choices: choices.collect() }
    }

    /// Returns the assembly that counts.
    pub fn solver_of<'b>(&self, submission: &'b Submission) -> Result<&'b Solver, RunError> {
        let choice = self.choose(submission)?;
        Ok(choice.map_or(&submission.solver, |index| &submission.other_assemblies[index]))
    }

    /// The first assembly counts if it passes any case. Otherwise this returns the index of the
    /// best of the others, if one is better.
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

    /// Builds an assembly, and runs it until it has passed `enough` cases.
    fn try_assembly(&self, solver: &Solver, enough: usize) -> Result<TrialScore, RunError> {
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
            // Most programs pass their first case, for which a warm host would not pay.
            let run = match index {
                0 => runner.run_fresh(&case, None)?,
                _ => policy.screen(&*runner, &case, None)?,
            };
            score.passed += usize::from(run.passed());
            score.stage = score.stage.max(StageReached::of(&run));
            time_outs += usize::from(run.verdict == Verdict::TimeLimit);
            if score.passed == enough || (score.passed == 0 && time_outs == MAX_TIME_OUTS) {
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

    /// Notes in the job's results which assemblies counted. Where baem could not finish a trial,
    /// a failure may be that of its own guess, so the result is only partial.
    pub fn record_in<R: Runs>(&self, job: &mut JobResult<R>) {
        for (result, choice) in job.solvers.iter_mut().zip(&self.choices) {
            match choice {
                Ok(choice) => result.other_assembly = choice.as_ref().map(|other| other.index),
                Err(error) => {
                    let is_in_doubt = result.verdict() != Verdict::Accepted && !result.is_partial;
                    if is_in_doubt && error.leaves_work_undone() {
                        result.is_partial = true;
                        job.diagnostics.error(FileError::new(result.name.as_ref(), error.clone()));
                    }
                }
            }
        }
    }
}
