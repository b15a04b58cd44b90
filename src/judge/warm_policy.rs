//! Deciding which of a solver's runs are warm, and which warm results are trusted.
//!
//! A *fresh* run starts a new process. A *warm* run saves that time by using a *host*: a Python,
//! JVM or Node.js process that is already running. If the host cannot give a result for a case, the
//! case is run fresh instead, which is called a *fallback*.
//!
//! A host accepts only programs that should behave the same warm and fresh. Even so, a few warm
//! runs are *confirmed*, which means repeated fresh. The failure that decides the verdict is
//! confirmed to get its error message, and the *heaviest* runs (those that took the most time and
//! memory) to get accurate measurements. If the warm and the fresh result differ, as they may for a
//! solver that reads the clock, that is a *mismatch*, and all warm results of the solver are
//! discarded.

use std::sync::Mutex;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::interface::{FreshReason, WarmError};
use super::log_event::JudgeEvent;
use super::{Mode, RunError, RunResult, Runner, TestCase, Usage};
use crate::lock::locked;

/// A solver is allowed one fallback, plus one more for each time it completes this many warm runs.
/// If it has more fallbacks than that, all its later runs are fresh. The limit exists because each
/// fallback wastes about as much time as two fresh runs take.
const RUNS_PER_FALLBACK: usize = 3;

/// Chooses between warm and fresh runs for one solver in a job.
pub struct WarmPolicy {
    /// The solver's name, for the log.
    solver: String,
    state: Mutex<WarmState>,
}

#[derive(Default)]
struct WarmState {
    /// The reason why all further runs are fresh, or `None` while warm runs are still tried.
    fresh_only_reason: Option<FreshReason>,
    /// The number of warm runs that gave a result.
    warm_runs: usize,
    /// The number of attempted warm runs that had to be run fresh instead.
    fallbacks: usize,
}

/// Whether a solver's results depend on warm runs. When a job is split between machines, each
/// machine saves this status with its results.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum WarmStatus {
    Unused,
    Used,
    /// A warm run differed from a fresh one, so only the solver's fresh results are used.
    Mismatch,
}

impl WarmPolicy {
    /// Creates the policy for a solver that will run at most `cases` cases.
    pub fn new(solver: &str, mode: Mode, cases: u64) -> Self {
        let solver = solver.to_owned();
        let state = Mutex::default();
        let policy = Self { solver, state };
        match (mode, cases) {
            (Mode::Fresh, _) => policy.stop_warm_runs(FreshReason::Requested),
            (_, 1) => policy.stop_warm_runs(FreshReason::OneCase),
            _ => {}
        }
        policy
    }

    /// Records that a warm run differed from a fresh one, in this job or in an earlier one.
    pub fn record_mismatch(&self) {
        self.stop_warm_runs(FreshReason::Mismatch);
    }

    pub fn status(&self) -> WarmStatus {
        let state = locked(&self.state);
        WarmStatus::new(state.fresh_only_reason == Some(FreshReason::Mismatch), state.warm_runs > 0)
    }

    pub fn has_mismatch(&self) -> bool {
        self.status() == WarmStatus::Mismatch
    }

    /// Tells whether `run` may be used as the result of its case, without being repeated fresh. The
    /// run may come from this job or from an earlier one.
    ///
    /// A fresh run is always accepted. A warm run is rejected after a mismatch, if only fresh runs
    /// were requested, or if it failed and `decides_verdict` is true. `decides_verdict` says
    /// whether a failure on this case would determine the solver's verdict.
    pub fn accepts(&self, run: &RunResult, decides_verdict: bool) -> bool {
        use FreshReason::{Mismatch, Requested};
        let rejects_warm_results =
            || matches!(locked(&self.state).fresh_only_reason, Some(Requested | Mismatch));
        run.mode == Mode::Fresh || ((run.passed() || !decides_verdict) && !rejects_warm_results())
    }

