//! Finds what a solver's failures have in common, for when no known mistake explains them.
//!
//! A *claim* is a statement that is true or false of a case, such as "the snake eats" or "N is at
//! least 50". A claim is reported if it is true of every failing case, and of so few passing cases
//! that this is unlikely to be chance.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Fact, Features, Measure, Observed};
use crate::judge::{RunResult, Verdict};
use crate::snake::game::Second;
use crate::snake::mistakes::Predicted;
use crate::text::{Message, Separator, ToMessage, messages};

/// The significance level (p-value) for reporting a claim. It is strict because about sixty claims
/// are tested.
const SIGNIFICANCE_LEVEL: f64 = 0.002;
/// The significance level for an additional claim, measured only on the cases that satisfy the
/// claims already chosen.
const FURTHER_CLAIM_SIGNIFICANCE_LEVEL: f64 = 0.05;
const MAX_CLAIMS: usize = 3;
/// The minimum number of failures needed to report a pattern in their outputs.
const MIN_FAILURES_FOR_OUTPUT_PATTERN: usize = 3;

/// One run of the solver as a statistical sample, with only what is needed to compare it with other
/// runs.
#[derive(Debug, Clone, Copy)]
pub struct RunSummary {
    /// The features of the case, or `None` if its game is too long to analyse.
    pub features: Option<Features>,
    pub answer: Second,
    pub observed: Observed,
    pub cpu: Option<Duration>,
}

impl RunSummary {
    /// Returns `None` if the solver was not run on the case, as after a compile error.
    pub fn of(run: &RunResult, answer: Second, features: Option<Features>) -> Option<Self> {
        Some(Self {
            features,
            answer,
            observed: Observed::of(run, answer)?,
            cpu: run.usage.map(|usage| usage.cpu),
        })
    }

    pub fn is_pass(&self) -> bool {
        self.observed.is_right(self.answer)
    }
}

messages! {
    /// Something that a solver's failures share.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    pub enum Pattern {
        FailsEveryCase,
        /// The claims are true for all failing cases, and for few enough passing ones to rule out
        /// chance.
        SharedClaims { claims: AllOf },
        /// Every failure has this result.
        Always(SameResult),
        /// Every failure is an empty output file. This occurs only when saved outputs are graded.
        AlwaysEmpty,
        /// Every failure prints something other than a bare number.
        NotANumber,
        /// Every failure has this verdict.
        SameVerdict(Verdict),
        /// Every wrong answer is too high. `by` is `None` if the amount varies.
        TooHigh { by: Option<u64> },
        /// Every wrong answer is too low. `by` is `None` if the amount varies.
        TooLow { by: Option<u64> },
        /// The solver passes its counterexample if the game is cut short before this second.
        /// `events` says what happens in that second.
        FirstWrong { second: Second, events: Message },
        /// The solver fails even if the snake only goes straight.
        WrongOnStraightRun,
        /// The solver fails only because of input lines that have no effect on the game: it passes
        /// its counterexample once they are removed.
        WrongFromIdleLines,
        /// A pattern that was stored as rendered text, and so cannot be translated.
        Recorded(String),
    }

    /// The sentences that say which result every failure has.
    enum SameResultText {
        Prints(u32),
        PrintsNothing,
        Crashes,
        NeverEnds,
    }

    /// What to try next, once it is known where the counterexample goes wrong.
    enum PatternAdvice {
        CompareSecond(Second),
        CheckBasics,
        CheckInput,
    }

    /// A statement that is true or false of a case.
    #[derive(Copy, Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    enum Claim {
        Fact(Fact),
        AtLeast { measure: Measure, min: u32 },
        AtMost { measure: Measure, max: u32 },
    }
}

/// Claims that are all true at once.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct AllOf(Vec<Claim>);

impl ToMessage for AllOf {
    fn to_message(&self) -> Message {
        Message::join(Separator::Clause, &self.0)
    }
}

/// The result that every failure has. Its message is a sentence that says so.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct SameResult(pub Predicted);

impl ToMessage for SameResult {
    fn to_message(&self) -> Message {
        let text = match self.0 {
            Predicted::Prints(number) => SameResultText::Prints(number),
            Predicted::PrintsNothing => SameResultText::PrintsNothing,
            Predicted::Crashes => SameResultText::Crashes,
            Predicted::NeverEnds | Predicted::PlaysOn => SameResultText::NeverEnds,
        };
        text.into()
    }
}

impl Pattern {
    /// Returns the pattern as short lines, each of whole sentences.
    pub fn lines(&self) -> Vec<Message> {
        match self {
            Self::FirstWrong { events, .. } => vec![self.to_message(), events.clone()],
            _ => vec![self.to_message()],
        }
    }

    /// Returns what the solver's author should try next, if the pattern suggests anything.
    pub fn advice(&self) -> Option<Message> {
        let advice = match *self {
            Self::FirstWrong { second, .. } => PatternAdvice::CompareSecond(second),
            Self::WrongOnStraightRun => PatternAdvice::CheckBasics,
            Self::WrongFromIdleLines => PatternAdvice::CheckInput,
            _ => return None,
        };
        Some(advice.into())
    }
}

