//! The problem of `--trust-answers`, of which baem knows only the stored cases.

use std::path::Path;

use super::{CaseGenerator, Input, Limits, Problem, ProblemError, Validity};
use crate::text::messages;

messages! {
    enum TrustError {
        OnlyStoredCases,
    }
}

/// Takes every input as it is, and can neither solve one nor make one.
pub struct TrustedAnswers;

impl Problem for TrustedAnswers {
    fn validate(&self, bytes: Vec<u8>, _: &Path, _: Limits) -> Result<Validity, ProblemError> {
        Ok(Validity::Valid(Input::new(bytes)))
    }

    fn has_solution(&self) -> bool {
        false
    }

    fn answer(&self, _: &Input) -> Result<String, ProblemError> {
        Err(TrustError::OnlyStoredCases.into())
    }

    fn generator(
        &self,
        _: Option<&str>,
        _: Limits,
    ) -> Result<Box<dyn CaseGenerator>, ProblemError> {
        Err(TrustError::OnlyStoredCases.into())
    }
}
