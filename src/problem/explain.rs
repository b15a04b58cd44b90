//! The optional part of a problem: explaining a solver's failures by the problem's own rules.
//!
//! An explainer runs no solver and ranks no general cause. The investigation runs the cases that it
//! asks for, and `diagnosis/` weighs its finding against plain causes and sanitizers.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use super::{Input, Limits};
use crate::files::FileError;
use crate::judge::RunResult;
use crate::progress::Progress;
use crate::text::{Message, ToMessage};

/// A solver's results in suite order, each with the index of its case.
pub type IndexedRuns = [(usize, Arc<RunResult>)];

/// Makes the explainer of the solver with a given index, on demand so that few are in memory.
pub type Explainers<'a> = Box<dyn Fn(usize) -> Box<dyn Explainer> + Sync + 'a>;

/// The cases of a suite, as a problem sees them.
pub trait CaseList: Sync {
    fn limits(&self) -> Limits;

    fn case_count(&self) -> usize;

    /// Returns the answer as reports show it, which is cut if it is long.
    fn shown_answer(&self, index: usize) -> &str;

    /// Reads an input, which takes time in proportion to its size.
    fn load(&self, index: usize) -> Result<Input, FileError>;
}

/// How thoroughly models are tested on new cases.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TestDepth {
    /// Tests only the current candidates. This suits a solver with too few results for a search.
    WithoutSearch,
    /// Searches for composed models too. For a well-supported plain model, it runs only the cases
    /// that separate it from the other candidates.
    WhereInDoubt,
    /// Tests every best model in full, and also looks for a rare second mistake behind it.
    Full,
}

/// What a problem makes of one solver's results. The defaults suit a problem without models.
pub trait Explainer: Any + Send + Sync {
    fn boxed_clone(&self) -> Box<dyn Explainer>;

    /// Adds the result of one more run.
    fn observe(&mut self, input: &Input, run: &RunResult, progress: &dyn Progress);

    /// Returns whether there are results, and each has the right answer, however it was printed.
    fn has_only_right_answers(&self) -> bool;

    /// Returns what the results so far point to.
    fn finding(&self) -> Option<Arc<dyn Finding>> {
        None
    }

    /// Records that an interrupt ended the work, which is then the reason for any doubt.
    fn mark_interrupted(&mut self) {}

    /// Takes over the running times that `later`, a clone that saw more runs, has measured.
    fn keep_times_of(&mut self, _later: &dyn Explainer) {}

    /// Returns whether a wrong program for this problem could fail in this way, so that the run
    /// makes a telling counterexample.
    fn is_ordinary_failure(&self, _input: &Input, _run: &RunResult) -> bool {
        true
    }

    /// Returns whether small cases should thin out the models before this one is observed.
    fn is_costly(&self, _input: &Input) -> bool {
        false
    }

    /// Returns whether a further result could rule out a model that might be named.
    fn has_open_models(&self) -> bool {
        false
    }

    fn has_matching_model(&self) -> bool {
        false
    }

    /// Returns whether a pass on this input would rule out a model.
    fn pass_would_refute(&self, _input: &Input) -> bool {
        false
    }

    /// Returns whether the models leave it possible that the solver fails `input` as in `like`.
    fn models_allow_failure(&self, _input: &Input, _like: &RunResult) -> bool {
        true
    }

    /// Starts a round of `next_test`.
    fn begin_testing(&mut self, _depth: TestDepth) {}

    /// Returns the next input that tests the models. The caller runs it and has it observed.
    fn next_test(&mut self, _progress: &dyn Progress) -> Option<Input> {
        None
    }

    /// Returns the finding together with the place where the failure on `input` begins, if it
    /// names no cause and there is such a place. `fails` runs the solver, and returns `None` if it
    /// cannot tell.
    fn locate_failure(
        &self,
        _input: &Input,
        _run: &RunResult,
        _fails: &mut dyn FnMut(&Input) -> Option<bool>,
    ) -> Option<Arc<dyn Finding>> {
        None
    }

    /// Looks for a known mistake behind a read outside an array. `run_sanitized` runs a build that
    /// stops there, and returns `None` if it cannot.
    fn mistake_behind_bad_access(
        &self,
        _run_sanitized: &mut dyn FnMut(&Input) -> Option<RunResult>,
        _progress: &dyn Progress,
    ) -> Option<Arc<dyn Finding>> {
        None
    }
}

impl Clone for Box<dyn Explainer> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

/// A problem's own account of why a solver fails. Its message is the `diagnosis` column.
pub trait Finding: Any + Debug + Send + Sync + ToMessage {
    fn names_a_cause(&self) -> bool;

    /// Returns whether it names a model, which can predict the solver's failures.
    fn names_a_model(&self) -> bool;

    /// Returns its lines, as reports show them.
    fn explanation(&self) -> Vec<Message>;

    /// Returns the lines that say what is wrong, without those about the strength of the evidence.
    fn causes(&self) -> Vec<Message>;

    /// Returns for each named cause what to look for in the code, and what to change.
    fn fixes(&self) -> Vec<Message>;

    /// Returns what the failures have in common. It is empty if a cause is named.
    fn in_common(&self) -> Message;

    /// Returns the finding without what would reveal something about the failing cases.
    fn without_cases(&self) -> Arc<dyn Finding>;

    /// Returns what a shard stores, and `Problem::read_finding` reads.
    fn stored(&self) -> serde_json::Result<serde_json::Value>;
}

/// Decides which cases a student may see without learning a secret one.
pub trait Secrets: Sync {
    fn allow_showing(&self, input: &Input) -> bool;

    /// Returns inputs to try in place of the failure `secret`, which may not be shown. `shown` is
    /// the best failure so far that may be. Each of the inputs would be a better one.
    fn stand_ins(&self, secret: &Input, shown: Option<&Input>, limits: Limits) -> Vec<Input>;
}

/// Lets a student see no case at all.
pub(super) struct AllSecret;

impl Secrets for AllSecret {
    fn allow_showing(&self, _: &Input) -> bool {
        false
    }

    fn stand_ins(&self, _: &Input, _: Option<&Input>, _: Limits) -> Vec<Input> {
        Vec::new()
    }
}
