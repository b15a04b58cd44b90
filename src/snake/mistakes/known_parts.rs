//! The lists of parts from which diagnosis builds its models.
//!
//! A *model* is a simulated wrong solver. Each of its *parts* is a *variant*, which is one exact
//! way to make a mistake, optionally with a condition that limits it to certain seconds.
//!
//! The *catalogue* lists the variants that a test suite must detect. Diagnosis needs many more,
//! because it must match a solver's output exactly. The same mistake gives different outputs if it
//! is made at another wall, for example.

use std::sync::LazyLock;

use strum::VariantArray;

use super::variant::{
    BeyondBoard, Collision, Deadline, GiveUpOutput, IfNoApples, ListEnd, Quantity, SharedBoard,
    SizedTable, TurnInSecondOne, Variant, Walls,
};
use super::{ModelPart, catalogue};
use crate::snake::game::Heading::{East, North, South, West};
use crate::snake::game::{Heading, Side};

/// Some solvers assume that a game on an N x N board lasts at most about N * N seconds, or about N
/// seconds. These are the seconds after which such solvers stop. The offsets cover the usual ways
/// to write the loop's bounds.
const BOARD_DEADLINES: [Deadline; 6] = [
    Deadline::Area { area_plus: 0 },
    Deadline::Area { area_plus: 1 },
    Deadline::Area { area_plus: -1 },
    Deadline::Area { area_plus: -2 },
    Deadline::Size { size_plus: 0 },
    Deadline::Size { size_plus: 1 },
];

/// The sets of walls that solvers misplace together. A wrong comparison is often made for both the
/// rows and the columns.
const WALL_SETS: [&[Heading]; 7] = [
    &[East],
    &[South],
    &[West],
    &[North],
    &[East, South],
    &[West, North],
    &[East, South, West, North],
];

/// The number of turns that the head needs in order to return to a cell.
const TURNS_FOR_A_LOOP: u32 = 3;

/// Returns every known variant as a part without a condition.
///
/// When several variants match a solver equally well, diagnosis prefers the earlier one, so common
/// variants come first. The mistakes of the catalogue precede the others, in the catalogue's order.
/// Within a mistake, the catalogued variants come first.
pub fn unconditional_parts() -> &'static [ModelPart] {
    static PARTS: LazyLock<Vec<ModelPart>> = LazyLock::new(|| {
        let mut variants = Vec::new();
        for mistake in catalogue() {
            variants.extend(mistake.variants.iter().map(|catalogued| catalogued.variant));
            variants.extend(related_variants(mistake.variants[0].variant));
        }
        variants.extend(uncatalogued_variants());
        without_duplicates(variants.into_iter().map(ModelPart::from))
    });
    &PARTS
}

/// Returns every known variant under each condition that it can have.
pub fn conditional_parts() -> impl Iterator<Item = ModelPart> {
    unconditional_parts()
        .iter()
        .flat_map(|part| part.under_each_condition())
        .filter(|part| part.is_conditional())
}

/// Returns the first variant of each catalogued mistake that affects the answer only if the head
/// returns to a cell. Few cases expose these mistakes.
pub fn rare_parts() -> Vec<ModelPart> {
    catalogue()
        .iter()
        .map(|mistake| &mistake.variants[0])
        .filter(|catalogued| catalogued.lower_bounds().turns >= TURNS_FOR_A_LOOP)
        .map(|catalogued| catalogued.variant.into())
        .collect()
}

/// Returns the parts, with and without conditions, that fail when `quantity` exceeds `max`.
pub fn parts_with_threshold(quantity: Quantity, max: u32) -> impl Iterator<Item = ModelPart> {
    variants_with_threshold(quantity, max)
        .into_iter()
        .flat_map(|variant| ModelPart::from(variant).under_each_condition())
}

/// Returns the names of all known mistakes, starting with those of the catalogue.
pub fn mistake_names() -> Vec<&'static str> {
    without_duplicates(unconditional_parts().iter().map(|part| part.variant.mistake()))
}

/// Returns the variants that fail when `quantity` exceeds `max`.
pub(super) fn variants_with_threshold(quantity: Quantity, max: u32) -> Vec<Variant> {
    match quantity {
        Quantity::Seconds => variants_with_deadline(Deadline::Second(max)).collect(),
        Quantity::LastTurn => vec![Variant::TurnTableSmall(max.saturating_add(1))],
        Quantity::TurnsTaken => vec![Variant::TurnsCapped(max)],
        Quantity::Table(table) => vec![Variant::TableSmall(table, max)],
    }
}

