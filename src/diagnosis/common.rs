//! What the failures of a solver have in common, and its passes do not.

use std::fmt::{self, Display};

use super::{Features, Measure, Observed};
use crate::game::Second;
use crate::judge::Verdict;
use crate::mistakes::Predicted;

/// A claim counts only if chance would give it less often than this. Some sixty are tried.
const MAX_CHANCE: f64 = 0.002;
/// Such a claim is added to others if it narrows them down by more than this chance would.
const MAX_CHANCE_OF_MORE: f64 = 0.05;
const MAX_CLAIMS: usize = 3;

/// One result, as far as it matters here.
#[derive(Debug, Clone, Copy)]
pub struct Sample {
    pub features: Option<Features>,
    pub answer: Second,
    pub observed: Observed,
}

#[derive(Clone, Copy)]
enum Claim {
    Fact(usize),
    AtLeast(Measure, u32),
    AtMost(Measure, u32),
}

/// In words; empty if nothing stands out.
pub fn in_common(samples: &[Sample]) -> String {
    let (passes, failures): (Vec<&Sample>, Vec<_>) =
        (samples.iter()).partition(|sample| sample.observed.is_right(sample.answer));
    let cases = match passes.len() {
        0 if failures.len() > 1 => Some("it fails every case".to_owned()),
        _ => of_cases(&failures, &passes),
    };
    let parts: Vec<_> = cases.into_iter().chain(of_outputs(&failures)).collect();
    parts.join("; ")
}

fn of_outputs(failures: &[&Sample]) -> Option<String> {
    let (first, others) = failures.split_first().filter(|_| failures.len() > 2)?;
    if others.iter().all(|other| other.observed == first.observed) {
        return Some(match first.observed {
            Observed::Modelled(predicted) => format!("when it fails, it always {predicted}"),
            Observed::Blank => "when it fails, its output is always empty".to_owned(),
            Observed::Other(Verdict::WrongAnswer) => {
                "what it prints is not a bare number".to_owned()
            }
            Observed::Other(verdict) => format!("each failure is {verdict}"),
        });
    }
    let excesses = failures.iter().map(|sample| match sample.observed {
        Observed::Modelled(Predicted::Prints(number)) => {
            Some(i64::from(number) - i64::from(sample.answer.0))
        }
        _ => None,
    });
    let excesses: Vec<i64> = excesses.collect::<Option<_>>()?;
    let (least, most) = (*excesses.iter().min()?, *excesses.iter().max()?);
    let by = match least == most {
        true => format!("{} ", least.abs()),
        false => String::new(),
    };
    let way = match (least > 0, most < 0) {
        (true, _) => "too high",
        (_, true) => "too low",
        _ => return None,
    };
    Some(format!("its wrong answers are all {by}{way}"))
}

fn of_cases(failures: &[&Sample], passes: &[&Sample]) -> Option<String> {
    let failures: Vec<Features> = failures
        .iter()
        .map(|it| it.features)
        .collect::<Option<_>>()?;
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
        chosen.push(claim.to_string());
    }
    (!chosen.is_empty()).then(|| {
        format!(
            "in all {} failing cases {} (true of {} of the {} that pass)",
            failures.len(),
            chosen.join(", and "),
            alike.len(),
            passes.len()
        )
    })
}

fn shared_claims(failures: &[Features]) -> Vec<Claim> {
    let facts = (0..Features::FACT_COUNT).map(Claim::Fact);
    let facts = facts.filter(|fact| failures.iter().all(|it| fact.holds(it)));
    let bounds = Measure::ALL.into_iter().flat_map(|measure| {
        let values = || failures.iter().map(|it| it.get(measure));
        let least = values().min().map(|it| Claim::AtLeast(measure, it));
        [least, values().max().map(|it| Claim::AtMost(measure, it))]
    });
    facts.chain(bounds.flatten()).collect()
}

impl Claim {
    fn holds(self, features: &Features) -> bool {
        match self {
            Self::Fact(fact) => features.has(fact),
            Self::AtLeast(measure, least) => features.get(measure) >= least,
            Self::AtMost(measure, most) => features.get(measure) <= most,
        }
    }

    /// The logarithm of the chance that failures, dealt out at random, all fall where this holds.
    fn chance(self, failures: usize, passes: &[Features]) -> f64 {
        let within = passes.iter().filter(|pass| self.holds(pass)).count();
        // A bound is drawn through one of the failures, so that one is no evidence for it.
        let dealt = match self {
            Self::Fact(_) => failures,
            _ => failures.saturating_sub(1),
        };
        let shares = (1..=dealt).map(|left| (left + within) as f64 / (left + passes.len()) as f64);
        shares.map(f64::ln).sum()
    }
}

impl Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Fact(fact) => f.write_str(Features::phrase(fact)),
            Self::AtLeast(measure, least) => write!(f, "{} is {least} or more", measure.name()),
            Self::AtMost(measure, 0) => write!(f, "{} is 0", measure.name()),
            Self::AtMost(measure, most) => write!(f, "{} is {most} or less", measure.name()),
        }
    }
}
