//! The `Problem` used by `--trust-answers`, for which only the stored cases are known.

use std::path::Path;

use super::{CaseGenerator, Input, Limits, Problem, ProblemError, Validity};
use crate::text::messages;

messages! {
    enum TrustError {
        /// The operation needs a reference solution or a generator, and there is neither.
        OnlyStoredCases,
    }
}

/// A problem that accepts every input, and cannot solve or generate any.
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
