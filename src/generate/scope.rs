//! The ranges of N, K and L after checking them against the limits and a family's needs, and
//! drawing values from them.

use super::rng::Rng;
use super::{Ranges, Span};
use crate::game::{Limits, apple_room};
use crate::text::messages;

messages! {
    /// Why some ranges cannot be met. `name` is N, K or L.
    pub enum ScopeError {
        Outside { name: char, span: Span, min: u32, max: u32, limits: Limits },
        NoRoom { apples: Span, size: u32, room: u32 },
        TooSmall { purpose: Purpose, name: char, min: u32, span: Span },
        TooFewSeconds { purpose: Purpose, needed: u32, allowed: u32 },
        NoFreeCells { purpose: Purpose, apples: u32, cells: u32 },
        NoApple,
        CannotEat { turns: u32, size: u32, eaten: u64, apples: u32 },
        BoardTooLarge { max: u32, needed: u32 },
    }

    /// What a family needs its ranges for.
    #[derive(Copy)]
    pub enum Purpose {
        CircleTheEdge,
        FollowTheTail,
        CrossAfterTurns,
        Revisit,
        Spin,
        HitTheBody,
        Eat,
        ReachTheCorner,
        FollowAWall,
        Turn,
    }
}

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

impl Counts {
    pub fn new(size: u32, apples: u32, turns: u32) -> Self {
        Self { size, apples, turns }
    }
}

/// The minimum values that a family needs to meet its aim.
#[derive(Clone, Copy, Default)]
pub struct Needs {
    pub size: u32,
    pub apples: u32,
    pub turns: u32,
    pub free_cells: u32,
    /// Seconds of straight travel, in addition to one for every turn.
    pub seconds: u32,
}

impl Scope {
    pub fn new(ranges: Ranges, limits: Limits) -> Result<Self, ScopeError> {
        let within = |name, asked: Option<Span>, min, max| match asked {
            Some(span) if span.min < min || span.max > max => {
                Err(ScopeError::Outside { name, span, min, max, limits })
            }
            _ => Ok(asked.unwrap_or(Span { min, max })),
        };
        let scope = Self {
            size: within('N', ranges.n, 2, limits.size())?,
            apples: within('K', ranges.k, 0, limits.apples())?,
            turns: within('L', ranges.l, 1, limits.turns())?,
            limits,
            free_cells: 0,
        };
        let (apples, size, room) = (scope.apples, scope.size.max, apple_room(scope.size.max));
        (scope.with_free_cells(0)).ok_or(ScopeError::NoRoom { apples, size, room })
    }

    /// Narrows to what meets `needs`, or says what `purpose` lacks.
    pub fn meeting(self, needs: Needs, purpose: Purpose) -> Result<Self, ScopeError> {
        let at_least = |name, span: Span, min| match span.max >= min {
            true => Ok(span.at_least(min)),
            false => Err(ScopeError::TooSmall { purpose, name, min, span }),
        };
        let scope = Self {
            size: at_least('N', self.size, needs.size)?,
            apples: at_least('K', self.apples, needs.apples)?,
            turns: at_least('L', self.turns, needs.turns)?,
            ..self
        };
        if needs.seconds > self.spare_seconds() {
            let (needed, allowed) = (needs.seconds + self.turns.max, self.limits.last_turn());
            return Err(ScopeError::TooFewSeconds { purpose, needed, allowed });
        }
        let (apples, cells) = (scope.apples.min, needs.free_cells);
        (scope.with_free_cells(cells)).ok_or(ScopeError::NoFreeCells { purpose, apples, cells })
    }

    /// Narrows to the boards that keep `free_cells` beside the start and the fewest apples.
    fn with_free_cells(self, free_cells: u32) -> Option<Self> {
        let min_size = (self.apples.min + free_cells).isqrt() + 1;
        (min_size <= self.size.max).then_some(Self {
            size: self.size.at_least(min_size),
            free_cells,
            ..self
        })
    }

    /// The seconds under the limit of X that no turn needs.
    pub fn spare_seconds(self) -> u32 {
        self.limits.last_turn() - self.turns.max
    }

    /// The K that fit on a board of `size`.
    pub fn apples_on(self, size: u32) -> Span {
        self.apples.at_most(apple_room(size) - self.free_cells)
    }

    pub fn draw(self, rng: &mut Rng) -> Counts {
        let size = self.size.draw(rng);
        Counts { size, apples: self.apples_on(size).draw(rng), turns: self.turns.draw(rng) }
    }

    /// How many apples a snake might eat: close to K, but few enough that a lap of its own length
    /// plus `slack` cells fits along the edge of the largest board.
    pub fn meals(self, slack: u32) -> Span {
        let lap = (4 * (self.size.max - 1)).min(self.spare_seconds() / 2 * 2);
        let max = self.apples_on(self.size.max).max;
        let max = max.min(lap.saturating_sub(1 + slack));
        let min = self.apples.min - self.apples.min / 8;
        Span { min: 0, max }.at_least(min)
    }

    /// Counts for a snake that eats `meals`: a board with room for its laps, and few other apples.
    pub fn draw_around(self, rng: &mut Rng, meals: u32) -> Counts {
        let size = self.size.at_least(meals / 2 + 2).draw_near_ends(rng);
        let apples = self.apples_on(size).at_least(meals);
        let uneaten_apples = rng.pick(&[0, 1, 2 + meals / 8]);
        Counts {
            size,
            apples: apples.at_most(meals + uneaten_apples).max,
            turns: self.turns.draw_near_ends(rng),
        }
    }
}
