//! Checks the requested ranges of N, K and L against the limits and against what a family needs,
//! and draws the values for one case from those ranges.
//!
//! As in the problem statement, N is the size of the board, K the number of apples, L the number of
//! turns, and X the second of a turn. A *family* is a generator of one kind of case, such as games
//! in which the snake follows its tail.

use super::rng::Rng;
use super::{Ranges, Span};
use crate::snake::game::{Limits, max_apples_on_board};
use crate::text::messages;

messages! {
    /// The reason that no case can be generated within the requested ranges. `name` is N, K or L.
    pub enum ScopeError {
        /// The requested range exceeds the limits.
        Outside { name: char, span: Span, min: u32, max: u32, limits: Limits },
        /// The requested apples do not fit on the largest requested board.
        NoRoom { apples: Span, size: u32, room: u32 },
        /// The family needs a larger value than the range allows.
        TooSmall { purpose: Purpose, name: char, min: u32, span: Span },
        /// The family needs a higher limit on X.
        TooFewSeconds { purpose: Purpose, needed: u32, allowed: u32 },
        /// The K apples leave fewer empty cells than the family needs.
        NoFreeCells { purpose: Purpose, apples: u32, cells: u32 },
        /// The family needs an apple, but K is 0.
        NoApple,
        /// The snake cannot eat most of the apples with so few turns.
        CannotEat { turns: u32, size: u32, eaten: u64, apples: u32 },
        /// The ranges require a larger board than the family supports.
        BoardTooLarge { max: u32, needed: u32 },
    }

    /// What the snake has to do in a family's cases. An error states the purpose, to explain why
    /// the ranges are too tight.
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

/// Validated ranges of N, K and L. They are within the limits, and even the smallest board has room
/// for the smallest number of apples.
#[derive(Debug, Clone, Copy)]
pub struct Scope {
    pub size: Span,
    pub apples: Span,
    pub turns: Span,
    pub limits: Limits,
    /// How many cells, not counting the start, must stay without an apple.
    free_cells: u32,
}

/// The N, K and L of one case.
#[derive(Debug, Clone, Copy)]
pub struct Counts {
    pub size: u32,
    pub apples: u32,
    pub turns: u32,
}

/// The minimum values that a family needs in order to generate its kind of case.
#[derive(Clone, Copy, Default)]
pub struct Needs {
    pub size: u32,
    pub apples: u32,
    pub turns: u32,
    /// The cells, not counting the start, that must have no apple.
    pub free_cells: u32,
    /// How many seconds the family needs before the limit on X, in addition to one second for each
    /// turn.
    pub seconds: u32,
}

impl Scope {
    /// Checks `ranges` against `limits`. A range that is not given becomes as wide as the limits.
    pub fn new(ranges: Ranges, limits: Limits) -> Result<Self, ScopeError> {
        let check = |name, requested: Option<Span>, min, max| match requested {
            None => Ok(Span { min, max }),
            Some(span) if min <= span.min && span.max <= max => Ok(span),
            Some(span) => Err(ScopeError::Outside { name, span, min, max, limits }),
        };
        let scope = Self {
            size: check('N', ranges.n, 2, limits.size())?,
            apples: check('K', ranges.k, 0, limits.apples())?,
            turns: check('L', ranges.l, 1, limits.turns())?,
            limits,
            free_cells: 0,
        };

        scope.with_free_cells(0).ok_or(ScopeError::NoRoom {
            apples: scope.apples,
            size: scope.size.max,
            room: max_apples_on_board(scope.size.max),
        })
    }

    /// Narrows the ranges to the values that satisfy `needs`. If there are none, the error says
    /// what is lacking for `purpose`.
    pub fn narrowed_to(self, needs: Needs, purpose: Purpose) -> Result<Self, ScopeError> {
        let require = |name, span: Span, min| {
            if span.max >= min {
                Ok(span.at_least(min))
            } else {
                Err(ScopeError::TooSmall { purpose, name, min, span })
            }
        };
        let scope = Self {
            size: require('N', self.size, needs.size)?,
            apples: require('K', self.apples, needs.apples)?,
            turns: require('L', self.turns, needs.turns)?,
            ..self
        };

        if needs.seconds > self.spare_seconds() {
            return Err(ScopeError::TooFewSeconds {
                purpose,
                needed: needs.seconds + self.turns.max,
                allowed: self.limits.last_turn(),
            });
        }

        scope.with_free_cells(needs.free_cells).ok_or(ScopeError::NoFreeCells {
            purpose,
            apples: scope.apples.min,
            cells: needs.free_cells,
        })
    }

    /// Narrows the range of N to the boards that have room for the start cell, the minimum number
    /// of apples, and `free_cells` cells without an apple. Returns `None` if even the largest board
    /// is too small.
    fn with_free_cells(self, free_cells: u32) -> Option<Self> {
        // This is the smallest N whose N x N cells are more than the apples and the free cells,
        // which leaves a cell for the start.
        let min_size = (self.apples.min + free_cells).isqrt() + 1;
        if min_size > self.size.max {
            return None;
        }
        Some(Self { size: self.size.at_least(min_size), free_cells, ..self })
    }

    /// Returns how many seconds remain before the limit on X, after reserving one second for each
    /// of the maximum number of turns.
    pub fn spare_seconds(self) -> u32 {
        self.limits.last_turn() - self.turns.max
    }

    /// Returns the range of K on a board of `size`.
    pub fn apples_on(self, size: u32) -> Span {
        self.apples.at_most(max_apples_on_board(size) - self.free_cells)
    }

    /// Draws N, K and L uniformly.
    pub fn draw(self, rng: &mut Rng) -> Counts {
        let size = self.size.draw(rng);
        Counts { size, apples: self.apples_on(size).draw(rng), turns: self.turns.draw(rng) }
    }

    /// Returns the range from which a family draws the number of apples that its snake eats.
    ///
    /// The snake should eat at least seven eighths of the minimum K. But it must stay short enough
    /// to go round a loop with `gap` free cells between its head and its tail. That loop must fit
    /// on the largest board, and must be completed within the limit on X.
    pub fn edible_apples(self, gap: u32) -> Span {
        let perimeter = 4 * (self.size.max - 1);
        // A loop has an even number of cells, so round the seconds down to an even number.
        let longest_loop = perimeter.min(self.spare_seconds() / 2 * 2);

        // The snake has one cell more than it has eaten apples.
        let max = self.apples_on(self.size.max).max.min(longest_loop.saturating_sub(1 + gap));
        let min = self.apples.min - self.apples.min / 8;
        Span { min: 0, max }.at_least(min)
    }

    /// Draws N, K and L for a snake that is to eat `apples_to_eat` apples. As far as the ranges
    /// allow, the board has room for its loops and only a few apples stay uneaten.
    pub fn draw_counts_for_eating(self, rng: &mut Rng, apples_to_eat: u32) -> Counts {
        // A loop through two whole rows has 2N cells, so this N has room for the whole snake.
        let size = self.size.at_least(apples_to_eat / 2 + 2).draw_near_ends(rng);
        let uneaten_apples = rng.pick(&[0, 1, 2 + apples_to_eat / 8]);
        let apples = self
            .apples_on(size)
            .at_least(apples_to_eat)
            .at_most(apples_to_eat + uneaten_apples)
            .max;
        let turns = self.turns.draw_near_ends(rng);
        Counts { size, apples, turns }
    }
}
