//! Upper limits on a case's N, K, L and X: the profiles `boj` and `large`, and custom ones.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::apple_room;
use crate::text::{Quoted, messages, quoted, same_in_every_language};

messages! {
    pub enum LimitsError {
        UnknownField(Quoted),
        Outside { name: String, value: i64, min: u32, max: u32 },
        MoreTurnsThanSeconds { turns: u32, seconds: u32 },
        UnknownProfile(Quoted),
    }
}

impl std::error::Error for LimitsError {}

same_in_every_language!(Limits);

/// The largest N, K, L and X that a case may have. Never above [`Limits::LARGE`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Limits {
    size: u32,
    apples: u32,
    turns: u32,
    last_turn: u32,
}

impl Limits {
    pub const BOJ: Self = Self { size: 100, apples: 100, turns: 100, last_turn: 10_000 };
    pub const LARGE: Self =
        Self { size: 1_000_000, apples: 1_000_000, turns: 1_000_000, last_turn: 100_000_000 };
    const PROFILES: [(&str, Self); 2] = [("boj", Self::BOJ), ("large", Self::LARGE)];

    /// These limits with some fields changed. Where L is not given, it is cut to X.
    pub fn with<'a>(
        self,
        fields: impl IntoIterator<Item = (&'a str, i64)>,
    ) -> Result<Self, LimitsError> {
        let (mut limits, mut states_turns) = (self, false);
        for (name, value) in fields {
            states_turns |= name == "l";
            let (field, allowed) = match name {
                "n" => (&mut limits.size, 2..=Self::LARGE.size),
                "k" => (&mut limits.apples, 0..=Self::LARGE.apples),
                "l" => (&mut limits.turns, 1..=Self::LARGE.turns),
                "x" => (&mut limits.last_turn, 1..=Self::LARGE.last_turn),
                _ => return Err(LimitsError::UnknownField(quoted(name))),
            };
            let (name, min, max) = (name.to_owned(), *allowed.start(), *allowed.end());
            let within = u32::try_from(value).ok().filter(|it| allowed.contains(it));
            *field = within.ok_or(LimitsError::Outside { name, value, min, max })?;
        }
        let (turns, seconds) = (limits.turns, limits.last_turn);
        if turns > seconds && states_turns {
            return Err(LimitsError::MoreTurnsThanSeconds { turns, seconds });
        }
        limits.turns = turns.min(seconds);
        Ok(limits)
    }

    /// Reads a profile's name, or fields such as `n=500 x=50000` that change these limits.
    pub fn with_text(self, text: &str) -> Result<Self, LimitsError> {
        let mut profiles = Self::PROFILES.into_iter();
        if let Some((_, limits)) = profiles.find(|(name, _)| name.eq_ignore_ascii_case(text)) {
            return Ok(limits);
        }
        let spaced = text.to_lowercase().replace('=', " = ").replace(',', " ");
        let words: Vec<_> = spaced.split_whitespace().collect();
        let fields = words.chunks(3).map(|field| match *field {
            [name, "=", value] => Some((name, value.parse().ok()?)),
            _ => None,
        });
        match fields.collect::<Option<Vec<_>>>() {
            Some(fields) if !fields.is_empty() => self.with(fields),
            _ => Err(LimitsError::UnknownProfile(quoted(text))),
        }
    }

    pub const fn size(self) -> u32 {
        self.size
    }

    pub const fn apples(self) -> u32 {
        self.apples
    }

    /// The largest K that also fits on the largest board.
    pub fn max_apples(self) -> u32 {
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

    /// The limits that allow only what both allow.
    pub fn intersection(self, other: Self) -> Self {
        Self {
            size: self.size.min(other.size),
            apples: self.apples.min(other.apples),
            turns: self.turns.min(other.turns),
            last_turn: self.last_turn.min(other.last_turn),
        }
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
            None => {
                write!(f, "n={} k={} l={} x={}", self.size, self.apples, self.turns, self.last_turn)
            }
        }
    }
}

impl FromStr for Limits {
    type Err = LimitsError;

    /// A field that is not given keeps the value of `boj`.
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
