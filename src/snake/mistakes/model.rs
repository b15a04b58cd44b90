//! Models of wrong solvers: what they consist of, how they are stored, and how they are named and
//! described to users.
//!
//! A *model* is a simulated solver with up to three *parts*. Each part is a *variant*, which is one
//! exact way to make a mistake, optionally with a condition that limits it to certain seconds. For
//! example, the model `wall-far (east) [after-last-turn] + apple-stays` has two parts. In its first
//! part, `wall-far` is the mistake, `east` is the *label* that identifies the variant, and
//! `after-last-turn` is the condition.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::condition::{Condition, ModelPart};
use super::label::{Label, WrongPlace, fix_of_variant, sentence_of_variant, variant_name};
use super::simulation::{apple_seen_on, play};
use super::variant::{Threshold, Variant};
use super::{Action, SimulatedRun, catalogue};
use crate::snake::game::{AppleIndex, Case, Cell, Second};
use crate::text::{Message, Separator, ToMessage, messages};

/// The amount that each part adds to [`Model::complexity`].
const PART_COMPLEXITY: u32 = 10;
/// The extra complexity of a part that has a condition.
const CONDITION_COMPLEXITY: u32 = 4;
/// The extra complexity of a part whose mistake is too rare to be in the catalogue, the list of
/// mistakes that a suite must catch.
const UNCATALOGUED_COMPLEXITY: u32 = 1;

/// A wrong solver that is simulated in-process. It plays correctly except for the mistakes in its
/// parts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "StoredModel", try_from = "StoredModel")]
pub struct Model {
    /// Only the first `part_count` entries are in use. They are sorted, so that two models with the
    /// same parts are equal. This is an array instead of a `Vec` because diagnosis copies millions
    /// of models.
    parts: [ModelPart; Model::MAX_PARTS],
    part_count: u8,
}

/// The serialised form of a model. It is stored in shards, the result files of a job that is split
/// across several machines.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredModel {
    /// A model with one part and no condition.
    Plain(Variant),
    /// Any other model.
    Composed {
        #[serde(rename = "slips")]
        parts: Vec<ModelPart>,
    },
}

/// How many parts a model has, and how many of them have a condition.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ModelSize {
    pub parts: usize,
    pub conditions: usize,
}