    /// Runs a case warm if possible, and repeats it fresh if `accepts` rejects the warm result.
    /// `decides_verdict` is called only after the first run, since other threads may find an
    /// earlier failure in the meantime.
    pub fn judge(
        &self,
        runner: &dyn Runner,
        case: &TestCase,
        decides_verdict: impl FnOnce() -> bool,
    ) -> Result<RunResult, RunError> {
        match self.run_unconfirmed(runner, case, None)? {
            run if self.accepts(&run, decides_verdict()) => Ok(run),
            warm => self.confirm(runner, case, &warm),
        }
    }

    /// Runs a case warm if possible and otherwise fresh, and does not confirm the result. If the
    /// run is fresh, `short_limit` lowers its CPU time limit.
    pub fn run_unconfirmed(
        &self,
        runner: &dyn Runner,
        case: &TestCase,
        short_limit: Option<Duration>,
    ) -> Result<RunResult, RunError> {
        match self.try_warm(&case.name, || runner.run_warm(case))? {
            Some(run) => Ok(run),
            None => runner.run_fresh(case, short_limit),
        }
    }

    /// Calls `run_warm`, unless warm runs have been given up. Returns `None` if the case named
    /// `case_name` has to be run fresh.
    pub(super) fn try_warm<Run>(
        &self,
        case_name: &str,
        run_warm: impl FnOnce() -> Result<Run, WarmError>,
    ) -> Result<Option<Run>, RunError> {
        if locked(&self.state).fresh_only_reason.is_some() {
            return Ok(None);
        }
        match run_warm() {
            Ok(run) => {
                locked(&self.state).warm_runs += 1;
                Ok(Some(run))
            }
            Err(WarmError::Failed(error)) => Err(error),
            Err(WarmError::RunFresh(reason)) => {
                self.fall_back(case_name, reason);
                Ok(None)
            }
        }
    }

    /// Runs a case fresh. If the `earlier` result was warm and differs from the new one, records a
    /// mismatch.
    pub fn confirm(
        &self,
        runner: &dyn Runner,
        case: &TestCase,
        earlier: &RunResult,
    ) -> Result<RunResult, RunError> {
        let run = runner.run_fresh(case, None)?;
        let case = case.name.clone();
        if earlier.mode == Mode::Warm && run.agrees_with(earlier) {
            JudgeEvent::Confirmed { case }.log(&self.solver);
        } else if earlier.mode == Mode::Warm {
            let warm = earlier.into();
            let fresh = (&run).into();
            JudgeEvent::Mismatch { case, warm, fresh }.log(&self.solver);
            self.record_mismatch();
        }
        Ok(run)
    }

    /// Repeats the heaviest warm runs fresh, and stops at the first mismatch. `load` returns the
    /// case with a given index.
    pub fn confirm_heaviest(
        &self,
        runner: &dyn Runner,
        heaviest: HeaviestRuns,
        load: impl Fn(u64) -> Result<TestCase, RunError>,
    ) -> Result<Vec<(u64, RunResult)>, RunError> {
        let runs = heaviest.into_runs().into_iter();
        runs.take_while(|_| !self.has_mismatch())
            .map(|(index, warm)| Ok((index, self.confirm(runner, &load(index)?, &warm)?)))
            .collect()
    }

    /// Calls `work`. If the solver has a mismatch by the time `work` returns, the result may be
    /// based on wrong warm runs. So `work` is called again, and this time all its runs are fresh.
    pub fn retry_on_mismatch<T>(&self, mut work: impl FnMut() -> T) -> T {
        let first_result = work();
        if self.has_mismatch() { work() } else { first_result }
    }

    /// Records that a case must be run fresh, and stops trying warm runs if that happens too often.
    fn fall_back(&self, case_name: &str, reason: FreshReason) {
        use FreshReason::{HostNotBuilt, NoHost, NotAccepted};
        // These reasons would be the same for every case, so there is no point in trying again.
        if matches!(reason, NoHost | HostNotBuilt | NotAccepted(_)) {
            return self.stop_warm_runs(reason);
        }

        JudgeEvent::FreshRun { case: case_name.to_owned(), reason }.log(&self.solver);
        let mut state = locked(&self.state);
        state.fallbacks += 1;
        if state.fallbacks > state.warm_runs / RUNS_PER_FALLBACK + 1 {
            drop(state);
            self.stop_warm_runs(FreshReason::TooManyFallbacks);
        }
    }

