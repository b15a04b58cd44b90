//! All forms of the known mistakes that diagnosis can recognise.
//!
//! A suite need only catch the variants of the catalogue. To recognise a solver, its output must be
//! matched exactly, so related forms are here too: another search order, wall or final output.

use std::sync::LazyLock;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use strum::VariantArray;

use super::flaw::{Beyond, FirstSecond, Flaw, GiveUpOutput, IfNoApples, Walls};
use super::label::Label;
use super::{Act, Mistake, Played, catalogue, play};
use crate::game::Heading::{East, North, South, West};
use crate::game::{AppleIndex, Case, Cell, Heading, Second};
use crate::text::{Message, ToMessage};

/// Any other number would fit too many solvers by chance.
const LOOP_BOUNDS: [u32; 14] = [
    100, 200, 500, 1000, 2000, 3000, 4000, 5000, 6000, 7000, 8000, 9000, 9900, 10_000,
];
/// One bound is often wrong for the rows and the columns alike.
const WALL_SETS: [&[Heading]; 7] = [
    &[East],
    &[South],
    &[West],
    &[North],
    &[East, South],
    &[West, North],
    &[East, South, West, North],
];

#[derive(Debug)]
pub struct Form {
    pub mistake: &'static Mistake,
    /// None for the plain form of a mistake.
    label: Option<Label>,
    pub model: Model,
}

/// A wrong solver that is simulated in-process.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Model(Flaw);

impl Model {
    pub const RIGHT: Self = Self(Flaw::None);

    pub fn play(
        self,
        case: &Case,
        apples: &AppleIndex,
        horizon: Second,
        watcher: impl FnMut(Second, Act),
    ) -> Played {
        play::play(self.0, case, apples, horizon, watcher)
    }

    /// Where the model puts the apple that is listed for `cell`.
    pub fn sees_apple(self, cell: Cell) -> Cell {
        play::apple_seen_on(self.0, cell)
    }
}

impl Form {
    /// The name that `--mistake` takes.
    pub fn name(&self) -> String {
        self.to_message().in_english()
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        forms().iter().find(|form| form.name() == name)
    }
}

impl ToMessage for Form {
    fn to_message(&self) -> Message {
        self.mistake.named(self.label.as_ref())
    }
}

impl Serialize for Form {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.model.0.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for &'static Form {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let flaw = Flaw::deserialize(deserializer)?;
        let form = forms().iter().find(|form| form.model.0 == flaw);
        form.ok_or_else(|| de::Error::unknown_variant(&format!("{flaw:?}"), &[]))
    }
}

/// All forms in the order of the catalogue, with each mistake's own variants first.
pub fn forms() -> &'static [Form] {
    static FORMS: LazyLock<Vec<Form>> = LazyLock::new(|| {
        let mut forms: Vec<Form> = Vec::new();
        for mistake in catalogue() {
            let variants = mistake.variants.iter();
            let listed = variants.map(|variant| (variant.label.clone(), variant.flaw));
            let related = related_to(mistake.variants[0].flaw).into_iter();
            for (label, flaw) in listed.chain(related.map(|flaw| (Label::of(flaw), flaw))) {
                let model = Model(flaw);
                if forms.iter().all(|form| form.model != model) {
                    forms.push(Form {
                        mistake,
                        label,
                        model,
                    });
                }
            }
        }
        forms
    });
    &FORMS
}

fn related_to(flaw: Flaw) -> Vec<Flaw> {
    let outputs = || GiveUpOutput::VARIANTS.iter().copied();
    let wall_sets = WALL_SETS.iter().map(|set| Walls::from(set.to_vec()));
    match flaw {
        Flaw::LastAppleStays { .. } => vec![Flaw::LastAppleStays { at_each_meal: true }],
        Flaw::TailFollowsHead { .. } => vec![Flaw::TailFollowsHead { one_board: true }],
        Flaw::TailTurnsAtWalls { .. } => vec![Flaw::TailTurnsAtWalls { one_board: true }],
        Flaw::TurnEarly(_) => [FirstSecond::Lost, FirstSecond::Awaited]
            .map(Flaw::TurnEarly)
            .into(),
        Flaw::TailByNeighbour(_) => search_orders().map(Flaw::TailByNeighbour).collect(),
        Flaw::WallNear(_) => wall_sets.map(Flaw::WallNear).collect(),
        Flaw::WallFar { .. } => wall_sets.flat_map(far_walls).collect(),
        Flaw::StopsAtLastTurn(_) => outputs().map(Flaw::StopsAtLastTurn).collect(),
        Flaw::EndsWithoutApples { .. } => {
            let when = [
                IfNoApples::Never,
                IfNoApples::AtOnce,
                IfNoApples::AfterOneMove,
            ];
            let ends = |then| when.map(|if_none| Flaw::EndsWithoutApples { if_none, then });
            outputs().flat_map(ends).collect()
        }
        Flaw::TimeCapped { .. } => {
            let lasts = LOOP_BOUNDS.iter().flat_map(|bound| bound - 2..=bound + 1);
            let lasts = lasts.filter(|&last| last < 10_000);
            let capped = |then| (lasts.clone()).map(move |last| Flaw::TimeCapped { last, then });
            outputs().flat_map(capped).collect()
        }
        _ => Vec::new(),
    }
}

fn far_walls(walls: Walls) -> impl Iterator<Item = Flaw> {
    let wraps = (walls.include(West) || walls.include(North)).then_some(Beyond::FarSide);
    let kinds = [Beyond::Room, Beyond::Crash].into_iter().chain(wraps);
    kinds.map(move |beyond| Flaw::WallFar { walls, beyond })
}

fn search_orders() -> impl Iterator<Item = [Heading; 4]> {
    let codes = 0..4usize.pow(4);
    let orders =
        codes.map(|code| [0, 2, 4, 6].map(|shift| Heading::CLOCKWISE[(code >> shift) % 4]));
    orders.filter(|order| Heading::CLOCKWISE.iter().all(|it| order.contains(it)))
}
