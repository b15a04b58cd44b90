//! The catalogue of mistakes that a suite must catch, and how large a case must be to catch each.
//!
//! A *mistake* is a named kind of bug, and a *variant* is one exact way to make it. A case
//! *catches* a variant if a solver with that variant fails the case. The catalogue itself is in
//! `catalogue.toml`.

use std::sync::LazyLock;

use serde::{Deserialize, Deserializer, de};

use super::label::{Label, sentence_of, variant_name};
use super::variant::{Deadline, Variant};
use crate::snake::game::{Case, Heading, Limits, LowerBounds, min_turns_to_face, read_case};
use crate::text::Message;

/// A mistake that real solvers make, and that a suite must catch.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mistake {
    pub name: String,
    /// The variants that a suite must catch. There is at least one.
    pub variants: Vec<CataloguedVariant>,
}

/// A variant that a suite must catch, with an example that catches it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CataloguedVariant {
    pub(super) variant: Variant,
    /// The label that distinguishes this variant, such as `east` in `wall-far (east)`. `None` if
    /// the catalogue has only one variant of the mistake.
    #[serde(skip)]
    pub label: Option<Label>,
    /// A case that catches the variant in the fewest lines.
    #[serde(deserialize_with = "case_on_one_line")]
    pub smallest: Case,
}

/// Returns the mistakes that a suite must catch.
pub fn catalogue() -> &'static [Mistake] {
    static MISTAKES: LazyLock<Vec<Mistake>> = LazyLock::new(load_catalogue);
    &MISTAKES
}

fn load_catalogue() -> Vec<Mistake> {
    #[derive(Deserialize)]
    struct CatalogueFile {
        mistakes: Vec<Mistake>,
    }

    let CatalogueFile { mut mistakes } =
        toml::from_str(include_str!("catalogue.toml")).expect("the catalogue is valid");
    for mistake in &mut mistakes {
        if mistake.variants.len() > 1 {
            for catalogued in &mut mistake.variants {
                catalogued.label = Label::of(catalogued.variant);
            }
        }
    }
    mistakes
}

/// Reads a case that is written with slashes in place of line breaks.
fn case_on_one_line<'de, D: Deserializer<'de>>(source: D) -> Result<Case, D::Error> {
    let text = String::deserialize(source)?.replace('/', "\n");
    read_case(text.as_bytes(), Limits::BOJ).map_err(|error| de::Error::custom(error.cause))
}

impl Mistake {
    /// Returns the name of the mistake, followed by the label of one of its variants.
    pub fn named(&self, label: Option<&Label>) -> Message {
        variant_name(&self.name, label.cloned())
    }

    /// Returns the sentence that tells a solver's author what is wrong.
    pub fn sentence(&self) -> Message {
        sentence_of(&self.name)
    }
}

impl CataloguedVariant {
    /// Returns the least board size, apples, turns and seconds that a case needs to catch this
    /// variant.
    ///
    /// These lower bounds are used to prove that no case within certain limits catches the variant.
    /// So a bound may be lower than necessary, but must never be too high.
    pub fn lower_bounds(&self) -> LowerBounds {
        use Variant::*;

        let at_least =
            |size, apples, turns| LowerBounds { size, apples, turns, ..LowerBounds::default() };
        let any_case = at_least(2, 0, 1);

        // Apples do not change the path of the head. So a wrong length or a wrong tail can change
        // the answer only when the head returns to a cell. The head needs three turns to return to
        // a cell, and the snake needs three apples to be long enough to bite itself.
        match self.variant {
            StartUnmarked
            | NeverGrows
            | TailFirst
            | BodyIgnored
            | ApplesOneBased { overflow_crashes: false } => at_least(2, 3, 3),
            // Three apples fill a 2 x 2 board, so transposing them changes nothing on that board. A
            // larger board is needed.
            ApplesTransposed => at_least(3, 3, 3),
            // The snake must return to an apple and eat it again. With only three turns, the head
            // hits the north wall right after that return, before the extra length can matter.
            AppleStays | LastAppleStays { .. } => at_least(2, 1, 4),
            EatenCellHollow { cleared_by_tail: true } => at_least(2, 3, 3),
            EatenCellHollow { cleared_by_tail: false } => at_least(2, 1, 3),
            // With three turns the head can only return to row 1, where the next two variants still
            // move their tail correctly. So they need four turns. `TailByNeighbour` also needs two
            // apples, because the tail of a shorter snake touches only the next segment.
            TailByNeighbour(_) => at_least(2, 2, 4),
            TailTurnsAtWalls { .. } => at_least(2, 0, 4),
            TailFollowsHead { .. } => at_least(2, 1, 3),
            // The frozen tail can first cause a bite on the second move after the last turn. A loop
            // that ends with two straight moves has at least six cells, which needs a 3 x 3 board.
            // The frozen tail adds one cell, so the snake needs five cells, or four apples.
            TailFrozenAfterTurns => at_least(3, 4, 3),
            EndsWithoutApples { .. } | ApplesOneBased { overflow_crashes: true } => {
                at_least(2, 1, 1)
            }
            TurnAsGap => at_least(2, 0, 2),
            // The snake must first face `from`, and then make one more turn.
            TurnTableEntry { from, .. } => at_least(2, 0, min_turns_to_face(from) + 1),
            TurnTableSmall(slots) => LowerBounds { last_turn: slots, ..any_case },
            TimeCapped { last: Deadline::Second(last), .. } => {
                LowerBounds { seconds: last + 1, ..any_case }
            }
            WallFar { walls, .. } | WallNear(walls) if walls.contains(Heading::West) => {
                at_least(2, 0, 2)
            }
            // The snake must hit the east wall. If its only turn is in second 1, it turns away
            // before it can do so.
            WallFar { walls, .. } if walls.contains(Heading::East) => {
                LowerBounds { last_turn: 2, ..any_case }
            }
            _ => any_case,
        }
    }
}