messages! {
    enum ModelPartText {
        /// The name of a part, with its condition if it has one.
        Name { variant: Message, condition: Option<&'static str> },
        /// The description of a mistake that the solver makes only under `condition`.
        OnlyWhen { condition: Condition, sentence: Message },
        /// Advice for a mistake that the solver makes only under `condition`. The solver probably
        /// has two copies of a step, and only the copy that runs under `condition` needs the fix.
        FixOneCopy { condition: Condition, fix: Message },
    }

    pub enum ModelSizeError {
        TooManyParts { max: usize },
    }
}

impl Model {
    pub const MAX_PARTS: usize = 3;

    /// The model without mistakes. It lets the same simulation record a correct game.
    pub const CORRECT: Self = Self {
        parts: [ModelPart { variant: Variant::NoMistake, when: Condition::Always };
            Self::MAX_PARTS],
        part_count: 0,
    };

    /// Creates a model from `parts`. Fails if there are more than [`Model::MAX_PARTS`].
    pub fn of(parts: impl IntoIterator<Item = ModelPart>) -> Result<Self, ModelSizeError> {
        let mut model = Self::CORRECT;
        for part in parts {
            let Some(free_slot) = model.parts.get_mut(usize::from(model.part_count)) else {
                return Err(ModelSizeError::TooManyParts { max: Self::MAX_PARTS });
            };
            *free_slot = part;
            model.part_count += 1;
        }
        model.parts[..model.part_count.into()].sort_unstable();
        Ok(model)
    }

    pub fn pair(one: ModelPart, other: ModelPart) -> Self {
        Self::of([one, other]).expect("a model has room for two parts")
    }

    pub fn parts(&self) -> &[ModelPart] {
        &self.parts[..self.part_count.into()]
    }

    /// Simulates the solver on `case`, until it stops or has played `max_second`.
    ///
    /// `apples` must be the index of the same case. `on_action` is called for each action of the
    /// solver.
    pub fn play(
        self,
        case: &Case,
        apples: &AppleIndex,
        max_second: Second,
        on_action: impl FnMut(Second, Action),
    ) -> SimulatedRun {
        play(self.parts(), case, apples, max_second, on_action)
    }

    /// Returns the cell on which the solver puts an apple that the case lists at `cell`. The two
    /// differ if the solver misreads coordinates, for example by swapping row and column.
    pub fn apple_seen_on(self, cell: Cell) -> Cell {
        self.parts()
            .iter()
            .filter(|part| !part.is_conditional())
            .fold(cell, |cell, part| apple_seen_on(part.variant, cell))
    }

    /// Returns a score that is higher for a less likely model. If two models match a solver's
    /// results, diagnosis reports the model with the lower score.
    pub fn complexity(self) -> u32 {
        let mut complexity = 0;
        for part in self.parts() {
            complexity += PART_COMPLEXITY;
            if part.is_conditional() {
                complexity += CONDITION_COMPLEXITY;
            }
            // `TailFirstUnlessEating` counts as uncatalogued, so that diagnosis prefers the more
            // common `TailFirst`, which mostly behaves the same.
            if part.variant == Variant::TailFirstUnlessEating
                || catalogue().iter().all(|mistake| mistake.name != part.variant.mistake())
            {
                complexity += UNCATALOGUED_COMPLEXITY;
            }
        }
        complexity
    }

    pub fn size(self) -> ModelSize {
        ModelSize {
            parts: self.parts().len(),
            conditions: self.parts().iter().filter(|part| part.is_conditional()).count(),
        }
    }

    /// Counts the parts whose variant has a label. Such a variant is one of several for its
    /// mistake, and with several to choose from, one of them is more likely to match a solver's
    /// results by chance.
    pub fn labelled_part_count(self) -> usize {
        self.parts().iter().filter(|part| Label::of(part.variant).is_some()).count()
    }

    /// Returns whether both models have the same mistakes under the same conditions. Their variants
    /// may differ.
    pub fn has_same_mistakes_as(self, other: Self) -> bool {
        let mistakes_of = |model: Self| -> BTreeSet<_> {
            model.parts().iter().map(|part| (part.variant.mistake(), part.when)).collect()
        };
        mistakes_of(self) == mistakes_of(other)
    }

    /// Returns whether some mistake is in both models, in any variant and under any condition.
    pub fn shares_a_mistake_with(self, other: Self) -> bool {
        self.parts().iter().any(|part| {
            let mistake = part.variant.mistake();
            other.parts().iter().any(|other_part| other_part.variant.mistake() == mistake)
        })
    }

    /// Returns whether the model is a single mistake without a condition.
    pub fn is_plain(self) -> bool {
        matches!(self.parts(), [part] if !part.is_conditional())
    }

    /// Returns whether the solver loops for ever on some case.
    pub fn can_hang(self) -> bool {
        self.parts().iter().any(|part| {
            matches!(
                part.variant,
                Variant::HangsAtLastTurn | Variant::TurnFails { hangs: true, .. }
            )
        })
    }

    /// Returns each model that results from removing one part, or the condition of one part.
    pub fn simplified(self) -> Vec<Self> {
        let mut models = Vec::new();
        for (index, part) in self.parts().iter().enumerate() {
            models.push(self.replacing(index, None));
            if part.is_conditional() {
                models.push(self.replacing(index, Some(part.variant.into())));
            }
        }
        models
    }

    /// Returns the model with the part at `index` replaced, or removed if `replacement` is `None`.
    pub fn replacing(self, index: usize, replacement: Option<ModelPart>) -> Self {
        let parts = self.parts().iter().enumerate().filter_map(|(position, &part)| {
            if position == index { replacement } else { Some(part) }
        });
        Self::of(parts).expect("the model has no more parts than before")
    }

    /// Returns the hard-coded limits that make the solver fail.
    pub fn thresholds(&self) -> impl Iterator<Item = Threshold> {
        self.parts().iter().filter_map(|part| part.variant.threshold())
    }

    /// Returns the name that `--mistake` takes for this model, which is always in English.
    pub fn name(self) -> String {
        self.to_message().in_english()
    }

    /// Returns the name without the labels of the variants.
    pub fn short_name(self) -> Message {
        self.name_with_labels(|_| None)
    }

    /// Returns the sentence that tells the solver's author what is wrong.
    pub fn sentence(self) -> Message {
        self.describe(sentence_of_variant, only_when)
    }

    /// Like [`Self::sentence`], but also says at which wall, turn or array each part goes wrong.
    /// The labels of the variants normally name those places, so this is for a reader who is not
    /// shown the labels.
    pub fn sentence_with_places(self) -> Message {
        let with_place = |variant| {
            let place = WrongPlace::of(variant).to_message();
            Message::join(Separator::Space, [sentence_of_variant(variant), place])
        };
        self.describe(with_place, only_when)
    }

    /// Returns advice for the solver's author on what to look for in the code, and what to change.
    pub fn fix(self) -> Message {
        self.describe(fix_of_variant, |condition, fix| ModelPartText::FixOneCopy { condition, fix })
    }

    /// Joins the texts that `text_of` gives for the model's variants. `add_condition` extends the
    /// text of a part that has a condition.
    fn describe(
        self,
        text_of: fn(Variant) -> Message,
        add_condition: fn(Condition, Message) -> ModelPartText,
    ) -> Message {
        let mut texts: Vec<Message> = Vec::new();
        for part in self.parts() {
            let text = text_of(part.variant);
            if part.is_conditional() {
                texts.push(add_condition(part.when, text).into());
            } else {
                texts.push(text);
            }
        }
        // Two variants of one mistake usually have the same text, which is shown only once.
        texts.dedup();
        Message::join(Separator::Space, texts)
    }

    /// Joins the names of the parts with `+`. `label_of` chooses the label to show for each
    /// variant.
    fn name_with_labels(self, label_of: fn(Variant) -> Option<Label>) -> Message {
        let names = self.parts().iter().map(|part| ModelPartText::Name {
            variant: variant_name(part.variant.mistake(), label_of(part.variant)),
            condition: part.is_conditional().then(|| part.when.into()),
        });
        Message::join(Separator::Plus, names)
    }
}

fn only_when(condition: Condition, sentence: Message) -> ModelPartText {
    ModelPartText::OnlyWhen { condition, sentence }
}

impl From<ModelPart> for Model {
    fn from(part: ModelPart) -> Self {
        Self::of([part]).expect("a model has room for one part")
    }
}

impl ToMessage for Model {
    fn to_message(&self) -> Message {
        self.name_with_labels(displayed_label)
    }
}

/// Returns the label that a variant has in the name of a model. A variant that is the only
/// catalogued variant of its mistake is shown without a label.
fn displayed_label(variant: Variant) -> Option<Label> {
    let catalogued = catalogue()
        .iter()
        .flat_map(|mistake| &mistake.variants)
        .find(|catalogued| catalogued.variant == variant);
    match catalogued {
        Some(catalogued) => catalogued.label.clone(),
        None => Label::of(variant),
    }
}

impl From<Model> for StoredModel {
    fn from(model: Model) -> Self {
        match model.parts() {
            [part] if model.is_plain() => Self::Plain(part.variant),
            parts => Self::Composed { parts: parts.into() },
        }
    }
}

impl TryFrom<StoredModel> for Model {
    type Error = ModelSizeError;

    fn try_from(stored: StoredModel) -> Result<Self, ModelSizeError> {
        match stored {
            StoredModel::Plain(variant) => Ok(ModelPart::from(variant).into()),
            StoredModel::Composed { parts } => Self::of(parts),
        }
    }
}
