//! Collecting a failing solver's runs during triage, to get its diagnosis and its smallest failure.

use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashSet;

use crate::diagnosis::{Diagnosis, Features, Growth, Hypotheses, PlainCause, Predictions, Sample};
use crate::game::Case;
use crate::job::stress::SecretCases;
use crate::job::stress::shrink::{CaseSize, digest};
use crate::judge::{RunResult, Verdict};
use crate::progress::Progress;

const EARLY_FAILURES: usize = 4;

#[derive(Clone)]
pub struct Evidence<'a> {
    pub hypotheses: Hypotheses,
    /// The smallest of the failures that are like the first; a secret one only if all are.
    pub smallest: (Case, RunResult),
    /// The most CPU time of a run that was not stopped for it.
    pub slowest: Duration,
    /// The first few that are like the first.
    pub early_failures: Vec<(Case, RunResult)>,
    secrets: &'a SecretCases,
    samples: Vec<Sample>,
    observed_cases: FxHashSet<u64>,
}

/// Whether a run may stand in for a failure as its counterexample.
pub fn fails_alike(run: &RunResult, failure: &RunResult) -> bool {
    run.verdict == failure.verdict && PlainCause::of(run) == PlainCause::of(failure)
}

impl<'a> Evidence<'a> {
    /// The caller must still `observe` the failure.
    pub fn new(case: &Case, failure: &RunResult, secrets: &'a SecretCases) -> Self {
        Self {
            hypotheses: Hypotheses::default(),
            smallest: (case.clone(), failure.clone()),
            slowest: Duration::ZERO,
            early_failures: Vec::new(),
            secrets,
            samples: Vec::new(),
            observed_cases: FxHashSet::default(),
        }
    }

    pub fn observe(&mut self, case: &Case, run: &RunResult, progress: &dyn Progress) {
        let predictions = Arc::new(Predictions::of(case.clone()));
        if let Some(sample) =
            Sample::of(run, predictions.answer, Features::of(case, predictions.answer))
        {
            self.observed_cases.insert(digest(case));
            self.hypotheses.observe(&predictions, sample.observed, progress);
            self.samples.push(sample);
        }
        if run.verdict != Verdict::TimeLimit {
            self.slowest = self.slowest.max(run.usage.unwrap_or_default().cpu);
        }
        let (smallest, failure) = &self.smallest;
        if fails_alike(run, failure) && self.early_failures.len() < EARLY_FAILURES {
            self.early_failures.push((case.clone(), run.clone()));
        }
        let rank = |case| (self.secrets.holds(case), CaseSize::of(case));
        if fails_alike(run, failure) && rank(case) < rank(smallest) {
            self.smallest = (case.clone(), run.clone());
        }
    }

    /// Forgets the runs since `earlier`, whose time-outs were under a short limit. Their times still
    /// count if they show a slow solver.
    pub fn revert_to(&mut self, earlier: Self) {
        let later = std::mem::replace(self, earlier);
        if !Growth::of(&later.samples).is_empty() {
            self.samples = later.samples;
        }
    }

    pub fn knows(&self, case: &Case) -> bool {
        self.observed_cases.contains(&digest(case))
    }

    pub fn failures(&self) -> Vec<Features> {
        let samples = self.samples.iter();
        let failures = samples.filter(|sample| !sample.observed.is_right(sample.answer));
        failures.filter_map(|sample| sample.features).collect()
    }

    pub fn diagnosis(&self) -> Diagnosis {
        let plain = PlainCause::of(&self.smallest.1).map(Diagnosis::Plain);
        let plain = plain.or_else(|| Diagnosis::if_constant(&self.samples));
        plain.unwrap_or_else(|| Diagnosis::or_from(self.hypotheses.diagnosis(), &self.samples))
    }
}
