//! All slips that diagnosis can recognise.
//!
//! A suite need only catch the variants of the catalogue. To recognise a solver, its output must be
//! matched exactly, so related forms are here too: another search order, wall or final output.

use std::sync::LazyLock;

use strum::VariantArray;

use super::flaw::{
    Beyond, Bounded, Collision, Deadline, FirstSecond, Flaw, GiveUpOutput, IfNoApples, ListEnd,
    SharedBoard, SizedTable, Walls,
};
use super::{Slip, catalogue};
use crate::game::Heading::{East, North, South, West};
use crate::game::{Heading, Side};

const DEADLINES: [Deadline; 4] = [
    Deadline::Area { area_plus: 0 },
    Deadline::Area { area_plus: 1 },
    Deadline::Area { area_plus: -1 },
    Deadline::Area { area_plus: -2 },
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

/// The slips that always hold. Those of the catalogue come first, in its order, and each mistake's own
/// variants before its related forms.
pub fn plain_slips() -> &'static [Slip] {
    static SLIPS: LazyLock<Vec<Slip>> = LazyLock::new(|| {
        let catalogued = catalogue().iter().flat_map(|mistake| {
            let listed = mistake.variants.iter().map(|variant| variant.flaw);
            listed.chain(related_to(mistake.variants[0].flaw))
        });
        let mut slips = Vec::new();
        for slip in catalogued.chain(uncatalogued()).map(Slip::from) {
            if !slips.contains(&slip) {
                slips.push(slip);
            }
        }
        slips
    });
    &SLIPS
}

/// A variant of each catalogued mistake that shows only when the head comes back to a cell.
pub fn rare_slips() -> Vec<Slip> {
    let first = catalogue().iter().map(|mistake| &mistake.variants[0]);
    first.filter(|it| it.needs().turns >= 3).map(|it| it.flaw.into()).collect()
}

pub fn conditional_slips() -> impl Iterator<Item = Slip> {
    (plain_slips().iter()).flat_map(|slip| slip.under_each_condition().skip(1))
}

/// The slips, under each condition, of a solver that can handle no more than `most`.
pub fn slips_bounding(bounded: Bounded, most: u32) -> impl Iterator<Item = Slip> {
    let flaws = flaws_bounding(bounded, most).into_iter();
    flaws.flat_map(|flaw| Slip::from(flaw).under_each_condition())
}

pub fn mistake_names() -> Vec<&'static str> {
    let mut names = Vec::new();
    for name in plain_slips().iter().map(|slip| slip.flaw.mistake()) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

pub(super) fn flaws_bounding(bounded: Bounded, most: u32) -> Vec<Flaw> {
    match bounded {
        Bounded::Seconds => ending_at(Deadline::Second(most)).collect(),
        Bounded::LastTurn => vec![Flaw::TurnTableSmall(most.saturating_add(1))],
        Bounded::TurnsTaken => vec![Flaw::TurnsCapped(most)],
        Bounded::Table(table) => vec![Flaw::TableSmall(table, most)],
    }
}

fn ending_at(last: Deadline) -> impl Iterator<Item = Flaw> {
    let outputs = GiveUpOutput::VARIANTS.iter();
    let capped = outputs.map(move |&then| Flaw::TimeCapped { last, then });
    capped.chain([Flaw::SecondsOverflow(last)])
}

fn uncatalogued() -> Vec<Flaw> {
    use Flaw::*;
    let mut flaws = vec![
        StartUnmarkedOnce,
        TailFirstUnmarks,
        TailUnmarkedAtMeal,
        MoveUnmarked,
        BodyIgnoredMarksLast,
        GrowsTwice,
        GrowsLate,
        AppleMissed,
        AppleLost(ListEnd::Last),
        AppleLost(ListEnd::First),
        ApplesZeroBased,
        ApplesInOrder,
        RowsShared(SharedBoard::Both),
        RowsShared(SharedBoard::Apples),
        RowsShared(SharedBoard::Body),
        NeverTurns,
        TurnsCapped(1),
        LastTurnLost,
        AlwaysRight,
        StartsSouth,
        HangsAtLastTurn,
        TableSmall(SizedTable::Board, 99),
        OneLong(Option::None),
    ];
    for on in [Collision::Wall, Collision::Body] {
        flaws.extend([OneShortOn(on), OneLong(Some(on)), NoAnswer(on)]);
    }
    for is_so in [false, true] {
        flaws.extend([
            StartStays { for_good: is_so },
            EatenCellCleared { marks_head_last: is_so },
            TailLate { but_the_start: is_so },
            TailStays { only_its_mark: is_so },
            WrongEndRemoved { new_head: is_so },
            TurnMissed { blocks: is_so },
            HeadingUnwrapped { right_too: is_so },
        ]);
        for from in Heading::CLOCKWISE {
            flaws.extend(Side::BOTH.map(|side| TurnFails { from, side, hangs: is_so }));
        }
    }
    flaws
}

fn related_to(flaw: Flaw) -> Vec<Flaw> {
    let outputs = || GiveUpOutput::VARIANTS.iter().copied();
    let wall_sets = WALL_SETS.iter().map(|set| Walls::from(set.to_vec()));
    match flaw {
        Flaw::LastAppleStays { .. } => vec![Flaw::LastAppleStays { at_each_meal: true }],
        Flaw::TailFollowsHead { .. } => vec![Flaw::TailFollowsHead { one_board: true }],
        Flaw::TailTurnsAtWalls { .. } => vec![Flaw::TailTurnsAtWalls { one_board: true }],
        Flaw::TurnEarly(_) => [FirstSecond::Lost, FirstSecond::Awaited].map(Flaw::TurnEarly).into(),
        Flaw::TailByNeighbour(_) => search_orders().map(Flaw::TailByNeighbour).collect(),
        Flaw::WallNear(_) => wall_sets.map(Flaw::WallNear).collect(),
        Flaw::WallFar { .. } => wall_sets.flat_map(far_walls).collect(),
        Flaw::StopsAtLastTurn(_) => outputs().map(Flaw::StopsAtLastTurn).collect(),
        Flaw::EndsWithoutApples { .. } => {
            let when = [IfNoApples::Never, IfNoApples::AtOnce, IfNoApples::AfterOneMove];
            let ends = |then| when.map(|if_none| Flaw::EndsWithoutApples { if_none, then });
            outputs().flat_map(ends).collect()
        }
        Flaw::TimeCapped { .. } => DEADLINES.into_iter().flat_map(ending_at).collect(),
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
