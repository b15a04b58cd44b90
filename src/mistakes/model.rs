//! The model of a wrong solver: a few slips, with their name and their words.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::flaw::{Bounded, Flaw};
use super::label::{Label, fix_of, form_name, sentence_of};
use super::simulation::{apple_seen_on, play};
use super::slip::{Condition, Slip};
use super::{Act, Played, catalogue};
use crate::game::{AppleIndex, Case, Cell, Second};
use crate::text::{Message, Separator, ToMessage, messages};

/// A wrong solver that is simulated in-process.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "StoredModel", try_from = "StoredModel")]
pub struct Model {
    /// Sorted, so that the same slips give the same model. Those past `count` have no flaw.
    slips: [Slip; Model::MAX_SLIPS],
    count: u8,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredModel {
    Plain(Flaw),
    Composed { slips: Vec<Slip> },
}

messages! {
    enum SlipText {
        Name { form: Message, condition: Option<&'static str> },
        OnlyWhen { condition: Condition, sentence: Message },
        FixOneCopy { condition: Condition, fix: Message },
    }

    pub enum ModelSizeError {
        TooManySlips { max: usize },
    }
}

impl Model {
    pub const MAX_SLIPS: usize = 3;
    pub const RIGHT: Self = Self {
        slips: [Slip { flaw: Flaw::None, when: Condition::Always }; Self::MAX_SLIPS],
        count: 0,
    };

    pub fn of(slips: impl IntoIterator<Item = Slip>) -> Result<Self, ModelSizeError> {
        let (mut model, max) = (Self::RIGHT, Self::MAX_SLIPS);
        for slip in slips {
            let free = model.slips.get_mut(usize::from(model.count));
            *free.ok_or(ModelSizeError::TooManySlips { max })? = slip;
            model.count += 1;
        }
        model.slips[..model.count.into()].sort_unstable();
        Ok(model)
    }

    pub fn pair(one: Slip, other: Slip) -> Self {
        Self::of([one, other]).expect("a model has room for two slips")
    }

    pub fn slips(&self) -> &[Slip] {
        &self.slips[..self.count.into()]
    }

    pub fn play(
        self,
        case: &Case,
        apples: &AppleIndex,
        horizon: Second,
        watcher: impl FnMut(Second, Act),
    ) -> Played {
        play(self.slips(), case, apples, horizon, watcher)
    }

    /// Where the model puts the apple that is listed for `cell`.
    pub fn sees_apple(self, cell: Cell) -> Cell {
        let always = self.slips().iter().filter(|it| !it.is_conditional());
        always.fold(cell, |cell, slip| apple_seen_on(slip.flaw, cell))
    }

    /// Of two models that fit, the one with the lower number is named.
    pub fn complexity(self) -> u32 {
        let of_slip = |slip: &Slip| {
            let is_catalogued = catalogue().iter().any(|it| it.name == slip.flaw.mistake());
            10 + u32::from(!is_catalogued) + 4 * u32::from(slip.is_conditional())
        };
        self.slips().iter().map(of_slip).sum()
    }

    /// How many slips it has, and how many conditions.
    pub fn parts(self) -> (usize, usize) {
        let conditional = self.slips().iter().filter(|it| it.is_conditional());
        (self.slips().len(), conditional.count())
    }

    /// How many of its slips are one form among several. Such a slip fits by chance more easily.
    pub fn chosen_forms(self) -> usize {
        (self.slips().iter()).filter(|it| Label::of(it.flaw).is_some()).count()
    }

    /// Whether the two differ at most in the forms of their mistakes.
    pub fn has_mistakes_of(self, other: Self) -> bool {
        let mistakes = |model: Self| {
            BTreeSet::from_iter(model.slips().iter().map(|it| (it.flaw.mistake(), it.when)))
        };
        mistakes(self) == mistakes(other)
    }

    /// Whether it is one slip that always holds.
    pub fn is_plain(self) -> bool {
        matches!(self.slips(), [slip] if !slip.is_conditional())
    }

    pub fn can_hang(self) -> bool {
        let hangs = |it: &Slip| {
            matches!(it.flaw, Flaw::HangsAtLastTurn | Flaw::TurnFails { hangs: true, .. })
        };
        self.slips().iter().any(hangs)
    }

    /// The models that lack one of its slips, or one of its conditions.
    pub fn simplified(self) -> Vec<Self> {
        let changes = self.slips().iter().enumerate().flat_map(|(index, slip)| {
            let always = slip.is_conditional().then(|| Some(slip.flaw.into()));
            [None].into_iter().chain(always).map(move |new| (index, new))
        });
        changes.map(|(index, new)| self.replacing(index, new)).collect()
    }

    /// With another slip in place of the one at `index`, or with none.
    pub fn replacing(self, index: usize, new: Option<Slip>) -> Self {
        let slips = self.slips().iter().enumerate();
        let slips = slips.filter_map(|(at, &slip)| if at == index { new } else { Some(slip) });
        Self::of(slips).expect("it has no more slips than before")
    }

    /// Each number that the solver has in its code, with what it bounds.
    pub fn thresholds(&self) -> impl Iterator<Item = (Bounded, u32)> {
        self.slips().iter().filter_map(|slip| slip.flaw.threshold())
    }

    /// The name that `--mistake` takes.
    pub fn name(self) -> String {
        self.to_message().in_english()
    }

    /// The name without the labels of its forms.
    pub fn short_name(self) -> Message {
        self.named_with(|_| None)
    }

    /// What is wrong, for the author of the solver.
    pub fn sentence(self) -> Message {
        self.described(sentence_of, |condition, sentence| SlipText::OnlyWhen {
            condition,
            sentence,
        })
    }

    /// What to look for in the code, and what to change.
    pub fn fix(self) -> Message {
        self.described(fix_of, |condition, fix| SlipText::FixOneCopy { condition, fix })
    }

    fn described(
        self,
        words: fn(&str) -> Message,
        with_condition: fn(Condition, Message) -> SlipText,
    ) -> Message {
        let each = self.slips().iter().map(|slip| match words(slip.flaw.mistake()) {
            words if slip.is_conditional() => with_condition(slip.when, words).into(),
            words => words,
        });
        let mut each: Vec<Message> = each.collect();
        each.dedup();
        Message::join(Separator::Space, each)
    }

    fn named_with(self, label: fn(Flaw) -> Option<Label>) -> Message {
        let each = self.slips().iter().map(|slip| SlipText::Name {
            form: form_name(slip.flaw.mistake(), label(slip.flaw)),
            condition: slip.is_conditional().then(|| slip.when.into()),
        });
        Message::join(Separator::Plus, each)
    }
}

impl From<Slip> for Model {
    fn from(slip: Slip) -> Self {
        Self::of([slip]).expect("a model has room for one slip")
    }
}

impl ToMessage for Model {
    /// The only variant that the catalogue has of a mistake goes without a label.
    fn to_message(&self) -> Message {
        self.named_with(|flaw| {
            let mut variants = catalogue().iter().flat_map(|mistake| &mistake.variants);
            let listed = variants.find(|variant| variant.flaw == flaw);
            listed.map_or_else(|| Label::of(flaw), |variant| variant.label.clone())
        })
    }
}

impl From<Model> for StoredModel {
    fn from(model: Model) -> Self {
        match model.slips() {
            [slip] if model.is_plain() => Self::Plain(slip.flaw),
            slips => Self::Composed { slips: slips.into() },
        }
    }
}

impl TryFrom<StoredModel> for Model {
    type Error = ModelSizeError;

    fn try_from(stored: StoredModel) -> Result<Self, ModelSizeError> {
        match stored {
            StoredModel::Plain(flaw) => Ok(Slip::from(flaw).into()),
            StoredModel::Composed { slips } => Self::of(slips),
        }
    }
}
