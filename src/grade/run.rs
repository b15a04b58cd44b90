//! Building each solver once and running it on each case, on all threads.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::queue::{Build, Queue, Task};
use super::stop_rule::Scorecard;
use super::{Graded, Grading, StopRule};
use crate::files::Fault;
use crate::files::printable::counted;
use crate::judge::{Builder, Built, Judged, Program, RunError, Runner, Solver, Verdict, Workshop};
use crate::progress::{Halt, Progress};
use crate::suite::Suite;

pub fn grade_solvers(
    solvers: &[Solver],
    suite: &Suite,
    builder: &Builder,
    rule: StopRule,
    progress: &dyn Progress,
) -> Result<Grading, Halt> {
    let cases = suite.cases.len();
    progress.begin("grading", solvers.len() as u64 * cases as u64);
    let workshop = Workshop::new(rayon::current_num_threads(), progress)?;
    let queue = Queue::new(solvers.len(), cases);
    let records = solvers.iter().map(|_| Record {
        card: Scorecard::new(rule, cases),
        obstacle: None,
    });
    let job = Job {
        solvers,
        suite,
        builder,
        progress,
        records: records.map(Mutex::new).collect(),
    };
    rayon::broadcast(|_| {
        let mut runner = workshop.runner();
        while !progress.is_interrupted()
            && let Some(task) = queue.next()
        {
            match task {
                Task::Build(build) => job.build(build, &mut runner),
                Task::Run {
                    solver,
                    case,
                    program,
                } => job.run(solver, case, &program, &mut runner),
            }
        }
    });
    progress.check_interrupt()?;
    Ok(job.into_grading())
}

struct Job<'a> {
    solvers: &'a [Solver],
    suite: &'a Suite,
    builder: &'a Builder,
    progress: &'a dyn Progress,
    records: Vec<Mutex<Record>>,
}

struct Record {
    card: Scorecard,
    obstacle: Option<Obstacle>,
}

/// What kept a solver from being judged in full, through no fault of its own.
enum Obstacle {
    NoToolchain(String),
    ToolFailed(RunError),
}

impl Record {
    /// Keeps the obstacle, and gives the result of a run that it prevented.
    fn skipped_for(&mut self, obstacle: Obstacle) -> Judged {
        let note = match &obstacle {
            Obstacle::NoToolchain(advice) => advice.clone(),
            Obstacle::ToolFailed(error) => error.to_string(),
        };
        self.obstacle.get_or_insert(obstacle);
        Judged::without_output(Verdict::Skipped, note)
    }
}

impl Job<'_> {
    fn build(&self, build: Build, runner: &mut Runner) {
        let built = self.builder.build(&self.solvers[build.solver], runner);
        let mut record = self.record(build.solver);
        let every_run = match built {
            Ok(Built::Ready(program)) => return build.queue_runs(program),
            Ok(Built::CompileError(note)) => Judged::without_output(Verdict::CompileError, note),
            Ok(Built::NoToolchain(advice)) => record.skipped_for(Obstacle::NoToolchain(advice)),
            Err(error) => record.skipped_for(Obstacle::ToolFailed(error)),
        };
        record.card.record_for_all(every_run);
        self.progress.advance(self.suite.cases.len() as u64);
    }

    fn run(&self, solver: usize, index: usize, program: &Program, runner: &mut Runner) {
        let skipped = self.record(solver).card.skips(index);
        if !skipped {
            let case = &self.suite.cases[index];
            let input = self.suite.input(case).map_err(RunError::from);
            let judged = input.and_then(|input| runner.judge(program, &input, &case.answer));
            let mut record = self.record(solver);
            let run =
                judged.unwrap_or_else(|error| record.skipped_for(Obstacle::ToolFailed(error)));
            record.card.record(index, run);
        }
        self.progress.advance(1);
    }

    fn record(&self, solver: usize) -> MutexGuard<'_, Record> {
        self.records[solver]
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    fn into_grading(self) -> Grading {
        let mut grading = Grading::default();
        let mut skipped_by_advice = BTreeMap::new();
        for (solver, record) in self.solvers.iter().zip(self.records) {
            let record = record.into_inner().unwrap_or_else(PoisonError::into_inner);
            let name = Path::new(&solver.name);
            match record.obstacle {
                Some(Obstacle::NoToolchain(advice)) if solver.named_alone => {
                    grading.faults.push(Fault::new(name, advice));
                }
                Some(Obstacle::NoToolchain(advice)) => {
                    *skipped_by_advice.entry(advice).or_insert(0) += 1;
                }
                Some(Obstacle::ToolFailed(error)) => grading.faults.push(Fault::new(name, error)),
                None => {}
            }
            grading.solvers.push(Graded {
                name: solver.name.clone(),
                language: solver.language(),
                expected: solver.expected,
                runs: record.card.into_runs(),
            });
        }
        let warnings = skipped_by_advice
            .into_iter()
            .map(|(advice, count)| format!("{} skipped: {advice}", counted(count, "solver")));
        grading.warnings.extend(warnings);
        grading
    }
}
