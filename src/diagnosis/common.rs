//! Finding what a solver's failing cases have in common, for when no known mistake fits.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Fact, Features, Measure, Observed};
use crate::game::Second;
use crate::judge::{RunResult, Verdict};
use crate::mistakes::Predicted;
use crate::text::{Message, Separator, ToMessage, messages};

/// A claim counts only if chance would produce it less often than this. About sixty are tried.
const MAX_CHANCE: f64 = 0.002;
/// A further claim is added if chance would narrow the cases as much less often than this.
const MAX_CHANCE_OF_MORE: f64 = 0.05;
const MAX_CLAIMS: usize = 3;

/// One run, reduced to what the comparison needs.
#[derive(Debug, Clone, Copy)]
pub struct Sample {
    pub features: Option<Features>,
    pub answer: Second,
    pub observed: Observed,
    pub cpu: Option<Duration>,
}

impl Sample {
    /// None if the result says nothing about the solver's game.
    pub fn of(run: &RunResult, answer: Second, features: Option<Features>) -> Option<Self> {
        Some(Self {
            features,
            answer,
            observed: Observed::of(run, answer)?,
            cpu: run.usage.map(|usage| usage.cpu),
        })
    }
}

messages! {
    /// Something that a solver's failures share.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum Pattern {
        FailsEveryCase,
        /// `alike` of the `passes` meet the claims too.
        SharedClaims { claims: AllOf, failures: usize, alike: usize, passes: usize },
        Always(Predicted),
        AlwaysEmpty,
        NotANumber,
        SameVerdict(Verdict),
        /// `by` is None if the amount varies.
        TooHigh { by: Option<u64> },
        TooLow { by: Option<u64> },
        /// Its counterexample, cut short before this second, is solved right.
        FirstWrong { second: Second, events: Message },
        WrongOnStraightRun,
        /// Its counterexample is solved right without the lines that have no effect on the game.
        WrongFromIdleLines,
        /// The sentence that a shard of format 1 stored.
        Recorded(String),
    }

    #[derive(Copy, Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    enum Claim {
        Fact(Fact),
        AtLeast { measure: Measure, min: u32 },
        AtMost { measure: Measure, max: u32 },
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct AllOf(Vec<Claim>);

impl ToMessage for AllOf {
    fn to_message(&self) -> Message {
        Message::join(Separator::And, &self.0)
    }
}

/// Empty if nothing stands out.
pub fn in_common(samples: &[Sample]) -> Vec<Pattern> {
    let (passes, failures): (Vec<&Sample>, Vec<_>) =
        (samples.iter()).partition(|sample| sample.observed.is_right(sample.answer));
    let cases = match passes.len() {
        0 if failures.len() > 1 => Some(Pattern::FailsEveryCase),
        _ => of_cases(&failures, &passes),
    };
    cases.into_iter().chain(of_outputs(&failures)).collect()
}

fn of_outputs(failures: &[&Sample]) -> Option<Pattern> {
    let (first, others) = failures.split_first().filter(|_| failures.len() > 2)?;
    if others.iter().all(|other| other.observed == first.observed) {
        return Some(match first.observed {
            Observed::Modelled(predicted) => Pattern::Always(predicted),
            Observed::Blank => Pattern::AlwaysEmpty,
            Observed::Other(Verdict::WrongAnswer) => Pattern::NotANumber,
            Observed::Other(verdict) | Observed::Unmodelled(verdict) => {
                Pattern::SameVerdict(verdict)
            }
        });
    }
    let excesses = failures.iter().map(|sample| match sample.observed {
        Observed::Modelled(Predicted::Prints(number)) => {
            Some(i64::from(number) - i64::from(sample.answer.0))
        }
        _ => None,
    });
    let excesses: Vec<i64> = excesses.collect::<Option<_>>()?;
    let (lowest, highest) = (*excesses.iter().min()?, *excesses.iter().max()?);
    let by = (lowest == highest).then_some(lowest.unsigned_abs());
    match (lowest > 0, highest < 0) {
        (true, _) => Some(Pattern::TooHigh { by }),
        (_, true) => Some(Pattern::TooLow { by }),
        _ => None,
    }
}

fn of_cases(failures: &[&Sample], passes: &[&Sample]) -> Option<Pattern> {
    let failures: Vec<Features> = failures.iter().map(|it| it.features).collect::<Option<_>>()?;
    let passes: Vec<Features> = passes.iter().filter_map(|it| it.features).collect();
    let (shared, mut alike) = (shared_claims(&failures), passes.clone());
    let mut chosen = Vec::new();
    while chosen.len() < MAX_CLAIMS {
        let weighed = shared.iter().filter_map(|&claim| {
            let [alone, added] = [&passes, &alike].map(|it| claim.chance(failures.len(), it));
            let counts = alone.min(added) < MAX_CHANCE.ln() && added < MAX_CHANCE_OF_MORE.ln();
            counts.then_some((claim, added))
        });
        let Some((claim, _)) = weighed.min_by(|one, other| one.1.total_cmp(&other.1)) else {
            break;
        };
        alike.retain(|pass| claim.holds(pass));
        chosen.push(claim);
    }
    (!chosen.is_empty()).then_some(Pattern::SharedClaims {
        claims: AllOf(chosen),
        failures: failures.len(),
        alike: alike.len(),
        passes: passes.len(),
    })
}

fn shared_claims(failures: &[Features]) -> Vec<Claim> {
    let facts = Fact::VARIANTS.iter().copied().map(Claim::Fact);
    let facts = facts.filter(|fact| failures.iter().all(|it| fact.holds(it)));
    let bounds = Measure::VARIANTS.iter().flat_map(|&measure| {
        let values = || failures.iter().map(|it| it.get(measure));
        let lowest = values().min().map(|min| Claim::AtLeast { measure, min });
        [lowest, values().max().map(|max| Claim::AtMost { measure, max })]
    });
    facts.chain(bounds.flatten()).collect()
}

impl Claim {
    fn holds(self, features: &Features) -> bool {
        match self {
            Self::Fact(fact) => features.has(fact),
            Self::AtLeast { measure, min } => features.get(measure) >= min,
            Self::AtMost { measure, max } => features.get(measure) <= max,
        }
    }

    /// The logarithm of the chance that randomly placed failures would all meet this claim.
    fn chance(self, failures: usize, passes: &[Features]) -> f64 {
        let within = passes.iter().filter(|pass| self.holds(pass)).count();
        // A threshold is taken from one of the failures, so that one is no evidence for it.
        let random_failures = match self {
            Self::Fact(_) => failures,
            _ => failures.saturating_sub(1),
        };
        let shares =
            (1..=random_failures).map(|left| (left + within) as f64 / (left + passes.len()) as f64);
        shares.map(f64::ln).sum()
    }
}
