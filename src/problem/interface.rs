//! The `Problem` trait, and the types through which a problem generates and shrinks cases.
//!
//! A *family* is a named kind of generated case. An *explainer* analyses a solver's failures and
//! gives a *finding*. It may use *models*, which are simulated solvers with known mistakes. A
//! *shard* is one part of a job that is split across machines.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{
    CaseList, Explainer, Explainers, Finding, IndexedRuns, Input, Limits, NamedInput, OnlySamples,
    Secrets,
};
use crate::files::FileError;
use crate::judge::{Comparer, ProblemIdentity, RunError, RunResult, TestCase};
use crate::progress::Progress;
use crate::text::Message;

/// An error in a problem's own operations. It is never a solver's fault, so it must not become a
/// verdict. The caller adds which case was affected.
pub type ProblemError = Message;

/// A problem that reads stdin and writes stdout.
///
/// Only `validate`, `answer` and `generator` are required. With the defaults of the other methods,
/// solvers can still be graded, stress-tested and diagnosed with causes that need no knowledge of
/// the problem, such as debug prints.
pub trait Problem: Send + Sync {
    /// Returns what suites and reports record about a user's own problem. Snake and
    /// `--trust-answers` have no such record.
    fn identity(&self) -> Option<&ProblemIdentity> {
        None
    }

    /// Returns whether the inputs are Snake's. Only then do `Limits` mean anything, and only then
    /// are the built-in cases public.
    fn has_snake_inputs(&self) -> bool {
        false
    }

    /// Returns the files and folders of the problem that no solver may read.
    fn private_paths(&self) -> &[PathBuf] {
        &[]
    }

    /// Validates the contents of an input file. `path` is used only in the error message.
    fn validate(
        &self,
        bytes: Vec<u8>,
        path: &Path,
        limits: Limits,
    ) -> Result<Validity, ProblemError>;

    /// Returns whether the problem has a reference solution, which the method `answer` needs. If
    /// not, a suite's stored answers are trusted unchecked.
    fn has_solution(&self) -> bool {
        true
    }

    /// Returns the right output.
    fn answer(&self, input: &Input) -> Result<String, ProblemError>;

    /// Returns the content of the file that stores `answer`.
    fn answer_file(&self, answer: &str) -> String {
        answer.to_owned()
    }

    /// Checks that the problem's programs are deterministic, by running them on `input` again. Call
    /// this before an answer is stored, or a solver is blamed for differing from it.
    fn confirm(&self, _input: &Input) -> Result<(), ProblemError> {
        Ok(())
    }

    /// Returns how to compare an output with the answer. By default this is the suite's setting.
    fn comparison(&self, suite_setting: Comparer) -> Comparer {
        suite_setting
    }

    /// Returns a warning if `cases` are known to be too weak, so that a wrong solver could pass
    /// them.
    fn weakness_of(&self, _cases: &dyn CaseList) -> Option<Message> {
        None
    }

    /// Returns the family names of the generators that the user supplied.
    fn own_families(&self) -> &[String] {
        &[]
    }

    /// Returns the generator for `family`, or the default generator if `family` is `None`.
    fn generator(
        &self,
        family: Option<&str>,
        limits: Limits,
    ) -> Result<Box<dyn CaseGenerator>, ProblemError>;

    /// Returns the default suite, which is used if the user does not specify one.
    fn built_in_suite(&self) -> Result<BuiltInSuite, FileError> {
        Ok(BuiltInSuite::default())
    }

    /// Returns new cases of the kinds in the built-in suite. They depend only on `seed`.
    fn cases_like_built_in(&self, _seed: u64) -> Box<dyn Iterator<Item = Input>> {
        Box::new(std::iter::empty())
    }

    /// Shrinks `start` by passing smaller and smaller valid inputs to `predicate`, which records
    /// the smallest failure. `_known` is the solver's explainer from before shrinking began.
    fn shrink(
        &self,
        _start: &Input,
        _limits: Limits,
        _known: &dyn Explainer,
        _predicate: &mut dyn Predicate,
    ) {
    }

