//! The list of all coverage goals: mistakes to catch, situations to include and bounds to reach.

use std::sync::LazyLock;

use strum::VariantArray;

use super::Bound;
use super::situation::Situation;
use crate::game::{Limits, LowerBounds};
use crate::mistakes::{Mistake, Variant, catalogue};
use crate::text::{Message, ToMessage, messages};

messages! {
    enum GoalGroup {
        Mistakes,
        Bounds,
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Goal {
    Mistake(&'static Mistake, &'static Variant),
    Situation(Situation),
    Bound(Bound),
}

/// The index of a goal in the list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct GoalId(usize);

static GOALS: LazyLock<Vec<Goal>> = LazyLock::new(|| {
    let variants = catalogue().iter().flat_map(|mistake| {
        let variants = mistake.variants.iter();
        variants.map(move |variant| Goal::Mistake(mistake, variant))
    });
    let situations = Situation::all().map(Goal::Situation);
    let bounds = Bound::VARIANTS.iter().copied().map(Goal::Bound);
    variants.chain(situations).chain(bounds).collect()
});

impl GoalId {
    /// Mistakes, then situations, then bounds.
    pub fn all() -> impl ExactSizeIterator<Item = Self> {
        (0..GOALS.len()).map(Self)
    }

    pub fn index(self) -> usize {
        self.0
    }

    pub fn goal(self) -> Goal {
        GOALS[self.0]
    }
}

impl Goal {
    /// The heading that the goal is listed under.
    pub fn group(self) -> Message {
        match self {
            Self::Mistake(..) => GoalGroup::Mistakes.into(),
            Self::Situation(situation) => situation.event.into(),
            Self::Bound(_) => GoalGroup::Bounds.into(),
        }
    }

    /// What a case must have at least to meet the goal, as `limits` set it.
    pub fn needs(self, limits: Limits) -> LowerBounds {
        match self {
            Self::Mistake(_, variant) => variant.needs(),
            Self::Situation(situation) => situation.needs(),
            Self::Bound(bound) => bound.needs(limits),
        }
    }

    /// The goal's name within its group.
    pub fn name(self, limits: Limits) -> Message {
        match self {
            Self::Mistake(mistake, variant) => mistake.named(variant.label.as_ref()),
            Self::Situation(situation) => situation.circumstances.to_message(),
            Self::Bound(bound) => bound.value_under(limits).into(),
        }
    }
}

pub fn situations_and_bounds() -> Vec<GoalId> {
    let others = GoalId::all().filter(|id| !matches!(id.goal(), Goal::Mistake(..)));
    others.collect()
}

pub fn by_group(ids: &[GoalId]) -> impl Iterator<Item = (Message, &[GoalId])> {
    let groups = ids.chunk_by(|a, b| a.goal().group() == b.goal().group());
    groups.map(|ids| (ids[0].goal().group(), ids))
}
