//! Choosing the samples of a package. A sample is public, so it must not reveal a secret case.

use crate::files::FileError;
use crate::package::PublicSample;
use crate::snake::game::{Case, Limits, read_case, samples, solve};
use crate::suite::Suite;

/// Returns the samples for a package, from the first of these choices that is not empty:
///
/// 1. The official samples that are in the suite.
/// 2. The official samples that are within the suite's limits.
/// 3. One small case that is not in the suite.
///
/// The result is empty if the suite already contains every small case.
pub fn samples_for(suite: &Suite) -> Result<Vec<PublicSample>, FileError> {
    let mut official = Vec::new();
    for case in samples().iter().filter(|case| case.is_within(suite.limits)) {
        official.push(as_sample(case, suite)?);
    }
    if official.iter().any(|sample| sample.case.is_some()) {
        official.retain(|sample| sample.case.is_some());
    }
    if !official.is_empty() {
        return Ok(official);
    }

    for case in small_cases(suite.limits) {
        let sample = as_sample(&case, suite)?;
        if sample.case.is_none() {
            return Ok(vec![sample]);
        }
    }
    Ok(Vec::new())
}

/// Makes a sample of `case`, and records its index in `suite` if the suite has the same input.
fn as_sample(case: &Case, suite: &Suite) -> Result<PublicSample, FileError> {
    let input = case.to_string();
    let mut index_in_suite = None;
    for (index, other) in suite.cases.iter().enumerate() {
        if other.input_size() == input.len() && suite.input(other)? == input.as_bytes() {
            index_in_suite = Some(index);
            break;
        }
    }
    Ok(PublicSample { input, answer: format!("{}\n", solve(case).answer), case: index_in_suite })
}

/// Returns small cases within the limits, the most instructive first. Each has at most one apple,
/// so it cannot be a secret case with the apples reordered.
fn small_cases(limits: Limits) -> Vec<Case> {
    let mut cases = Vec::new();
    for size in (2..=6).rev() {
        for apples in ["1 1 2", "0"] {
            for turn in ["2 D", "1 D", "2 L", "1 L"] {
                // The fields are the board size, the apples with their count, and one turn.
                let text = format!("{size} {apples} 1 {turn}");
                cases.extend(read_case(text.as_bytes(), limits).ok());
            }
        }
    }
    cases
}
