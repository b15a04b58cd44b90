//! Running one solver on many cases in parallel, with results that do not depend on the thread
//! count.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;

use crate::lock::locked;

/// The cores of a job, which the solvers that are being worked on share evenly.
pub struct RunnerPool {
    active_solvers: AtomicUsize,
}

impl RunnerPool {
    pub fn new(active_solvers: usize) -> Self {
        let active_solvers = active_solvers.into();
        Self { active_solvers }
    }

    /// Records that a thread has no solver left, so that the others get more cores.
    pub fn release(&self) {
        self.active_solvers.fetch_sub(1, Ordering::Relaxed);
    }

    /// The results of the items in their order, up to the first that `is_last`. Work on later items
    /// is discarded.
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
                && let Some((index, item)) = next()
            {
                let done = work(item);
                is_over.fetch_or(is_last(&done), Ordering::Relaxed);
                locked(&finished).push((index, done));
            }
        };
        let width =
            rayon::current_num_threads() / self.active_solvers.load(Ordering::Relaxed).max(1);
        // Plain threads, because a waiting rayon thread steals other work, which would use up a
        // time budget.
        thread::scope(|scope| {
            for _ in 1..width {
                // If a thread cannot be started, the work only takes longer.
                thread::Builder::new().spawn_scoped(scope, worker).ok();
            }
            worker();
        });
        let mut finished = std::mem::take(&mut *locked(&finished));
        finished.sort_unstable_by_key(|(index, _)| *index);
        let last = finished.iter().position(|(_, done)| is_last(done));
        finished.truncate(last.map_or(usize::MAX, |last| last + 1));
        finished.into_iter().map(|(_, done)| done).collect()
    }
}
