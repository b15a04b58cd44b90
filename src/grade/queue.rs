//! Hands out builds and runs to the threads.
//!
//! Runs come before new builds, so only a few built programs are on disk at a time, however many
//! solvers there are. A thread that finds no run builds the next solver instead of waiting.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

pub struct Queue<Program> {
    state: Mutex<State<Program>>,
    build_ended: Condvar,
    cases: usize,
}

struct State<Program> {
    unbuilt: Range<usize>,
    building: usize,
    /// Each built solver with the cases that it has left.
    ready: VecDeque<(usize, Arc<Program>, Range<usize>)>,
}

pub enum Task<'a, Program> {
    Build(Build<'a, Program>),
    Run {
        solver: usize,
        case: usize,
        program: Arc<Program>,
    },
}

/// A build under way. However it ends, dropping it wakes the threads that wait for its runs.
pub struct Build<'a, Program> {
    pub solver: usize,
    queue: &'a Queue<Program>,
}

impl<Program> Queue<Program> {
    pub fn new(solvers: usize, cases: usize) -> Self {
        Self {
            state: Mutex::new(State {
                unbuilt: 0..solvers,
                building: 0,
                ready: VecDeque::new(),
            }),
            build_ended: Condvar::new(),
            cases,
        }
    }

    /// None once all work has been handed out.
    pub fn next(&self) -> Option<Task<'_, Program>> {
        let mut state = self.lock();
        loop {
            if let Some((solver, program, cases)) = state.ready.front_mut() {
                if let Some(case) = cases.next() {
                    let (solver, program) = (*solver, Arc::clone(program));
                    return Some(Task::Run {
                        solver,
                        case,
                        program,
                    });
                }
                state.ready.pop_front();
            } else if let Some(solver) = state.unbuilt.next() {
                state.building += 1;
                return Some(Task::Build(Build {
                    solver,
                    queue: self,
                }));
            } else if state.building > 0 {
                let woken = self.build_ended.wait(state);
                state = woken.unwrap_or_else(PoisonError::into_inner);
            } else {
                return None;
            }
        }
    }

    fn lock(&self) -> MutexGuard<'_, State<Program>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<Program> Build<'_, Program> {
    pub fn queue_runs(self, program: Program) {
        let runs = (self.solver, Arc::new(program), 0..self.queue.cases);
        self.queue.lock().ready.push_back(runs);
    }
}

impl<Program> Drop for Build<'_, Program> {
    fn drop(&mut self) {
        self.queue.lock().building -= 1;
        self.queue.build_ended.notify_all();
    }
}
