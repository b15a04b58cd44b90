//! Picking the warm runs that took the most time and memory, which are repeated fresh for the report.

use super::{Mode, RunResult, Usage};

/// A difference in memory below this is noise, for which no second case is run.
const MEMORY_STEP_KIB: u64 = 4096;

/// Each run with the index of its case.
#[derive(Default)]
pub struct Heaviest {
    by_cpu: Option<(u64, RunResult)>,
    by_memory: Option<(u64, RunResult)>,
}

impl Heaviest {
    pub fn consider(&mut self, case: u64, run: &RunResult) {
        if run.mode == Mode::Warm {
            keep_larger(&mut self.by_cpu, case, run, |usage| usage.cpu);
            keep_larger(&mut self.by_memory, case, run, |usage| {
                (usage.memory.as_kib() / MEMORY_STEP_KIB, usage.cpu)
            });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.by_cpu.is_none()
    }

    /// At most two runs.
    pub(super) fn into_runs(self) -> Vec<(u64, RunResult)> {
        let mut runs: Vec<_> = self.by_cpu.into_iter().chain(self.by_memory).collect();
        runs.dedup_by_key(|(case, _)| *case);
        runs
    }
}

fn keep_larger<Weight: Ord>(
    kept: &mut Option<(u64, RunResult)>,
    case: u64,
    run: &RunResult,
    weight: impl Fn(Usage) -> Weight,
) {
    let kept_usage = kept.as_ref().and_then(|(_, kept_run)| kept_run.usage);
    if run.usage.map(&weight) > kept_usage.map(&weight) {
        *kept = Some((case, run.clone()));
    }
}
