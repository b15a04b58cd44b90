//! The work queue of `grade`, which hands out builds and runs to the threads.
//!
//! A thread that has built a solver goes on to run that solver's cases before it builds another. So
//! few built programs are on disk at a time, and a solver usually needs only one host (a Python,
//! JVM or Node.js process that is reused between cases). When no builds are left, idle threads help
//! with other solvers' runs.

use std::ops::Range;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use crate::lock::locked;

/// The builds and runs that are still to do. Solvers and cases are identified by index, and
/// `Program` is the type of a built solver.
pub struct Queue<Program> {
    state: Mutex<QueueState<Program>>,
    /// Wakes the idle threads when runs are added or when a thread stops taking tasks.
    changed: Condvar,
    case_count: usize,
}

struct QueueState<Program> {
    /// The solvers whose builds have not been handed out yet.
    unbuilt: std::vec::IntoIter<usize>,
    /// The number of threads working on a task. Idle threads wait while this is nonzero, since a
    /// task may queue more tasks.
    busy_threads: usize,
    /// The solvers that are built and still have cases to hand out.
    ready: Vec<PendingRuns<Program>>,
}

struct PendingRuns<Program> {
    solver: usize,
    program: Arc<Program>,
    /// The case indices not yet handed out. Never empty.
    cases_left: Range<usize>,
}

pub enum Task<Program> {
    Build {
        solver: usize,
    },
    /// A run of one case. When the queue hands out a solver's last case, it gives up its own
    /// reference to `program`. The thread that finishes last can then take ownership of the program
    /// with `Arc::into_inner`.
    Run {
        solver: usize,
        case: usize,
        program: Arc<Program>,
    },
}

/// An iterator over one thread's tasks. Dropping it wakes the waiting threads, even after a panic.
pub struct Tasks<'a, Program> {
    queue: &'a Queue<Program>,
    /// The solver of the current task.
    solver: Option<usize>,
}

impl<Program> Queue<Program> {
    /// Creates a queue that hands out the builds of `solvers` in the order given.
    pub fn new(solvers: Vec<usize>, case_count: usize) -> Self {
        Self {
            state: Mutex::new(QueueState {
                unbuilt: solvers.into_iter(),
                busy_threads: 0,
                ready: Vec::new(),
            }),
            changed: Condvar::new(),
            case_count,
        }
    }

    pub fn tasks(&self) -> Tasks<'_, Program> {
        Tasks { queue: self, solver: None }
    }

    /// Queues a run of `program` on every case.
    pub fn add_runs(&self, solver: usize, program: Program) {
        self.lock().ready.push(PendingRuns {
            solver,
            program: Arc::new(program),
            cases_left: 0..self.case_count,
        });
        self.changed.notify_all();
    }

    fn lock(&self) -> MutexGuard<'_, QueueState<Program>> {
        locked(&self.state)
    }
}

impl<Program> QueueState<Program> {
    /// Returns the next task for a thread whose previous task was for `last_solver`. The first
    /// choice is another run of that solver, the second is a build, and the third is a run of the
    /// solver that has started the fewest cases.
    fn take(&mut self, last_solver: Option<usize>) -> Option<Task<Program>> {
        let last_solver_index =
            self.ready.iter().position(|ready| Some(ready.solver) == last_solver);
        if last_solver_index.is_none()
            && let Some(solver) = self.unbuilt.next()
        {
            return Some(Task::Build { solver });
        }
        let furthest_behind =
            || (0..self.ready.len()).min_by_key(|&index| self.ready[index].cases_left.start);
        let index = last_solver_index.or_else(furthest_behind)?;
        let ready = &mut self.ready[index];
        let solver = ready.solver;
        let case = ready.cases_left.next()?;
        let program = if ready.cases_left.is_empty() {
            self.ready.swap_remove(index).program
        } else {
            Arc::clone(&ready.program)
        };
        Some(Task::Run { solver, case, program })
    }
}

impl<Program> Iterator for Tasks<'_, Program> {
    type Item = Task<Program>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut state = self.queue.lock();
        let last_solver = self.solver.take();
        // If this thread had a task, that task is now finished.
        state.busy_threads -= usize::from(last_solver.is_some());
        loop {
            if let Some(task) = state.take(last_solver) {
                state.busy_threads += 1;
                let (Task::Build { solver } | Task::Run { solver, .. }) = task;
                self.solver = Some(solver);
                return Some(task);
            }
            if state.busy_threads == 0 {
                return None;
            }
            let woken = self.queue.changed.wait(state);
            state = woken.unwrap_or_else(PoisonError::into_inner);
        }
    }
}

impl<Program> Drop for Tasks<'_, Program> {
    fn drop(&mut self) {
        self.queue.lock().busy_threads -= usize::from(self.solver.is_some());
        self.queue.changed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Performs a task and returns a label for it: `b0` for the build of solver 0, and `0.1` for
    /// the run of solver 0 on case 1.
    fn work(queue: &Queue<usize>, task: Task<usize>) -> String {
        match task {
            Task::Build { solver } => {
                queue.add_runs(solver, solver);
                format!("b{solver}")
            }
            Task::Run { case, program, .. } => format!("{program}.{case}"),
        }
    }

    #[test]
    fn a_thread_finishes_its_solver_before_it_builds_the_next() {
        let queue = Queue::new(vec![1, 0], 2);
        let done: Vec<_> = queue.tasks().map(|task| work(&queue, task)).collect();
        assert_eq!(done, ["b1", "1.0", "1.1", "b0", "0.0", "0.1"]);
    }

    #[test]
    fn a_thread_with_nothing_to_build_helps_the_solver_that_is_furthest_behind() {
        let queue = Queue::new(vec![0, 1], 3);
        let mut threads = [queue.tasks(), queue.tasks(), queue.tasks()];
        let done = [0, 1, 0, 2, 1].map(|thread| work(&queue, threads[thread].next().unwrap()));
        assert_eq!(done, ["b0", "b1", "0.0", "1.0", "1.1"]);
    }

    #[test]
    fn each_task_runs_once_and_one_thread_takes_ownership_of_each_program() {
        let queue = Queue::new((0..7).collect(), 50);
        let done = Mutex::new(Vec::new());
        std::thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| {
                    for task in queue.tasks() {
                        match task {
                            Task::Build { solver } => queue.add_runs(solver, solver),
                            Task::Run { case, program, .. } => {
                                // Record the run. The thread that gets ownership of the program
                                // also records an extra case, number 50.
                                locked(&done).push((*program, case));
                                locked(&done)
                                    .extend(Arc::into_inner(program).map(|solver| (solver, 50)));
                            }
                        }
                    }
                });
            }
        });
        let mut done = done.into_inner().unwrap();
        done.sort_unstable();
        let all = (0..7).flat_map(|solver| (0..=50).map(move |case| (solver, case)));
        assert_eq!(done, all.collect::<Vec<_>>());
    }
}
