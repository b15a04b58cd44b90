//! The upper limits that suites, subtasks, packages and shards state for their cases. Users choose
//! a named profile, `boj` or `large`, or give values of their own.
//!
//! The four fields are named after the letters in Snake's statement, because stored files use those
//! names. This module gives them no meaning: `ParsedInput::is_within` interprets them.
//!
//! In Snake, N is the size of the board, K the number of apples, L the number of turns, and X the
//! second of a turn.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::text::{Quoted, messages, quoted, same_in_every_language};

messages! {
    /// The reason that the limits given by a user are invalid.
    pub enum LimitsError {
        /// A field name is not `n`, `k`, `l` or `x`.
        UnknownField(Quoted),
        /// The value of a field is out of range.
        Outside { name: String, value: i64, min: u32, max: u32 },
        /// L exceeds X, which is impossible because at most one turn happens in each second.
        MoreTurnsThanSeconds { turns: u32, seconds: u32 },
        /// The text is neither a profile name nor a list of fields.
        UnknownProfile(Quoted),
    }
}

impl std::error::Error for LimitsError {}

same_in_every_language!(Limits);

/// The largest N, K, L and X that a case may have. No value exceeds that of [`Limits::LARGE`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Limits {
    n: u32,
    k: u32,
    l: u32,
    x: u32,
}

impl Limits {
    /// The limits of the original problem on Baekjoon Online Judge, which are the default.
    pub const BOJ: Self = Self { n: 100, k: 100, l: 100, x: 10_000 };
    /// The largest limits that are supported.
    pub const LARGE: Self = Self { n: 1_000_000, k: 1_000_000, l: 1_000_000, x: 100_000_000 };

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
        let mut sets_l = false;

        for (name, value) in fields {
            sets_l |= name == "l";
            let (field, allowed) = match name {
                "n" => (&mut limits.n, 2..=Self::LARGE.n),
                "k" => (&mut limits.k, 0..=Self::LARGE.k),
                "l" => (&mut limits.l, 1..=Self::LARGE.l),
                "x" => (&mut limits.x, 1..=Self::LARGE.x),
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

        if sets_l && limits.l > limits.x {
            return Err(LimitsError::MoreTurnsThanSeconds { turns: limits.l, seconds: limits.x });
        }
        limits.l = limits.l.min(limits.x);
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

    /// Returns the limits on N, K, L and X.
    pub const fn fields(self) -> [u32; 4] {
        [self.n, self.k, self.l, self.x]
    }

    /// Returns whether these limits are at least as large as `other` in every field.
    pub fn allow(self, other: Self) -> bool {
        self.union(other) == self
    }

    /// Returns the smaller of the two limits in each field.
    pub fn intersection(self, other: Self) -> Self {
        Self {
            n: self.n.min(other.n),
            k: self.k.min(other.k),
            l: self.l.min(other.l),
            x: self.x.min(other.x),
        }
    }

    /// Returns the larger of the two limits in each field.
    pub fn union(self, other: Self) -> Self {
        Self {
            n: self.n.max(other.n),
            k: self.k.max(other.k),
            l: self.l.max(other.l),
            x: self.x.max(other.x),
        }
    }
}

impl Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::PROFILES.iter().find(|(_, limits)| limits == self) {
            Some((name, _)) => f.write_str(name),
            None => {
                write!(f, "n={} k={} l={} x={}", self.n, self.k, self.l, self.x)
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