/// Returns the variants that give up or crash after the second `last`.
fn variants_with_deadline(last: Deadline) -> impl Iterator<Item = Variant> {
    GiveUpOutput::VARIANTS
        .iter()
        .map(move |&then| Variant::TimeCapped { last, then })
        .chain([Variant::SecondsOverflow(last)])
}

/// Returns the variants that are not in the catalogue and do not come from [`related_variants`].
fn uncatalogued_variants() -> Vec<Variant> {
    use Variant::*;

    let mut variants = vec![
        StartUnmarkedOnce,
        TailFirstUnmarks,
        TailFirstUnlessEating,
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
        OneLong(None),
    ];
    for collision in [Collision::Wall, Collision::Body] {
        variants.extend([OneShortOn(collision), OneLong(Some(collision)), NoAnswer(collision)]);
    }
    for flag in [false, true] {
        variants.extend([
            StartStays { for_good: flag },
            EatenCellCleared { marks_head_last: flag },
            TailLate { but_the_start: flag },
            TailStays { only_its_mark: flag },
            WrongEndRemoved { new_head: flag },
            TurnMissed { blocks: flag },
            HeadingUnwrapped { right_too: flag },
            ZeroApplesMisread { overflow_crashes: flag },
        ]);
        for from in Heading::CLOCKWISE {
            variants.extend(Side::BOTH.map(|side| TurnFails { from, side, hangs: flag }));
        }
    }
    variants
}

/// Returns the variants that differ from the catalogued `variant` only in their fields. The result
/// may include catalogued variants.
fn related_variants(variant: Variant) -> Vec<Variant> {
    use Variant::*;

    let outputs = GiveUpOutput::VARIANTS.iter().copied();
    let wall_sets = WALL_SETS.iter().map(|walls| Walls::from(walls.to_vec()));
    match variant {
        LastAppleStays { .. } => vec![LastAppleStays { at_each_meal: true }],
        TailFollowsHead { .. } => vec![TailFollowsHead { one_board: true }],
        TailTurnsAtWalls { .. } => vec![TailTurnsAtWalls { one_board: true }],
        TurnEarly(_) => vec![TurnEarly(TurnInSecondOne::Lost), TurnEarly(TurnInSecondOne::Awaited)],
        TailByNeighbour(_) => search_orders().map(TailByNeighbour).collect(),
        WallNear(_) => wall_sets.map(WallNear).collect(),
        WallFar { .. } => wall_sets.flat_map(far_wall_variants).collect(),
        StopsAtLastTurn(_) => outputs.map(StopsAtLastTurn).collect(),
        EndsWithoutApples { .. } => outputs
            .flat_map(|then| {
                [IfNoApples::Never, IfNoApples::AtOnce, IfNoApples::AfterOneMove]
                    .map(|if_none| EndsWithoutApples { if_none, then })
            })
            .collect(),
        TimeCapped { .. } => BOARD_DEADLINES.into_iter().flat_map(variants_with_deadline).collect(),
        _ => Vec::new(),
    }
}

/// Returns the variants that put `walls` one cell too far out: one variant for each thing that can
/// happen when the solver looks up a cell beyond the board.
fn far_wall_variants(walls: Walls) -> impl Iterator<Item = Variant> {
    let mut behaviours = vec![BeyondBoard::Room, BeyondBoard::Crash];
    // Only a cell beyond the west or the north wall has the index -1, which Python wraps round to
    // the far side of the board.
    if walls.contains(West) || walls.contains(North) {
        behaviours.push(BeyondBoard::FarSide);
    }
    behaviours.into_iter().map(move |beyond| Variant::WallFar { walls, beyond })
}

/// Returns all 24 orders of the four headings.
fn search_orders() -> impl Iterator<Item = [Heading; 4]> {
    // Read each four-digit number in base 4 as a sequence of four headings, and keep the sequences
    // that contain every heading.
    (0..4usize.pow(4))
        .map(|number| [1, 4, 16, 64].map(|place| Heading::CLOCKWISE[number / place % 4]))
        .filter(|order| Heading::CLOCKWISE.iter().all(|heading| order.contains(heading)))
}

/// Collects the first occurrence of each item, in order.
fn without_duplicates<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut distinct = Vec::new();
    for item in items {
        if !distinct.contains(&item) {
            distinct.push(item);
        }
    }
    distinct
}
