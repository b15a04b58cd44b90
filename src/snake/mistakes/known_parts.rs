//! The lists of model parts from which diagnosis builds its models.
//!
//! A suite only has to catch the variants in the catalogue. Diagnosis needs many more, because it
//! must match a solver's output exactly: the same mistake at another wall, with another search
//! order or with another final output gives other numbers.

use std::sync::LazyLock;

use strum::VariantArray;

use super::variant::{
    BeyondBoard, Collision, Deadline, GiveUpOutput, IfNoApples, ListEnd, Quantity, SharedBoard,
    SizedTable, TurnInSecondOne, Variant, Walls,
};
use super::{ModelPart, catalogue};
use crate::snake::game::Heading::{East, North, South, West};
use crate::snake::game::{Heading, Side};

/// The deadlines of solvers that assume that a game lasts at most about N * N seconds.
const AREA_DEADLINES: [Deadline; 4] = [
    Deadline::Area { area_plus: 0 },
    Deadline::Area { area_plus: 1 },
    Deadline::Area { area_plus: -1 },
    Deadline::Area { area_plus: -2 },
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
/// The order breaks ties, so common variants come first. Catalogued mistakes precede the others and
/// keep the catalogue's order. Within a mistake, the catalogued variants come first.
pub fn unconditional_parts() -> &'static [ModelPart] {
    static PARTS: LazyLock<Vec<ModelPart>> = LazyLock::new(|| {
        let mut variants = Vec::new();
        for mistake in catalogue() {
            variants.extend(mistake.variants.iter().map(|catalogued| catalogued.variant));
            variants.extend(related_variants(mistake.variants[0].variant));
        }
        variants.extend(uncatalogued_variants());
        without_repeats(variants.into_iter().map(ModelPart::from))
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

/// Returns one variant of each catalogued mistake that few cases expose, because the head has to
/// return to a cell.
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
    without_repeats(unconditional_parts().iter().map(|part| part.variant.mistake()))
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

/// Returns the variants that neither the catalogue nor [`related_variants`] has.
fn uncatalogued_variants() -> Vec<Variant> {
    use Variant::*;

    let mut variants = vec![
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
        ]);
        for from in Heading::CLOCKWISE {
            variants.extend(Side::BOTH.map(|side| TurnFails { from, side, hangs: flag }));
        }
    }
    variants
}

/// Returns the variants that differ from a catalogued one only in their fields. The result may
/// include catalogued variants.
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
        TimeCapped { .. } => AREA_DEADLINES.into_iter().flat_map(variants_with_deadline).collect(),
        _ => Vec::new(),
    }
}

fn far_wall_variants(walls: Walls) -> impl Iterator<Item = Variant> {
    let mut behaviours = vec![BeyondBoard::Room, BeyondBoard::Crash];
    // Only the cells beyond these two walls have the index -1.
    if walls.contains(West) || walls.contains(North) {
        behaviours.push(BeyondBoard::FarSide);
    }
    behaviours.into_iter().map(move |beyond| Variant::WallFar { walls, beyond })
}

/// Returns all 24 orders of the four headings.
fn search_orders() -> impl Iterator<Item = [Heading; 4]> {
    // Each number of four digits in base 4 is a sequence of four headings.
    (0..4usize.pow(4))
        .map(|number| [1, 4, 16, 64].map(|unit| Heading::CLOCKWISE[number / unit % 4]))
        .filter(|order| Heading::CLOCKWISE.iter().all(|heading| order.contains(heading)))
}

/// Collects the first occurrence of each item, in order.
fn without_repeats<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut distinct = Vec::new();
    for item in items {
        if !distinct.contains(&item) {
            distinct.push(item);
        }
    }
    distinct
}
