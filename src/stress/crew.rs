//! Running one solver on many cases at once, with results that do not depend on how many.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use crate::game::{Case, solve};
use crate::judge::{Built, JudgeContext, Program, RunError, RunResult, Runner, Solver};
use crate::lock::locked;

/// The runners of a job. The solvers that are being worked on share the cores evenly.
pub struct RunnerPool<'a> {
    context: &'a JudgeContext<'a>,
    idle: Mutex<Vec<Runner<'a>>>,
    lanes: AtomicUsize,
}

/// A built solver.
pub struct Subject<'a> {
    pub crew: &'a RunnerPool<'a>,
    pub program: Box<Program<'a>>,
}

impl<'a> RunnerPool<'a> {
    /// `lanes` is the number of solvers that are worked on side by side.
    pub fn new(context: &'a JudgeContext<'a>, lanes: usize) -> Self {
        Self {
            context,
            idle: Mutex::default(),
            lanes: AtomicUsize::new(lanes),
        }
    }

    /// Leaves its cores to the others.
    pub fn close_lane(&self) {
        self.lanes.fetch_sub(1, Ordering::Relaxed);
    }

    pub fn build(&self, solver: &Solver) -> Result<Built<'a>, RunError> {
        let plan = self.context.plan(solver)?;
        self.with_runner(|runner| runner.build(plan))
    }

    /// The results of the items in their order, up to the first that `is_last`. Work that had begun
    /// on later items is thrown away.
    pub fn in_order<Item, Done: Send>(
        &self,
        items: impl Iterator<Item = Item> + Send,
        work: impl Fn(Item) -> Done + Sync,
        is_last: impl Fn(&Done) -> bool + Sync,
    ) -> Vec<Done> {
        let (waiting, finished) = (Mutex::new(items.fuse().enumerate()), Mutex::new(Vec::new()));
        let is_over = AtomicBool::new(false);
        let next = || locked(&waiting).next();
        let worker = || {
            while !is_over.load(Ordering::Relaxed)
                && let Some((place, item)) = next()
            {
                let done = work(item);
                is_over.fetch_or(is_last(&done), Ordering::Relaxed);
                locked(&finished).push((place, done));
            }
        };
        let width = rayon::current_num_threads() / self.lanes.load(Ordering::Relaxed).max(1);
        // Not rayon's threads: while one waits it takes on other work, and a budget would run out.
        thread::scope(|scope| {
            for _ in 1..width {
                // Without that thread it only takes longer.
                thread::Builder::new().spawn_scoped(scope, worker).ok();
            }
            worker();
        });
        let mut finished = std::mem::take(&mut *locked(&finished));
        finished.sort_unstable_by_key(|(place, _)| *place);
        let last = finished.iter().position(|(_, done)| is_last(done));
        finished.truncate(last.map_or(usize::MAX, |last| last + 1));
        finished.into_iter().map(|(_, done)| done).collect()
    }

    fn with_runner<T>(&self, work: impl FnOnce(&mut Runner<'a>) -> T) -> T {
        let idle = locked(&self.idle).pop();
        let mut runner = idle.unwrap_or_else(|| self.context.runner());
        let done = work(&mut runner);
        locked(&self.idle).push(runner);
        done
    }
}

impl<'a> Subject<'a> {
    pub fn run_fresh(&self, case: &Case) -> Result<RunResult, RunError> {
        self.on(case, |runner, input, answer| {
            runner.judge(&self.program, input, answer)
        })
    }

    /// With `short_limit`, the run gets no more time than that.
    pub fn screen(
        &self,
        case: &Case,
        short_limit: Option<Duration>,
    ) -> Result<RunResult, RunError> {
        self.on(case, |runner, input, answer| {
            runner.screen(&self.program, input, answer, short_limit)
        })
    }

    pub fn confirm(&self, case: &Case, earlier: &RunResult) -> Result<RunResult, RunError> {
        self.on(case, |runner, input, answer| {
            runner.confirm(&self.program, input, answer, earlier)
        })
    }

    /// Does `work` once more, now with fresh runs alone, if it has shown the warm ones to be false.
    pub fn with_fresh_fallback<T>(&self, mut work: impl FnMut() -> T) -> T {
        let done = work();
        if self.program.is_distrusted() {
            work()
        } else {
            done
        }
    }

    fn on<T>(&self, case: &Case, run: impl FnOnce(&mut Runner<'a>, &[u8], &str) -> T) -> T {
        let (input, answer) = (case.to_string(), solve(case).answer.to_string());
        (self.crew).with_runner(|runner| run(runner, input.as_bytes(), &answer))
    }
}