    /// Makes all later runs fresh, and records the reason.
    ///
    /// If a reason is already recorded, it normally stays. The exception is a new `Mismatch`, which
    /// must be recorded because it also invalidates the earlier warm results. Even `Mismatch` does
    /// not replace `Requested`, under which warm results are rejected anyway.
    fn stop_warm_runs(&self, reason: FreshReason) {
        let mut state = locked(&self.state);
        let should_replace = |earlier: &FreshReason| {
            reason == FreshReason::Mismatch
                && !matches!(earlier, FreshReason::Mismatch | FreshReason::Requested)
        };
        if state.fresh_only_reason.as_ref().is_none_or(should_replace) {
            JudgeEvent::AllFresh(reason.clone()).log(&self.solver);
            state.fresh_only_reason = Some(reason);
        }
    }
}

impl WarmStatus {
    pub fn new(has_mismatch: bool, has_warm_runs: bool) -> Self {
        if has_mismatch {
            Self::Mismatch
        } else if has_warm_runs {
            Self::Used
        } else {
            Self::Unused
        }
    }

    /// Merges the statuses of a solver whose cases were split between machines.
    ///
    /// Fails if one part found a mismatch and another part used warm runs, because those warm
    /// results cannot be trusted. The error is the index of the part that used warm runs.
    pub fn merge(parts: &[Self]) -> Result<Self, usize> {
        let merged = parts.iter().copied().max().unwrap_or(Self::Unused);
        match parts.iter().position(|&part| part == Self::Used) {
            Some(index) if merged == Self::Mismatch => Err(index),
            _ => Ok(merged),
        }
    }
}

/// Memory use is rounded down to a multiple of this size before it is compared, and ties go to the
/// run with more CPU time. If all runs use about the same memory, the slowest run is then the
/// heaviest in both ways, and only one run has to be repeated.
const MEMORY_STEP_KIB: u64 = 4096;

/// The warm runs that took the most time and the most memory, each with the index of its case. They
/// are repeated fresh, so that the report has accurate measurements.
#[derive(Default)]
pub struct HeaviestRuns {
    by_cpu: Option<(u64, RunResult)>,
    by_memory: Option<(u64, RunResult)>,
}

