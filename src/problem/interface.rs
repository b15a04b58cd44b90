//! The `Problem` trait, and the types through which a problem generates and shrinks cases.

use std::path::Path;
use std::sync::Arc;

use super::explain::AllSecret;
use super::{
    CaseList, Explainer, Explainers, Finding, IndexedRuns, Input, Limits, NamedInput, Secrets,
};
use crate::files::FileError;
use crate::judge::{OutputComparison, RunError, TestCase};
use crate::progress::Progress;
use crate::text::Message;

/// Why a problem could not do what it was asked. This is never a solver's fault, so it must not
/// become a verdict. The caller adds the case that it was about.
pub type ProblemError = Message;

/// A problem that reads stdin and writes stdout.
///
/// It must validate, answer and generate. The other methods have defaults, with which a solver is
/// still graded, stressed and told its plain causes.
pub trait Problem: Send + Sync {
    /// Checks the bytes of the file at `path`, which the reason for refusing them names.
    fn validate(
        &self,
        bytes: Vec<u8>,
        path: &Path,
        limits: Limits,
    ) -> Result<Validity, ProblemError>;

    /// Returns whether `answer` works. If not, a suite's stored answers are taken as they are.
    fn has_solution(&self) -> bool {
        true
    }

    /// Returns the right output, without a final newline.
    fn answer(&self, input: &Input) -> Result<String, ProblemError>;

    /// Returns how an output is compared with the answer, in a suite that states `of_suite`.
    fn comparison(&self, of_suite: OutputComparison) -> OutputComparison {
        of_suite
    }

    /// Returns the generator of this family, or the usual one.
    fn generator(
        &self,
        family: Option<&str>,
        limits: Limits,
    ) -> Result<Box<dyn CaseGenerator>, ProblemError>;

    /// Returns the suite that is used where the user names none.
    fn built_in_suite(&self) -> Result<BuiltInSuite, FileError> {
        Ok(BuiltInSuite::default())
    }

    /// Returns new cases of the kinds in the built-in suite. They depend only on `seed`.
    fn cases_like_built_in(&self, _seed: u64) -> Box<dyn Iterator<Item = Input>> {
        Box::new(std::iter::empty())
    }

    /// Offers ever smaller valid inputs to `predicate`, which keeps the smallest failure. `known`
    /// is what had been learnt of the solver when shrinking began.
    fn shrink(
        &self,
        _start: &Input,
        _limits: Limits,
        _known: &dyn Explainer,
        _predicate: &mut dyn Predicate,
    ) {
    }

    /// Returns what decides which cases a student may see, if `cases` are secret. By default a
    /// student sees no case.
    fn secrets(&self, _cases: &dyn CaseList) -> Result<Box<dyn Secrets>, FileError> {
        Ok(Box::new(AllSecret))
    }

    /// Returns an explainer that has seen no result yet, if the problem knows mistakes of its own.
    fn explainer(&self, _limits: Limits) -> Option<Box<dyn Explainer>> {
        None
    }

    /// Returns explainers that have seen the results of `solvers` on a suite. They are made
    /// together, so that the work on a case is shared.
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

    /// Returns the model that users know as `name`, in the form that a stored finding has it.
    fn stored_model(&self, _name: &str) -> Option<serde_json::Value> {
        None
    }

    /// Returns whether a replay of Snake's game shows truly what happens on this problem's cases.
    fn has_replays(&self) -> bool {
        false
    }

    /// Returns what a solver is run on. `name` is for the log, and may be empty.
    fn test_case(&self, name: &str, input: &Input) -> Result<TestCase, RunError> {
        let expected = self.answer(input).map_err(RunError::Input)?;
        Ok(TestCase { name: name.to_owned(), input: input.to_bytes(), expected })
    }
}

/// What a validator that worked says of an input.
pub enum Validity {
    Valid(Input),
    Invalid(FileError),
}

/// Makes valid cases from seeds. The same seed always gives the same case.
pub trait CaseGenerator: Sync {
    /// Returns the name by which `gen` makes these cases again.
    fn family(&self) -> &str;

    fn generate(&self, seed: u64) -> Result<NamedInput, ProblemError>;
}

/// A suite that is part of baem. The default has no cases.
#[derive(Default)]
pub struct BuiltInSuite {
    /// The recipe and the seed from which `gen` makes it again.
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
    fn is_spent(&self) -> bool;
}

/// The result of running a batch of inputs.
pub enum Attempt {
    /// The input with this index failed, and those before it did not.
    Failed(usize),
    NoneFailed,
    /// The budget ran out before the batch was decided.
    Spent,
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
