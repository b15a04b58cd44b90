//! Choosing the new cases that test a diagnosis: those on which the best model differs from the right
//! game, from its own simpler versions, or from its rivals.

use super::thresholds::cases_reaching;
use super::{Diagnosis, Hypotheses, Predictions, probes};
use crate::game::{Case, Limits};
use crate::mistakes::{Model, Predicted, Threshold, rare_parts};
use crate::progress::Progress;

/// How many new results each part and each condition must predict.
const CHALLENGES: usize = 12;
/// A composed model is also tried on this many cases that were not chosen for it.
const UNCHOSEN_CASES: usize = 40;
const MAX_CASES: usize = 400;
/// A time-out costs as much as hundreds of other runs.
const MAX_TIME_OUTS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TestDepth {
    /// Only the models that already fit, since there are too few results to search.
    WithoutSearch,
    /// A plain mistake that the results bear out is only told from its rivals.
    WhereInDoubt,
    Full,
}

pub struct Challenger {
    limits: Limits,
    depth: TestDepth,
    /// The model that is being tested.
    model: Option<Model>,
    /// Its simpler versions, each with the number of cases that are still to tell it from that.
    simpler: Vec<(Model, usize)>,
    unchosen_left: usize,
    at_thresholds: Vec<Case>,
    probes_seen: usize,
    cases_left: usize,
    time_outs_left: usize,
}

impl Challenger {
    pub fn new(limits: Limits, depth: TestDepth) -> Self {
        Self {
            limits,
            depth,
            model: None,
            simpler: Vec::new(),
            unchosen_left: 0,
            at_thresholds: Vec::new(),
            probes_seen: 0,
            cases_left: MAX_CASES,
            time_outs_left: MAX_TIME_OUTS,
        }
    }

    /// The caller runs the solver on the case, and has `hypotheses` observe the result. If that refutes
    /// every model, the next call searches for others.
    pub fn next_case(
        &mut self,
        hypotheses: &mut Hypotheses,
        progress: &dyn Progress,
    ) -> Option<Case> {
        if self.depth != TestDepth::WithoutSearch {
            hypotheses.search(progress);
        }
        self.cases_left = self.cases_left.checked_sub(1).filter(|_| hypotheses.are_open())?;
        if hypotheses.best() != self.model {
            self.start_on_best(hypotheses, progress);
        }
        let mut at_thresholds = std::iter::from_fn(|| self.at_thresholds.pop());
        let next = (at_thresholds.find(|case| !hypotheses.has_result_on(case)))
            .or_else(|| self.next_probe(hypotheses));
        hypotheses.is_tested = next.is_none();
        next
    }

    fn start_on_best(&mut self, hypotheses: &mut Hypotheses, progress: &dyn Progress) {
        let was_plain = self.model.is_none_or(Model::is_plain);
        self.model = hypotheses.best();
        let Some(model) = self.model else {
            return;
        };
        match self.depth {
            TestDepth::WithoutSearch => {}
            TestDepth::WhereInDoubt => hypotheses.add_rivals(&[], progress),
            // A frequent part can keep the suite's cases from showing a rare one.
            TestDepth::Full => hypotheses.add_rivals(&rare_parts(), progress),
        }
        let is_borne_out = self.depth == TestDepth::WhereInDoubt
            && model.is_plain()
            && matches!(hypotheses.diagnosis(), Some(Diagnosis::Known { .. }));
        let challenges = if is_borne_out { 0 } else { CHALLENGES };
        self.simpler = model.simplified().into_iter().map(|it| (it, challenges)).collect();
        self.unchosen_left = if model.is_plain() { 0 } else { UNCHOSEN_CASES };
        let values = (model.thresholds()).flat_map(|Threshold { quantity: bounded, max: most }| {
            [most, most.saturating_add(1), most.saturating_add(2)].map(|value| (bounded, value))
        });
        let cases = values.flat_map(|(bounded, value)| cases_reaching(bounded, value, self.limits));
        self.at_thresholds = cases.collect();
        if !(was_plain && model.is_plain() && self.depth == TestDepth::WithoutSearch) {
            self.probes_seen = 0;
        }
    }

    fn next_probe(&mut self, hypotheses: &Hypotheses) -> Option<Case> {
        // The smallest probes serve as counterexamples too; the others vary more.
        let (probes, is_composed) = (probes::all(), self.model.is_some_and(|it| !it.is_plain()));
        while self.probes_seen < probes.len() {
            self.probes_seen += 1;
            let probe = match is_composed {
                true => &probes[probes.len() - self.probes_seen],
                false => &probes[self.probes_seen - 1],
            };
            if self.accepts(probe, hypotheses) {
                return Some(probe.case.clone());
            }
        }
        None
    }

    /// Counts the probe against the cases that are still wanted.
    fn accepts(&mut self, probe: &Predictions, hypotheses: &Hypotheses) -> bool {
        let predicted = self.model.and_then(|model| probe.certain(model));
        let is_challenge = |&(simpler, wanted): &(Model, usize)| {
            wanted > 0 && predicted.is_some_and(|it| it != probe.played(simpler).predicted)
        };
        let times_out = predicted == Some(Predicted::NeverEnds);
        let is_wanted = self.unchosen_left > 0
            || self.simpler.iter().any(is_challenge)
            || hypotheses.are_told_apart_by(probe);
        if !is_wanted
            || (times_out && self.time_outs_left == 0)
            || !probe.case.is_within(self.limits)
            || hypotheses.has_result_on(&probe.case)
        {
            return false;
        }
        for entry in self.simpler.iter_mut().filter(|it| is_challenge(it)) {
            entry.1 -= 1;
        }
        self.unchosen_left = self.unchosen_left.saturating_sub(1);
        self.time_outs_left -= usize::from(times_out);
        true
    }
}
