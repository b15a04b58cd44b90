//! When a failing solver is spared the rest of the cases.

use crate::judge::{Judged, Verdict};

pub(super) const NOT_REACHED: &str = "partial report: not all cases have run; `--resume` runs them";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StopRule {
    ThirdTimeOut,
    FirstFailure,
    Never,
}

/// One solver's runs as they come in, in any order.
///
/// The rule looks at suite order alone, so which cases are skipped does not depend on `--jobs`.
pub(super) struct Scorecard {
    rule: StopRule,
    runs: Vec<Option<Judged>>,
    /// The earliest cases that count towards the rule, in suite order.
    strikes: Vec<usize>,
}

impl StopRule {
    fn is_strike(self, verdict: Verdict) -> bool {
        match self {
            Self::ThirdTimeOut => verdict == Verdict::TimeLimit,
            Self::FirstFailure => verdict.fails_a_case(),
            Self::Never => false,
        }
    }

    fn strikes_to_stop(self) -> usize {
        if self == Self::ThirdTimeOut { 3 } else { 1 }
    }

    fn note(self) -> &'static str {
        match self {
            Self::ThirdTimeOut => "not run after the third time-out; `--all` runs it",
            _ => "not run after the first failure",
        }
    }
}

impl Scorecard {
    pub fn new(rule: StopRule, cases: usize) -> Self {
        Self {
            rule,
            runs: vec![None; cases],
            strikes: Vec::new(),
        }
    }

    /// Whether the case is still to be run.
    pub fn lacks(&self, case: usize) -> bool {
        self.runs[case].is_none() && !self.skips(case)
    }

    pub fn is_whole(&self) -> bool {
        !(0..self.runs.len()).any(|case| self.lacks(case))
    }

    fn skips(&self, case: usize) -> bool {
        let last_strike = self.strikes.get(self.rule.strikes_to_stop() - 1);
        last_strike.is_some_and(|&last| case > last)
    }

    pub fn record(&mut self, case: usize, run: Judged) {
        if self.rule.is_strike(run.verdict) {
            self.strikes.push(case);
            self.strikes.sort_unstable();
            self.strikes.truncate(self.rule.strikes_to_stop());
        }
        self.runs[case] = Some(run);
    }

    /// For a solver that cannot be run.
    pub fn record_for_rest(&mut self, run: Judged) {
        for slot in &mut self.runs {
            slot.get_or_insert_with(|| run.clone());
        }
    }

    /// A run that had started before the rule struck is dropped like one that had not.
    pub fn into_runs(mut self) -> Vec<Judged> {
        let runs = std::mem::take(&mut self.runs).into_iter().enumerate();
        let skipped = |note| Judged::without_output(Verdict::Skipped, note);
        runs.map(|(case, run)| match self.skips(case) {
            true => skipped(self.rule.note()),
            false => run.unwrap_or_else(|| skipped(NOT_REACHED)),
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
                let mut card = Scorecard::new(rule, earned.len());
                for case in order {
                    if card.lacks(case) {
                        card.record(case, Judged::without_output(earned[case], ""));
                    }
                }
                let verdicts: Vec<_> = card.into_runs().iter().map(|run| run.verdict).collect();
                assert_eq!(verdicts, reported, "{rule:?} {order:?}");
            }
        }
    }
}
