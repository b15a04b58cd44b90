//! When a failing solver is spared the rest of the cases.

use crate::judge::{Judged, Verdict};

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

    pub fn skips(&self, case: usize) -> bool {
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

    /// For a solver that cannot be run at all.
    pub fn record_for_all(&mut self, run: Judged) {
        self.runs.fill(Some(run));
    }

    /// A run that had started before the rule struck is dropped like one that had not.
    pub fn into_runs(mut self) -> Vec<Judged> {
        let runs = std::mem::take(&mut self.runs).into_iter().enumerate();
        runs.map(|(case, run)| {
            run.filter(|_| !self.skips(case))
                .unwrap_or_else(|| Judged::without_output(Verdict::Skipped, self.rule.note()))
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
                    if !card.skips(case) {
                        card.record(case, Judged::without_output(earned[case], ""));
                    }
                }
                let verdicts: Vec<_> = card.into_runs().iter().map(|run| run.verdict).collect();
                assert_eq!(verdicts, reported, "{rule:?} {order:?}");
            }
        }
    }
}
