//! A variant of Snake: a problem with Snake's inputs, and with the answers of a user's solution.
//!
//! Snake supplies the input format, the families (its built-in generators) and the shrinker. Its
//! known mistakes and its replays follow the original rules, so a variant has neither.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::Snake;
use super::game::{Case, solve};
use super::generate::{CaseSpec, FAMILIES, Generator, PlannedCase, Ranges};
use super::original::{OriginalExplainer, SolvesOriginal};
use crate::files::{AtPath, FileError};
use crate::judge::{Comparer, ProblemIdentity};
use crate::own_problem::ALL_GENERATORS;
use crate::problem::{
    Attempt, BuiltInSuite, CaseGenerator, CaseList, Explainer, Explainers, Finding, IndexedRuns,
    Input, Limits, NamedInput, Predicate, Problem, ProblemError, Secrets, Validity,
};
use crate::progress::Progress;
use crate::text::{Message, ToMessage, messages};

/// A suite should have at least this many cases whose answers differ between the variant and the
/// original.
const WANTED_DIFFERENCES: usize = 3;
/// The search for such cases tries each family on this many seeds at most.
const SEEDS_PER_FAMILY: u64 = 100;

messages! {
    pub enum VariantRemark {
        /// The variant has the original's answer on every case of the suite.
        NoDifference,
        /// This many cases were added to a suite, because their answers differ between the variant
        /// and the original.
        AddedDifferences { cases: u64 },
        /// A generated case is not valid.
        InvalidDraw(Message),
    }
}

/// A variant of Snake. It wraps the problem from the user's problem file, which by itself knows
/// nothing of Snake and treats inputs as plain text.
#[derive(Clone)]
pub struct SnakeVariant(pub Arc<dyn Problem>);

/// Takes cases from one of Snake's families, from the variant's own generators, or alternately from
/// both.
struct VariantGenerator {
    variant: SnakeVariant,
    family: String,
    sources: Vec<Box<dyn CaseGenerator>>,
    limits: Limits,
}

/// Keeps Snake's shrinker from trying inputs that the variant's own validator rejects.
struct ValidOnly<'a> {
    variant: &'a SnakeVariant,
    limits: Limits,
    predicate: &'a mut dyn Predicate,
}

struct VariantSecrets {
    variant: SnakeVariant,
    of_snake: Box<dyn Secrets>,
}

impl SnakeVariant {
    /// Tells whether a case of Snake is also valid for the variant.
    fn accepts(&self, input: &Input, limits: Limits) -> bool {
        matches!(self.0.validate(input.to_bytes(), Path::new(""), limits), Ok(Validity::Valid(_)))
    }

    /// Validates a generated case. Fails if it is invalid, since the problem's generator or
    /// validator is then at fault.
    fn checked(&self, case: NamedInput, limits: Limits) -> Result<NamedInput, ProblemError> {
        match self.validate(case.input.to_bytes(), Path::new(&case.name), limits)? {
            Validity::Valid(input) => Ok(NamedInput { input, ..case }),
            Validity::Invalid(error) => Err(VariantRemark::InvalidDraw(error.to_message()).into()),
        }
    }
}

/// Appends cases to `plan`, so that each of its folders has a few whose answers differ between the
/// `variant` and the original. A folder is a subtask, or the whole suite.
pub fn with_distinguishing_cases(
    variant: &dyn Problem,
    mut plan: Vec<PlannedCase>,
    seed: u64,
) -> Result<Vec<PlannedCase>, FileError> {
    let mut by_folder: BTreeMap<&str, Vec<&CaseSpec>> = BTreeMap::new();
    for case in &plan {
        if let PlannedCase::OfFamily(spec) = case {
            let folder = &spec.name[..spec.name.rfind('/').map_or(0, |slash| slash + 1)];
            by_folder.entry(folder).or_default().push(spec);
        }
    }
    by_folder.retain(|_, specs| !specs.iter().all(|spec| spec.generator.is_samples()));

    let mut added = Vec::new();
    for (folder, specs) in by_folder {
        let limits = specs[0].generator.limits();
        let cases = specs.iter().filter_map(|spec| {
            Some(NamedInput { name: spec.name.clone(), input: Input::new(spec.case().ok()?) })
        });
        for spec in cases_that_differ(variant, cases, limits, seed)? {
            let name = format!("{folder}{}", spec.name);
            added.push(PlannedCase::OfFamily(CaseSpec { name, ..spec }));
        }
    }
    plan.extend(added);
    Ok(plan)
}

