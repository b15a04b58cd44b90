//! Snake as a `Problem`.

use std::path::Path;
use std::sync::Arc;

use super::diagnosis::{CaseSize, GameExplainer, GameFinding, SecretCases, digest, explain_suite};
use super::game::{Case, read_case, solve};
use super::generate::{Generator, Ranges, Recipe, family_named};
use super::mistakes::models_named;
use super::suite::{built_in_cases, cases_like_built_in};
use crate::files::FileError;
use crate::judge::Comparer;
use crate::problem::{
    BuiltInSuite, CaseGenerator, CaseList, Explainer, Explainers, Finding, IndexedRuns, Input,
    InputSize, Limits, NamedInput, ParsedInput, Predicate, Problem, ProblemError, Secrets,
    Validity,
};
use crate::progress::Progress;
use crate::text::Message;

const DEFAULT_FAMILY: &str = "mixed";

/// The problem that baem grades unless it is told otherwise. Its inputs hold a `Case`.
pub struct Snake;

impl Problem for Snake {
    fn validate(
        &self,
        bytes: Vec<u8>,
        path: &Path,
        limits: Limits,
    ) -> Result<Validity, ProblemError> {
        Ok(match read_case(&bytes, limits) {
            Ok(case) => Validity::Valid(Input::new(case)),
            Err(error) => Validity::Invalid(error.in_file(path)),
        })
    }

    fn answer(&self, input: &Input) -> Result<String, ProblemError> {
        Ok(solve(Case::of_input(input)).answer.to_string())
    }

    fn answer_file(&self, answer: &str) -> String {
        format!("{answer}\n")
    }

    fn comparison(&self, suite_setting: Comparer) -> Comparer {
        suite_setting.rule().map_or(suite_setting, Comparer::Number)
    }

    fn has_snake_inputs(&self) -> bool {
        true
    }

    fn generator(
        &self,
        family: Option<&str>,
        limits: Limits,
    ) -> Result<Box<dyn CaseGenerator>, ProblemError> {
        let family = family_named(family.unwrap_or(DEFAULT_FAMILY))?;
        Ok(Box::new(Generator::new(family, Ranges::default(), limits)?))
    }

    fn built_in_suite(&self) -> Result<BuiltInSuite, FileError> {
        let cases = built_in_cases()?
            .into_iter()
            .map(|(name, case)| NamedInput { name, input: Input::new(case) })
            .collect();
        Ok(BuiltInSuite { recipe: Recipe::DEFAULT, seed: Recipe::DEFAULT_SEED, cases })
    }

    fn cases_like_built_in(&self, seed: u64) -> Box<dyn Iterator<Item = Input>> {
        Box::new(cases_like_built_in(seed).map(Input::new))
    }

    fn shrink(
        &self,
        start: &Input,
        limits: Limits,
        known: &dyn Explainer,
        predicate: &mut dyn Predicate,
    ) {
        GameExplainer::shrink(Case::of_input(start), limits, known, predicate);
    }

    fn secrets(&self, cases: &dyn CaseList) -> Result<Box<dyn Secrets>, FileError> {
        Ok(Box::new(SecretCases::of_suite(cases)?))
    }

    fn explainer(&self, limits: Limits) -> Option<Box<dyn Explainer>> {
        Some(Box::new(GameExplainer::new(limits)))
    }

    fn explain_suite<'a>(
        &self,
        solvers: &[&'a IndexedRuns],
        cases: &'a dyn CaseList,
        progress: &dyn Progress,
    ) -> Result<Option<Explainers<'a>>, FileError> {
        explain_suite(solvers, cases, progress)
    }

    fn read_finding(&self, stored: serde_json::Value) -> Result<Arc<dyn Finding>, ProblemError> {
        let finding: GameFinding = serde_json::from_value(stored).map_err(Message::verbatim)?;
        Ok(Arc::new(finding))
    }

    fn stored_model(&self, name: &str) -> Option<serde_json::Value> {
        serde_json::to_value(models_named(name).ok()?.first()?).ok()
    }

    fn has_replays(&self) -> bool {
        true
    }
}

impl ParsedInput for Case {
    fn to_bytes(&self) -> Vec<u8> {
        self.to_string().into_bytes()
    }

    fn lines(&self) -> usize {
        Case::lines(self)
    }

    fn size(&self) -> InputSize {
        CaseSize::of(self).into()
    }

    fn digest(&self) -> u64 {
        digest(self)
    }

    fn is_within(&self, limits: Limits) -> bool {
        Case::is_within(self, limits)
    }
}

impl CaseGenerator for Generator {
    fn family(&self) -> &str {
        self.name()
    }

    fn generate(&self, seed: u64) -> Result<NamedInput, ProblemError> {
        let spec = self.spec(seed);
        let input = Input::new(spec.case()?);
        Ok(NamedInput { name: spec.name, input })
    }
}
