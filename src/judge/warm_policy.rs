//! The one place that decides whether a solver's warm runs are made, confirmed and trusted.
//!
//! A host takes only programs for which a warm run gives what a fresh one would. A few runs are still
//! repeated fresh for the report: the failure that gives the verdict for its message, and the
//! heaviest for their time and memory. If one of those differs, as it may for a solver that reads the
//! clock, no warm run of that solver counts any more.

use std::sync::Mutex;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::interface::{FreshReason, WarmError};
use super::log_event::JudgeEvent;
use super::{Heaviest, Mode, RunError, RunResult, Runner, TestCase};
use crate::lock::locked;

/// A fall back wastes about two fresh runs, so a solver stays warm while it has this many warm runs
/// for each.
const RUNS_PER_FALLBACK: usize = 3;

/// The warm policy of one solver in a job.
pub struct WarmPolicy {
    solver: String,
    state: Mutex<WarmState>,
}

#[derive(Default)]
struct WarmState {
    /// Why no more warm runs are tried.
    all_fresh: Option<FreshReason>,
    runs: usize,
    fallbacks: usize,
}

/// Whether a solver's results depend on warm runs. Shards store it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum WarmStatus {
    Unused,
    Used,
    /// A warm run differed from a fresh one, so all its results are fresh.
    Mismatch,
}

impl WarmPolicy {
    /// `cases` is the most that the job will run.
    pub fn new(solver: &str, mode: Mode, cases: u64) -> Self {
        let (solver, state) = (solver.to_owned(), Mutex::default());
        let policy = Self { solver, state };
        match (mode, cases) {
            (Mode::Fresh, _) => policy.stop_warm_runs(FreshReason::Requested),
            (_, 1) => policy.stop_warm_runs(FreshReason::OneCase),
            _ => {}
        }
        policy
    }

    /// Also called for a mismatch that an earlier job found.
    pub fn record_mismatch(&self) {
        self.stop_warm_runs(FreshReason::Mismatch);
    }

    pub fn status(&self) -> WarmStatus {
        let state = locked(&self.state);
        WarmStatus::new(state.all_fresh == Some(FreshReason::Mismatch), state.runs > 0)
    }

    pub fn has_mismatch(&self) -> bool {
        self.status() == WarmStatus::Mismatch
    }

    /// Whether a result, of this job or of an earlier one, may be kept. `decides` tells whether it
    /// would give the solver its verdict if it failed.
    pub fn accepts(&self, run: &RunResult, decides: bool) -> bool {
        use FreshReason::{Mismatch, Requested};
        let is_refused = || matches!(locked(&self.state).all_fresh, Some(Requested | Mismatch));
        run.mode == Mode::Fresh || ((run.passed() || !decides) && !is_refused())
    }

    /// Runs a case for a result that may be kept: warm where that is enough. `decides` is called
    /// after the run.
    pub fn judge(
        &self,
        runner: &dyn Runner,
        case: &TestCase,
        decides: impl FnOnce() -> bool,
    ) -> Result<RunResult, RunError> {
        match self.screen(runner, case, None)? {
            run if self.accepts(&run, decides()) => Ok(run),
            warm => self.confirm(runner, case, &warm),
        }
    }

    /// Runs a case without confirming the result. `short_limit` applies to a fresh run.
    pub fn screen(
        &self,
        runner: &dyn Runner,
        case: &TestCase,
        short_limit: Option<Duration>,
    ) -> Result<RunResult, RunError> {
        if locked(&self.state).all_fresh.is_none() {
            match runner.run_warm(case) {
                Ok(run) => {
                    locked(&self.state).runs += 1;
                    return Ok(run);
                }
                Err(WarmError::Failed(error)) => return Err(error),
                Err(WarmError::RunFresh(reason)) => self.fall_back(case, reason),
            }
        }
        runner.run_fresh(case, short_limit)
    }

    /// A fresh run, which is compared with `earlier` if that was warm.
    pub fn confirm(
        &self,
        runner: &dyn Runner,
        case: &TestCase,
        earlier: &RunResult,
    ) -> Result<RunResult, RunError> {
        let (run, case) = (runner.run_fresh(case, None)?, case.name.clone());
        if earlier.mode == Mode::Warm && run.agrees_with(earlier) {
            JudgeEvent::Confirmed { case }.log(&self.solver);
        } else if earlier.mode == Mode::Warm {
            let (warm, fresh) = (earlier.into(), (&run).into());
            JudgeEvent::Mismatch { case, warm, fresh }.log(&self.solver);
            self.record_mismatch();
        }
        Ok(run)
    }

    /// Repeats the heaviest warm runs fresh. `load` gives a case by its index.
    pub fn confirm_heaviest(
        &self,
        runner: &dyn Runner,
        heaviest: Heaviest,
        load: impl Fn(u64) -> Result<TestCase, RunError>,
    ) -> Result<Vec<(u64, RunResult)>, RunError> {
        let runs = heaviest.into_runs().into_iter();
        runs.take_while(|_| !self.has_mismatch())
            .map(|(index, warm)| Ok((index, self.confirm(runner, &load(index)?, &warm)?)))
            .collect()
    }

