//! The forms of known mistakes that have explained all that a solver has done so far.

use std::sync::OnceLock;

use super::{Conduct, Diagnosis, Named};
use crate::game::{AppleIndex, Case, Second, solve};
use crate::judge::Verdict;
use crate::mistakes::{Fate, Form, Played, forms};

/// What each form would do on one case. A form is played once, and only if it is asked about.
pub struct Forecast<'a> {
    pub case: &'a Case,
    pub answer: Second,
    apples: AppleIndex,
    /// By the place in [`forms`].
    played: Vec<OnceLock<Played>>,
}

impl<'a> Forecast<'a> {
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
        let failing = named.find(|&(it, _)| self.played(it).fate != Fate::Prints(self.answer.0));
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
pub struct Suspects {
    left: Vec<Suspect>,
    results: usize,
    failures: usize,
}

#[derive(Debug, Clone, Copy)]
struct Suspect {
    /// Its place in [`forms`].
    form: usize,
    /// The failures that it foretold exactly.
    foretold: usize,
}

impl Default for Suspects {
    fn default() -> Self {
        let all = (0..forms().len()).map(|form| Suspect { form, foretold: 0 });
        Self {
            left: all.collect(),
            results: 0,
            failures: 0,
        }
    }
}

impl Suspects {
    /// Drops those that would have done something else. A failure drops most, so tell one first.
    pub fn hear(&mut self, forecast: &Forecast, conduct: Conduct) {
        let failed = !conduct.is_right(forecast.answer);
        self.results += 1;
        self.failures += usize::from(failed);
        self.left.retain_mut(|suspect| {
            let played = forecast.played(suspect.form);
            let is_exact = conduct.is(played.fate);
            suspect.foretold += usize::from(failed && is_exact);
            is_exact || played.strayed
        });
    }

    pub fn are_all_cleared(&self) -> bool {
        self.left.is_empty()
    }

    /// Whether the result of this case would rule out one mistake and leave another.
    pub fn are_told_apart_by(&self, forecast: &Forecast) -> bool {
        let mut fates = self.certain_fates(forecast);
        let first = fates.next();
        fates.any(|fate| Some(fate) != first)
    }

    /// Whether one of them would fail the case; with `verdict`, in that way.
    pub fn would_fail(&self, forecast: &Forecast, verdict: Option<Verdict>) -> bool {
        let mut fates = self.left.iter().map(|it| forecast.played(it.form).fate);
        fates.any(|fate| {
            let earned = match fate {
                Fate::Crashes => Verdict::RunTimeError,
                _ => Verdict::WrongAnswer,
            };
            fate != Fate::Prints(forecast.answer.0) && verdict.is_none_or(|it| it == earned)
        })
    }

    /// Whether a pass on this case would clear one of them.
    pub fn would_surely_fail(&self, forecast: &Forecast) -> bool {
        (self.certain_fates(forecast)).any(|fate| fate != Fate::Prints(forecast.answer.0))
    }

    /// None unless some form explains every result.
    pub fn diagnosis(&self) -> Option<Diagnosis> {
        // A model that has strayed fits anything, so that alone must not convict it.
        let best = self.left.iter().map(|it| it.foretold).max()?;
        if best == 0 || 2 * best < self.failures {
            return None;
        }
        let fitting = self.left.iter().filter(|it| it.foretold == best);
        let mut named: Vec<Named> = Vec::new();
        for form in fitting.map(|it| &forms()[it.form]) {
            match named.last_mut() {
                Some(last) if last.form.mistake.name == form.mistake.name => {
                    last.is_only_form = false;
                }
                _ => named.push(Named {
                    form,
                    is_only_form: true,
                }),
            }
        }
        Some(Diagnosis::Known {
            forms: named,
            results: self.results,
            failures: self.failures,
        })
    }

    fn certain_fates(&self, forecast: &Forecast) -> impl Iterator<Item = Fate> {
        let played = self.left.iter().map(|it| forecast.played(it.form));
        played.filter(|it| !it.strayed).map(|it| it.fate)
    }
}
