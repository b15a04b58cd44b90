//! The list of all coverage *goals*, the things that at least one case of a suite should do.
//!
//! A goal is to catch a known mistake, to include a *situation* such as a left turn while eating,
//! or to reach a *bound* such as the largest board.

use std::sync::LazyLock;

use strum::VariantArray;

use super::situation::Situation;
use super::{Bound, SlowMethod};
use crate::snake::game::{Limits, LowerBounds};
use crate::snake::mistakes::{CataloguedVariant, Mistake, catalogue};
use crate::text::{Message, messages};

messages! {
    /// The headings under which mistakes and bounds are listed. The heading of a situation is its
    /// event, such as a turn.
    enum GoalGroup {
        Mistakes,
        Bounds,
    }
}

/// Something that at least one case of a suite should do.
#[derive(Debug, Clone, Copy)]
pub enum Goal {
    /// The case makes a solver with this mistake fail. The variant says exactly how the solver
    /// makes the mistake.
    Mistake(&'static Mistake, &'static CataloguedVariant),
    /// The answer of the case depends on this situation.
    Situation(Situation),
    /// The case reaches this bound.
    Bound(Bound),
    /// The case makes this slow algorithm do at least half as much work as the worst known case
    /// within the limits. Reports list these goals among the bounds.
    Work(SlowMethod),
}

/// The index of a goal in the list of all goals.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct GoalId(usize);

static GOALS: LazyLock<Vec<Goal>> = LazyLock::new(|| {
    let mut goals = Vec::new();
    for mistake in catalogue() {
        goals.extend(mistake.variants.iter().map(|variant| Goal::Mistake(mistake, variant)));
    }
    goals.extend(Situation::all().map(Goal::Situation));
    goals.extend(Bound::VARIANTS.iter().copied().map(Goal::Bound));
    goals.extend(SlowMethod::VARIANTS.iter().copied().map(Goal::Work));
    goals
});

impl GoalId {
    /// Returns all goals: first the mistakes, then the situations, and then the bounds.
    pub fn all() -> impl ExactSizeIterator<Item = Self> {
        (0..GOALS.len()).map(Self)
    }

    /// Returns the goals that a suite under `limits` should meet, in the same order as
    /// [`all`](Self::all). The goals for slow algorithms are left out if the limits are too small
    /// to make them slow.
    pub fn under(limits: Limits) -> impl Iterator<Item = Self> {
        Self::all().filter(move |id| match id.goal() {
            Goal::Work(method) => method.matters_under(limits),
            _ => true,
        })
    }

    pub fn index(self) -> usize {
        self.0
    }

    pub fn goal(self) -> Goal {
        GOALS[self.0]
    }
}

impl Goal {
    /// Returns the heading under which the goal is listed.
    pub fn group(self) -> Message {
        match self {
            Self::Mistake(..) => GoalGroup::Mistakes.into(),
            Self::Situation(situation) => situation.event.into(),
            Self::Bound(_) | Self::Work(_) => GoalGroup::Bounds.into(),
        }
    }

    /// Returns the name of the goal within its group.
    pub fn name(self, limits: Limits) -> Message {
        match self {
            Self::Mistake(mistake, variant) => mistake.named(variant.label.as_ref()),
            Self::Situation(situation) => situation.name(),
            Self::Bound(bound) => bound.value_under(limits).into(),
            Self::Work(method) => method.value_under(limits).into(),
        }
    }

    /// Returns the minimum board size, number of apples and so on of any case that meets the goal.
    /// If these exceed `limits`, the goal is impossible.
    pub fn lower_bounds(self, limits: Limits) -> LowerBounds {
        match self {
            Self::Mistake(_, variant) => variant.lower_bounds(),
            Self::Situation(situation) => situation.lower_bounds(),
            Self::Bound(bound) => bound.lower_bounds(limits),
            Self::Work(_) => LowerBounds::default(),
        }
    }
}

/// Returns all goals under `limits` except the mistakes.
pub fn situations_and_bounds(limits: Limits) -> Vec<GoalId> {
    GoalId::under(limits).filter(|id| !matches!(id.goal(), Goal::Mistake(..))).collect()
}

/// Splits the sorted goals `ids` into groups that share a heading, and returns each heading with
/// its goals.
pub fn by_group(ids: &[GoalId]) -> impl Iterator<Item = (Message, &[GoalId])> {
    ids.chunk_by(|one, next| one.goal().group() == next.goal().group())
        .map(|members| (members[0].goal().group(), members))
}
