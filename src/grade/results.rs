//! What grading found.

use std::time::Duration;

use super::stop_rule::NOT_REACHED;
use crate::diagnosis::Diagnosis;
use crate::judge::{ByteSize, Judged, Obstacles, Standing, Verdict};

#[derive(Default)]
pub struct Grading {
    pub solvers: Vec<Graded>,
    pub obstacles: Obstacles,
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
    /// One for each case, in suite order.
    pub runs: Vec<Judged>,
    /// None unless it has failed a case of Snake.
    pub diagnosis: Option<Diagnosis>,
}

impl Graded {
    /// The first failing case, by its place in the suite.
    pub fn first_failure(&self) -> Option<(usize, &Judged)> {
        let mut runs = self.runs.iter().enumerate();
        runs.find(|(_, run)| run.verdict.fails_a_case())
    }

    /// The run that gives the solver its verdict. A solver with a case left unrun is never AC.
    fn deciding_run(&self) -> Option<&Judged> {
        let not_passed = || self.runs.iter().find(|run| !run.passed());
        self.first_failure().map(|(_, run)| run).or_else(not_passed)
    }

    pub fn verdict(&self) -> Verdict {
        self.deciding_run()
            .map_or(Verdict::Accepted, |run| run.verdict)
    }

    pub fn note(&self) -> String {
        let own = self.deciding_run().map_or("", |run| &run.note);
        match own {
            _ if !self.is_partial || !self.standing().was_judged() => own.to_owned(),
            "" => NOT_REACHED.to_owned(),
            _ => format!("{own}; {NOT_REACHED}"),
        }
    }

    pub fn standing(&self) -> Standing {
        Standing {
            verdict: self.verdict(),
            expected: self.expected,
        }
    }

    /// Whether anything of it was there to grade: a source to build, or an output of some case.
    pub fn has_results(&self) -> bool {
        let is_absent = |run: &Judged| matches!(run.verdict, Verdict::Skipped | Verdict::Missing);
        !self.runs.iter().all(is_absent)
    }

    pub fn passed(&self) -> usize {
        self.runs.iter().filter(|run| run.passed()).count()
    }

    pub fn max_cpu(&self) -> Option<Duration> {
        let usages = self.runs.iter().filter_map(|run| run.usage);
        usages.map(|usage| usage.cpu).max()
    }

    pub fn max_memory(&self) -> Option<ByteSize> {
        let usages = self.runs.iter().filter_map(|run| run.usage);
        usages.map(|usage| usage.memory).max()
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
            let graded = Graded {
                name: String::new(),
                language: String::new(),
                is_partial: false,
                diagnosis: None,
                expected: Accepted,
                runs: verdicts.map(|run| Judged::without_output(run, "")).into(),
            };
            assert_eq!(graded.verdict(), overall, "{verdicts:?}");
        }
    }
}
