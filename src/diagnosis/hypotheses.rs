//! Narrowing down which known mistakes still match every result of a solver.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use super::{Diagnosis, Doubt, Fit, Observed, Sample};
use crate::game::{AppleIndex, Case, Second, solve};
use crate::judge::Verdict;
use crate::mistakes::{Form, Played, Predicted, forms};
use crate::progress::Progress;

/// The simulated seconds that a solver's diagnosis may take: about a second of work. Each result
/// adds the second number, and twice its own game.
const BASE_BUDGET: u64 = 20_000_000;
const BUDGET_PER_RESULT: u64 = 100_000;
/// A mistake is named only if chance would fit the results about once in 2 to this power. Some 400
/// forms are tried, which takes nine of these bits.
const MIN_EVIDENCE_BITS: f64 = 12.0;
/// Wrong answers are mostly near the right one, so predicting one is worth little.
const BITS_PER_WRONG_NUMBER: f64 = 3.0;
/// Passes show that the solver plays the game at all. So do many different numbers.
const MIN_PASSES: usize = 2;
const WRONG_NUMBERS_FOR_NO_PASS: usize = 8;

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
        Self::with_answer(case, solve(case).answer)
    }

    pub fn with_answer(case: &'a Case, answer: Second) -> Self {
        Self {
            case,
            answer,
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
            (forms()[form].model).play(self.case, &self.apples, self.horizon(), |_, _| {})
        })
    }

    fn horizon(&self) -> Second {
        Second(self.answer.0.saturating_mul(2).max(1 << 20))
    }

    /// The work of a game, in simulated seconds. Setting up its apples counts too.
    fn work_of(&self, seconds: Second) -> u64 {
        u64::from(seconds.0) + self.case.apples().len() as u64 / 32
    }
}

#[derive(Debug, Clone)]
pub struct Hypotheses {
    left: Vec<Hypothesis>,
    results: usize,
    failures: usize,
    /// The different wrong numbers that the solver has printed.
    wrong_numbers: BTreeSet<u32>,
    /// The simulated seconds that may still be spent. None once a result could not be compared.
    budget: Option<u64>,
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
            wrong_numbers: BTreeSet::new(),
            budget: Some(BASE_BUDGET),
        }
    }
}

impl Hypotheses {
    /// All forms; or none if most failures are of a kind that no form predicts, such as time-outs.
    pub fn that_may_fit(samples: &[Sample]) -> Self {
        let failures = samples.iter().filter(|it| !it.observed.is_right(it.answer));
        let (modelled, others): (Vec<&Sample>, Vec<_>) =
            failures.partition(|it| matches!(it.observed, Observed::Modelled(_) | Observed::Blank));
        let mut hypotheses = Self::default();
        hypotheses.left.retain(|_| modelled.len() >= others.len());
        hypotheses
    }

    /// Drops the forms that predict another result. A failure drops the most, so observe one first.
    /// A game that another solver's diagnosis has played counts against the budget all the same.
    pub fn observe(
        &mut self,
        predictions: &Predictions,
        observed: Observed,
        progress: &dyn Progress,
    ) {
        let failed = !observed.is_right(predictions.answer);
        self.results += 1;
        self.failures += usize::from(failed);
        if let (true, Observed::Modelled(Predicted::Prints(number))) = (failed, observed) {
            self.wrong_numbers.insert(number);
        }
        let (right_game, budget) = (predictions.work_of(predictions.answer), &mut self.budget);
        *budget = budget.map(|it| it + BUDGET_PER_RESULT + 2 * right_game);
        self.left.retain_mut(|hypothesis| {
            let Some(left) = budget
                .take()
                .filter(|&it| it >= right_game && !progress.is_interrupted())
            else {
                return true;
            };
            let played = predictions.played(hypothesis.form);
            let seconds = played
                .stop
                .map_or(predictions.horizon(), |(second, _)| second);
            *budget = Some(left.saturating_sub(predictions.work_of(seconds)));
            let is_exact = observed.is(played.predicted);
            hypothesis.matched_failures += usize::from(failed && is_exact);
            is_exact || played.lost_tail
        });
    }

    /// Whether a further result could change anything.
    pub fn are_open(&self) -> bool {
        !self.left.is_empty() && self.budget.is_some()
    }

    /// Whether the remaining forms can all be simulated on the case within the budget.
    pub fn can_afford(&self, predictions: &Predictions) -> bool {
        let work = self.left.len() as u64 * predictions.work_of(predictions.answer);
        self.budget
            .is_some_and(|budget| work <= budget.min(BASE_BUDGET) / 4)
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

    /// None if no form explains every result.
    pub fn diagnosis(&self) -> Option<Diagnosis> {
        if self.budget.is_none() {
            return Some(Diagnosis::Undecided(Doubt::LongGames));
        }
        // A model that has lost its tail matches any result, so that alone is no evidence for it.
        let best = self.left.iter().map(|it| it.matched_failures).max()?;
        if best == 0 || 2 * best < self.failures {
            return None;
        }
        if !self.is_convincing(best) {
            return Some(Diagnosis::Undecided(Doubt::FewResults));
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

    /// A form that fits has predicted which cases fail, and what is printed on `matched` of them.
    fn is_convincing(&self, matched: usize) -> bool {
        let (passes, numbers) = (
            self.results - self.failures,
            self.wrong_numbers.len().min(matched),
        );
        let ways_to_place_failures = (1..=matched).map(|it| (passes + it) as f64 / it as f64);
        let bits = ways_to_place_failures.map(f64::log2).sum::<f64>()
            + BITS_PER_WRONG_NUMBER * numbers as f64;
        bits >= MIN_EVIDENCE_BITS && (passes >= MIN_PASSES || numbers >= WRONG_NUMBERS_FOR_NO_PASS)
    }

    fn certain_outputs(&self, predictions: &Predictions) -> impl Iterator<Item = Predicted> {
        let played = self.left.iter().map(|it| predictions.played(it.form));
        played.filter(|it| !it.lost_tail).map(|it| it.predicted)
    }
}
