//! The ranges of N, K and L that a user asks for, such as `n=2..10 k=3`, and parsing them.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::rng::Rng;

use crate::game::{Limits, apple_room};
use crate::text::{Quoted, messages, quoted, same_in_every_language};

messages! {
    pub enum RangeError {
        Empty(Quoted),
        Malformed(Quoted),
        UnknownField(Quoted),
    }
}

impl std::error::Error for RangeError {}

same_in_every_language!(Span);

/// A range with both ends included: `7` or `2..100`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Span {
    pub(super) min: u32,
    pub(super) max: u32,
}

impl Span {
    pub(super) fn draw(self, rng: &mut Rng) -> u32 {
        rng.between(self.min, self.max)
    }

    /// Favours the two ends, where bugs are, and small values, which are easy to read.
    pub(super) fn draw_near_ends(self, rng: &mut Rng) -> u32 {
        match rng.below(16) {
            0 => self.min,
            1..=3 => self.max,
            4..=6 => self.at_most(self.min + 8).draw(rng),
            _ => self.draw(rng),
        }
    }

    /// The part of this span from `min` on, or its last value if there is none.
    pub(super) fn at_least(self, min: u32) -> Self {
        Self { min: min.clamp(self.min, self.max), ..self }
    }

    /// The part of this span up to `max`, or its first value if there is none.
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

/// The ranges that were asked for, written `n=2..10 k=3`. A missing one is as wide as the limits.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Ranges {
    pub n: Option<Span>,
    pub k: Option<Span>,
    pub l: Option<Span>,
}

impl Ranges {
    /// These ranges, clamped to `limits`.
    pub(super) fn cut_to(self, limits: Limits) -> Self {
        let cut = |span: Option<Span>, max: u32| {
            span.map(|span| Span { min: span.min.min(max), max: span.max.min(max) })
        };
        let n = cut(self.n, limits.size());
        let room = apple_room(n.map_or(limits.size(), |span| span.max));
        Self { n, k: cut(self.k, limits.apples().min(room)), l: cut(self.l, limits.turns()) }
    }
}

impl Display for Ranges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = [("n", self.n), ("k", self.k), ("l", self.l)];
        let given = named.iter().filter_map(|(name, span)| Some(format!("{name}={}", (*span)?)));
        f.write_str(&given.collect::<Vec<_>>().join(" "))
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
