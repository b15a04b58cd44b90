//! Judging a finished run again under a lower time limit.
//!
//! `baem check` runs each solver once under a generous limit, to see how slow the solver really is.
//! The verdicts under the real limit then follow from the measured times.

use std::time::Duration;

use super::system::Exceeded;
use super::{Cause, RunResult, RunSettings, SolverLimits, Usage, Verdict};

/// A run is taken to be sleeping or blocked if its wall time is more than this many times its CPU
/// time. A busy machine does not slow a run down that much.
const WAITING_FACTOR: u32 = 20;

impl RunSettings {
    /// Returns the time limit of a solver in `language`: `base`, plus any extra time that the
    /// language gets.
    pub fn time_limit_in(&self, language: &str, base: Duration) -> Duration {
        match self.languages.named(language).filter(|_| self.use_allowance) {
            Some(language) => language.limits(SolverLimits { cpu: base, ..self.limits }).cpu,
            None => base,
        }
    }
}

impl RunResult {
    /// Returns the lowest time limit that this run stays within, or `None` if nothing was run.
    pub fn time_needed(&self) -> Option<Duration> {
        let usage = self.usage?;
        let is_waiting = usage.wall > SolverLimits::MIN_WALL.max(usage.cpu * WAITING_FACTOR);
        // The wall-time limit is `WALL_FACTOR` times the time limit, so divide to convert back.
        Some(if is_waiting { usage.wall / SolverLimits::WALL_FACTOR } else { usage.cpu })
    }

    /// Returns the `TLE` result that this run would have got under `limit`. The result keeps the
    /// measured time and memory. Returns `None` if the run stays within `limit`, and so keeps its
    /// verdict.
    pub fn as_time_out(&self, limit: Duration) -> Option<Self> {
        if self.verdict != Verdict::TimeLimit && self.time_needed()? <= limit {
            return None;
        }
        let Usage { cpu, .. } = self.usage?;
        let exceeded = if cpu > limit {
            Exceeded::Cpu(limit)
        } else {
            Exceeded::Wall(SolverLimits { cpu: limit, ..SolverLimits::BOJ }.wall_limit())
        };
        Some(Self { usage: self.usage, ..Self::new(Verdict::TimeLimit, Cause::Limit(exceeded)) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_times_out_by_computing_or_by_waiting_but_not_on_a_busy_machine() {
        let limit = Duration::from_secs(1);
        for (cpu_ms, wall_ms, exceeded) in [
            (1000, 1000, None),
            (1001, 1001, Some(Exceeded::Cpu(limit))),
            (10, 2900, None),
            (10, 3100, Some(Exceeded::Wall(3 * limit))),
            (900, 8000, None),
        ] {
            let usage = Usage {
                cpu: Duration::from_millis(cpu_ms),
                wall: Duration::from_millis(wall_ms),
                ..Usage::default()
            };
            let run =
                RunResult { usage: Some(usage), ..RunResult::new(Verdict::WrongAnswer, None) };
            let cause = run.as_time_out(limit).and_then(|run| run.cause).map(|cause| *cause);
            assert_eq!(cause, exceeded.map(Cause::Limit), "{cpu_ms} {wall_ms}");
        }
    }
}
