//! The Snake-specific finding about a failing solver, and its text in reports.
//!
//! A finding may name a *model*, which is a simulated solver with known mistakes. A mistake can be
//! made in several exact ways, called *variants*. A label in the name shows the variant, as in
//! `wall-far (east)`.

use std::any::Any;
use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Growth, Observed, Pattern, RunSummary, SameResult};
use crate::diagnosis::Diagnosis;
use crate::patch::EditKind;
use crate::problem::Finding;
use crate::snake::game::Second;
use crate::snake::mistakes::{Model, Predicted};
use crate::text::{Message, Separator, ToMessage, messages};

/// With fewer failures than this, a mistake may match them by chance.
const CONVINCING_FAILURES: usize = 3;

/// Why a solver fails.
///
/// The serialised names must not change, because they are stored in shards (the result files of a
/// job that is split across machines).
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
        /// Whether the first model may match only by chance, because it has a condition or a second
        /// mistake and could not be tested on new cases.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        is_untested: bool,
    },
    /// No known mistake explains the results.
    Unknown {
        in_common: Vec<Pattern>,
        /// Unconfirmed mistakes that give the solver's result on its counterexample.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        guesses: Vec<Model>,
    },
    /// The solver prints this number on every case.
    Constant(u32),
    /// The solver is right on every case that it finishes in time, and its time grows with one of
    /// these formulas. The likeliest is first.
    Slow(Vec<Growth>),
    /// A known mistake may be the cause, but the evidence does not identify one.
    Undecided(Doubt),
    /// There are too few results to confirm a mistake, but these models give the solver's result on
    /// its counterexample.
    Guessed(Vec<Model>),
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
    enum Explanation {
        /// The likeliest mistake.
        Mistake { name: Message, sentence: Message },
        /// Another mistake that matches the results equally well.
        OrMistake { name: Message, sentence: Message },
        /// A caveat that the diagnosis is based on few failures.
        LittleEvidence { failures: usize, cases: usize },
        /// A caveat that the model was not tested on new cases.
        Untested,
        /// The solver is correct but slow. The message says what its time grows with.
        Slow(Message),
        /// No known mistake matches the results.
        Unknown,
        /// The likeliest unconfirmed mistake. A student is not shown its name.
        Guess { name: Option<Message>, sentence: Message },
        /// A further unconfirmed mistake.
        OtherGuess { name: Option<Message>, sentence: Message },
        /// The advice on how to fix the first of `count` guesses.
        GuessFix { count: usize, fix: Message },
        /// Another mistake that matches equally well, described for a student without its name.
        OtherCause(Message),
        /// Tells a student that no cause could be named, without the reason.
        NotDetermined,
        /// The solver always prints this number.
        Constant(u32),
        /// The solver always prints 0 or 1, as if every game ended immediately.
        EndsAtOnce(u32),
        Undecided(Doubt),
    }
}

/// Who reads the lines of a finding.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Recipient {
    /// Somebody who runs baem, and so can use the names of models and further commands.
    User,
    /// A student who gets only a comment or a feedback page.
    Student,
}

impl GameFinding {
    /// Returns [`GameFinding::Constant`] if the solver always printed the same number, on cases
    /// that have several different answers.
    pub fn if_constant(samples: &[RunSummary]) -> Option<Self> {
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

    fn patterns(&self) -> &[Pattern] {
        match self {
            Self::Unknown { in_common, .. } => in_common,
            _ => &[],
        }
    }

    fn guesses(&self) -> &[Model] {
        match self {
            Self::Unknown { guesses, .. } | Self::Guessed(guesses) => guesses,
            _ => &[],
        }
    }

    /// Returns the conclusion, then what is known of the failures, and then the guesses.
    fn lines(&self, recipient: Recipient) -> Vec<Message> {
        let mut lines = self.conclusion(recipient);
        lines.extend(self.patterns().iter().flat_map(Pattern::lines));

        for (index, &guess) in self.guesses().iter().enumerate() {
            let name = (recipient == Recipient::User).then(|| guess.short_name());
            let sentence = guess.sentence_with_places();
            if index == 0 {
                lines.push(Explanation::Guess { name, sentence }.into());
            } else {
                lines.push(Explanation::OtherGuess { name, sentence }.into());
            }
        }
        lines
    }

    /// Returns the lines that state the cause, or that say that none was found.
    fn conclusion(&self, recipient: Recipient) -> Vec<Message> {
        let line = match *self {
            Self::Known { ref models, .. } if recipient == Recipient::Student => {
                return describe_without_names(models);
            }
            Self::Known { ref models, results, failures, is_untested } => {
                let mut lines = describe_with_names(models);
                if failures < CONVINCING_FAILURES {
                    lines.push(Explanation::LittleEvidence { failures, cases: results }.into());
                }
                if is_untested {
                    lines.push(Explanation::Untested.into());
                }
                return lines;
            }
            Self::Unknown { .. } => Explanation::Unknown,
            Self::Constant(number @ (0 | 1)) => Explanation::EndsAtOnce(number),
            Self::Constant(number) => Explanation::Constant(number),
            Self::Slow(ref growth) => Explanation::Slow(growth.first().to_message()),
            Self::Undecided(_) | Self::Guessed(_) if recipient == Recipient::Student => {
                Explanation::NotDetermined
            }
            Self::Undecided(doubt) => Explanation::Undecided(doubt),
            Self::Guessed(_) => Explanation::Undecided(Doubt::FewResults),
        };
        vec![line.into()]
    }
}

/// Returns a line for each of the alternative `models`, which begins with its name.
fn describe_with_names(models: &[NamedModel]) -> Vec<Message> {
    let mut lines = Vec::new();
    for named in models {
        let name = named.name();
        let sentence = named.model.sentence();
        if lines.is_empty() {
            lines.push(Explanation::Mistake { name, sentence }.into());
        } else {
            lines.push(Explanation::OrMistake { name, sentence }.into());
        }
    }
    lines
}

/// Returns a line for each of the alternative `models`, which describes the model without naming
/// it.
fn describe_without_names(models: &[NamedModel]) -> Vec<Message> {
    let mut lines = Vec::new();
    for named in models {
        let model = named.model;
        let sentence =
            if named.is_only_variant { model.sentence_with_places() } else { model.sentence() };
        if lines.is_empty() {
            lines.push(sentence);
        } else {
            lines.push(Explanation::OtherCause(sentence).into());
        }
    }
    lines
}

impl Finding for GameFinding {
    fn names_a_cause(&self) -> bool {
        !matches!(self, Self::Unknown { .. } | Self::Undecided(_) | Self::Guessed(_))
    }

