//! The ranges of N, K and L as they can be met, and drawing from them.

use super::rng::Rng;
use super::{GenerateError, Ranges, Span};
use crate::game::{Limits, apple_room};

/// Ranges within the limits, in which every board has room for the fewest apples.
#[derive(Debug, Clone, Copy)]
pub struct Scope {
    pub size: Span,
    pub apples: Span,
    pub turns: Span,
    pub limits: Limits,
    /// Cells beside the start that must stay without an apple.
    free_cells: u32,
}

/// The N, K and L of one case.
#[derive(Debug, Clone, Copy)]
pub struct Counts {
    pub size: u32,
    pub apples: u32,
    pub turns: u32,
}

/// The least that a family needs to keep its promise.
#[derive(Clone, Copy, Default)]
pub struct Needs {
    pub size: u32,
    pub apples: u32,
    pub turns: u32,
    pub free_cells: u32,
    /// Of straight travel, beside a second for every turn.
    pub seconds: u32,
}

impl Scope {
    pub fn new(ranges: Ranges, limits: Limits) -> Result<Self, GenerateError> {
        let within = |name, asked: Option<Span>, least, most| match asked {
            Some(span) if span.least < least || span.most > most => Err(GenerateError(format!(
                "{name} {span} is outside {least}..{most}, the range under the limits `{limits}`; `--limits` sets others"
            ))),
            _ => Ok(asked.unwrap_or(Span { least, most })),
        };
        let scope = Self {
            size: within("N", ranges.n, 2, limits.size())?,
            apples: within("K", ranges.k, 0, limits.apples())?,
            turns: within("L", ranges.l, 1, limits.turns())?,
            limits,
            free_cells: 0,
        };
        scope.with_free_cells(0).ok_or_else(|| {
            let size = scope.size.most;
            GenerateError(format!(
                "K {} cannot be met: a {size} x {size} board has room for {} apples",
                scope.apples,
                apple_room(size)
            ))
        })
    }

    /// Narrows to what meets `needs`, or says what `purpose` lacks.
    pub fn meeting(self, needs: Needs, purpose: &str) -> Result<Self, GenerateError> {
        let at_least = |name, span: Span, least| match span.most >= least {
            true => Ok(span.at_least(least)),
            false => Err(GenerateError(format!(
                "{purpose} needs {name} of {least} or more, but {name} is {span}"
            ))),
        };
        let scope = Self {
            size: at_least("N", self.size, needs.size)?,
            apples: at_least("K", self.apples, needs.apples)?,
            turns: at_least("L", self.turns, needs.turns)?,
            ..self
        };
        if needs.seconds > self.spare_seconds() {
            let (needed, allowed) = (needs.seconds + self.turns.most, self.limits.last_turn());
            return Err(GenerateError(format!(
                "{purpose} needs X up to {needed}, but the limit is {allowed}"
            )));
        }
        scope.with_free_cells(needs.free_cells).ok_or_else(|| {
            GenerateError(format!(
                "K {} fills the board, and {purpose} needs {} of its cells without an apple",
                scope.apples.least, needs.free_cells
            ))
        })
    }

    /// Narrows to the boards that keep `free_cells` beside the start and the fewest apples.
    fn with_free_cells(self, free_cells: u32) -> Option<Self> {
        let least_size = (self.apples.least + free_cells).isqrt() + 1;
        (least_size <= self.size.most).then_some(Self {
            size: self.size.at_least(least_size),
            free_cells,
            ..self
        })
    }

    /// The seconds under the limit of X that no turn needs.
    pub fn spare_seconds(self) -> u32 {
        self.limits.last_turn() - self.turns.most
    }

    /// The K that fit on a board of `size`.
    pub fn apples_on(self, size: u32) -> Span {
        self.apples.at_most(apple_room(size) - self.free_cells)
    }

    pub fn draw(self, rng: &mut Rng) -> Counts {
        let size = self.size.draw(rng);
        Counts {
            size,
            apples: self.apples_on(size).draw(rng),
            turns: self.turns.draw(rng),
        }
    }

    /// How many apples a snake might eat: not far under K, and so few that it could still drive
    /// a lap of its own length and `slack` cells more round the edge of the largest board.
    pub fn meals(self, slack: u32) -> Span {
        let lap = (4 * (self.size.most - 1)).min(self.spare_seconds() / 2 * 2);
        let most = self.apples_on(self.size.most).most;
        let most = most.min(lap.saturating_sub(1 + slack));
        let least = self.apples.least - self.apples.least / 8;
        Span { least: 0, most }.at_least(least)
    }

    /// Counts for a snake that eats `meals`: a board with room for its laps, and few other apples.
    pub fn draw_around(self, rng: &mut Rng, meals: u32) -> Counts {
        let size = self.size.at_least(meals / 2 + 2).draw_edgy(rng);
        let apples = self.apples_on(size).at_least(meals);
        let decoys = rng.pick(&[0, 1, 2 + meals / 8]);
        Counts {
            size,
            apples: apples.at_most(meals + decoys).most,
            turns: self.turns.draw_edgy(rng),
        }
    }
}
