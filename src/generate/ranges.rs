//! The ranges of N, K and L: as asked for, and as they can be met.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::dice::Dice;
use crate::files::printable::quoted;
use crate::game::{Limits, apple_room};

/// Why no case can be made as asked.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

/// A range with both ends included: `7` or `2..100`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Span {
    pub(super) least: u32,
    pub(super) most: u32,
}

impl Span {
    pub(super) fn draw(self, dice: &mut Dice) -> u32 {
        dice.between(self.least, self.most)
    }

    /// The part of this span from `least` on, or its last value if there is none.
    pub(super) fn at_least(self, least: u32) -> Self {
        Self {
            least: least.clamp(self.least, self.most),
            ..self
        }
    }

    /// The part of this span up to `most`, or its first value if there is none.
    pub(super) fn at_most(self, most: u32) -> Self {
        Self {
            most: most.clamp(self.least, self.most),
            ..self
        }
    }
}

impl FromStr for Span {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let (least, most) = text.split_once("..").unwrap_or((text, text));
        let refuse = |cause| Err(Refusal(format!("range {} {cause}", quoted(text))));
        match (least.trim().parse(), most.trim().parse()) {
            (Ok(least), Ok(most)) if least <= most => Ok(Self { least, most }),
            (Ok(_), Ok(_)) => refuse("is empty; the smaller end comes first"),
            _ => refuse("is not of the form 7 or 2..100, within the limits"),
        }
    }
}

impl Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.least == self.most {
            write!(f, "{}", self.least)
        } else {
            write!(f, "{}..{}", self.least, self.most)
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

impl Display for Ranges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = [("n", self.n), ("k", self.k), ("l", self.l)];
        let given = named
            .iter()
            .filter_map(|(name, span)| Some(format!("{name}={}", (*span)?)));
        f.write_str(&given.collect::<Vec<_>>().join(" "))
    }
}

impl FromStr for Ranges {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let mut ranges = Self::default();
        for field in text.split_whitespace() {
            match field.split_once('=') {
                Some(("n", span)) => ranges.n = Some(span.parse()?),
                Some(("k", span)) => ranges.k = Some(span.parse()?),
                Some(("l", span)) => ranges.l = Some(span.parse()?),
                _ => {
                    return Err(Refusal(format!(
                        "{} is not a range of n, k or l",
                        quoted(field)
                    )));
                }
            }
        }
        Ok(ranges)
    }
}

/// Ranges within the limits, in which every board has room for the fewest apples.
#[derive(Debug, Clone, Copy)]
pub(super) struct Scope {
    pub size: Span,
    pub apples: Span,
    pub turns: Span,
    pub limits: Limits,
}

/// The N, K and L of one case.
#[derive(Debug, Clone, Copy)]
pub(super) struct Counts {
    pub size: u32,
    pub apples: u32,
    pub turns: u32,
}

impl Scope {
    pub fn new(ranges: Ranges, limits: Limits) -> Result<Self, Refusal> {
        let within = |name, asked: Option<Span>, least, most| match asked {
            Some(span) if span.least < least || span.most > most => Err(Refusal(format!(
                "{name} {span} is outside {least}..{most}, the range under the limits `{limits}`; `--limits` sets others"
            ))),
            _ => Ok(asked.unwrap_or(Span { least, most })),
        };
        let scope = Self {
            size: within("N", ranges.n, 2, limits.size())?,
            apples: within("K", ranges.k, 0, limits.apples())?,
            turns: within("L", ranges.l, 1, limits.turns())?,
            limits,
        };
        scope.with_free_cells(0).ok_or_else(|| {
            let size = scope.size.most;
            Refusal(format!(
                "K {} cannot be met: a {size} x {size} board has room for {} apples",
                scope.apples,
                apple_room(size)
            ))
        })
    }

    /// Narrows to the boards that keep `free` cells beside the start and the fewest apples.
    pub fn with_free_cells(self, free: u32) -> Option<Self> {
        let least_size = (self.apples.least + free).isqrt() + 1;
        (least_size <= self.size.most).then_some(Self {
            size: self.size.at_least(least_size),
            ..self
        })
    }

    /// The K that fit on a board of `size`.
    pub fn apples_on(self, size: u32) -> Span {
        self.apples.at_most(apple_room(size))
    }

    pub fn draw(self, dice: &mut Dice) -> Counts {
        let size = self.size.draw(dice);
        Counts {
            size,
            apples: self.apples_on(size).draw(dice),
            turns: self.turns.draw(dice),
        }
    }

    /// Refuses limits whose X leaves no time for `seconds` of straight travel beside every turn.
    pub fn require_time(self, seconds: u32, purpose: &str) -> Result<(), Refusal> {
        let (needed, allowed) = (seconds + self.turns.most, self.limits.last_turn());
        if needed > allowed {
            return Err(Refusal(format!(
                "{purpose} needs X up to {needed}, but the limit is {allowed}"
            )));
        }
        Ok(())
    }
}