    fn names_a_model(&self) -> bool {
        matches!(self, Self::Known { .. })
    }

    fn explanation(&self) -> Vec<Message> {
        self.lines(Recipient::User)
    }

    fn causes(&self) -> Vec<Message> {
        self.lines(Recipient::Student)
    }

    fn fixes(&self) -> Vec<Message> {
        match self {
            Self::Slow(growth) => growth.iter().take(1).map(|likeliest| likeliest.fix()).collect(),
            Self::Unknown { .. } | Self::Guessed(_) => {
                let count = self.guesses().len();
                let first_guess = self.guesses().first();
                let guess_fix =
                    first_guess.map(|guess| Explanation::GuessFix { count, fix: guess.fix() });
                let advice = self.patterns().iter().filter_map(Pattern::advice);
                guess_fix.map(Message::from).into_iter().chain(advice).collect()
            }
            _ => self.models().map(Model::fix).collect(),
        }
    }

    fn edit_hints(&self) -> Vec<EditKind> {
        let likeliest_guess = self.guesses().first().copied();
        self.models().chain(likeliest_guess).flat_map(Model::edit_hints).collect()
    }

    fn in_common(&self) -> Message {
        Message::join(Separator::Space, self.patterns().iter().flat_map(Pattern::lines))
    }

    /// Drops the patterns that could reveal a secret case: the claims about the failing cases, and
    /// the number that every failure prints.
    fn without_cases(&self) -> Arc<dyn Finding> {
        let mut finding = self.clone();
        if let Self::Unknown { in_common, .. } = &mut finding {
            in_common.retain(|pattern| {
                !matches!(
                    pattern,
                    Pattern::SharedClaims { .. }
                        | Pattern::Always(SameResult(Predicted::Prints(_)))
                )
            });
        }
        Arc::new(finding)
    }

    fn stored(&self) -> serde_json::Result<serde_json::Value> {
        serde_json::to_value(self)
    }
}

/// Extracts the Snake-specific details from a problem-independent `Diagnosis`. Reports need them to
/// draw a replay.
pub trait SnakeDiagnosis {
    /// Returns the confirmed models, with the likeliest first. A diagnosis of another problem has
    /// none.
    fn models(&self) -> impl Iterator<Item = Model>;

    /// Returns the first second of the counterexample that the solver gets wrong, if no model
    /// explains the failure and that second was found.
    fn first_wrong_second(&self) -> Option<Second>;
}

impl SnakeDiagnosis for Diagnosis {
    fn models(&self) -> impl Iterator<Item = Model> {
        game_finding_of(self).into_iter().flat_map(GameFinding::models)
    }

    fn first_wrong_second(&self) -> Option<Second> {
        game_finding_of(self)?.patterns().iter().find_map(|pattern| match *pattern {
            Pattern::FirstWrong { second, .. } => Some(second),
            _ => None,
        })
    }
}

fn game_finding_of(diagnosis: &Diagnosis) -> Option<&GameFinding> {
    (diagnosis.finding()? as &dyn Any).downcast_ref()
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
            Self::Undecided(_) | Self::Guessed(_) => DiagnosisName::Undecided.into(),
        }
    }
}

impl NamedModel {
    /// Returns the name of the model, with its variant labels only if the other variants have been
    /// ruled out.
    fn name(self) -> Message {
        if self.is_only_variant { self.model.to_message() } else { self.model.short_name() }
    }
}