/// Returns the cases to add to a suite, so that it has `WANTED_DIFFERENCES` cases whose answers
/// differ between the `variant` and the original. `cases` are the suite's existing cases, and
/// `limits` its limits. The search may find fewer cases than are missing.
fn cases_that_differ(
    variant: &dyn Problem,
    cases: impl Iterator<Item = NamedInput>,
    limits: Limits,
    seed: u64,
) -> Result<Vec<CaseSpec>, FileError> {
    let differs = |case: &NamedInput| {
        let answer = variant.answer(&case.input).at(Path::new(&case.name))?;
        Ok::<_, FileError>(!is_original_answer(&answer, &case.input))
    };
    let mut missing = WANTED_DIFFERENCES;
    for case in cases {
        missing -= usize::from(differs(&case)?);
        if missing == 0 {
            return Ok(Vec::new());
        }
    }

    // Search only small cases. They reveal changed rules just as well as large ones, and are
    // quicker to solve.
    let limits = limits.intersection(Limits::BOJ);
    let generators =
        FAMILIES.iter().filter_map(|family| Generator::new(family, Ranges::default(), limits).ok());
    let generators: Vec<_> = generators.collect();
    let try_spec = |spec: CaseSpec| {
        let path = Path::new(&spec.name);
        let bytes = spec.case().at(path)?.to_string().into_bytes();
        let Validity::Valid(input) = variant.validate(bytes, path, limits).at(path)? else {
            return Ok(None);
        };
        let case = NamedInput { name: spec.name.clone(), input };
        Ok::<_, FileError>(differs(&case)?.then_some(spec))
    };

    let mut found = Vec::new();
    for seed in (0..SEEDS_PER_FAMILY).map(|offset| seed.wrapping_add(offset)) {
        let tried = generators.par_iter().map(|generator| try_spec(generator.spec(seed)));
        for result in tried.collect::<Vec<_>>() {
            found.extend(result?);
        }
        if found.len() >= missing {
            break;
        }
    }
    found.truncate(missing);
    Ok(found)
}

fn is_original_answer(answer: &str, input: &Input) -> bool {
    answer.trim() == solve(Case::of_input(input)).answer.to_string()
}

impl Problem for SnakeVariant {
    fn identity(&self) -> Option<&ProblemIdentity> {
        self.0.identity()
    }

    fn has_snake_inputs(&self) -> bool {
        true
    }

    fn private_paths(&self) -> &[PathBuf] {
        self.0.private_paths()
    }

    /// Checks Snake's format and limits first, and then runs the variant's validator, if any.
    fn validate(
        &self,
        bytes: Vec<u8>,
        path: &Path,
        limits: Limits,
    ) -> Result<Validity, ProblemError> {
        let input = match Snake.validate(bytes, path, limits)? {
            Validity::Valid(input) => input,
            invalid => return Ok(invalid),
        };
        Ok(match self.0.validate(input.to_bytes(), path, limits)? {
            Validity::Valid(_) => Validity::Valid(input),
            invalid => invalid,
        })
    }

    fn answer(&self, input: &Input) -> Result<String, ProblemError> {
        self.0.answer(input)
    }

    fn confirm(&self, input: &Input) -> Result<(), ProblemError> {
        self.0.confirm(input)
    }

    fn comparison(&self, suite_setting: Comparer) -> Comparer {
        self.0.comparison(suite_setting)
    }

    fn own_families(&self) -> &[String] {
        self.0.own_families()
    }

