//! The penalty for late work, and how many points it deducts from a mark.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::hold::Hold;
use super::lateness::Lateness;
use crate::subtask::Points;
use crate::text::{Quoted, messages, quoted};

messages! {
    pub enum PenaltyError {
        Malformed(Quoted),
        /// The penalty cannot be applied, because the submitted files, the list of students and the
        /// teacher's decisions do not say whose work was late.
        NoLatenessKnown,
    }
}

/// The value of `--late-penalty`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LatePenalty {
    /// The percentage of the earned mark that is deducted.
    percent: Points,
    /// Whether the percentage is deducted for each late day, and not just once.
    is_daily: bool,
}

/// The penalty that was deducted from one student's mark.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Deduction {
    /// The mark before the penalty, on the gradebook's scale.
    pub earned: Points,
    /// The points that were deducted.
    pub points: Points,
    pub percent: Points,
    /// The number of late days. It is None if the penalty is not daily, or if the exact number is
    /// unknown.
    pub days: Option<u32>,
}

impl FromStr for LatePenalty {
    type Err = PenaltyError;

    fn from_str(text: &str) -> Result<Self, PenaltyError> {
        let malformed = || PenaltyError::Malformed(quoted(text));
        let (number, period) = text.split_once('%').ok_or_else(malformed)?;
        let percent = number.parse().ok().filter(|&percent| percent <= Points::HUNDRED);
        let is_daily = match period.replace(' ', "").to_lowercase().as_str() {
            "" => false,
            "/day" | "/일" => true,
            _ => return Err(malformed()),
        };
        Ok(Self { percent: percent.ok_or_else(malformed)?, is_daily })
    }
}

/// Formats the penalty in the syntax of `--late-penalty`, such as `20%/day`.
impl Display for LatePenalty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%{}", self.percent, if self.is_daily { "/day" } else { "" })
    }
}

impl LatePenalty {
    /// Returns the deduction from `earned` for the smallest number of days in the range `lateness`.
    /// Returns None if the deduction is zero.
    pub fn least_deduction(self, earned: Points, lateness: &Lateness) -> Option<Deduction> {
        let days = lateness.least_days;
        let points = self.points_deducted(earned, days);
        (points > Points::ZERO).then(|| Deduction {
            earned,
            points,
            percent: self.percent_for(days),
            days: (self.is_daily && days == lateness.most_days).then_some(days),
        })
    }

    /// Returns a reason to leave the mark for the teacher to decide, if the deduction differs
    /// between the two ends of the range `lateness`.
    pub fn hold(self, earned: Points, lateness: &Lateness) -> Option<Hold> {
        let Lateness { least_days, most_days, ref source } = *lateness;
        if self.points_deducted(earned, least_days) == self.points_deducted(earned, most_days) {
            return None;
        }
        Some(match most_days - least_days {
            _ if least_days == 0 => Hold::MayBeLate(quoted(source)),
            1 => Hold::MayHaveBegunDay { status: quoted(source), day: most_days },
            _ => Hold::UnknownDaysLate(quoted(source)),
        })
    }

    fn percent_for(self, days: u32) -> Points {
        let charged_days = if self.is_daily { days } else { days.min(1) };
        self.percent.times(charged_days).min(Points::HUNDRED)
    }

    /// Returns the points to deduct. The remaining mark is computed first and rounded to two
    /// decimals, and the deduction is the difference from `earned`.
    fn points_deducted(self, earned: Points, days: u32) -> Points {
        let percent_left = Points::HUNDRED.minus(self.percent_for(days));
        earned.minus(percent_left.rescaled(Points::HUNDRED, earned))
    }
}

impl Deduction {
    /// Returns the mark after the penalty.
    pub fn mark(self) -> Points {
        self.earned.minus(self.points)
    }
}
