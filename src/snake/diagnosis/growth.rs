//! Recognises a solver that is correct but slow, and finds out what its running time grows with.
//!
//! The CPU times of the solver's passes are compared with several formulas by linear regression.
//!
//! A case is *heavy* under a formula if the formula's value for that case is large.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Features, Measure, Observed, RunSummary};
use crate::judge::Verdict;
use crate::text::{Message, messages};

/// The minimum number of passed cases from which a trend is inferred.
const MIN_PASSES: usize = 10;
/// The share of the variance in the times that a formula must explain, known as R².
const MIN_R_SQUARED: f64 = 0.8;
/// A formula ties with the best one if its R² is lower by at most this amount.
const R_SQUARED_TOLERANCE: f64 = 0.01;
/// According to the fitted line, the heaviest passed case must take at least this many seconds
/// longer than a trivial case. A smaller difference may be noise.
const MIN_GROWTH_SECONDS: f64 = 0.04;
/// The fitted line must account for at least this share of the time that each time-out ran.
/// Otherwise the formula describes a minor cost, such as reading the input, and not the time-outs.
const MIN_SHARE_OF_TIME_OUT: f64 = 0.25;

messages! {
    /// A formula that a solver's running time can be proportional to. `Seconds` is the length of
    /// the game, `Length` that of the snake, and `Area` the number of cells on the board.
    #[derive(Copy, Serialize, Deserialize, VariantArray)]
    #[serde(rename_all = "kebab-case")]
    pub enum Growth {
        Seconds,
        SecondsSquared,
        SecondsTimesLength,
        SecondsTimesLengthSquared,
        SecondsTimesArea,
        SecondsTimesApples,
        Area,
    }

    /// Advice for a slow solver. Each variant is named after the likely source of the cost.
    enum GrowthFix {
        /// The work that is done in each second of the game.
        EachSecond,
        /// Going over all earlier seconds in each second.
        History,
        /// Going over the snake's body in each second.
        Body,
        /// Going over every cell of the board.
        Board,
        /// Going over the list of apples in each second.
        Apples,
    }
}

impl Growth {
    /// Returns the formulas that explain the solver's time-outs, with the best first.
    ///
    /// The result is empty unless all failures are time-outs, and all are on heavy cases. A solver
    /// with an endless loop times out on light cases too.
    pub fn of(samples: &[RunSummary]) -> Vec<Self> {
        let (passes, failures): (Vec<&RunSummary>, Vec<&RunSummary>) =
            samples.iter().partition(|sample| sample.is_pass());
        let are_all_time_outs =
            failures.iter().all(|failure| failure.observed == Observed::Other(Verdict::TimeLimit));
        if failures.is_empty() || !are_all_time_outs || passes.len() < MIN_PASSES {
            return Vec::new();
        }

        let mut scored: Vec<(Self, f64)> = Self::VARIANTS
            .iter()
            .filter_map(|&growth| {
                Some((growth, growth.r_squared_if_plausible(&passes, &failures)?))
            })
            .collect();
        scored.sort_by(|(_, one), (_, other)| other.total_cmp(one));

        let best = scored.first().map_or(0.0, |&(_, r_squared)| r_squared);
        scored
            .into_iter()
            .take_while(|&(_, r_squared)| r_squared >= best - R_SQUARED_TOLERANCE)
            .map(|(growth, _)| growth)
            .collect()
    }

    /// Tells the author of the solver what to look for in the code, and what to change.
    pub fn fix(self) -> Message {
        let fix = match self {
            Self::Seconds => GrowthFix::EachSecond,
            Self::SecondsSquared => GrowthFix::History,
            Self::SecondsTimesLength | Self::SecondsTimesLengthSquared => GrowthFix::Body,
            Self::SecondsTimesArea | Self::Area => GrowthFix::Board,
            Self::SecondsTimesApples => GrowthFix::Apples,
        };
        fix.into()
    }

    /// Returns the R² of this formula for the times of `passes`. Returns `None` if the fit is poor,
    /// or if the formula does not explain `time_outs`.
    fn r_squared_if_plausible(
        self,
        passes: &[&RunSummary],
        time_outs: &[&RunSummary],
    ) -> Option<f64> {
        let points: Vec<(f64, f64)> = passes
            .iter()
            .filter_map(|pass| Some((self.value_for(&pass.features?), pass.cpu?.as_secs_f64())))
            .collect();
        let Regression { slope, r_squared } = least_squares(&points)?;
        let heaviest_pass = points.iter().map(|&(value, _)| value).fold(0.0, f64::max);

        // Each time-out must be at least half as heavy as the heaviest pass. The slack is needed
        // because the formulas use the snake's final length and not its average length. A case has
        // no `features` only if its game is very long, so such a case counts as heavy.
        let are_time_outs_heavy = time_outs.iter().all(|time_out| {
            let Some(features) = time_out.features else { return true };
            let value = self.value_for(&features);
            let seconds_run = time_out.cpu.unwrap_or_default().as_secs_f64();
            value >= heaviest_pass / 2.0 && slope * value >= seconds_run * MIN_SHARE_OF_TIME_OUT
        });
        let is_plausible = slope * heaviest_pass >= MIN_GROWTH_SECONDS
            && r_squared >= MIN_R_SQUARED
            && are_time_outs_heavy;
        is_plausible.then_some(r_squared)
    }

    /// Evaluates the formula for a case.
    fn value_for(self, features: &Features) -> f64 {
        let seconds = f64::from(features.get(Measure::Answer));
        let length = f64::from(features.get(Measure::Length));
        let size = f64::from(features.get(Measure::Size));
        let apples = f64::from(features.get(Measure::Apples));
        match self {
            Self::Seconds => seconds,
            Self::SecondsSquared => seconds * seconds,
            Self::SecondsTimesLength => seconds * length,
            Self::SecondsTimesLengthSquared => seconds * length * length,
            Self::SecondsTimesArea => seconds * size * size,
            Self::SecondsTimesApples => seconds * apples,
            Self::Area => size * size,
        }
    }
}

/// The result of a least-squares linear fit.
struct Regression {
    slope: f64,
    /// The share of the variance that the line explains.
    r_squared: f64,
}

/// Returns the regression of y on x, or `None` if either does not vary.
fn least_squares(points: &[(f64, f64)]) -> Option<Regression> {
    let mean_of = |term: &dyn Fn(f64, f64) -> f64| {
        points.iter().map(|&(x, y)| term(x, y)).sum::<f64>() / points.len() as f64
    };
    let mean_x = mean_of(&|x, _| x);
    let mean_y = mean_of(&|_, y| y);
    let variance_x = mean_of(&|x, _| (x - mean_x).powi(2));
    let variance_y = mean_of(&|_, y| (y - mean_y).powi(2));
    let covariance = mean_of(&|x, y| (x - mean_x) * (y - mean_y));

    (variance_x > 0.0 && variance_y > 0.0).then(|| Regression {
        slope: covariance / variance_x,
        r_squared: covariance * covariance / (variance_x * variance_y),
    })
}