    /// Returns the policy for which cases a student may see, given that `cases` are secret. The
    /// default policy allows only the samples.
    fn secrets(&self, cases: &dyn CaseList) -> Result<Box<dyn Secrets>, FileError> {
        Ok(Box::new(OnlySamples::of_suite(cases)?))
    }

    /// Returns a new, empty explainer, or `None` if the problem has no known mistakes.
    fn explainer(&self, _limits: Limits) -> Option<Box<dyn Explainer>> {
        None
    }

    /// Returns explainers that have observed the results of `solvers` on a suite. All solvers are
    /// handled in one call, so that each case is analysed only once.
    fn explain_suite<'a>(
        &self,
        _solvers: &[&'a IndexedRuns],
        _cases: &'a dyn CaseList,
        _progress: &dyn Progress,
    ) -> Result<Option<Explainers<'a>>, FileError> {
        Ok(None)
    }

    /// Reads a finding that a shard has stored.
    fn read_finding(&self, stored: serde_json::Value) -> Result<Arc<dyn Finding>, ProblemError> {
        Err(Message::verbatim(stored))
    }

    /// Looks up a model by its user-facing name, and returns it serialised as in a stored finding.
    fn stored_model(&self, _name: &str) -> Option<serde_json::Value> {
        None
    }

    /// Returns whether this problem follows Snake's rules, so that its cases can be shown as
    /// replays.
    fn has_replays(&self) -> bool {
        false
    }

    /// Builds the input and the expected output for a run. `name` appears in the log, and may be
    /// empty.
    fn test_case(&self, name: &str, input: &Input) -> Result<TestCase, RunError> {
        let mut case =
            TestCase { name: name.to_owned(), input: input.to_bytes(), expected: String::new() };
        case.expected = self.answer(input).map_err(|cause| case.problem_error(cause))?;
        Ok(case)
    }

    /// Calls `confirm` if `run`, which is a solver's run on `case`, failed.
    fn confirm_failure(
        &self,
        input: &Input,
        case: &TestCase,
        run: &RunResult,
    ) -> Result<(), RunError> {
        if run.passed() {
            return Ok(());
        }
        self.confirm(input).map_err(|cause| case.problem_error(cause))
    }
}

/// The verdict of a validator that ran successfully.
pub enum Validity {
    Valid(Input),
    Invalid(FileError),
}

/// Makes valid cases from seeds. The same seed always gives the same case.
pub trait CaseGenerator: Sync {
    /// Returns the family name to pass to `gen` in order to regenerate these cases.
    fn family(&self) -> &str;

    fn generate(&self, seed: u64) -> Result<NamedInput, ProblemError>;
}

/// A suite that is part of baem. The default has no cases.
#[derive(Default)]
pub struct BuiltInSuite {
    /// The recipe that, together with `seed`, lets `gen` regenerate the suite.
    pub recipe: &'static str,
    pub seed: u64,
    pub cases: Vec<NamedInput>,
}

/// Tells a shrinker whether an input still fails, usually by running the solver.
pub trait Predicate: Sync {
    /// Returns `false` if the input is so unlikely to fail that it is not worth a run.
    fn may_fail(&self, input: &Input) -> bool;

    /// Runs `inputs`, and reports the first of them that fails.
    fn first_failing(&mut self, inputs: &[Input]) -> Attempt;

    /// Returns whether the budget for shrinking is used up.
    fn is_out_of_budget(&self) -> bool;
}

/// The result of running a batch of inputs.
pub enum Attempt {
    /// The input with this index failed, and those before it did not.
    Failed(usize),
    NoneFailed,
    /// The budget ran out before the batch was decided.
    OutOfBudget,
}

impl Validity {
    /// Returns the input, and treats an invalid one as an error.
    pub fn required(self) -> Result<Input, FileError> {
        match self {
            Self::Valid(input) => Ok(input),
            Self::Invalid(reason) => Err(reason),
        }
    }
}
