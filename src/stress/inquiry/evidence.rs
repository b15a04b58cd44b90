//! All that a failing solver has been seen to do.

use std::time::Duration;

use rustc_hash::FxHashSet;

use crate::diagnosis::{Conduct, Diagnosis, Features, Forecast, Sample, Suspects, in_common};
use crate::game::Case;
use crate::judge::{Judged, Verdict};
use crate::stress::shrink::{Bulk, digest};

#[derive(Clone)]
pub struct Evidence {
    pub suspects: Suspects,
    /// Of the failures that have the verdict of the first.
    pub smallest: (Case, Judged),
    /// The most CPU time of a run that was not stopped for it.
    pub slowest: Duration,
    samples: Vec<Sample>,
    heard: FxHashSet<u64>,
}

impl Evidence {
    /// The failure is still to be heard.
    pub fn new(case: &Case, failure: &Judged) -> Self {
        Self {
            suspects: Suspects::default(),
            smallest: (case.clone(), failure.clone()),
            slowest: Duration::ZERO,
            samples: Vec::new(),
            heard: FxHashSet::default(),
        }
    }

    pub fn hear(&mut self, case: &Case, run: &Judged) {
        let forecast = Forecast::of(case);
        if let Some(conduct) = Conduct::of(run, forecast.answer) {
            self.heard.insert(digest(case));
            self.suspects.hear(&forecast, conduct);
            self.samples.push(Sample {
                features: Features::of(case, forecast.answer),
                answer: forecast.answer,
                conduct,
            });
        }
        if run.verdict != Verdict::TimeLimit {
            self.slowest = self.slowest.max(run.usage.unwrap_or_default().cpu);
        }
        let (smallest, failure) = &self.smallest;
        if run.verdict == failure.verdict && Bulk::of(case) < Bulk::of(smallest) {
            self.smallest = (case.clone(), run.clone());
        }
    }

    pub fn knows(&self, case: &Case) -> bool {
        self.heard.contains(&digest(case))
    }

    pub fn failures(&self) -> Vec<Features> {
        let samples = self.samples.iter();
        let failures = samples.filter(|sample| !sample.conduct.is_right(sample.answer));
        failures.filter_map(|sample| sample.features).collect()
    }

    pub fn diagnosis(&self) -> Diagnosis {
        self.suspects.diagnosis().unwrap_or_else(|| {
            let in_common = in_common(&self.samples);
            Diagnosis::Unknown { in_common }
        })
    }
}
