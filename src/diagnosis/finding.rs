//! The `Diagnosis` type: why a solver fails, as data. Shards store it under these names.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Growth, Observed, Pattern, PlainCause, Sample};
use crate::mistakes::{Model, Predicted};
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
        /// Whether the first is composed, and the solver could not be run on new cases.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        is_untested: bool,
    },
    Unknown {
        in_common: Vec<Pattern>,
    },
    /// The solver is flaky: it answers differently on the same input.
    Unsteady,
    Plain(PlainCause),
    /// It prints this number on every case.
    Constant(u32),
    /// It is right wherever it finishes, and its time grows with one of these. The best fit is first.
    Slow(Vec<Growth>),
    /// A sanitizer finds undefined behaviour, and it crashes or its answers change with the build.
    Undefined,
    /// A known mistake may fit, but none can be named.
    Undecided(Doubt),
}

/// A model that matches a solver's results.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Fit {
    #[serde(rename = "form")]
    pub model: Model,
    /// Whether the other forms of its mistake are ruled out, so that its label can be trusted.
    pub is_only_form: bool,
}

messages! {
    enum DiagnosisName {
        Unknown,
        Unsteady,
        Constant,
        Slow,
        Undefined,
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
        Untested,
        Slow(Message),
        Undefined,
        Unknown { in_common: Message },
        Unsteady,
        Constant(u32),
        EndsAtOnce(u32),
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

    /// The models that fit, the likeliest first.
    pub fn models(&self) -> impl Iterator<Item = Model> {
        let fits = match self {
            Self::Known { fits, .. } => &fits[..],
            _ => &[],
        };
        fits.iter().map(|fit| fit.model)
    }

    /// The model of the `model` column, and of a replay in the terminal.
    pub fn first_model(&self) -> Option<Model> {
        self.models().next()
    }

    pub fn names_a_cause(&self) -> bool {
        !matches!(self, Self::Unknown { .. } | Self::Undecided(_))
    }

    /// Puts what cut-down games have shown before the other findings, where no cause is named.
    pub fn add_first_wrong(&mut self, found: Option<Pattern>) {
        if let (Self::Unknown { in_common }, Some(found)) = (self, found) {
            in_common.insert(0, found);
        }
    }

    /// Drops what the failing cases have in common, which describes them.
    pub fn forget_cases(&mut self) {
        if let Self::Unknown { in_common } = self {
            in_common.retain(|pattern| {
                !matches!(
                    pattern,
                    Pattern::SharedClaims { .. } | Pattern::Always(Predicted::Prints(_))
                )
            });
        }
    }

    /// The lines that say what is wrong, without those on the evidence.
    pub fn causes(&self) -> impl Iterator<Item = Explanation> + use<> {
        let lines = self.explanation().into_iter();
        lines.filter(|it| !matches!(it, Explanation::LittleEvidence { .. } | Explanation::Untested))
    }

    /// What to look for in the code and what to change, for each cause that is named.
    pub fn fixes(&self) -> Vec<Message> {
        match self {
            Self::Slow(growth) => growth.iter().map(|it| it.fix()).take(1).collect(),
            _ => self.models().map(Model::fix).collect(),
        }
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
            Self::Known { ref fits, results: cases, failures, is_untested } => {
                let lines = fits.iter().enumerate().map(|(index, fit)| {
                    let (name, sentence) = (fit.name(), fit.model.sentence());
                    match index {
                        0 => Explanation::Mistake { name, sentence },
                        _ => Explanation::OrMistake { name, sentence },
                    }
                });
                let caution = Explanation::LittleEvidence { failures, cases };
                lines
                    .chain((failures < CONVINCING_FAILURES).then_some(caution))
                    .chain(is_untested.then_some(Explanation::Untested))
                    .collect()
            }
            Self::Unknown { .. } => vec![Explanation::Unknown { in_common: self.in_common() }],
            Self::Unsteady => vec![Explanation::Unsteady],
            // The note says it.
            Self::Plain(_) => Vec::new(),
            Self::Constant(number @ (0 | 1)) => vec![Explanation::EndsAtOnce(number)],
            Self::Constant(number) => vec![Explanation::Constant(number)],
            Self::Slow(ref growth) => vec![Explanation::Slow(growth.first().to_message())],
            Self::Undefined => vec![Explanation::Undefined],
            Self::Undecided(doubt) => vec![Explanation::Undecided(doubt)],
        }
    }
}

/// The value of the `diagnosis` column.
impl ToMessage for Diagnosis {
    fn to_message(&self) -> Message {
        match self {
            Self::Known { fits, .. } => {
                Message::join(Separator::Or, fits.iter().map(|it| it.model.short_name()))
            }
            Self::Unknown { .. } => DiagnosisName::Unknown.into(),
            Self::Unsteady => DiagnosisName::Unsteady.into(),
            Self::Plain(cause) => cause.to_message(),
            Self::Constant(_) => DiagnosisName::Constant.into(),
            Self::Slow(_) => DiagnosisName::Slow.into(),
            Self::Undefined => DiagnosisName::Undefined.into(),
            Self::Undecided(_) => DiagnosisName::Undecided.into(),
        }
    }
}

impl Fit {
    fn name(self) -> Message {
        match self.is_only_form {
            true => self.model.to_message(),
            false => self.model.short_name(),
        }
    }
}
