//! Collecting one solver's runs as they finish, in any order, and applying the *stop rule*, which
//! says after which failures the solver's remaining cases are skipped.
//!
//! A *warm* run reuses a Python, JVM or Node.js process that is already running. Some warm results
//! are *confirmed*, which means that the case is repeated in a new process (a *fresh* run).

use std::collections::BTreeMap;
use std::sync::Arc;

use super::StopRule;
use crate::job::Share;
use crate::judge::{Cause, HeaviestRuns, RunResult, Verdict};

/// Maps each case index to the index of its subtask, if it has one.
pub type CaseSubtasks = Arc<[Option<usize>]>;

/// Which warm failures are confirmed by a fresh run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Confirmation {
    /// Confirm only the first failure in each subtask, since that failure decides the verdict and
    /// the score.
    FirstFailure,
    /// Confirm every failure. Used for marking a class, where each failed case can affect the mark.
    EveryFailure,
}

/// One solver's runs so far.
///
/// The stop rule goes by the order of the cases in the suite, not by the order in which runs
/// finish. So the same cases are skipped whatever the value of `--jobs`. Failures are counted
/// separately for each subtask, so that a failure in one subtask never skips the cases of another.
pub struct RunTable {
    rule: StopRule,
    /// The cases that this machine runs. These are all cases, unless the job is split between
    /// several machines.
    share: Share,
    /// The result of each case, or `None` if the case has no result yet.
    runs: Vec<Option<Arc<RunResult>>>,
    /// For each subtask, the earliest cases with the kind of failure that the stop rule counts, in
    /// suite order. A list is never longer than the number of failures that stops the solver.
    stop_rule_failures: BTreeMap<Option<usize>, Vec<usize>>,
    case_subtasks: CaseSubtasks,
    /// The earliest failing case of each subtask.
    first_failures: BTreeMap<Option<usize>, usize>,
    confirmation: Confirmation,
}

impl RunTable {
    pub fn new(rule: StopRule, share: Share, case_subtasks: CaseSubtasks) -> Self {
        Self {
            rule,
            share,
            runs: vec![None; case_subtasks.len()],
            stop_rule_failures: BTreeMap::new(),
            case_subtasks,
            first_failures: BTreeMap::new(),
            confirmation: Confirmation::FirstFailure,
        }
    }

    pub fn with_confirmation(self, confirmation: Confirmation) -> Self {
        Self { confirmation, ..self }
    }

    /// Whether the case is still to be run.
    pub fn is_pending(&self, case: usize) -> bool {
        self.share.holds(case) && self.runs[case].is_none() && !self.is_skipped(case)
    }

    /// Whether a failure on this case would decide a verdict or a score, and so must be confirmed.
    /// This is true if no earlier case of the same subtask has failed so far, and is always true
    /// with `Confirmation::EveryFailure`.
    pub fn is_deciding_case(&self, case: usize) -> bool {
        let first = self.first_failures.get(&self.case_subtasks[case]);
        self.confirmation == Confirmation::EveryFailure || first.is_none_or(|&first| case < first)
    }

    /// Returns the warm runs that took the most time and the most memory, ignoring skipped cases.
    pub fn heaviest_warm_runs(&self) -> HeaviestRuns {
        let mut heaviest = HeaviestRuns::default();
        for (case, run) in self.runs.iter().enumerate() {
            if let Some(run) = run.as_ref().filter(|_| !self.is_skipped(case)) {
                heaviest.consider(case as u64, run);
            }
        }
        heaviest
    }

    /// Removes the runs for which `should_keep` returns false.
    ///
    /// `first_failures` and `stop_rule_failures` are not updated, so `should_keep` must return true
    /// for the runs that they list: first failures and time-outs.
    pub fn retain(&mut self, should_keep: impl Fn(&RunResult) -> bool) {
        for slot in &mut self.runs {
            slot.take_if(|run| !should_keep(run));
        }
    }

    pub fn is_complete(&self) -> bool {
        !(0..self.runs.len()).any(|case| self.is_pending(case))
    }

    /// Whether the stop rule has stopped the solver before this case.
    fn is_skipped(&self, case: usize) -> bool {
        let failures = self.stop_rule_failures.get(&self.case_subtasks[case]);
        let stopping_case = failures.and_then(|cases| cases.get(self.rule.failures_to_stop() - 1));
        stopping_case.is_some_and(|&stopping_case| case > stopping_case)
    }

    pub fn record(&mut self, case: usize, run: RunResult) {
        if run.verdict.fails_a_case() {
            let first = self.first_failures.entry(self.case_subtasks[case]).or_insert(case);
            *first = case.min(*first);
        }
        if self.rule.counts_towards_stopping(run.verdict) {
            let failures = self.stop_rule_failures.entry(self.case_subtasks[case]).or_default();
            failures.push(case);
            failures.sort_unstable();
            failures.truncate(self.rule.failures_to_stop());
        }
        self.runs[case] = Some(run.into());
    }

    /// Gives every remaining case this result, for a solver that cannot be run.
    pub fn record_for_remaining_cases(&mut self, run: RunResult) {
        // The full compiler output is long, so only the first case of `share` stores it. This keeps
        // the result files of a split job small.
        let shortened = Arc::new(run.without_full_compiler_output());
        let mut full_result = Some(run);
        for (case, slot) in self.runs.iter_mut().enumerate().filter(|(_, slot)| slot.is_none()) {
            *slot = Some(match full_result.take_if(|_| self.share.holds(case)) {
                Some(full_result) => Arc::new(full_result),
                None => Arc::clone(&shortened),
            });
        }
    }

    /// Returns the index and result of each case in `share`. A case after the failure that stopped
    /// the solver is reported as skipped, even if its run had already finished.
    pub fn into_runs(mut self) -> Vec<(usize, Arc<RunResult>)> {
        let stopped = Arc::new(RunResult::new(Verdict::Skipped, self.rule.cause()));
        let not_reached = Arc::new(RunResult::new(Verdict::Skipped, Cause::NotReached));
        std::mem::take(&mut self.runs)
            .into_iter()
            .enumerate()
            .filter(|(case, _)| self.share.holds(*case))
            .map(|(case, run)| {
                if self.is_skipped(case) {
                    (case, Arc::clone(&stopped))
                } else {
                    (case, run.unwrap_or_else(|| Arc::clone(&not_reached)))
                }
            })
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Verdict::{Accepted as AC, Skipped as SKIP, TimeLimit as TLE, WrongAnswer as WA};

    #[test]
    fn the_order_in_which_runs_finish_does_not_matter() {
        let actual = [AC, WA, TLE, TLE, AC, TLE, AC, TLE];
        for (rule, reported) in [
            (StopRule::Never, actual),
            (StopRule::ThirdTimeOut, [AC, WA, TLE, TLE, AC, TLE, SKIP, SKIP]),
            (StopRule::FirstFailure, [AC, WA, SKIP, SKIP, SKIP, SKIP, SKIP, SKIP]),
        ] {
            for order in
                [[0, 1, 2, 3, 4, 5, 6, 7], [7, 6, 5, 4, 3, 2, 1, 0], [7, 2, 3, 6, 5, 0, 4, 1]]
            {
                let mut table = RunTable::new(rule, Share::WHOLE, actual.map(|_| None).into());
                for case in order {
                    if table.is_pending(case) {
                        table.record(case, RunResult::new(actual[case], None));
                    }
                }
                let verdicts: Vec<_> =
                    table.into_runs().iter().map(|(_, run)| run.verdict).collect();
                assert_eq!(verdicts, reported, "{rule:?} {order:?}");
            }
        }
    }
}