    /// Runs `work`, and runs it again with only fresh runs if it found a mismatch.
    pub fn with_fresh_fallback<T>(&self, mut work: impl FnMut() -> T) -> T {
        let done = work();
        if self.has_mismatch() { work() } else { done }
    }

    fn fall_back(&self, case: &TestCase, reason: FreshReason) {
        use FreshReason::{HostNotBuilt, NoHost, NotAccepted};
        if matches!(reason, NoHost | HostNotBuilt | NotAccepted(_)) {
            return self.stop_warm_runs(reason);
        }
        let case = case.name.clone();
        JudgeEvent::FreshRun { case, reason }.log(&self.solver);
        let mut state = locked(&self.state);
        state.fallbacks += 1;
        if state.fallbacks > state.runs / RUNS_PER_FALLBACK + 1 {
            drop(state);
            self.stop_warm_runs(FreshReason::TooManyFallbacks);
        }
    }

    /// The first reason is kept, except that a mismatch also invalidates the warm runs so far.
    fn stop_warm_runs(&self, reason: FreshReason) {
        let mut state = locked(&self.state);
        let replaces = |earlier: &FreshReason| {
            reason == FreshReason::Mismatch
                && !matches!(earlier, FreshReason::Mismatch | FreshReason::Requested)
        };
        if state.all_fresh.as_ref().is_none_or(replaces) {
            JudgeEvent::AllFresh(reason.clone()).log(&self.solver);
            state.all_fresh = Some(reason);
        }
    }
}

impl WarmStatus {
    pub fn new(has_mismatch: bool, has_warm_runs: bool) -> Self {
        match (has_mismatch, has_warm_runs) {
            (true, _) => Self::Mismatch,
            (_, true) => Self::Used,
            _ => Self::Unused,
        }
    }

    /// The status of a solver whose runs were split into parts. Fails with the index of a part
    /// whose warm runs do not count, since another part found a mismatch.
    pub fn merge(parts: &[Self]) -> Result<Self, usize> {
        let whole = parts.iter().copied().max().unwrap_or(Self::Unused);
        let used = parts.iter().position(|&part| part == Self::Used);
        used.filter(|_| whole == Self::Mismatch).map_or(Ok(whole), Err)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::Verdict;
    use crate::judge::fake::{Behaviour, FRESH_ONLY, FakeJudge, RIGHT, case_with_answer};

    fn judge_all(behaviour: Behaviour, decides: bool) -> (FakeJudge, WarmPolicy, Vec<RunResult>) {
        let (judge, policy) = (FakeJudge::new(behaviour), WarmPolicy::new("a", Mode::Warm, 4));
        let cases = (2..6).map(case_with_answer);
        let runs = cases.map(|case| policy.judge(&&judge, &case, || decides).unwrap()).collect();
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
    fn a_mismatch_ends_warm_runs_and_voids_the_earlier_ones() {
        let (judge, policy, runs) = judge_all(
            |answer, mode| Ok(answer + u32::from((answer, mode) == (3, Mode::Warm))),
            true,
        );
        assert_eq!(judge.runs(Mode::Warm), ["2", "3"]);
        assert_eq!(judge.runs(Mode::Fresh), ["3", "4", "5"]);
        assert_eq!(policy.status(), WarmStatus::Mismatch);
        let kept: Vec<_> = runs.iter().map(|run| policy.accepts(run, false)).collect();
        assert_eq!(kept, [false, true, true, true]);
    }

    #[test]
    fn the_heaviest_run_is_confirmed_and_can_show_a_mismatch() {
        let wrong_when_fresh: Behaviour =
            |answer, mode| Ok(answer + u32::from(mode == Mode::Fresh));
        for (behaviour, status) in
            [(RIGHT, WarmStatus::Used), (wrong_when_fresh, WarmStatus::Mismatch)]
        {
            let ((judge, policy, runs), mut heaviest) =
                (judge_all(behaviour, true), Heaviest::default());
            (2..).zip(&runs).for_each(|(case, run)| heaviest.consider(case, run));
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
    fn asking_for_fresh_runs_refuses_warm_results_and_claims_no_mismatch() {
        let (.., warm_runs) = judge_all(RIGHT, true);
        let policy = WarmPolicy::new("a", Mode::Fresh, 4);
        policy.record_mismatch();
        assert!(!policy.accepts(&warm_runs[0], false));
        assert_eq!(policy.status(), WarmStatus::Unused);
    }

    #[test]
    fn a_mismatch_in_one_part_voids_the_warm_runs_of_the_others() {
        use WarmStatus::*;
        assert_eq!(WarmStatus::merge(&[Unused, Used]), Ok(Used));
        assert_eq!(WarmStatus::merge(&[Unused, Mismatch]), Ok(Mismatch));
        assert_eq!(WarmStatus::merge(&[Mismatch, Unused, Used]), Err(2));
    }
}
