//! Hands out builds and runs to the threads.
//!
//! A thread keeps to the solver that it built, so that a solver needs one host, and few built programs
//! are on disk at a time. Once no solver is left to build, it helps with the runs of the others.

use std::ops::Range;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use crate::lock::locked;

pub struct Queue<Program> {
    state: Mutex<State<Program>>,
    changed: Condvar,
    cases: usize,
}

struct State<Program> {
    unbuilt: Range<usize>,
    /// The threads that are at a task, which may bring more.
    busy: usize,
    ready: Vec<Ready<Program>>,
}

struct Ready<Program> {
    solver: usize,
    program: Arc<Program>,
    /// Never empty.
    cases_left: Range<usize>,
}

pub enum Task<Program> {
    Build {
        solver: usize,
    },
    /// The queue keeps no copy of `program` once the last case is out.
    Run {
        case: usize,
        program: Arc<Program>,
    },
}

/// One thread's tasks. However the thread ends, dropping this wakes those that wait for it.
pub struct Tasks<'a, Program> {
    queue: &'a Queue<Program>,
    /// The solver of the task in hand.
    solver: Option<usize>,
}

impl<Program> Queue<Program> {
    pub fn new(solvers: usize, cases: usize) -> Self {
        Self {
            state: Mutex::new(State {
                unbuilt: 0..solvers,
                busy: 0,
                ready: Vec::new(),
            }),
            changed: Condvar::new(),
            cases,
        }
    }

    pub fn tasks(&self) -> Tasks<'_, Program> {
        Tasks {
            queue: self,
            solver: None,
        }
    }

    pub fn add_runs(&self, solver: usize, program: Program) {
        self.lock().ready.push(Ready {
            solver,
            program: Arc::new(program),
            cases_left: 0..self.cases,
        });
        self.changed.notify_all();
    }

    fn lock(&self) -> MutexGuard<'_, State<Program>> {
        locked(&self.state)
    }
}

impl<Program> State<Program> {
    fn take(&mut self, last_solver: Option<usize>) -> Option<(usize, Task<Program>)> {
        let own = (self.ready.iter()).position(|ready| Some(ready.solver) == last_solver);
        if own.is_none()
            && let Some(solver) = self.unbuilt.next()
        {
            return Some((solver, Task::Build { solver }));
        }
        let furthest_behind =
            || (0..self.ready.len()).min_by_key(|&it| self.ready[it].cases_left.start);
        let place = own.or_else(furthest_behind)?;
        let ready = &mut self.ready[place];
        let (solver, case) = (ready.solver, ready.cases_left.next()?);
        let program = match ready.cases_left.is_empty() {
            true => self.ready.swap_remove(place).program,
            false => Arc::clone(&ready.program),
        };
        Some((solver, Task::Run { case, program }))
    }
}

impl<Program> Iterator for Tasks<'_, Program> {
    type Item = Task<Program>;

    fn next(&mut self) -> Option<Self::Item> {
        let (mut state, last_solver) = (self.queue.lock(), self.solver.take());
        state.busy -= usize::from(last_solver.is_some());
        loop {
            if let Some((solver, task)) = state.take(last_solver) {
                state.busy += 1;
                self.solver = Some(solver);
                return Some(task);
            }
            if state.busy == 0 {
                return None;
            }
            let woken = self.queue.changed.wait(state);
            state = woken.unwrap_or_else(PoisonError::into_inner);
        }
    }
}

impl<Program> Drop for Tasks<'_, Program> {
    fn drop(&mut self) {
        self.queue.lock().busy -= usize::from(self.solver.is_some());
        self.queue.changed.notify_all();
    }
}
