//! The upper limits on a case's N, K, L and X. Users choose a named profile, `boj` or `large`, or
//! give values of their own.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::apple_room;
use crate::text::{Quoted, messages, quoted, same_in_every_language};

messages! {
    /// The reason that the limits given by a user are invalid.
    pub enum LimitsError {
        UnknownField(Quoted),
        Outside { name: String, value: i64, min: u32, max: u32 },
        MoreTurnsThanSeconds { turns: u32, seconds: u32 },
        UnknownProfile(Quoted),
    }
}

impl std::error::Error for LimitsError {}

same_in_every_language!(Limits);

/// The largest N, K, L and X that a case may have. No value exceeds that of [`Limits::LARGE`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Limits {
    size: u32,
    apples: u32,
    turns: u32,
    last_turn: u32,
}

impl Limits {
    /// The limits of the original problem on Baekjoon Online Judge, which are the default.
    pub const BOJ: Self = Self { size: 100, apples: 100, turns: 100, last_turn: 10_000 };
    /// The largest limits that are supported.
    pub const LARGE: Self =
        Self { size: 1_000_000, apples: 1_000_000, turns: 1_000_000, last_turn: 100_000_000 };

    const PROFILES: [(&str, Self); 2] = [("boj", Self::BOJ), ("large", Self::LARGE)];

    /// Returns these limits with some fields replaced. The fields are named `n`, `k`, `l` and `x`.
    ///
    /// A second has at most one turn, so L cannot exceed X. That is an error if `fields` sets L,
    /// and otherwise L is lowered to X.
    pub fn with<'a>(
        self,
        fields: impl IntoIterator<Item = (&'a str, i64)>,
    ) -> Result<Self, LimitsError> {
        let mut limits = self;
        let mut sets_turns = false;

        for (name, value) in fields {
            sets_turns |= name == "l";
            let (field, allowed) = match name {
                "n" => (&mut limits.size, 2..=Self::LARGE.size),
                "k" => (&mut limits.apples, 0..=Self::LARGE.apples),
                "l" => (&mut limits.turns, 1..=Self::LARGE.turns),
                "x" => (&mut limits.last_turn, 1..=Self::LARGE.last_turn),
                _ => return Err(LimitsError::UnknownField(quoted(name))),
            };
            match u32::try_from(value) {
                Ok(number) if allowed.contains(&number) => *field = number,
                _ => {
                    let (min, max) = allowed.into_inner();
                    return Err(LimitsError::Outside { name: name.to_owned(), value, min, max });
                }
            }
        }

        if sets_turns && limits.turns > limits.last_turn {
            return Err(LimitsError::MoreTurnsThanSeconds {
                turns: limits.turns,
                seconds: limits.last_turn,
            });
        }
        limits.turns = limits.turns.min(limits.last_turn);
        Ok(limits)
    }

    /// Parses `text` as either the name of a profile, or fields such as `n=500 x=50000` that
    /// replace those of `self`.
    pub fn with_text(self, text: &str) -> Result<Self, LimitsError> {
        for (name, limits) in Self::PROFILES {
            if name.eq_ignore_ascii_case(text) {
                return Ok(limits);
            }
        }

        let spaced = text.to_lowercase().replace('=', " = ").replace(',', " ");
        let words: Vec<_> = spaced.split_whitespace().collect();
        let unknown_profile = || LimitsError::UnknownProfile(quoted(text));
        if words.is_empty() {
            return Err(unknown_profile());
        }

        let mut fields = Vec::new();
        for assignment in words.chunks(3) {
            let [name, "=", value] = *assignment else {
                return Err(unknown_profile());
            };
            fields.push((name, value.parse().map_err(|_| unknown_profile())?));
        }
        self.with(fields)
    }

    /// Returns the limit on N, the size of the board.
    pub const fn size(self) -> u32 {
        self.size
    }

    /// Returns the limit on K, the number of apples.
    pub const fn apples(self) -> u32 {
        self.apples
    }

    /// Returns the most apples that a case can really have, given that they must fit on the board.
    pub fn max_apples(self) -> u32 {
        self.apples.min(apple_room(self.size))
    }

    /// Returns the limit on L, the number of turns.
    pub fn turns(self) -> u32 {
        self.turns
    }

    /// Returns the limit on X, the second of a turn.
    pub fn last_turn(self) -> u32 {
        self.last_turn
    }

    /// Returns whether these limits are at least as large as `other` in every field.
    pub fn allow(self, other: Self) -> bool {
        self.union(other) == self
    }

    /// Returns the smaller of the two limits in each field.
    pub fn intersection(self, other: Self) -> Self {
        Self {
            size: self.size.min(other.size),
            apples: self.apples.min(other.apples),
            turns: self.turns.min(other.turns),
            last_turn: self.last_turn.min(other.last_turn),
        }
    }

    /// Returns the larger of the two limits in each field.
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
            None => {
                write!(f, "n={} k={} l={} x={}", self.size, self.apples, self.turns, self.last_turn)
            }
        }
    }
}

impl FromStr for Limits {
    type Err = LimitsError;

    /// Parses a profile or a list of fields. A field that is not given keeps its value in `boj`.
    fn from_str(text: &str) -> Result<Self, LimitsError> {
        Self::BOJ.with_text(text)
    }
}

impl From<Limits> for String {
    fn from(limits: Limits) -> Self {
        limits.to_string()
    }
}

impl TryFrom<String> for Limits {
    type Error = LimitsError;

    fn try_from(text: String) -> Result<Self, LimitsError> {
        text.parse()
    }
}
