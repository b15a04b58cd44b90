//! Narrowing down which known mistakes still match every result of a solver.

use std::sync::OnceLock;

use super::{Diagnosis, Fit, Observed};
use crate::game::{AppleIndex, Case, Second, solve};
use crate::judge::Verdict;
use crate::mistakes::{Form, Played, Predicted, forms};

/// What each form would do on one case. A form is simulated at most once, on demand.
pub struct Predictions<'a> {
    pub case: &'a Case,
    pub answer: Second,
    apples: AppleIndex,
    /// Indexed like [`forms`].
    played: Vec<OnceLock<Played>>,
}

impl<'a> Predictions<'a> {
    pub fn of(case: &'a Case) -> Self {
        Self {
            case,
            answer: solve(case).answer,
            apples: AppleIndex::of(case),
            played: vec![OnceLock::new(); forms().len()],
        }
    }

    /// The first of the forms with this name that fails the case.
    pub fn first_to_fail(&self, mistake: &str) -> Option<&'static Form> {
        let mut named = (forms().iter().enumerate()).filter(|(_, it)| it.mistake.name == mistake);
        let failing =
            named.find(|&(it, _)| self.played(it).predicted != Predicted::Prints(self.answer.0));
        failing.map(|(_, form)| form)
    }

    fn played(&self, form: usize) -> Played {
        *self.played[form].get_or_init(|| {
            let horizon = Second(self.answer.0.saturating_mul(2).max(1 << 20));
            (forms()[form].model).play(self.case, &self.apples, horizon, |_, _| {})
        })
    }
}

#[derive(Debug, Clone)]
pub struct Hypotheses {
    left: Vec<Hypothesis>,
    results: usize,
    failures: usize,
}

#[derive(Debug, Clone, Copy)]
struct Hypothesis {
    /// The index in [`forms`].
    form: usize,
    /// The failures that the form predicted exactly.
    matched_failures: usize,
}

impl Default for Hypotheses {
    fn default() -> Self {
        let all = (0..forms().len()).map(|form| Hypothesis {
            form,
            matched_failures: 0,
        });
        Self {
            left: all.collect(),
            results: 0,
            failures: 0,
        }
    }
}

impl Hypotheses {
    /// Drops the forms that predict another result. A failure drops the most, so observe one first.
    pub fn observe(&mut self, predictions: &Predictions, observed: Observed) {
        let failed = !observed.is_right(predictions.answer);
        self.results += 1;
        self.failures += usize::from(failed);
        self.left.retain_mut(|hypothesis| {
            let played = predictions.played(hypothesis.form);
            let is_exact = observed.is(played.predicted);
            hypothesis.matched_failures += usize::from(failed && is_exact);
            is_exact || played.lost_tail
        });
    }

    pub fn are_all_cleared(&self) -> bool {
        self.left.is_empty()
    }

    /// Whether the result of this case would rule out one mistake and leave another.
    pub fn are_told_apart_by(&self, predictions: &Predictions) -> bool {
        let mut outputs = self.certain_outputs(predictions);
        let first = outputs.next();
        outputs.any(|predicted| Some(predicted) != first)
    }

    /// Whether a remaining form would fail the case; with `verdict`, in that way.
    pub fn would_fail(&self, predictions: &Predictions, verdict: Option<Verdict>) -> bool {
        let mut outputs = self
            .left
            .iter()
            .map(|it| predictions.played(it.form).predicted);
        outputs.any(|predicted| {
            let earned = match predicted {
                Predicted::Crashes => Verdict::RunTimeError,
                _ => Verdict::WrongAnswer,
            };
            predicted != Predicted::Prints(predictions.answer.0)
                && verdict.is_none_or(|it| it == earned)
        })
    }

    /// Whether a pass on this case would rule out a remaining form.
    pub fn would_surely_fail(&self, predictions: &Predictions) -> bool {
        (self.certain_outputs(predictions))
            .any(|predicted| predicted != Predicted::Prints(predictions.answer.0))
    }

    /// None unless some form explains every result.
    pub fn diagnosis(&self) -> Option<Diagnosis> {
        // A model that has lost its tail matches any result, so that alone is no evidence for it.
        let best = self.left.iter().map(|it| it.matched_failures).max()?;
        if best == 0 || 2 * best < self.failures {
            return None;
        }
        let fitting = self.left.iter().filter(|it| it.matched_failures == best);
        let mut named: Vec<Fit> = Vec::new();
        for form in fitting.map(|it| &forms()[it.form]) {
            match named.last_mut() {
                Some(last) if last.form.mistake.name == form.mistake.name => {
                    last.is_only_form = false;
                }
                _ => named.push(Fit {
                    form,
                    is_only_form: true,
                }),
            }
        }
        Some(Diagnosis::Known {
            fits: named,
            results: self.results,
            failures: self.failures,
        })
    }

    fn certain_outputs(&self, predictions: &Predictions) -> impl Iterator<Item = Predicted> {
        let played = self.left.iter().map(|it| predictions.played(it.form));
        played.filter(|it| !it.lost_tail).map(|it| it.predicted)
    }
}
