//! The ranges that a user asks for, such as `n=2..10 k=3`. They restrict the board size N, the
//! number of apples K and the number of turns L.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::rng::Rng;
use crate::snake::game::{Limits, max_apples_on_board};
use crate::text::{Quoted, messages, quoted, same_in_every_language};

messages! {
    /// The reason that a range could not be parsed.
    pub enum RangeError {
        /// The lower end is above the upper end, as in `9..3`.
        Empty(Quoted),
        Malformed(Quoted),
        UnknownField(Quoted),
    }
}

impl std::error::Error for RangeError {}

same_in_every_language!(Span);

/// An inclusive range of numbers that is never empty. It is written as `2..100`, or as `7` for one
/// value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Span {
    pub(super) min: u32,
    pub(super) max: u32,
}

impl Span {
    /// Draws a value uniformly.
    pub(super) fn draw(self, rng: &mut Rng) -> u32 {
        rng.between(self.min, self.max)
    }

    /// Draws a value, but favours the two ends, where bugs are most likely, and small values, which
    /// give cases that are easy to read.
    ///
    /// Out of 16 draws, on average one is the minimum, three are the maximum, three are within 8 of
    /// the minimum, and the rest are uniform.
    pub(super) fn draw_near_ends(self, rng: &mut Rng) -> u32 {
        match rng.below(16) {
            0 => self.min,
            1..=3 => self.max,
            4..=6 => self.at_most(self.min + 8).draw(rng),
            _ => self.draw(rng),
        }
    }

    /// Raises the lower end to `min`, but not past the upper end.
    pub(super) fn at_least(self, min: u32) -> Self {
        Self { min: min.clamp(self.min, self.max), ..self }
    }

    /// Lowers the upper end to `max`, but not past the lower end.
    pub(super) fn at_most(self, max: u32) -> Self {
        Self { max: max.clamp(self.min, self.max), ..self }
    }
}

impl FromStr for Span {
    type Err = RangeError;

    fn from_str(text: &str) -> Result<Self, RangeError> {
        let (min, max) = text.split_once("..").unwrap_or((text, text));

        match (min.trim().parse(), max.trim().parse()) {
            (Ok(min), Ok(max)) if min <= max => Ok(Self { min, max }),
            (Ok(_), Ok(_)) => Err(RangeError::Empty(quoted(text))),
            _ => Err(RangeError::Malformed(quoted(text))),
        }
    }
}

impl Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.min == self.max {
            write!(f, "{}", self.min)
        } else {
            write!(f, "{}..{}", self.min, self.max)
        }
    }
}

/// The requested ranges of the board size N, the number of apples K and the number of turns L.
/// `None` allows any value within the limits.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Ranges {
    pub n: Option<Span>,
    pub k: Option<Span>,
    pub l: Option<Span>,
}

impl Ranges {
    /// Lowers these ranges where they exceed `limits`, or where the apples would not fit on the
    /// board.
    pub(super) fn clamped_to(self, limits: Limits) -> Self {
        let clamp = |span: Option<Span>, max: u32| {
            span.map(|span| Span { min: span.min.min(max), max: span.max.min(max) })
        };

        let n = clamp(self.n, limits.size());
        let max_size = n.map_or(limits.size(), |span| span.max);
        let max_apples = limits.apples().min(max_apples_on_board(max_size));
        Self { n, k: clamp(self.k, max_apples), l: clamp(self.l, limits.turns()) }
    }
}

impl Display for Ranges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = Vec::new();
        for (name, span) in [("n", self.n), ("k", self.k), ("l", self.l)] {
            if let Some(span) = span {
                fields.push(format!("{name}={span}"));
            }
        }
        f.write_str(&fields.join(" "))
    }
}

impl FromStr for Ranges {
    type Err = RangeError;

    fn from_str(text: &str) -> Result<Self, RangeError> {
        let mut ranges = Self::default();
        for field in text.split_whitespace() {
            match field.split_once('=') {
                Some(("n", span)) => ranges.n = Some(span.parse()?),
                Some(("k", span)) => ranges.k = Some(span.parse()?),
                Some(("l", span)) => ranges.l = Some(span.parse()?),
                _ => return Err(RangeError::UnknownField(quoted(field))),
            }
        }
        Ok(ranges)
    }
}
