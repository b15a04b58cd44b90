//! Recognising a solver that is right but slow, and what its time grows with.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Features, Measure, Observed, Sample};
use crate::judge::Verdict;
use crate::text::{Message, messages};

const MIN_PASSES: usize = 10;
/// The share of the variance in the times that a term must explain, and how much less still ties.
const MIN_EXPLAINED: f64 = 0.8;
const TIE: f64 = 0.01;
/// A pass must take this much longer than a trivial case, so that it is no noise.
const MIN_GROWTH_SECONDS: f64 = 0.04;

messages! {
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

    enum GrowthFix {
        EachSecond,
        History,
        Body,
        Board,
        Apples,
    }
}

impl Growth {
    /// The terms that fit best. Empty unless every failure is a time-out, and on a case that is among
    /// the heaviest by that term; an endless loop comes on light cases too.
    pub fn of(samples: &[Sample]) -> Vec<Self> {
        let (passes, failures): (Vec<&Sample>, Vec<_>) =
            samples.iter().partition(|it| it.observed.is_right(it.answer));
        let only_time_outs =
            failures.iter().all(|it| it.observed == Observed::Other(Verdict::TimeLimit));
        if failures.is_empty() || !only_time_outs || passes.len() < MIN_PASSES {
            return Vec::new();
        }
        let fitted = Self::VARIANTS.iter().filter_map(|&term| {
            let points = passes
                .iter()
                .filter_map(|it| Some((term.on(&it.features?), it.cpu?.as_secs_f64())));
            let points: Vec<_> = points.collect();
            let (slope, explained) = least_squares(&points)?;
            let heaviest = points.iter().map(|point| point.0).fold(0.0, f64::max);
            // The snake's final length is only near its usual one.
            let is_heavy =
                |it: &&Sample| it.features.is_none_or(|it| term.on(&it) >= heaviest / 2.0);
            (slope * heaviest >= MIN_GROWTH_SECONDS
                && explained >= MIN_EXPLAINED
                && failures.iter().all(is_heavy))
            .then_some((term, explained))
        });
        let mut fitted: Vec<_> = fitted.collect();
        fitted.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        let best = fitted.first().map_or(0.0, |&(_, explained)| explained);
        let ties = fitted.into_iter().take_while(|&(_, explained)| explained >= best - TIE);
        ties.map(|(term, _)| term).collect()
    }

    pub fn fix(self) -> Message {
        match self {
            Self::Seconds => GrowthFix::EachSecond,
            Self::SecondsSquared => GrowthFix::History,
            Self::SecondsTimesLength | Self::SecondsTimesLengthSquared => GrowthFix::Body,
            Self::SecondsTimesArea | Self::Area => GrowthFix::Board,
            Self::SecondsTimesApples => GrowthFix::Apples,
        }
        .into()
    }

    fn on(self, game: &Features) -> f64 {
        let [seconds, length, size, apples] =
            [Measure::Answer, Measure::Length, Measure::Size, Measure::Apples]
                .map(|it| f64::from(game.get(it)));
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

/// The slope of the best line, and the share of the variance that it explains.
fn least_squares(points: &[(f64, f64)]) -> Option<(f64, f64)> {
    let mean = |of: &dyn Fn(f64, f64) -> f64| {
        points.iter().map(|&(x, y)| of(x, y)).sum::<f64>() / points.len() as f64
    };
    let (x0, y0) = (mean(&|x, _| x), mean(&|_, y| y));
    let (xx, yy) = (mean(&|x, _| (x - x0).powi(2)), mean(&|_, y| (y - y0).powi(2)));
    let xy = mean(&|x, y| (x - x0) * (y - y0));
    (xx > 0.0 && yy > 0.0).then(|| (xy / xx, xy * xy / (xx * yy)))
}
