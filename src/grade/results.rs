//! What grading found.

use std::time::Duration;

use super::scorecard::NOT_REACHED;
use crate::diagnosis::Diagnosis;
use crate::judge::{
    ByteSize, DISTRUST_NOTE, Diagnostics, Expectation, Mode, RunResult, Usage, Verdict, joined,
};
use crate::shard::Share;

#[derive(Default)]
pub struct Grading {
    pub solvers: Vec<Graded>,
    pub diagnostics: Diagnostics,
    pub was_interrupted: bool,
    /// How many results came from the journal.
    pub reused: usize,
}

/// One solver's results.
pub struct Graded {
    pub name: String,
    /// Empty for outputs made elsewhere.
    pub language: String,
    pub expected: Verdict,
    /// Whether runs are left that `--resume` would make.
    pub is_partial: bool,
    /// Whether a warm run of it was seen to differ from a fresh one.
    pub is_distrusted: bool,
    pub share: Share,
    /// One for each case, in suite order; `SKIP` outside its share.
    pub runs: Vec<RunResult>,
    /// None unless it has failed a case of Snake.
    pub diagnosis: Option<Diagnosis>,
}

impl Graded {
    /// With a run for each case, and nothing else to be said.
    pub fn new(name: String, language: String, expected: Verdict, runs: Vec<RunResult>) -> Self {
        Self {
            name,
            language,
            expected,
            is_partial: false,
            is_distrusted: false,
            share: Share::WHOLE,
            runs,
            diagnosis: None,
        }
    }

    /// Those of its share, each with the place of its case.
    pub fn own_runs(&self) -> impl Iterator<Item = (usize, &RunResult)> {
        let runs = self.runs.iter().enumerate();
        runs.filter(|(case, _)| self.share.holds(*case))
    }

    /// The first failing case, by its place in the suite.
    pub fn first_failure(&self) -> Option<(usize, &RunResult)> {
        let mut runs = self.runs.iter().enumerate();
        runs.find(|(_, run)| run.verdict.fails_a_case())
    }

    /// The run that gives the solver its verdict. A solver with a case left unrun is never AC.
    fn deciding_run(&self) -> Option<&RunResult> {
        let not_passed = || self.own_runs().find(|(_, run)| !run.passed());
        self.first_failure().or_else(not_passed).map(|(_, run)| run)
    }

    pub fn verdict(&self) -> Verdict {
        self.deciding_run()
            .map_or(Verdict::Accepted, |run| run.verdict)
    }

    pub fn note(&self) -> String {
        let own = self.deciding_run().map_or("", |run| &run.note);
        let is_cut_short = self.is_partial && self.standing().was_judged();
        let more = [
            self.is_distrusted.then_some(DISTRUST_NOTE),
            is_cut_short.then_some(NOT_REACHED),
        ];
        joined([own].into_iter().chain(more.into_iter().flatten()))
    }

    pub fn standing(&self) -> Expectation {
        Expectation::on(self.share, self.verdict(), self.expected)
    }

    /// Whether anything of it was there to grade: a source to build, or an output of some case.
    pub fn has_results(&self) -> bool {
        let is_absent =
            |run: &RunResult| matches!(run.verdict, Verdict::Skipped | Verdict::Missing);
        !self.runs.iter().all(is_absent)
    }

    pub fn passed(&self) -> usize {
        self.runs.iter().filter(|run| run.passed()).count()
    }

    pub fn max_cpu(&self) -> Option<Duration> {
        self.fresh_usages().map(|usage| usage.cpu).max()
    }

    pub fn max_memory(&self) -> Option<ByteSize> {
        self.fresh_usages().filter_map(Usage::known_memory).max()
    }

    fn fresh_usages(&self) -> impl Iterator<Item = Usage> {
        let fresh = self.runs.iter().filter(|run| run.mode == Mode::Fresh);
        fresh.filter_map(|run| run.usage)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Verdict::*;

    #[test]
    fn the_first_failure_decides_and_a_gap_is_never_a_pass() {
        for (verdicts, overall) in [
            ([Accepted, Accepted, Accepted], Accepted),
            ([Accepted, WrongAnswer, TimeLimit], WrongAnswer),
            ([Skipped, RunTimeError, Accepted], RunTimeError),
            ([Accepted, Skipped, Accepted], Skipped),
        ] {
            let runs = verdicts.map(|run| RunResult::without_output(run, ""));
            let graded = Graded::new(String::new(), String::new(), Accepted, runs.into());
            assert_eq!(graded.verdict(), overall, "{verdicts:?}");
        }
    }
}