impl HeaviestRuns {
    /// Records `run` as the heaviest by time or by memory, if it is warm and took more than the
    /// runs seen so far.
    pub fn consider(&mut self, case: u64, run: &RunResult) {
        if run.mode == Mode::Warm {
            replace_if_heavier(&mut self.by_cpu, case, run, |usage| usage.cpu);
            replace_if_heavier(&mut self.by_memory, case, run, |usage| {
                (usage.memory.as_kib() / MEMORY_STEP_KIB, usage.cpu)
            });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.by_cpu.is_none()
    }

    /// Returns the heaviest run by time and the heaviest by memory. If both are of the same case,
    /// it is returned only once.
    pub(super) fn into_runs(self) -> Vec<(u64, RunResult)> {
        let mut runs: Vec<_> = self.by_cpu.into_iter().chain(self.by_memory).collect();
        runs.dedup_by_key(|(case, _)| *case);
        runs
    }
}

/// Stores `run` in `heaviest` if `weight` is larger for `run` than for the run that is stored
/// there.
fn replace_if_heavier<Weight: Ord>(
    heaviest: &mut Option<(u64, RunResult)>,
    case: u64,
    run: &RunResult,
    weight: impl Fn(Usage) -> Weight,
) {
    let heaviest_usage = heaviest.as_ref().and_then(|(_, heaviest_run)| heaviest_run.usage);
    if run.usage.map(&weight) > heaviest_usage.map(&weight) {
        *heaviest = Some((case, run.clone()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::Verdict;
    use crate::judge::fake::{Behaviour, FRESH_ONLY, FakeJudge, RIGHT, case_with_answer};

    /// Judges a fake solver on four cases, whose names and expected answers are 2, 3, 4 and 5.
    fn judge_all(
        behaviour: Behaviour,
        decides_verdict: bool,
    ) -> (FakeJudge, WarmPolicy, Vec<RunResult>) {
        let judge = FakeJudge::new(behaviour);
        let policy = WarmPolicy::new("a", Mode::Warm, 4);
        let cases = (2..6).map(case_with_answer);
        let runs =
            cases.map(|case| policy.judge(&&judge, &case, || decides_verdict).unwrap()).collect();
        (judge, policy, runs)
    }

    #[test]
    fn only_a_failure_that_decides_the_verdict_is_confirmed() {
        let wrong_on_3: Behaviour = |answer, _| Ok(if answer == 3 { 0 } else { answer });
        let (judge, policy, runs) = judge_all(wrong_on_3, true);
        assert_eq!(judge.runs(Mode::Fresh), ["3"]);
        assert_eq!((runs[1].verdict, runs[1].mode), (Verdict::WrongAnswer, Mode::Fresh));
        assert_eq!(policy.status(), WarmStatus::Used);
        assert_eq!(judge_all(wrong_on_3, false).0.runs(Mode::Fresh), [""; 0]);
    }

    #[test]
    fn a_mismatch_stops_warm_runs_and_invalidates_earlier_warm_results() {
        // The solver is wrong only on case 3, and only when it runs warm.
        let (judge, policy, runs) = judge_all(
            |answer, mode| Ok(answer + u32::from((answer, mode) == (3, Mode::Warm))),
            true,
        );
        assert_eq!(judge.runs(Mode::Warm), ["2", "3"]);
        assert_eq!(judge.runs(Mode::Fresh), ["3", "4", "5"]);
        assert_eq!(policy.status(), WarmStatus::Mismatch);
        let accepted: Vec<_> = runs.iter().map(|run| policy.accepts(run, false)).collect();
        assert_eq!(accepted, [false, true, true, true]);
    }

    #[test]
    fn the_heaviest_run_is_confirmed_and_can_show_a_mismatch() {
        let wrong_when_fresh: Behaviour =
            |answer, mode| Ok(answer + u32::from(mode == Mode::Fresh));
        for (behaviour, status) in
            [(RIGHT, WarmStatus::Used), (wrong_when_fresh, WarmStatus::Mismatch)]
        {
            let (judge, policy, runs) = judge_all(behaviour, true);
            let mut heaviest = HeaviestRuns::default();
            for (case, run) in (2..).zip(&runs) {
                heaviest.consider(case, run);
            }
            let load = |case| Ok(case_with_answer(case as u32));
            policy.confirm_heaviest(&&judge, heaviest, load).unwrap();
            assert_eq!((judge.runs(Mode::Fresh), policy.status()), (vec!["5".into()], status));
        }
    }

    #[test]
    fn a_solver_whose_warm_runs_keep_falling_back_is_no_longer_tried_warm() {
        let (judge, policy, _) = judge_all(FRESH_ONLY, true);
        assert_eq!(judge.runs(Mode::Fresh).len(), 4);
        assert_eq!(locked(&policy.state).fallbacks, 2);
        assert_eq!(policy.status(), WarmStatus::Unused);
    }

    #[test]
    fn fresh_mode_rejects_warm_results_and_ignores_mismatches() {
        let (.., warm_runs) = judge_all(RIGHT, true);
        let policy = WarmPolicy::new("a", Mode::Fresh, 4);
        policy.record_mismatch();
        assert!(!policy.accepts(&warm_runs[0], false));
        assert_eq!(policy.status(), WarmStatus::Unused);
    }

    #[test]
    fn a_mismatch_in_one_part_invalidates_the_warm_runs_of_other_parts() {
        use WarmStatus::*;
        assert_eq!(WarmStatus::merge(&[Unused, Used]), Ok(Used));
        assert_eq!(WarmStatus::merge(&[Unused, Mismatch]), Ok(Mismatch));
        assert_eq!(WarmStatus::merge(&[Mismatch, Unused, Used]), Err(2));
    }
}
