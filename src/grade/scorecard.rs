//! One solver's runs as they come in, in any order.

use super::StopRule;
use crate::judge::{Heaviest, Mode, RunResult, Verdict};
use crate::shard::Share;

pub(super) const NOT_REACHED: &str = "partial report: not all cases have run; `--resume` runs them";
const ELSEWHERE: &str = "another shard has this case";

/// The rule looks at suite order alone, so which cases are skipped does not depend on `--jobs`.
pub struct RunTable {
    rule: StopRule,
    share: Share,
    runs: Vec<Option<RunResult>>,
    /// The earliest cases that count towards the rule, in suite order.
    strikes: Vec<usize>,
    /// Always from a fresh run.
    first_failure: Option<usize>,
    takes_warm_runs: bool,
}

impl RunTable {
    pub fn new(rule: StopRule, share: Share, cases: usize) -> Self {
        Self {
            rule,
            share,
            runs: vec![None; cases],
            strikes: Vec::new(),
            first_failure: None,
            takes_warm_runs: true,
        }
    }

    /// Whether the case is still to be run.
    pub fn lacks(&self, case: usize) -> bool {
        self.share.holds(case) && self.runs[case].is_none() && !self.skips(case)
    }

    /// Whether this run would give the solver its verdict, as no warm run may.
    pub fn needs_confirming(&self, case: usize, run: &RunResult) -> bool {
        let is_first = self.first_failure.is_none_or(|first| case < first);
        run.mode == Mode::Warm && !run.passed() && is_first
    }

    pub fn heaviest_warm_runs(&self) -> Vec<(u64, RunResult)> {
        let mut heaviest = Heaviest::default();
        for (case, run) in self.runs.iter().enumerate() {
            if let Some(run) = run.as_ref().filter(|_| !self.skips(case)) {
                heaviest.consider(case as u64, run);
            }
        }
        heaviest.into_runs()
    }

    /// Drops those that it has too.
    pub fn refuse_warm_runs(&mut self) {
        if std::mem::take(&mut self.takes_warm_runs) {
            for slot in &mut self.runs {
                slot.take_if(|run| run.mode == Mode::Warm);
            }
        }
    }

    pub fn is_whole(&self) -> bool {
        !(0..self.runs.len()).any(|case| self.lacks(case))
    }

    fn skips(&self, case: usize) -> bool {
        let last_strike = self.strikes.get(self.rule.strikes_to_stop() - 1);
        last_strike.is_some_and(|&last| case > last)
    }

    /// Passes over a warm run that it may not take.
    pub fn record(&mut self, case: usize, run: RunResult) {
        if run.mode == Mode::Warm && (!self.takes_warm_runs || self.needs_confirming(case, &run)) {
            return;
        }
        if run.verdict.fails_a_case() {
            self.first_failure = self.first_failure.into_iter().chain([case]).min();
        }
        if self.rule.is_strike(run.verdict) {
            self.strikes.push(case);
            self.strikes.sort_unstable();
            self.strikes.truncate(self.rule.strikes_to_stop());
        }
        self.runs[case] = Some(run);
    }

    /// For a solver that cannot be run.
    pub fn record_for_rest(&mut self, run: RunResult) {
        for slot in &mut self.runs {
            slot.get_or_insert_with(|| run.clone());
        }
    }

    /// A run that had started before the rule struck is dropped like one that had not.
    pub fn into_runs(mut self) -> Vec<RunResult> {
        let runs = std::mem::take(&mut self.runs).into_iter().enumerate();
        let skipped = |note| RunResult::without_output(Verdict::Skipped, note);
        runs.map(|(case, run)| match run {
            _ if !self.share.holds(case) => skipped(ELSEWHERE),
            _ if self.skips(case) => skipped(self.rule.note()),
            _ => run.unwrap_or_else(|| skipped(NOT_REACHED)),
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
        let earned = [AC, WA, TLE, TLE, AC, TLE, AC, TLE];
        for (rule, reported) in [
            (StopRule::Never, earned),
            (
                StopRule::ThirdTimeOut,
                [AC, WA, TLE, TLE, AC, TLE, SKIP, SKIP],
            ),
            (
                StopRule::FirstFailure,
                [AC, WA, SKIP, SKIP, SKIP, SKIP, SKIP, SKIP],
            ),
        ] {
            for order in [
                [0, 1, 2, 3, 4, 5, 6, 7],
                [7, 6, 5, 4, 3, 2, 1, 0],
                [7, 2, 3, 6, 5, 0, 4, 1],
            ] {
                let mut card = RunTable::new(rule, Share::WHOLE, earned.len());
                for case in order {
                    if card.lacks(case) {
                        card.record(case, RunResult::without_output(earned[case], ""));
                    }
                }
                let verdicts: Vec<_> = card.into_runs().iter().map(|run| run.verdict).collect();
                assert_eq!(verdicts, reported, "{rule:?} {order:?}");
            }
        }
    }
}
