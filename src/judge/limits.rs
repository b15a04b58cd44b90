//! A solver's time, memory and output limits, and parsing their units.

use std::fmt::{self, Display};
use std::iter::Sum;
use std::num::NonZeroU8;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::text::{messages, same_in_every_language};

/// The longest duration that the parser accepts: one day.
const MAX_DURATION: Duration = Duration::from_secs(24 * 60 * 60);
/// The largest size that the parser accepts: 1 TiB.
const MAX_SIZE: ByteSize = ByteSize::mib(1 << 20);

messages! {
    pub enum QuantityError {
        /// The text is not a size with a unit, or is out of range.
        Size { max: ByteSize },
        /// The text is not a duration, or is out of range.
        Time,
    }
}

impl std::error::Error for QuantityError {}

same_in_every_language!(ByteSize);

/// A number of bytes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ByteSize(u64);

impl ByteSize {
    /// The letter of each unit, largest first, with the unit's size as an exponent of two. For
    /// example, `K` is 2^10 bytes.
    const UNITS: [(&str, u32); 4] = [("G", 30), ("M", 20), ("K", 10), ("B", 0)];

    pub const fn bytes(count: u64) -> Self {
        Self(count)
    }

    pub const fn kib(count: u64) -> Self {
        Self(count << 10)
    }

    pub const fn mib(count: u64) -> Self {
        Self(count << 20)
    }

    pub fn as_bytes(self) -> u64 {
        self.0
    }

    pub fn as_kib(self) -> u64 {
        self.0 >> 10
    }
}

impl Sum for ByteSize {
    fn sum<Sizes: Iterator<Item = Self>>(sizes: Sizes) -> Self {
        Self(sizes.map(Self::as_bytes).sum())
    }
}

impl FromStr for ByteSize {
    type Err = QuantityError;

    /// Parses a size such as `128M`, `1.5gb` or `64 KiB`. The unit is required, and is always
    /// binary: `K`, `KB` and `KiB` all mean 1024 bytes.
    fn from_str(text: &str) -> Result<Self, QuantityError> {
        let size = number_and_unit(text).and_then(|(number, unit)| {
            let (_, shift) = Self::UNITS.into_iter().find(|(letter, _)| {
                let rest = unit.strip_prefix(letter);
                rest.is_some_and(|rest| ["", "B", "IB"].contains(&rest))
            })?;
            Some(Self((number * f64::from(1u32 << shift)) as u64))
        });
        size.filter(|size| (Self(1)..=MAX_SIZE).contains(size))
            .ok_or(QuantityError::Size { max: MAX_SIZE })
    }
}

impl Display for ByteSize {
    /// Writes the size in the largest unit that divides it exactly, such as `1536M` for 1.5 GiB.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut exact_units =
            Self::UNITS.into_iter().filter(|(_, shift)| self.0.trailing_zeros() >= *shift);
        let (letter, shift) = exact_units.next().unwrap_or(("B", 0));
        write!(f, "{}{letter}", self.0 >> shift)
    }
}

/// Parses a duration such as `500ms`, `1.5s` or `2m`. A number without a unit means seconds.
pub fn parse_duration(text: &str) -> Result<Duration, QuantityError> {
    let duration = number_and_unit(text).and_then(|(number, unit)| {
        let milliseconds_per_unit = match unit.as_str() {
            "MS" => 1.0,
            "" | "S" => 1000.0,
            "M" | "MIN" => 60_000.0,
            _ => return None,
        };
        Some(Duration::from_millis((number * milliseconds_per_unit).round() as u64))
    });

    duration
        .filter(|duration| !duration.is_zero() && *duration <= MAX_DURATION)
        .ok_or(QuantityError::Time)
}

/// Splits a text such as `1.5mb` into its number and its unit in capitals.
fn number_and_unit(text: &str) -> Option<(f64, String)> {
    let number = text.trim_end_matches(char::is_alphabetic);
    Some((number.trim().parse().ok()?, text[number.len()..].to_uppercase()))
}

/// The extra time or memory that a language gets. The base limit is multiplied by `times`, and then
/// `plus` is added, in seconds for time and in MiB for memory.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Allowance {
    times: NonZeroU8,
    plus: u16,
}

impl Default for Allowance {
    fn default() -> Self {
        Self { times: NonZeroU8::MIN, plus: 0 }
    }
}

/// The resources that one run may use.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct SolverLimits {
    /// The total CPU time of all threads and child processes.
    pub cpu: Duration,
    /// Peak resident memory.
    pub memory: ByteSize,
    pub output: ByteSize,
    /// The total size of the files in the run's working folder.
    pub files: ByteSize,
}

impl SolverLimits {
    /// The limits of the Snake problem on Baekjoon Online Judge (BOJ), where it was published.
    pub const BOJ: Self = Self::new(Duration::from_secs(1), ByteSize::mib(128), ByteSize::mib(1));
    /// The wall-time limit is this many times the CPU limit, and at least `MIN_WALL`.
    pub(super) const WALL_FACTOR: u32 = 3;
    pub(super) const MIN_WALL: Duration = Duration::from_secs(1);

    pub const fn new(cpu: Duration, memory: ByteSize, output: ByteSize) -> Self {
        Self { cpu, memory, output, files: ByteSize::mib(64) }
    }

    /// Returns the CPU time at which a program is killed, which is 25% above the limit. The margin
    /// shows whether a run exceeded the limit only narrowly, as it may on a busy machine.
    pub(super) fn cpu_with_grace(self) -> Duration {
        self.cpu + self.cpu / 4
    }

    /// Returns these limits with a language's extra time and memory added.
    pub(super) fn with_allowance(self, time: Allowance, memory: Allowance) -> Self {
        Self {
            cpu: self.cpu * time.times.get().into() + Duration::from_secs(time.plus.into()),
            memory: ByteSize(
                self.memory.0 * u64::from(memory.times.get()) + ByteSize::mib(memory.plus.into()).0,
            ),
            ..self
        }
    }

    /// Raises the limits for a program that is built with sanitizers. They need extra memory to
    /// track the program's allocations, and extra time to look up source lines for an error report.
    pub(super) fn for_sanitizers(self) -> Self {
        Self {
            cpu: self.cpu + Duration::from_secs(2),
            memory: [self.memory, ByteSize::mib(512)].into_iter().sum(),
            ..self
        }
    }

    /// Returns the limit on wall-clock time: three times the CPU limit, and at least one second.
    /// This limit stops a program that sleeps or blocks, and so never reaches the CPU limit.
    pub(super) fn wall_limit(self) -> Duration {
        (self.cpu * Self::WALL_FACTOR).max(Self::MIN_WALL)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_need_a_unit() {
        for (text, shown) in
            [("128M", "128M"), ("1.5g", "1536M"), ("64 KiB", "64K"), ("10B", "10B")]
        {
            assert_eq!(text.parse::<ByteSize>().unwrap().to_string(), shown);
        }
        for text in ["128", "0M", "-1M", "M", "1e30G", "5뱀", "NaN M"] {
            assert!(text.parse::<ByteSize>().is_err(), "{text}");
        }
    }

    #[test]
    fn durations_are_positive_and_finite() {
        for (text, milliseconds) in [("1s", 1000), ("0.3", 300), ("250ms", 250), ("2m", 120_000)] {
            assert_eq!(parse_duration(text), Ok(Duration::from_millis(milliseconds)));
        }
        for text in ["0", "-1s", "inf", "1e99s", "1 week", ""] {
            assert!(parse_duration(text).is_err(), "{text}");
        }
    }
}