/// Returns the patterns that the failing cases share, followed by any pattern in the wrong outputs.
pub fn in_common(samples: &[RunSummary]) -> Vec<Pattern> {
    let (passes, failures): (Vec<&RunSummary>, Vec<&RunSummary>) =
        samples.iter().partition(|sample| sample.is_pass());
    let case_pattern = if passes.is_empty() && failures.len() > 1 {
        Some(Pattern::FailsEveryCase)
    } else {
        pattern_of_cases(&failures, &passes)
    };
    case_pattern.into_iter().chain(pattern_of_outputs(&failures)).collect()
}

/// Finds out whether all failures have the same result, or are all too high or all too low.
fn pattern_of_outputs(failures: &[&RunSummary]) -> Option<Pattern> {
    if failures.len() < MIN_FAILURES_FOR_OUTPUT_PATTERN {
        return None;
    }
    let first = failures[0].observed;
    if failures.iter().all(|failure| failure.observed == first) {
        return Some(match first {
            Observed::Modelled(predicted) => Pattern::Always(SameResult(predicted)),
            Observed::Blank => Pattern::AlwaysEmpty,
            Observed::Other(Verdict::WrongAnswer) => Pattern::NotANumber,
            Observed::Other(verdict) | Observed::Unmodelled(verdict) => {
                Pattern::SameVerdict(verdict)
            }
        });
    }

    let mut errors = Vec::new();
    for failure in failures {
        let printed = failure.observed.printed()?;
        errors.push(i64::from(printed.0) - i64::from(failure.answer.0));
    }
    let lowest = *errors.iter().min()?;
    let highest = *errors.iter().max()?;
    let by = (lowest == highest).then_some(lowest.unsigned_abs());
    if lowest > 0 {
        Some(Pattern::TooHigh { by })
    } else if highest < 0 {
        Some(Pattern::TooLow { by })
    } else {
        None
    }
}

/// Chooses a few claims that are true of every failing case and of few passing ones.
///
/// The choice is greedy: each claim is the one that best separates the failures from the passes
/// that satisfy the claims already chosen.
fn pattern_of_cases(failures: &[&RunSummary], passes: &[&RunSummary]) -> Option<Pattern> {
    let failures: Vec<Features> =
        failures.iter().map(|failure| failure.features).collect::<Option<_>>()?;
    let passes: Vec<Features> = passes.iter().filter_map(|pass| pass.features).collect();
    let shared_claims = claims_true_of_all(&failures);

    let mut chosen = Vec::new();
    let mut passes_matching_chosen = passes.clone();
    while chosen.len() < MAX_CLAIMS {
        let significant = shared_claims.iter().filter_map(|&claim| {
            let log_chance_alone = claim.log_chance(failures.len(), &passes);
            let log_chance_given_chosen = claim.log_chance(failures.len(), &passes_matching_chosen);
            // The claim must be significant, either on its own or among the passes that are left.
            // It must also add something to the claims already chosen.
            let is_significant = log_chance_alone.min(log_chance_given_chosen)
                < SIGNIFICANCE_LEVEL.ln()
                && log_chance_given_chosen < FURTHER_CLAIM_SIGNIFICANCE_LEVEL.ln();
            is_significant.then_some((claim, log_chance_given_chosen))
        });
        let Some((best, _)) = significant.min_by(|(_, one), (_, other)| one.total_cmp(other))
        else {
            break;
        };
        passes_matching_chosen.retain(|pass| best.is_true_of(pass));
        chosen.push(best);
    }

    if chosen.is_empty() {
        return None;
    }
    Some(Pattern::SharedClaims { claims: AllOf(chosen) })
}

/// Returns the facts that all `cases` share, and the tightest bounds on each of their numeric
/// features.
fn claims_true_of_all(cases: &[Features]) -> Vec<Claim> {
    let mut claims = Vec::new();
    for &fact in Fact::VARIANTS {
        if cases.iter().all(|case| case.has(fact)) {
            claims.push(Claim::Fact(fact));
        }
    }
    for &measure in Measure::VARIANTS {
        let values = cases.iter().map(|case| case.get(measure));
        claims.extend(values.clone().min().map(|min| Claim::AtLeast { measure, min }));
        claims.extend(values.max().map(|max| Claim::AtMost { measure, max }));
    }
    claims
}

impl Claim {
    fn is_true_of(self, features: &Features) -> bool {
        match self {
            Self::Fact(fact) => features.has(fact),
            Self::AtLeast { measure, min } => features.get(measure) >= min,
            Self::AtMost { measure, max } => features.get(measure) <= max,
        }
    }

    /// Returns the natural logarithm of the chance that all failures would satisfy this claim, if
    /// they were spread over the cases at random.
    fn log_chance(self, failure_count: usize, passes: &[Features]) -> f64 {
        let matching_passes = passes.iter().filter(|pass| self.is_true_of(pass)).count();
        // A minimum or maximum was taken from one of the failures, so that failure satisfies the
        // claim by construction and does not count as evidence.
        let random_failures = match self {
            Self::Fact(_) => failure_count,
            Self::AtLeast { .. } | Self::AtMost { .. } => failure_count.saturating_sub(1),
        };
        // Imagine drawing the failures at random from all cases, one by one and without
        // replacement. Each term is the chance that the next case drawn satisfies the claim.
        (1..=random_failures)
            .map(|remaining| {
                ((remaining + matching_passes) as f64 / (remaining + passes.len()) as f64).ln()
            })
            .sum()
    }
}
