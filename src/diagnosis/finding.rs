//! The `Diagnosis` type: why a solver fails, as data. Shards store it under these names.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Observed, Pattern, PlainCause, Sample};
use crate::mistakes::{Form, Predicted};
use crate::text::{Message, Separator, ToMessage, messages};

/// With fewer failures than this, a mistake may fit by chance.
const CONVINCING_FAILURES: usize = 3;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Diagnosis {
    /// Each of `fits` explains every result. There is one for each matching mistake, and at least
    /// one.
    Known {
        fits: Vec<Fit>,
        results: usize,
        failures: usize,
    },
    Unknown {
        in_common: Vec<Pattern>,
    },
    /// The solver is flaky: it answers differently on the same input.
    Unsteady,
    Plain(PlainCause),
    /// It prints this number on every case.
    Constant(u32),
    /// A known mistake may fit, but none can be named.
    Undecided(Doubt),
}

/// A form of a mistake that matches a solver's results.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Fit {
    pub form: &'static Form,
    /// Whether the other forms of its mistake are ruled out, so that its label can be trusted.
    pub is_only_form: bool,
}

messages! {
    enum DiagnosisName {
        Unknown,
        Unsteady,
        Constant,
        Undecided,
    }

    #[derive(Copy, Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum Doubt {
        FewResults,
        LongGames,
        Interrupted,
    }

    pub enum Explanation {
        Mistake { name: Message, sentence: Message },
        OrMistake { name: Message, sentence: Message },
        LittleEvidence { failures: usize, cases: usize },
        Unknown { in_common: Message },
        Unsteady,
        Constant(u32),
        Undecided(Doubt),
    }
}

impl Diagnosis {
    /// Some if the solver printed one number on cases with several different answers.
    pub fn if_constant(samples: &[Sample]) -> Option<Self> {
        let answers: BTreeSet<_> = samples.iter().map(|it| it.answer).collect();
        match samples.first()?.observed {
            first @ Observed::Modelled(Predicted::Prints(number))
                if answers.len() >= CONVINCING_FAILURES
                    && samples.iter().all(|it| it.observed == first) =>
            {
                Some(Self::Constant(number))
            }
            _ => None,
        }
    }

    /// The forms that fit, the likeliest first.
    pub fn forms(&self) -> impl Iterator<Item = &'static Form> {
        let fits = match self {
            Self::Known { fits, .. } => &fits[..],
            _ => &[],
        };
        fits.iter().map(|fit| fit.form)
    }

    /// The form that a replay in the terminal shows.
    pub fn first_form(&self) -> Option<&'static Form> {
        self.forms().next()
    }

    pub fn names_a_cause(&self) -> bool {
        !matches!(self, Self::Unknown { .. } | Self::Undecided(_))
    }

    /// Drops each mistake that the diagnosis of further runs rules out.
    pub fn narrow(&mut self, further: &Self) {
        match (&mut *self, further) {
            (Self::Known { .. }, Self::Unsteady) => *self = Self::Unsteady,
            (Self::Known { fits, .. }, Self::Known { .. } | Self::Unknown { .. }) => {
                fits.retain(|fit| {
                    (further.forms()).any(|it| it.mistake.name == fit.form.mistake.name)
                });
                if fits.is_empty() {
                    *self = Self::Unknown {
                        in_common: Vec::new(),
                    };
                }
            }
            _ => {}
        }
    }

    /// The lines that say what is wrong, without those on the evidence.
    pub fn causes(&self) -> impl Iterator<Item = Explanation> + use<> {
        let lines = self.explanation().into_iter();
        lines.filter(|it| !matches!(it, Explanation::LittleEvidence { .. }))
    }

    pub fn in_common(&self) -> Message {
        match self {
            Self::Unknown { in_common } => Message::join(Separator::Semicolon, in_common),
            _ => Message::default(),
        }
    }

    /// The lines of the diagnosis, as reports show them.
    pub fn explanation(&self) -> Vec<Explanation> {
        match *self {
            Self::Known {
                ref fits,
                results: cases,
                failures,
            } => {
                let lines = fits.iter().enumerate().map(|(index, fit)| {
                    let (name, sentence) = (fit.name(), fit.form.mistake.sentence());
                    match index {
                        0 => Explanation::Mistake { name, sentence },
                        _ => Explanation::OrMistake { name, sentence },
                    }
                });
                let caution = Explanation::LittleEvidence { failures, cases };
                lines
                    .chain((failures < CONVINCING_FAILURES).then_some(caution))
                    .collect()
            }
            Self::Unknown { .. } => vec![Explanation::Unknown {
                in_common: self.in_common(),
            }],
            Self::Unsteady => vec![Explanation::Unsteady],
            // The note says it.
            Self::Plain(_) => Vec::new(),
            Self::Constant(number) => vec![Explanation::Constant(number)],
            Self::Undecided(doubt) => vec![Explanation::Undecided(doubt)],
        }
    }
}

/// The value of the `diagnosis` column.
impl ToMessage for Diagnosis {
    fn to_message(&self) -> Message {
        match self {
            Self::Known { fits, .. } => {
                Message::join(Separator::Or, fits.iter().map(|it| &it.form.mistake.name))
            }
            Self::Unknown { .. } => DiagnosisName::Unknown.into(),
            Self::Unsteady => DiagnosisName::Unsteady.into(),
            Self::Plain(cause) => cause.to_message(),
            Self::Constant(_) => DiagnosisName::Constant.into(),
            Self::Undecided(_) => DiagnosisName::Undecided.into(),
        }
    }
}

impl Fit {
    fn name(self) -> Message {
        match self.is_only_form {
            true => self.form.to_message(),
            false => self.form.mistake.named(None),
        }
    }
}
