//! The limit profiles.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::apple_room;
use crate::files::printable::quoted;

/// The largest N, K, L and X that a case may have. Never above [`Limits::LARGE`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    size: u32,
    apples: u32,
    turns: u32,
    last_turn: u32,
}

impl Limits {
    pub const BOJ: Self = Self {
        size: 100,
        apples: 100,
        turns: 100,
        last_turn: 10_000,
    };
    pub const LARGE: Self = Self {
        size: 1_000_000,
        apples: 1_000_000,
        turns: 1_000_000,
        last_turn: 100_000_000,
    };
    const PROFILES: [(&str, Self); 2] = [("boj", Self::BOJ), ("large", Self::LARGE)];

    /// Limits of one's own; a field that is not given keeps the value of `boj`.
    pub fn custom<'a>(fields: impl IntoIterator<Item = (&'a str, i64)>) -> Result<Self, String> {
        let mut limits = Self::BOJ;
        for (name, value) in fields {
            let (field, allowed) = match name {
                "n" => (&mut limits.size, 2..=Self::LARGE.size),
                "k" => (&mut limits.apples, 0..=Self::LARGE.apples),
                "l" => (&mut limits.turns, 1..=Self::LARGE.turns),
                "x" => (&mut limits.last_turn, 1..=Self::LARGE.last_turn),
                _ => return Err(format!("{} is not a limit; use n, k, l or x", quoted(name))),
            };
            let (least, most) = (allowed.start(), allowed.end());
            *field = u32::try_from(value)
                .ok()
                .filter(|value| allowed.contains(value))
                .ok_or_else(|| format!("limit {name} {value} is outside {least}..{most}"))?;
        }
        if limits.turns > limits.last_turn {
            return Err(format!(
                "limit l {} is above limit x {}; each turn needs a second of its own",
                limits.turns, limits.last_turn
            ));
        }
        Ok(limits)
    }

    pub fn size(self) -> u32 {
        self.size
    }

    pub fn apples(self) -> u32 {
        self.apples
    }

    /// The largest K that also fits on the largest board.
    pub fn most_apples(self) -> u32 {
        self.apples.min(apple_room(self.size))
    }

    pub fn turns(self) -> u32 {
        self.turns
    }

    pub fn last_turn(self) -> u32 {
        self.last_turn
    }

    /// Whether every case under `other` is legal under these too.
    pub fn allow(self, other: Self) -> bool {
        self.union(other) == self
    }

    /// The tightest limits that allow all that either allows.
    pub fn union(self, other: Self) -> Self {
        Self {
            size: self.size.max(other.size),
            apples: self.apples.max(other.apples),
            turns: self.turns.max(other.turns),
            last_turn: self.last_turn.max(other.last_turn),
        }
    }
}

impl Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::PROFILES.iter().find(|(_, limits)| limits == self) {
            Some((name, _)) => f.write_str(name),
            None => write!(
                f,
                "n={} k={} l={} x={}",
                self.size, self.apples, self.turns, self.last_turn
            ),
        }
    }
}

impl FromStr for Limits {
    type Err = String;

    /// Reads a profile's name, or fields such as `n=500 x=50000`.
    fn from_str(text: &str) -> Result<Self, String> {
        let mut profiles = Self::PROFILES.into_iter();
        if let Some((_, limits)) = profiles.find(|(name, _)| name.eq_ignore_ascii_case(text)) {
            return Ok(limits);
        }
        let fields: Option<Vec<_>> = text
            .split_whitespace()
            .map(|field| {
                let (name, value) = field.split_once('=')?;
                Some((name, value.parse().ok()?))
            })
            .collect();
        match fields {
            Some(fields) if !fields.is_empty() => Self::custom(fields),
            _ => Err(format!(
                "limits {} are not known; use boj, large, or your own as in `n=500 k=100 l=100 x=50000`",
                quoted(text)
            )),
        }
    }
}