    fn generator(
        &self,
        family: Option<&str>,
        limits: Limits,
    ) -> Result<Box<dyn CaseGenerator>, ProblemError> {
        let own_families = self.own_families();
        let sources = match family {
            None | Some(ALL_GENERATORS) if !own_families.is_empty() => {
                vec![Snake.generator(None, limits)?, self.0.generator(None, limits)?]
            }
            Some(name) if own_families.iter().any(|own| own == name) => {
                vec![self.0.generator(family, limits)?]
            }
            _ => vec![Snake.generator(family, limits)?],
        };
        let family = if let [only] = &sources[..] { only.family() } else { ALL_GENERATORS };
        let family = family.to_owned();
        Ok(Box::new(VariantGenerator { variant: self.clone(), family, sources, limits }))
    }

    /// Returns those of Snake's built-in cases that the variant's validator accepts, and more cases
    /// if too few of their answers differ from the original's.
    fn built_in_suite(&self) -> Result<BuiltInSuite, FileError> {
        let mut suite = Snake.built_in_suite()?;
        let recipe = Path::new(suite.recipe);
        for case in std::mem::take(&mut suite.cases) {
            let path = Path::new(&case.name);
            let validity = self.validate(case.input.to_bytes(), path, Limits::BOJ).at(path)?;
            if let Validity::Valid(_) = validity {
                suite.cases.push(case);
            }
        }
        for spec in cases_that_differ(self, suite.cases.iter().cloned(), Limits::BOJ, suite.seed)? {
            let input = Input::new(spec.case().at(recipe)?);
            suite.cases.push(NamedInput { name: spec.name, input });
        }
        Ok(suite)
    }

    fn cases_like_built_in(&self, seed: u64) -> Box<dyn Iterator<Item = Input>> {
        let variant = self.clone();
        let cases = Snake.cases_like_built_in(seed);
        Box::new(cases.filter(move |input| variant.accepts(input, Limits::BOJ)))
    }

    fn weakness_of(&self, cases: &dyn CaseList) -> Option<Message> {
        let is_original = |index| {
            let input = cases.load(index);
            input.is_ok_and(|input| is_original_answer(cases.shown_answer(index), &input))
        };
        (0..cases.case_count()).all(is_original).then(|| VariantRemark::NoDifference.into())
    }

    fn shrink(
        &self,
        start: &Input,
        limits: Limits,
        known: &dyn Explainer,
        predicate: &mut dyn Predicate,
    ) {
        Snake.shrink(start, limits, known, &mut ValidOnly { variant: self, limits, predicate });
    }

    /// Keeps the same cases secret as Snake does. Snake offers substitutes to show in place of a
    /// secret case, and a substitute is used only if the variant's validator accepts it.
    fn secrets(&self, cases: &dyn CaseList) -> Result<Box<dyn Secrets>, FileError> {
        Ok(Box::new(VariantSecrets { variant: self.clone(), of_snake: Snake.secrets(cases)? }))
    }

    fn explainer(&self, _: Limits) -> Option<Box<dyn Explainer>> {
        Some(Box::new(OriginalExplainer::default()))
    }

    fn explain_suite<'a>(
        &self,
        solvers: &[&'a IndexedRuns],
        cases: &'a dyn CaseList,
        _: &dyn Progress,
    ) -> Result<Option<Explainers<'a>>, FileError> {
        OriginalExplainer::for_suite(solvers, cases)
    }

    fn read_finding(&self, stored: serde_json::Value) -> Result<Arc<dyn Finding>, ProblemError> {
        let finding: SolvesOriginal = serde_json::from_value(stored).map_err(Message::verbatim)?;
        Ok(Arc::new(finding))
    }
}

impl CaseGenerator for VariantGenerator {
    fn family(&self) -> &str {
        &self.family
    }

    fn generate(&self, seed: u64) -> Result<NamedInput, ProblemError> {
        // Consecutive seeds alternate between the sources. A user's generator takes its size from
        // the seed's last two digits, so with two sources it would get only every other size.
        // Adding `seed / 100` swaps the sources every hundred seeds, so that the generator gets
        // every size.
        let index = seed.wrapping_add(seed / 100) % self.sources.len() as u64;
        self.variant.checked(self.sources[index as usize].generate(seed)?, self.limits)
    }
}

