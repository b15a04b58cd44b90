//! Choosing the samples of a package. A sample is public, so it is never one of the secret cases.

use crate::files::FileError;
use crate::package::PublicSample;
use crate::snake::game::{Case, Limits, read_case, samples, solve};
use crate::suite::Suite;

/// Returns the official samples that the suite has; else those that its limits allow; else one
/// small case that it does not have. A suite that has every small case gets no sample.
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

/// Small cases within the limits, the more instructive ones first. They have at most one apple, so
/// no case of the suite can be the same game with its apples in another order.
fn small_cases(limits: Limits) -> Vec<Case> {
    let mut cases = Vec::new();
    for size in (2..=6).rev() {
        for apples in ["1 1 2", "0"] {
            for turn in ["2 D", "1 D", "2 L", "1 L"] {
                let text = format!("{size} {apples} 1 {turn}");
                cases.extend(read_case(text.as_bytes(), limits).ok());
            }
        }
    }
    cases
}
