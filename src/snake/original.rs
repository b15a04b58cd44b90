//! Detecting a solver that was submitted for a variant of Snake (the same inputs with changed
//! rules) but follows the original rules. A solver copied from the web would do that.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::game::{Case, Second, solve};
use crate::diagnosis::is_cosmetic_failure;
use crate::files::FileError;
use crate::judge::{Cause, RunResult, Verdict};
use crate::problem::{CaseList, Explainer, Explainers, Finding, IndexedRuns, Input};
use crate::progress::Progress;
use crate::text::{Message, ToMessage, messages};

messages! {
    enum OriginalText {
        Name,
        Cause,
        Fix,
    }
}

/// The finding that every answer of a solver is the answer under the original rules. Saved partial
/// results (shards) store the finding under this name.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SolvesOriginal {
    SolvesOriginal,
}

/// Compares a solver's answers with the answers under the original rules.
#[derive(Clone, Default)]
pub struct OriginalExplainer {
    has_results: bool,
    has_failure: bool,
    /// Whether the solver failed a case by giving the answer under the original rules.
    fails_as_original: bool,
    /// Whether the solver ever printed anything but the answer under the original rules.
    departs_from_original: bool,
}

impl OriginalExplainer {
    /// Returns explainers that have observed the results of `solvers` on `cases`, or `None` if no
    /// result shows a bug.
    pub fn for_suite<'a>(
        solvers: &[&'a IndexedRuns],
        cases: &dyn CaseList,
    ) -> Result<Option<Explainers<'a>>, FileError> {
        let mut all_runs = solvers.iter().flat_map(|runs| runs.iter());
        if !all_runs.any(|(_, run)| run.verdict.shows_a_bug()) {
            return Ok(None);
        }
        let originals =
            (0..cases.case_count()).map(|index| Ok(original_answer(&cases.load(index)?)));
        let originals = originals.collect::<Result<Vec<_>, FileError>>()?;

        let solvers = solvers.to_vec();
        Ok(Some(Box::new(move |solver| {
            let mut explainer = Self::default();
            for (case, run) in solvers[solver] {
                explainer.add(run, originals[*case]);
            }
            Box::new(explainer)
        })))
    }

    fn add(&mut self, run: &RunResult, original: Second) {
        self.has_results = true;
        self.has_failure |= run.verdict.shows_a_bug() && !is_cosmetic_failure(run);
        // A crash or a time-out gives no answer, so it shows nothing about the rules.
        if matches!(run.verdict, Verdict::Accepted | Verdict::WrongAnswer) {
            let is_original = run.output == original.to_string();
            // A failure with a known `cause`, such as wrong spacing, is no evidence of the original
            // rules, since the printed number is right for the variant too.
            // A checker's message is not such a cause.
            let has_cause = !matches!(run.cause.as_deref(), None | Some(Cause::CheckerSays(_)));
            self.fails_as_original |= is_original && !run.passed() && !has_cause;
            self.departs_from_original |= !is_original;
        }
    }
}

fn original_answer(input: &Input) -> Second {
    solve(Case::of_input(input)).answer
}

impl Explainer for OriginalExplainer {
    fn boxed_clone(&self) -> Box<dyn Explainer> {
        Box::new(self.clone())
    }

    fn observe(&mut self, input: &Input, run: &RunResult, _: &dyn Progress) {
        self.add(run, original_answer(input));
    }

    fn has_only_right_answers(&self) -> bool {
        self.has_results && !self.has_failure
    }

    fn finding(&self) -> Option<Arc<dyn Finding>> {
        let solves_original = self.fails_as_original && !self.departs_from_original;
        solves_original.then(|| Arc::new(SolvesOriginal::SolvesOriginal) as Arc<dyn Finding>)
    }
}

impl ToMessage for SolvesOriginal {
    fn to_message(&self) -> Message {
        OriginalText::Name.into()
    }
}

impl Finding for SolvesOriginal {
    fn names_a_cause(&self) -> bool {
        true
    }

    fn names_a_model(&self) -> bool {
        false
    }

    fn explanation(&self) -> Vec<Message> {
        self.causes()
    }

    fn causes(&self) -> Vec<Message> {
        vec![OriginalText::Cause.into()]
    }

    fn fixes(&self) -> Vec<Message> {
        vec![OriginalText::Fix.into()]
    }

    fn in_common(&self) -> Message {
        Message::default()
    }

    fn without_cases(&self) -> Arc<dyn Finding> {
        Arc::new(*self)
    }

    fn stored(&self) -> serde_json::Result<serde_json::Value> {
        serde_json::to_value(self)
    }
}