impl Predicate for ValidOnly<'_> {
    fn may_fail(&self, input: &Input) -> bool {
        self.predicate.may_fail(input) && self.variant.accepts(input, self.limits)
    }

    fn first_failing(&mut self, inputs: &[Input]) -> Attempt {
        self.predicate.first_failing(inputs)
    }

    fn is_out_of_budget(&self) -> bool {
        self.predicate.is_out_of_budget()
    }
}

impl Secrets for VariantSecrets {
    fn may_show(&self, input: &Input) -> bool {
        self.of_snake.may_show(input)
    }

    fn substitute_inputs(
        &self,
        secret: &Input,
        shown: Option<&Input>,
        limits: Limits,
    ) -> Vec<Input> {
        let mut inputs = self.of_snake.substitute_inputs(secret, shown, limits);
        inputs.retain(|input| self.variant.accepts(input, limits));
        inputs
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::Cause;
    use crate::judge::RunResult;
    use crate::problem::TrustedAnswers;
    use crate::progress::NoProgress;
    use crate::snake::game::read_case;

    /// Stands in for a user's solution. It adds one to the answer on boards of the given size.
    struct OneMoreOn(u32);

    impl Problem for OneMoreOn {
        fn validate(
            &self,
            bytes: Vec<u8>,
            path: &Path,
            limits: Limits,
        ) -> Result<Validity, ProblemError> {
            TrustedAnswers.validate(bytes, path, limits)
        }

        fn answer(&self, input: &Input) -> Result<String, ProblemError> {
            let case = Case::of_input(input);
            Ok(format!("{}\n", solve(case).answer.0 + u32::from(case.size() == self.0)))
        }

        fn generator(
            &self,
            family: Option<&str>,
            limits: Limits,
        ) -> Result<Box<dyn CaseGenerator>, ProblemError> {
            TrustedAnswers.generator(family, limits)
        }
    }

    fn board(size: u32) -> Input {
        Input::new(read_case(format!("{size} 0 1 200 D").as_bytes(), Limits::BOJ).unwrap())
    }

    #[test]
    fn a_suite_gets_cases_on_which_the_variant_differs_until_it_has_three() {
        let variant = SnakeVariant(Arc::new(OneMoreOn(4)));
        let limits = "n=6 k=3 l=3 x=20".parse().unwrap();
        for (sizes, added) in [(&[5, 6][..], 3), (&[4, 5], 2), (&[4, 4, 4], 0)] {
            let cases =
                sizes.iter().map(|&size| NamedInput { name: String::new(), input: board(size) });
            let specs = cases_that_differ(&variant, cases, limits, 1).unwrap();
            let sizes: Vec<_> = specs.iter().map(|spec| spec.case().unwrap().size()).collect();
            assert_eq!(sizes, vec![4; added]);
        }
    }

    #[test]
    fn only_a_solver_with_all_the_original_answers_solves_the_original() {
        let variant = SnakeVariant(Arc::new(OneMoreOn(4)));
        // On a board of size N, the original's answer is N.
        for (outputs, is_found) in [(["4", "5"], true), (["4", "6"], false), (["5", "5"], false)] {
            let mut explainer = variant.explainer(Limits::BOJ).unwrap();
            for (input, output) in [board(4), board(5)].iter().zip(outputs) {
                let run = RunResult::compare(&variant.answer(input).unwrap(), output.as_bytes());
                let message = Cause::CheckerSays("wrong".into());
                let run = RunResult { cause: (!run.passed()).then(|| message.into()), ..run };
                explainer.observe(input, &run, &NoProgress);
            }
            let finding = explainer.finding();
            assert_eq!(finding.is_some(), is_found, "{outputs:?}");
            if let Some(finding) = finding {
                let read = variant.read_finding(finding.stored().unwrap()).unwrap();
                assert_eq!(read.to_message().to_string(), "solves the original problem");
            }
        }
    }
}
