//! The Snake-specific finding about a failing solver, and its text in reports.

use std::any::Any;
use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Growth, Observed, Pattern, Sample};
use crate::diagnosis::Diagnosis;
use crate::problem::Finding;
use crate::snake::mistakes::{Model, Predicted};
use crate::text::{Message, Separator, ToMessage, messages};

/// With fewer failures than this, a mistake may match them by chance.
const CONVINCING_FAILURES: usize = 3;

/// Why a solver fails. Shards store this, so its serialised names must not change.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GameFinding {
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
    /// The solver prints this number on every case.
    Constant(u32),
    /// The solver is right wherever it finishes, and its time grows with one of these formulas.
    /// The likeliest is first.
    Slow(Vec<Growth>),
    /// A known mistake may be the cause, but the evidence does not identify one.
    Undecided(Doubt),
}

/// A model that a diagnosis names, because it matches all of a solver's results.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct NamedModel {
    #[serde(rename = "form")]
    pub model: Model,
    /// Whether the other variants of the same mistakes are ruled out. Only then are the variant
    /// labels shown.
    #[serde(rename = "is_only_form")]
    pub is_only_variant: bool,
}

messages! {
    enum DiagnosisName {
        Unknown,
        Constant,
        Slow,
        Undecided,
    }

    /// The reason why no mistake can be named.
    #[derive(Copy, Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum Doubt {
        /// There are too few results to rule out a match by chance.
        FewResults,
        /// The games are too long to simulate every model within the budget.
        LongGames,
        Interrupted,
    }

    /// One line of a diagnosis in a report.
    pub enum Explanation {
        /// The likeliest mistake.
        Mistake { name: Message, sentence: Message },
        /// Another mistake that matches the results equally well.
        OrMistake { name: Message, sentence: Message },
        /// A caveat that the diagnosis rests on few failures.
        LittleEvidence { failures: usize, cases: usize },
        /// A caveat that the model was not tested on new cases.
        Untested,
        /// The solver is correct but slow. The message says what its time grows with.
        Slow(Message),
        /// No known mistake matches the results.
        Unknown { in_common: Message },
        /// The solver always prints this number.
        Constant(u32),
        /// The solver always prints 0 or 1, as if every game ended immediately.
        EndsAtOnce(u32),
        Undecided(Doubt),
    }
}

impl GameFinding {
    /// Returns [`GameFinding::Constant`] if the solver always printed the same number, on cases with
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

    /// Returns the lines of the diagnosis, as reports show them.
    fn lines(&self) -> Vec<Explanation> {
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
            Self::Constant(number @ (0 | 1)) => vec![Explanation::EndsAtOnce(number)],
            Self::Constant(number) => vec![Explanation::Constant(number)],
            Self::Slow(ref growth) => vec![Explanation::Slow(growth.first().to_message())],
            Self::Undecided(doubt) => vec![Explanation::Undecided(doubt)],
        }
    }
}

impl Finding for GameFinding {
    fn names_a_cause(&self) -> bool {
        !matches!(self, Self::Unknown { .. } | Self::Undecided(_))
    }

    fn names_a_model(&self) -> bool {
        matches!(self, Self::Known { .. })
    }

    fn explanation(&self) -> Vec<Message> {
        self.lines().into_iter().map(Message::from).collect()
    }

    fn causes(&self) -> Vec<Message> {
        let causes = self.lines().into_iter().filter(|line| {
            !matches!(line, Explanation::LittleEvidence { .. } | Explanation::Untested)
        });
        causes.map(Message::from).collect()
    }

    fn fixes(&self) -> Vec<Message> {
        match self {
            Self::Slow(growth) => growth.iter().take(1).map(|likeliest| likeliest.fix()).collect(),
            _ => self.models().map(Model::fix).collect(),
        }
    }

    fn in_common(&self) -> Message {
        match self {
            Self::Unknown { in_common } => Message::join(Separator::Semicolon, in_common),
            _ => Message::default(),
        }
    }

    fn without_cases(&self) -> Arc<dyn Finding> {
        let mut finding = self.clone();
        if let Self::Unknown { in_common } = &mut finding {
            in_common.retain(|pattern| {
                !matches!(
                    pattern,
                    Pattern::SharedClaims { .. } | Pattern::Always(Predicted::Prints(_))
                )
            });
        }
        Arc::new(finding)
    }

    fn stored(&self) -> serde_json::Result<serde_json::Value> {
        serde_json::to_value(self)
    }
}

/// Lets reports get the Snake models out of a problem-independent `Diagnosis`.
pub trait NamesModels {
    /// Returns the models, with the likeliest first. A diagnosis of another problem has none.
    fn models(&self) -> impl Iterator<Item = Model>;
}

impl NamesModels for Diagnosis {
    fn models(&self) -> impl Iterator<Item = Model> {
        let finding = self.finding().and_then(|finding| (finding as &dyn Any).downcast_ref());
        finding.into_iter().flat_map(GameFinding::models)
    }
}

/// Formats the value of the `diagnosis` column.
impl ToMessage for GameFinding {
    fn to_message(&self) -> Message {
        match self {
            Self::Known { models, .. } => {
                Message::join(Separator::Or, models.iter().map(|named| named.model.short_name()))
            }
            Self::Unknown { .. } => DiagnosisName::Unknown.into(),
            Self::Constant(_) => DiagnosisName::Constant.into(),
            Self::Slow(_) => DiagnosisName::Slow.into(),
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
