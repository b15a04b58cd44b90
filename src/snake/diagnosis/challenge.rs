//! Chooses new cases that could refute a diagnosis.
//!
//! A diagnosis names a *model*, which is a simulated solver with known mistakes. Each mistake is a
//! *part* of the model, and may apply only under a condition or beyond a numeric threshold. A model
//! is *plain* if it has one part and no condition, and otherwise *composed*.
//!
//! A model that was picked to match a solver's results proves little until it predicts new results.
//! The most useful cases are those on which the best model differs from its own simpler versions,
//! or from the other candidates. Most are taken from the *probes*, a fixed list of small cases.

use super::thresholds::cases_reaching;
use super::{CandidateModels, GameFinding, Predictions, probes};
use crate::problem::TestDepth;
use crate::progress::Progress;
use crate::snake::game::{Case, Limits};
use crate::snake::mistakes::{Model, Predicted, Threshold, rare_parts};

/// For each simpler version of the tested model, this many new cases are run on which the two
/// differ. They show whether every part and condition is needed.
const CASES_PER_SIMPLER_MODEL: usize = 12;
/// The number of arbitrary probes on which a composed model is also tested.
const EXTRA_PROBES: usize = 40;
/// The maximum number of cases in one round of testing.
const MAX_CASES: usize = 400;
/// The maximum number of cases on which the solver is expected to time out. A time-out takes as
/// long as hundreds of normal runs.
const MAX_TIME_OUTS: usize = 4;

/// Selects the cases that test the candidate models of one solver.
#[derive(Clone)]
pub struct TestSelector {
    limits: Limits,
    depth: TestDepth,
    /// The model that is being tested.
    model: Option<Model>,
    simpler_models: Vec<SimplerModel>,
    extra_probes_left: usize,
    /// The cases near the model's thresholds that have not been returned yet.
    threshold_cases: Vec<Case>,
    /// The number of probes that have been considered for the model.
    probes_seen: usize,
    cases_left: usize,
    time_outs_left: usize,
}

/// The tested model without one of its parts or conditions.
#[derive(Clone)]
struct SimplerModel {
    model: Model,
    /// How many more cases are wanted on which this model differs from the tested one.
    cases_wanted: usize,
}

impl TestSelector {
    pub fn new(limits: Limits, depth: TestDepth) -> Self {
        Self {
            limits,
            depth,
            model: None,
            simpler_models: Vec::new(),
            extra_probes_left: 0,
            threshold_cases: Vec::new(),
            probes_seen: 0,
            cases_left: MAX_CASES,
            time_outs_left: MAX_TIME_OUTS,
        }
    }

    /// Returns the next case to run, or `None` when the testing is over.
    ///
    /// The caller runs the solver on the case, and passes the result to `candidates.observe`. If
    /// that refutes every model, the next call searches for others.
    pub fn next_case(
        &mut self,
        candidates: &mut CandidateModels,
        progress: &dyn Progress,
    ) -> Option<Case> {
        if self.depth != TestDepth::WithoutSearch {
            candidates.search(progress);
        }
        if self.cases_left == 0 || !candidates.can_be_narrowed() {
            return None;
        }
        self.cases_left -= 1;

        if candidates.best() != self.model {
            self.start_testing_best(candidates, progress);
        }
        let case = self.next_threshold_case(candidates).or_else(|| self.next_probe(candidates));
        candidates.is_tested = case.is_none();
        case
    }

    /// Plans the tests of a model that has just become the best.
    fn start_testing_best(&mut self, candidates: &mut CandidateModels, progress: &dyn Progress) {
        let was_plain = self.model.is_none_or(Model::is_plain);
        self.model = candidates.best();
        let Some(model) = self.model else {
            return;
        };

        match self.depth {
            TestDepth::WithoutSearch => {}
            TestDepth::WhereInDoubt => candidates.add_similar_models(&[], progress),
            // Also try adding each rare mistake, because a more frequent mistake can end the
            // suite's games before the rare one has any effect.
            TestDepth::Full => candidates.add_similar_models(&rare_parts(), progress),
        }

        // If the existing results already identify a plain model, `WhereInDoubt` does not compare
        // that model with its simpler versions.
        let is_well_supported = self.depth == TestDepth::WhereInDoubt
            && model.is_plain()
            && matches!(candidates.diagnosis(), Some(GameFinding::Known { .. }));
        let cases_wanted = if is_well_supported { 0 } else { CASES_PER_SIMPLER_MODEL };
        self.simpler_models = model
            .simplified()
            .into_iter()
            .map(|model| SimplerModel { model, cases_wanted })
            .collect();
        self.extra_probes_left = if model.is_plain() { 0 } else { EXTRA_PROBES };

        // Test each threshold at the largest value that should work, and just beyond it.
        self.threshold_cases.clear();
        for Threshold { quantity, max } in model.thresholds() {
            for value in [max, max.saturating_add(1), max.saturating_add(2)] {
                self.threshold_cases.extend(cases_reaching(quantity, value, self.limits));
            }
        }

        // Normally the probes are scanned again from the start. But without a search for new
        // models, the set of candidates only shrinks. A probe that did not distinguish the
        // candidates before cannot do so now, so the scan can continue where it stopped.
        let continues_with_same_candidates =
            was_plain && model.is_plain() && self.depth == TestDepth::WithoutSearch;
        if !continues_with_same_candidates {
            self.probes_seen = 0;
        }
    }

    fn next_threshold_case(&mut self, candidates: &CandidateModels) -> Option<Case> {
        while let Some(case) = self.threshold_cases.pop() {
            if !candidates.has_result_on(&case) {
                return Some(case);
            }
        }
        None
    }

    fn next_probe(&mut self, candidates: &CandidateModels) -> Option<Case> {
        let probes = probes::all();
        let is_composed = self.model.is_some_and(|model| !model.is_plain());
        while self.probes_seen < probes.len() {
            // Go forwards for a plain model, because the first probes are the smallest and make
            // good counterexamples. Go backwards for a composed model, which needs the more varied
            // probes at the end.
            let index =
                if is_composed { probes.len() - 1 - self.probes_seen } else { self.probes_seen };
            self.probes_seen += 1;
            if self.take_if_useful(&probes[index], candidates) {
                return Some(probes[index].case.clone());
            }
        }
        None
    }

    /// Returns whether `probe` is worth running. If so, it counts towards `cases_wanted`,
    /// `extra_probes_left` and `time_outs_left`, as far as they apply to it.
    fn take_if_useful(&mut self, probe: &Predictions, candidates: &CandidateModels) -> bool {
        let output = self.model.and_then(|model| probe.certain_output(model));
        let is_wanted_for = |simpler: &SimplerModel| {
            simpler.cases_wanted > 0
                && output.is_some_and(|output| output != probe.run_of(simpler.model).predicted)
        };
        let is_wanted = self.extra_probes_left > 0
            || self.simpler_models.iter().any(is_wanted_for)
            || candidates.disagree_on(probe);
        let times_out = output == Some(Predicted::NeverEnds);

        if !is_wanted
            || (times_out && self.time_outs_left == 0)
            || !probe.case.is_within(self.limits)
            || candidates.has_result_on(&probe.case)
        {
            return false;
        }

        for simpler in &mut self.simpler_models {
            if is_wanted_for(simpler) {
                simpler.cases_wanted -= 1;
            }
        }
        self.extra_probes_left = self.extra_probes_left.saturating_sub(1);
        self.time_outs_left -= usize::from(times_out);
        true
    }
}
