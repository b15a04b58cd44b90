//! Runs a solver on many cases in parallel. The results do not depend on the number of threads.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock};
use std::thread;

use crate::lock::locked;

/// Divides a job's cores evenly among the solvers currently being processed.
pub struct RunnerPool {
    active_solvers: AtomicUsize,
}

impl RunnerPool {
    pub fn new(active_solvers: usize) -> Self {
        let active_solvers = active_solvers.into();
        Self { active_solvers }
    }

    /// Runs `work` for each index below `count`, one solver per thread, and returns the results in
    /// order.
    ///
    /// This does not use rayon's parallel iterators, because a rayon thread that is waiting steals
    /// other work. It could start on a second solver while the clock keeps running on the first
    /// solver's time budget.
    pub fn for_each_solver<Output: Send + Sync>(
        count: usize,
        work: impl Fn(usize, &Self) -> Output + Sync,
    ) -> Vec<Output> {
        let pool = Self::new(rayon::current_num_threads());
        let next = AtomicUsize::new(0);
        let results: Vec<_> = (0..count).map(|_| OnceLock::new()).collect();
        rayon::broadcast(|_| {
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for index in indices.take_while(|&index| index < count) {
                results[index].get_or_init(|| work(index, &pool));
            }
            // This thread has no solver left, so the remaining solvers share its core.
            pool.active_solvers.fetch_sub(1, Ordering::Relaxed);
        });
        results.into_iter().filter_map(OnceLock::into_inner).collect()
    }

    /// Runs `work` on the items in parallel. Returns the results in item order, up to and including
    /// the first result that satisfies `is_last`.
    pub fn in_order<Item, Output: Send>(
        &self,
        items: impl Iterator<Item = Item> + Send,
        work: impl Fn(Item) -> Output + Sync,
        is_last: impl Fn(&Output) -> bool + Sync,
    ) -> Vec<Output> {
        let pending_items = Mutex::new(items.fuse().enumerate());
        let finished = Mutex::new(Vec::new());
        let should_stop = AtomicBool::new(false);
        let next = || locked(&pending_items).next();
        let worker = || {
            while !should_stop.load(Ordering::Relaxed)
                && let Some((index, item)) = next()
            {
                let output = work(item);
                should_stop.fetch_or(is_last(&output), Ordering::Relaxed);
                locked(&finished).push((index, output));
            }
        };
        let thread_count =
            rayon::current_num_threads() / self.active_solvers.load(Ordering::Relaxed).max(1);
        // Use standard threads and not rayon's. A rayon thread that is waiting steals unrelated
        // work, and that time would count against this solver's time budget.
        thread::scope(|scope| {
            for _ in 1..thread_count {
                // If a thread cannot be started, the work only takes longer.
                thread::Builder::new().spawn_scoped(scope, worker).ok();
            }
            worker();
        });
        let mut finished = std::mem::take(&mut *locked(&finished));
        finished.sort_unstable_by_key(|(index, _)| *index);
        let last = finished.iter().position(|(_, output)| is_last(output));
        finished.truncate(last.map_or(usize::MAX, |last| last + 1));
        finished.into_iter().map(|(_, output)| output).collect()
    }
}
