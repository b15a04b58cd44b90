//! The kinds of edit that usually repair each mistake. A search for a patch tries these edits
//! first.
//!
//! A *model* is a simulated wrong solver. Each of its parts has a *variant*: one exact way to make
//! a mistake.

use super::Model;
use super::variant::Variant;
use crate::patch::EditKind::{
    self, Constant, Delete, Guard, Idiom, Initialise, Insert, Move, OffByOne, RaiseBound,
};

impl Model {
    /// Returns the kinds of edit that usually repair this model's mistakes.
    pub fn edit_hints(self) -> Vec<EditKind> {
        self.parts().iter().flat_map(|part| hints_for(part.variant)).copied().collect()
    }
}

fn hints_for(variant: Variant) -> &'static [EditKind] {
    use Variant::*;
    match variant {
        StartUnmarked | StartUnmarkedOnce | StartStays { .. } => &[Initialise, Idiom],
        StopsAtLastTurn(_) | HangsAtLastTurn => &[RaiseBound, Guard],
        TimeCapped { .. }
        | SecondsOverflow(_)
        | TurnTableSmall(_)
        | TurnsCapped(_)
        | TableSmall(..) => &[RaiseBound],
        TurnsOverrun { .. } => &[Guard],
        AppleStays | NeverGrows | MoveUnmarked | TailStays { .. } => &[Insert, Idiom],
        EatenCellHollow { .. } | EatenCellCleared { .. } => &[Insert, Constant, Delete],
        TailFirst | TailFirstUnmarks | TailLate { .. } | BodyIgnoredMarksLast => &[Move],
        TurnEarly(_) | TurnLate => &[Move, OffByOne],
        WallFar { .. } | WallNear(_) | ApplesOneBased { .. } | ApplesZeroBased => &[OffByOne],
        OneShort | OneShortOn(_) | OneLong(_) => &[OffByOne],
        TurnsMirrored | RightIsR | TurnTableEntry { .. } | StartsSouth => &[Constant],
        NegativeModulo | BodyIgnored | RowsShared(_) | NeverTurns => &[Idiom],
        _ => &[],
    }
}
