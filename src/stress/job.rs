//! The stress run of each solver, and the shrinking of one case.

use std::iter::empty;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::crew::{RunnerPool, Subject};
use super::hunt::Hunter;
use super::inquiry::Triage;
use super::{Budget, CaseSource, Counterexample, Outcome, Stressed, Stressing};
use crate::files::printable::counted;
use crate::game::{Case, Limits};
use crate::judge::{Built, Diagnostics, JudgeContext, RunError, RunResult, Solver, Verdict};
use crate::progress::Progress;
use crate::shard::Dealt;

pub struct Stress<'a> {
    pub context: &'a JudgeContext<'a>,
    /// For each failure, to shrink and explain it.
    pub shrink_time: Duration,
    pub progress: &'a dyn Progress,
}

/// What came of shrinking a case that the user brought.
pub enum Shrunk {
    Passes,
    DoesNotBuild(String),
    To(Box<Counterexample>),
}

impl Stress<'_> {
    pub fn run(&self, solvers: &[Dealt<Solver>], source: &CaseSource, budget: Budget) -> Stressing {
        let (phase, steps) = budget.steps();
        (self.progress).begin(phase, steps.saturating_mul(solvers.len() as u64));
        self.context.prescan(solvers.iter().map(|it| it.solver));
        let crew = RunnerPool::new(self.context, rayon::current_num_threads());
        let results: Vec<_> = solvers.iter().map(|_| OnceLock::new()).collect();
        let next = AtomicUsize::new(0);
        rayon::broadcast(|_| {
            let places = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for place in places.take_while(|&place| place < solvers.len()) {
                results[place].get_or_init(|| self.one(&crew, &solvers[place], source, budget));
            }
            crew.close_lane();
        });
        let results = results.into_iter().filter_map(OnceLock::into_inner);
        let (stressed, errors): (Vec<_>, Vec<_>) = results.unzip();
        Stressing {
            solvers: stressed,
            diagnostics: Diagnostics::of(solvers.iter().map(|it| it.solver).zip(errors)),
            was_interrupted: self.progress.is_interrupted(),
        }
    }

    /// With what kept it from being done in full.
    fn one<'a>(
        &self,
        crew: &'a RunnerPool<'a>,
        &Dealt { solver, share, .. }: &Dealt<Solver>,
        source: &CaseSource,
        budget: Budget,
    ) -> (Stressed, Option<RunError>) {
        let mut hunter = Hunter {
            source,
            budget,
            share,
            progress: self.progress,
            shown: 0,
        };
        let mut stressed = Stressed {
            name: solver.name.clone(),
            language: solver.language().to_owned(),
            expected: solver.expected,
            share,
            is_distrusted: false,
            runs: 0,
            outcome: Outcome::Passed,
        };
        let error = self.fill_in(&mut stressed, crew, solver, &mut hunter).err();
        hunter.show(u64::MAX);
        if let (Some(error), Outcome::Passed) = (&error, &stressed.outcome) {
            let note = match stressed.runs {
                0 => error.to_string(),
                runs => format!("{error}, after {} passed", counted(runs as usize, "case")),
            };
            stressed.outcome = Outcome::NotRun(RunResult::without_output(Verdict::Skipped, note));
        }
        (stressed, error.filter(|_| !self.progress.is_interrupted()))
    }

    fn fill_in<'a>(
        &self,
        stressed: &mut Stressed,
        crew: &'a RunnerPool<'a>,
        solver: &Solver,
        hunter: &mut Hunter,
    ) -> Result<(), RunError> {
        let built = match self.progress.is_interrupted() {
            true => Err(RunError::Interrupted),
            false => crew.build(solver),
        };
        let subject = match built? {
            Built::Ready(program) => Subject { crew, program },
            Built::CompileError(note) => {
                let run = RunResult::without_output(Verdict::CompileError, note);
                stressed.outcome = Outcome::NotRun(run);
                return Ok(());
            }
        };
        let source = hunter.source;
        let ended = subject.with_fresh_fallback(|| {
            let hunt = hunter.hunt(&subject);
            (stressed.runs, stressed.outcome) = (hunt.passed, Outcome::Passed);
            let Some(catch) = hunt.end? else {
                return Ok(());
            };
            stressed.runs += 1;
            let inquiry = Triage::open(&subject, catch.case, catch.run, source.limits());
            let earlier = (0..catch.origin.number).flat_map(|number| source.case(number));
            let (found, error) = inquiry.knowing(hunt.slowest).conduct(
                earlier.map(|(_, case)| case),
                source.survey(),
                self.shrink_time,
            );
            stressed.outcome = Outcome::Failed(catch.origin, Box::new(found));
            error.map_or(Ok(()), Err)
        });
        stressed.is_distrusted = subject.program.is_distrusted();
        ended
    }

    /// If it is cut off while shrinking, it still gives the smallest case so far, with the error.
    pub fn shrink(
        &self,
        solver: &Solver,
        case: Case,
        limits: Limits,
    ) -> Result<(Shrunk, Option<RunError>), RunError> {
        self.progress.begin("shrinking", 1);
        let crew = &RunnerPool::new(self.context, 1);
        let subject = match crew.build(solver)? {
            Built::Ready(program) => Subject { crew, program },
            Built::CompileError(note) => return Ok((Shrunk::DoesNotBuild(note), None)),
        };
        let run = subject.run_fresh(&case)?;
        if run.passed() {
            return Ok((Shrunk::Passes, None));
        }
        // No survey: it could lead to another fault than the one that the user brought.
        let (found, error) = subject.with_fresh_fallback(|| {
            let inquiry = Triage::open(&subject, case.clone(), run.clone(), limits);
            inquiry.conduct(empty(), empty(), self.shrink_time)
        });
        Ok((Shrunk::To(Box::new(found)), error))
    }
}
