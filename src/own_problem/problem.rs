//! `OwnProblem`: the `Problem` that a problem file describes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::draws::ALL_GENERATORS;
use super::file::StatedComparison;
use super::input::{InputSource, TextInput};
use super::programs::CasePrograms;
use super::secrets::TextSecrets;
use super::shrink::shrink;
use super::{DEFAULT_CASE_COUNT, PlannedDraw, ProblemFile, program_at, suite_plan};
use crate::files::encoding::{decode, with_lf};
use crate::files::{AtPath, FileError};
use crate::judge::{BuiltChecker, Comparer, ProblemIdentity, ProgramBuilder, TestCase};
use crate::problem::{
    BuiltInSuite, CaseGenerator, CaseList, Explainer, Input, Limits, NamedInput, Predicate,
    Problem, ProblemError, Secrets, Validity,
};
use crate::text::{Quoted, messages, quoted};

/// The name under which reports refer to the suite that `gen` writes by default.
const DEFAULT_SUITE: &str = "contest";

messages! {
    enum OwnProblemError {
        NoGenerator,
        UnknownFamily { name: Quoted, known: Vec<String> },
    }
}

/// A user's own problem, which runs the user's programs to generate, validate and solve cases.
pub struct OwnProblem {
    path: PathBuf,
    identity: ProblemIdentity,
    programs: Arc<CasePrograms>,
    /// How outputs are compared, or `None` if the problem file does not say, so that the suite's
    /// setting applies.
    comparer: Option<Comparer>,
    /// The paths that no solver may read: the sources of the solution, the generators and the
    /// checker, and the folder in which the programs were built.
    private_paths: Vec<PathBuf>,
}

/// One of the problem's generators, or all of them.
struct OwnGenerator {
    programs: Arc<CasePrograms>,
    /// The index of the generator, or `None` for all of them.
    index: Option<usize>,
}

impl OwnProblem {
    /// Builds all the programs that `file` names.
    pub fn build(file: &ProblemFile, builder: &ProgramBuilder) -> Result<Self, FileError> {
        let mut private_paths = vec![builder.folder().to_owned(), file.solution.clone()];
        private_paths.extend(file.generators.iter().cloned());

        let build_comparer = || match &file.compare {
            None => Ok::<_, FileError>(None),
            Some(StatedComparison::Rule(rule)) => Ok(Some(Comparer::Text(*rule))),
            Some(StatedComparison::Checker(path)) => {
                private_paths.push(path.clone());
                let checker = BuiltChecker::new(program_at(builder, path)?, None, Vec::new());
                Ok(Some(Comparer::Checker(Arc::new(checker))))
            }
        };
        let (programs, comparer) =
            rayon::join(|| CasePrograms::build(file, builder), build_comparer);
        let programs = Arc::new(programs?);

        let identity = ProblemIdentity {
            name: file.name.clone(),
            programs: programs.fingerprint(),
            compare: file.comparison_name().to_owned(),
            has_snake_inputs: file.has_snake_inputs,
        };
        Ok(Self { path: file.path.clone(), identity, programs, comparer: comparer?, private_paths })
    }
}

impl Problem for OwnProblem {
    fn identity(&self) -> Option<&ProblemIdentity> {
        Some(&self.identity)
    }

    fn private_paths(&self) -> &[PathBuf] {
        &self.private_paths
    }

    fn validate(&self, bytes: Vec<u8>, path: &Path, _: Limits) -> Result<Validity, ProblemError> {
        // A judge's input has no CR and no byte-order mark, so a right solver may break on them.
        let bytes = with_lf(&decode(&bytes)).into_bytes();
        Ok(match self.programs.rejection_of(&bytes)? {
            Some(reason) => Validity::Invalid(FileError::new(path, reason)),
            None => Validity::Valid(Input::new(TextInput { bytes, source: InputSource::Given })),
        })
    }

    fn answer(&self, input: &Input) -> Result<String, ProblemError> {
        self.programs.answer(&input.to_bytes())
    }

    fn confirm(&self, input: &Input) -> Result<(), ProblemError> {
        self.programs.confirm(input)?;
        let Some(Comparer::Checker(checker)) = &self.comparer else {
            return Ok(());
        };
        let expected = self.answer(input)?;
        let case = TestCase { name: String::new(), input: input.to_bytes(), expected };
        checker.require_acceptance_of_answer(&case)
    }

    fn comparison(&self, suite_setting: Comparer) -> Comparer {
        self.comparer.clone().unwrap_or(suite_setting)
    }

    fn own_families(&self) -> &[String] {
        &self.programs.families
    }

    fn generator(
        &self,
        family: Option<&str>,
        _: Limits,
    ) -> Result<Box<dyn CaseGenerator>, ProblemError> {
        let families = self.own_families();
        let index = match family {
            _ if families.is_empty() => return Err(OwnProblemError::NoGenerator.into()),
            None if families.len() == 1 => Some(0),
            None | Some(ALL_GENERATORS) => None,
            Some(name) => {
                let index = families.iter().position(|known| known == name);
                let known = families.to_vec();
                Some(index.ok_or(OwnProblemError::UnknownFamily { name: quoted(name), known })?)
            }
        };
        Ok(Box::new(OwnGenerator { programs: Arc::clone(&self.programs), index }))
    }

    /// Returns the suite that `gen` writes by default. It is empty without a generator.
    fn built_in_suite(&self) -> Result<BuiltInSuite, FileError> {
        let plan = suite_plan(self.own_families(), 0, DEFAULT_CASE_COUNT);
        let draw = |PlannedDraw { name, family, seed }| {
            let generator = self.generator(Some(&family), Limits::BOJ)?;
            Ok(NamedInput { name, input: generator.generate(seed)?.input })
        };
        let cases: Vec<Result<_, ProblemError>> = plan.into_par_iter().map(draw).collect();
        let cases = cases.into_iter().collect::<Result<_, _>>().at(&self.path)?;
        Ok(BuiltInSuite { recipe: DEFAULT_SUITE, seed: 0, cases })
    }

    fn shrink(&self, start: &Input, _: Limits, _: &dyn Explainer, predicate: &mut dyn Predicate) {
        shrink(start, &*self.programs, predicate);
    }

    fn secrets(&self, cases: &dyn CaseList) -> Result<Box<dyn Secrets>, FileError> {
        Ok(Box::new(TextSecrets::of_suite(cases, self.programs.clone())?))
    }
}

impl CaseGenerator for OwnGenerator {
    fn family(&self) -> &str {
        self.index.map_or(ALL_GENERATORS, |index| &self.programs.families[index])
    }

    fn generate(&self, seed: u64) -> Result<NamedInput, ProblemError> {
        self.programs.draw(self.index, seed)
    }
}
