//! What a case must have at least to catch each mistake.

use super::Variant;
use super::flaw::Deadline;
use super::flaw::Flaw::*;
use crate::game::{Heading, LowerBounds, turns_to_head};

impl Variant {
    pub fn needs(&self) -> LowerBounds {
        // Apples do not steer, so a wrong length or tail shows only where the head comes back to a
        // cell. That takes three turns, and a bite takes three apples.
        let (size, apples, turns) = match self.flaw {
            StartUnmarked | NeverGrows | TailFirst | BodyIgnored => (2, 3, 3),
            ApplesOneBased { overflow_crashes } if !overflow_crashes => (2, 3, 3),
            // Three apples on a board of 2 x 2 are their own mirror image.
            ApplesTransposed => (3, 3, 3),
            // After three turns, the head hits the wall right after its one return.
            AppleStays | LastAppleStays { .. } => (2, 1, 4),
            EatenCellHollow { cleared_by_tail } => (2, if cleared_by_tail { 3 } else { 1 }, 3),
            // A shorter snake does not touch itself. Both tails are right along the first run, where
            // the one return within three turns lies.
            TailByNeighbour(_) => (2, 2, 4),
            TailTurnsAtWalls { .. } => (2, 0, 4),
            TailFollowsHead { .. } => (2, 1, 3),
            // The last run has two cells or more, so the loop that it closes has six.
            TailFrozenAfterTurns => (3, 4, 3),
            EndsWithoutApples { .. } | ApplesOneBased { .. } => (2, 1, 1),
            TurnAsGap => (2, 0, 2),
            TurnTableEntry { from, .. } => (2, 0, turns_to_head(from) + 1),
            WallFar { walls, .. } | WallNear(walls) if walls.include(Heading::West) => (2, 0, 2),
            _ => (2, 0, 1),
        };
        let (last_turn, seconds) = match self.flaw {
            TurnTableSmall(slots) => (slots, 0),
            TimeCapped { last: Deadline::Second(last), .. } => (0, last + 1),
            // A lone turn in second 1 leads away from that wall.
            WallFar { walls, .. } if walls.include(Heading::East) => (2, 0),
            _ => (0, 0),
        };
        LowerBounds { size, apples, turns, last_turn, seconds, ..LowerBounds::default() }
    }
}
