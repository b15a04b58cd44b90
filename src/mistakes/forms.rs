//! Every form of a mistake that a diagnosis knows.
//!
//! A suite need only catch the variants of the catalogue. To recognise a solver, its output must be
//! met exactly, so their near kin are here too: another search order, wall or last word.

use std::fmt::{self, Display};
use std::sync::LazyLock;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::flaw::{Beyond, FirstSecond, Flaw, GiveUpOutput, IfNoApples, Walls};
use super::model::{self, Act, Played};
use super::{Mistake, catalogue};
use crate::game::Heading::{East, North, South, West};
use crate::game::{AppleIndex, Case, Cell, Heading, Second};

const GIVE_UP_OUTPUTS: [(GiveUpOutput, &str); 4] = [
    (GiveUpOutput::LastSecond, "prints that second"),
    (GiveUpOutput::NextSecond, "prints the next second"),
    (GiveUpOutput::Zero, "prints 0"),
    (GiveUpOutput::Nothing, "prints nothing"),
];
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
    /// May be empty for the plain form of a mistake.
    pub label: String,
    pub model: Model,
}

/// A solver that is played in-process.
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
        model::play(self.0, case, apples, horizon, watcher)
    }

    /// Where it puts the apple that is listed for `cell`.
    pub fn sees_apple(self, cell: Cell) -> Cell {
        model::apple_seen_on(self.0, cell)
    }
}

impl Serialize for Form {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for &'static Form {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        let form = forms().iter().find(|form| form.to_string() == name);
        form.ok_or_else(|| de::Error::custom(format!("`{name}` is no known mistake")))
    }
}

/// In the order of the catalogue, and each mistake's own variants first.
pub fn forms() -> &'static [Form] {
    static FORMS: LazyLock<Vec<Form>> = LazyLock::new(|| {
        let mut forms: Vec<Form> = Vec::new();
        for mistake in catalogue() {
            let variants = mistake.variants.iter();
            let listed = variants.map(|variant| (variant.label.clone(), variant.flaw));
            for (label, flaw) in listed.chain(related_to(mistake.variants[0].flaw)) {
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

impl Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.mistake.named(&self.label))
    }
}

/// Each with its label.
type Related = Vec<(String, Flaw)>;

fn related_to(flaw: Flaw) -> Related {
    let one = |label: &str, flaw| vec![(label.to_owned(), flaw)];
    let wiping = "the tail wipes out apples";
    match flaw {
        Flaw::LastAppleStays { .. } => one(
            "whichever is last at a meal",
            Flaw::LastAppleStays { at_each_meal: true },
        ),
        Flaw::TailFollowsHead { .. } => one(wiping, Flaw::TailFollowsHead { one_board: true }),
        Flaw::TailTurnsAtWalls { .. } => one(wiping, Flaw::TailTurnsAtWalls { one_board: true }),
        Flaw::TurnEarly(_) => [
            one("X = 1 is lost", Flaw::TurnEarly(FirstSecond::Lost)),
            one(
                "X = 1 holds up all turns",
                Flaw::TurnEarly(FirstSecond::Awaited),
            ),
        ]
        .concat(),
        Flaw::TailByNeighbour(_) => {
            let searching = |order: [_; 4]| format!("searching {}", listed(&order));
            let orders = search_orders();
            (orders.map(|order| (searching(order), Flaw::TailByNeighbour(order)))).collect()
        }
        Flaw::WallFar { .. } | Flaw::WallNear(_) => WALL_SETS
            .iter()
            .flat_map(|set| with_walls(flaw, set))
            .collect(),
        _ => GIVE_UP_OUTPUTS
            .iter()
            .flat_map(|&(then, label)| with_give_up_output(flaw, then, label))
            .collect(),
    }
}

fn with_walls(flaw: Flaw, set: &[Heading]) -> Related {
    let (walls, named) = (Walls::from(set.to_vec()), listed(set));
    if let Flaw::WallNear(_) = flaw {
        return vec![(named, Flaw::WallNear(walls))];
    }
    let far = |how: &str, beyond| (format!("{named}{how}"), Flaw::WallFar { walls, beyond });
    let mut related = vec![far("", Beyond::Room), far("; crashes there", Beyond::Crash)];
    if walls.include(West) || walls.include(North) {
        related.push(far("; index -1 wraps", Beyond::FarSide));
    }
    related
}

/// Empty for a flaw that never gives up.
fn with_give_up_output(flaw: Flaw, then: GiveUpOutput, prints: &str) -> Related {
    match flaw {
        Flaw::StopsAtLastTurn(_) => vec![(prints.into(), Flaw::StopsAtLastTurn(then))],
        Flaw::EndsWithoutApples { .. } => [
            (IfNoApples::Never, ""),
            (IfNoApples::AtOnce, "at once if K is 0; "),
            (IfNoApples::AfterOneMove, "after one move if K is 0; "),
        ]
        .map(|(if_none, when)| {
            (
                format!("{when}{prints}"),
                Flaw::EndsWithoutApples { if_none, then },
            )
        })
        .into(),
        Flaw::TimeCapped { .. } => {
            let lasts = LOOP_BOUNDS.iter().flat_map(|bound| bound - 2..=bound + 1);
            let capped = |last| {
                (
                    format!("after second {last}; {prints}"),
                    Flaw::TimeCapped { last, then },
                )
            };
            lasts.filter(|&last| last < 10_000).map(capped).collect()
        }
        _ => Vec::new(),
    }
}

fn search_orders() -> impl Iterator<Item = [Heading; 4]> {
    let codes = 0..4usize.pow(4);
    let orders =
        codes.map(|code| [0, 2, 4, 6].map(|shift| Heading::CLOCKWISE[(code >> shift) % 4]));
    orders.filter(|order| Heading::CLOCKWISE.iter().all(|it| order.contains(it)))
}

fn listed(headings: &[Heading]) -> String {
    let names: Vec<_> = headings.iter().map(Heading::to_string).collect();
    names.join(", ")
}
