//! `Points`: a score stored as an integer, so that sums have no floating-point error.

use std::fmt::{self, Display};
use std::iter::Sum;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::text::{Quoted, messages, quoted, same_in_every_language};

const MILLION: u64 = 1_000_000;
const MAX_POINTS: u64 = 1_000_000;

messages! {
    pub enum PointsError {
        Malformed { points: Quoted, max: u64 },
    }
}

same_in_every_language!(Points);

/// A number of points, counted in millionths.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Points(u64);

impl Points {
    pub const ZERO: Self = Self(0);
    pub const HUNDRED: Self = Self(100 * MILLION);

    /// Returns the fraction `part / whole` of these points, rounded to two decimals. If `part` is
    /// less than `whole`, the result is never rounded up to the full points: 99.999% of 100 gives
    /// 99.99.
    pub fn share(self, part: u64, whole: u64) -> Self {
        const HUNDREDTH: u128 = MILLION as u128 / 100;
        if part >= whole {
            return self;
        }
        let exact = u128::from(self.0) * u128::from(part) / u128::from(whole);
        let rounded_hundredths = (exact + HUNDREDTH / 2) / HUNDREDTH;
        // The largest number of hundredths that is still less than the full points.
        let max_hundredths = u128::from(self.0).saturating_sub(1) / HUNDREDTH;
        Self((rounded_hundredths.min(max_hundredths) * HUNDREDTH) as u64)
    }

    /// Rescales a score out of `whole` to a score out of `worth`. For example, 30 out of 60 becomes
    /// 5 out of 10.
    pub fn rescaled(self, whole: Self, worth: Self) -> Self {
        worth.share(self.0, whole.0.max(1))
    }

    /// Subtracts `other`, and stops at zero.
    pub fn minus(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    pub fn times(self, factor: u32) -> Self {
        Self(self.0.saturating_mul(factor.into()))
    }

    /// Whether the number of points is an integer.
    pub fn is_whole(self) -> bool {
        self.0.is_multiple_of(MILLION)
    }

    pub fn as_f64(self) -> f64 {
        self.0 as f64 / MILLION as f64
    }
}

impl FromStr for Points {
    type Err = PointsError;

    fn from_str(text: &str) -> Result<Self, PointsError> {
        match text.trim().parse::<f64>() {
            Ok(number) if (0.0..=MAX_POINTS as f64).contains(&number) => {
                Ok(Self((number * MILLION as f64).round() as u64))
            }
            _ => Err(PointsError::Malformed { points: quoted(text), max: MAX_POINTS }),
        }
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        Self(all.fold(0, |sum, points| sum.saturating_add(points.0)))
    }
}

impl Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_f64().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_add_up_exactly_and_a_share_is_rounded_but_never_to_full_marks() {
        let sum: Points = ["0.1", "0.2"].iter().map(|text| text.parse().unwrap()).sum();
        assert_eq!(sum.to_string(), "0.3");
        let shares = [(0, 3), (2, 3), (1, 8), (99_999, 100_000), (7, 7)];
        assert_eq!(
            shares.map(|(part, whole)| Points::HUNDRED.share(part, whole).to_string()),
            ["0", "66.67", "12.5", "99.99", "100"]
        );
        for text in ["-1", "nan", "inf", "", "1e9", "1,5"] {
            assert!(text.parse::<Points>().is_err(), "{text}");
        }
    }
}
