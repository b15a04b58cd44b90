//! All that a suite should cover, in one list.

use std::sync::LazyLock;

use super::Bound;
use super::situation::Situation;
use crate::game::Limits;
use crate::mistakes::{Mistake, Variant, catalogue};

#[derive(Debug, Clone, Copy)]
pub enum Goal {
    Mistake(&'static Mistake, &'static Variant),
    Situation(Situation),
    Bound(Bound),
}

/// The place of a goal in the list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct GoalId(usize);

static GOALS: LazyLock<Vec<Goal>> = LazyLock::new(|| {
    let variants = catalogue().iter().flat_map(|mistake| {
        let variants = mistake.variants.iter();
        variants.map(move |variant| Goal::Mistake(mistake, variant))
    });
    let situations = Situation::all().map(Goal::Situation);
    let bounds = Bound::ALL.map(Goal::Bound);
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
    /// What it has in common with its neighbours in the list.
    pub fn group(self) -> &'static str {
        match self {
            Self::Mistake(..) => "mistakes",
            Self::Situation(situation) => situation.event.phrase(),
            Self::Bound(_) => "bounds",
        }
    }

    /// Its name within its group.
    pub fn name(self, limits: Limits) -> String {
        match self {
            Self::Mistake(mistake, variant) => mistake.named(&variant.label),
            Self::Situation(situation) => situation.circumstances.to_string(),
            Self::Bound(bound) => bound.phrase(limits),
        }
    }
}
