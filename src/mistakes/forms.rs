//! Every form of a mistake that a diagnosis knows.
//!
//! A suite need only catch the variants of the catalogue. To recognise a solver, its output must be
//! met exactly, so their near kin are here too: another search order, wall or last word.

use std::fmt::{self, Display};
use std::sync::LazyLock;

use super::flaw::{Beyond, Farewell, Flaw, Walls};
use super::model::{self, Act, Played};
use super::{Mistake, catalogue};
use crate::game::Heading::{East, North, South, West};
use crate::game::{AppleIndex, Case, Cell, Heading, Second};

const FAREWELLS: [(Farewell, &str); 4] = [
    (Farewell::LastSecond, "prints that second"),
    (Farewell::NextSecond, "prints the next second"),
    (Farewell::Zero, "prints 0"),
    (Farewell::Nothing, "prints nothing"),
];
/// Any other number would fit too many solvers by chance.
const LOOP_BOUNDS: [u32; 5] = [100, 1000, 2000, 5000, 10_000];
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

/// In the order of the catalogue, and each mistake's own variants first.
pub fn forms() -> &'static [Form] {
    static FORMS: LazyLock<Vec<Form>> = LazyLock::new(|| {
        let mut forms: Vec<Form> = Vec::new();
        for mistake in catalogue() {
            let variants = mistake.variants.iter();
            let listed = variants.map(|variant| (variant.label.clone(), variant.flaw));
            for (label, flaw) in listed.chain(kin_of(mistake.variants[0].flaw)) {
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

fn kin_of(flaw: Flaw) -> Vec<(String, Flaw)> {
    let mut kin = Vec::new();
    for (then, prints) in FAREWELLS {
        match flaw {
            Flaw::StopsAtLastTurn(_) => kin.push((prints.into(), Flaw::StopsAtLastTurn(then))),
            Flaw::EndsWithoutApples { .. } => {
                for (at_start, when) in [(false, ""), (true, "also if K is 0; ")] {
                    let flaw = Flaw::EndsWithoutApples { at_start, then };
                    kin.push((format!("{when}{prints}"), flaw));
                }
            }
            Flaw::TimeCapped { .. } => {
                let lasts = LOOP_BOUNDS.iter().flat_map(|bound| bound - 2..=bound + 1);
                for last in lasts.filter(|&last| last < 10_000) {
                    let label = format!("after second {last}; {prints}");
                    kin.push((label, Flaw::TimeCapped { last, then }));
                }
            }
            _ => {}
        }
    }
    for set in WALL_SETS {
        let (walls, named) = (Walls::from(set.to_vec()), listed(set));
        let far = |beyond| Flaw::WallFar { walls, beyond };
        match flaw {
            Flaw::WallNear(_) => kin.push((named, Flaw::WallNear(walls))),
            Flaw::WallFar { .. } => {
                kin.push((named.clone(), far(Beyond::Room)));
                kin.push((format!("{named}; crashes there"), far(Beyond::Crash)));
                if walls.include(West) || walls.include(North) {
                    kin.push((format!("{named}; index -1 wraps"), far(Beyond::FarSide)));
                }
            }
            _ => {}
        }
    }
    if let Flaw::TailByNeighbour(_) = flaw {
        let searching = |order: [_; 4]| format!("searching {}", listed(&order));
        kin.extend(search_orders().map(|order| (searching(order), Flaw::TailByNeighbour(order))));
    }
    kin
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
