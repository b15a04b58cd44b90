//! The result of a diagnosis, and the sentences in which reports present it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Growth, Observed, Pattern, PlainCause, Sample};
use crate::snake::mistakes::{Model, Predicted};
use crate::text::{Message, Separator, ToMessage, messages};

/// With fewer failures than this, a mistake may match them by chance.
const CONVINCING_FAILURES: usize = 3;

/// Why a solver fails. Shards store this, so its serialised names must not change.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Diagnosis {
    /// Known mistakes explain every result.
    Known {
        /// The alternative explanations, with the likeliest first. There is at least one.
        #[serde(rename = "fits")]
        models: Vec<NamedModel>,
        results: usize,
        failures: usize,
        /// Whether the first model is composed, and could not be tested on new cases.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        is_untested: bool,
    },
    /// No known mistake explains the results.
    Unknown { in_common: Vec<Pattern> },
    /// The solver is flaky: it answers differently on the same input.
    Unsteady,
    /// The cause has nothing to do with the rules of the game.
    Plain(PlainCause),
    /// The solver prints this number on every case.
    Constant(u32),
    /// The solver is right wherever it finishes, and its time grows with one of these formulas.
    /// The likeliest is first.
    Slow(Vec<Growth>),
    /// A sanitizer finds undefined behaviour, and the solver crashes or its answers depend on the
    /// build.
    Undefined,
    /// A known mistake may be the cause, but none can be named.
    Undecided(Doubt),
}

/// A model that a diagnosis names, because it matches all of a solver's results.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct NamedModel {
    #[serde(rename = "form")]
    pub model: Model,
    /// Whether the other variants of its mistakes are ruled out, so that its labels can be trusted.
    #[serde(rename = "is_only_form")]
    pub is_only_variant: bool,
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

    /// The reason why no mistake can be named.
    #[derive(Copy, Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum Doubt {
        FewResults,
        LongGames,
        Interrupted,
    }

    /// One line of a diagnosis in a report.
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
    /// Returns [`Diagnosis::Constant`] if the solver always printed the same number, on cases with
    /// several different answers.
    pub fn if_constant(samples: &[Sample]) -> Option<Self> {
        let answers: BTreeSet<_> = samples.iter().map(|sample| sample.answer).collect();
        let first = samples.first()?.observed;
        let Observed::Modelled(Predicted::Prints(number)) = first else {
            return None;
        };
        let is_constant = answers.len() >= CONVINCING_FAILURES
            && samples.iter().all(|sample| sample.observed == first);
        is_constant.then_some(Self::Constant(number))
    }

    /// Returns the models that match the results, with the likeliest first.
    pub fn models(&self) -> impl Iterator<Item = Model> {
        let models = match self {
            Self::Known { models, .. } => &models[..],
            _ => &[],
        };
        models.iter().map(|named| named.model)
    }

    /// Returns the likeliest model, which the `model` column and a replay in the terminal show.
    pub fn first_model(&self) -> Option<Model> {
        self.models().next()
    }

    pub fn names_a_cause(&self) -> bool {
        !matches!(self, Self::Unknown { .. } | Self::Undecided(_))
    }

    /// Adds the place in the game where the failure begins, if no cause is named. It goes before
    /// the other findings.
    pub fn add_first_wrong(&mut self, found: Option<Pattern>) {
        if let Self::Unknown { in_common } = self
            && let Some(found) = found
        {
            in_common.insert(0, found);
        }
    }

    /// Drops the findings that would reveal something about the failing cases.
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

    /// Returns the lines that say what is wrong, without those about the strength of the evidence.
    pub fn causes(&self) -> impl Iterator<Item = Explanation> + use<> {
        self.explanation().into_iter().filter(|line| {
            !matches!(line, Explanation::LittleEvidence { .. } | Explanation::Untested)
        })
    }

    /// Returns for each named cause what to look for in the code, and what to change.
    pub fn fixes(&self) -> Vec<Message> {
        match self {
            Self::Slow(growth) => growth.iter().take(1).map(|likeliest| likeliest.fix()).collect(),
            _ => self.models().map(Model::fix).collect(),
        }
    }

    /// Returns what the failures have in common. It is empty if a cause is named.
    pub fn in_common(&self) -> Message {
        match self {
            Self::Unknown { in_common } => Message::join(Separator::Semicolon, in_common),
            _ => Message::default(),
        }
    }

    /// Returns the lines of the diagnosis, as reports show them.
    pub fn explanation(&self) -> Vec<Explanation> {
        match *self {
            Self::Known { ref models, results, failures, is_untested } => {
                let mut lines = Vec::new();
                for named in models {
                    let name = named.name();
                    let sentence = named.model.sentence();
                    if lines.is_empty() {
                        lines.push(Explanation::Mistake { name, sentence });
                    } else {
                        lines.push(Explanation::OrMistake { name, sentence });
                    }
                }
                if failures < CONVINCING_FAILURES {
                    lines.push(Explanation::LittleEvidence { failures, cases: results });
                }
                if is_untested {
                    lines.push(Explanation::Untested);
                }
                lines
            }
            Self::Unknown { .. } => vec![Explanation::Unknown { in_common: self.in_common() }],
            Self::Unsteady => vec![Explanation::Unsteady],
            // The note of the failing run already explains a plain cause.
            Self::Plain(_) => Vec::new(),
            Self::Constant(number @ (0 | 1)) => vec![Explanation::EndsAtOnce(number)],
            Self::Constant(number) => vec![Explanation::Constant(number)],
            Self::Slow(ref growth) => vec![Explanation::Slow(growth.first().to_message())],
            Self::Undefined => vec![Explanation::Undefined],
            Self::Undecided(doubt) => vec![Explanation::Undecided(doubt)],
        }
    }
}

/// Gives the value of the `diagnosis` column.
impl ToMessage for Diagnosis {
    fn to_message(&self) -> Message {
        match self {
            Self::Known { models, .. } => {
                Message::join(Separator::Or, models.iter().map(|named| named.model.short_name()))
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

impl NamedModel {
    /// Returns the name of the model, with its labels only if they can be trusted.
    fn name(self) -> Message {
        if self.is_only_variant { self.model.to_message() } else { self.model.short_name() }
    }
}
