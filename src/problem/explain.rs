//! The optional interface through which a problem explains failures using its own rules.
//!
//! An explainer never runs a solver itself: it requests cases, and the job runs the solver on them.
//! `diagnosis/` then decides between the explainer's finding, causes that are visible without the
//! problem's rules (such as debug prints), and sanitizer reports.
//!
//! A *model* is a simulated solver with known mistakes. A *plain* model has one mistake that it
//! always makes. A *composed* model has several mistakes, or makes a mistake only under a
//! condition. The *candidates* are the models that match the solver's results so far.

use std::any::Any;
use std::collections::HashSet;
use std::fmt::Debug;
use std::sync::Arc;

use super::{Input, Limits};
use crate::files::FileError;
use crate::judge::RunResult;
use crate::patch::EditKind;
use crate::progress::Progress;
use crate::text::{Message, ToMessage};

/// A solver's results in suite order, each with the index of its case.
pub type IndexedRuns = [(usize, Arc<RunResult>)];

/// A factory that creates the explainer for the solver at a given index. Explainers are created on
/// demand to save memory.
pub type Explainers<'a> = Box<dyn Fn(usize) -> Box<dyn Explainer> + Sync + 'a>;

/// Read access to the cases of a suite, for use by a problem.
pub trait CaseList: Sync {
    fn limits(&self) -> Limits;

    fn case_count(&self) -> usize;

    /// Returns the expected answer as reports show it. A long answer is truncated.
    fn shown_answer(&self, index: usize) -> &str;

    /// Returns whether a case is in a folder of samples, which are public.
    fn is_sample(&self, index: usize) -> bool;

    /// Reads an input, which takes time in proportion to its size.
    fn load(&self, index: usize) -> Result<Input, FileError>;
}

/// How thoroughly models are tested on new cases.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TestDepth {
    /// Tests only the current candidates, and does not search for composed models. This suits a
    /// solver with too few results for that search.
    WithoutSearch,
    /// Searches for composed models too. For a well-supported plain model, it runs only the cases
    /// that separate it from the other candidates.
    WhereInDoubt,
    /// Fully tests each model that becomes the best candidate, and also looks for a rare second
    /// mistake that the first may mask.
    Full,
}

/// A problem-specific analysis of one solver's results. The default methods suit a problem that has
/// no models.
pub trait Explainer: Any + Send + Sync {
    fn boxed_clone(&self) -> Box<dyn Explainer>;

    /// Adds the result of one more run.
    fn observe(&mut self, input: &Input, run: &RunResult, progress: &dyn Progress);

    /// Returns whether there are results, and each has the right answer, however it was printed.
    fn has_only_right_answers(&self) -> bool;

    /// Returns the most likely explanation of the results so far.
    fn finding(&self) -> Option<Arc<dyn Finding>> {
        None
    }

    /// Records that the analysis was interrupted, so that a finding without a cause can say why it
    /// has none.
    fn mark_interrupted(&mut self) {}

    /// Copies the solver's measured run times from `later`, a clone of this explainer that has
    /// observed more runs.
    fn copy_timings_from(&mut self, _later: &dyn Explainer) {}

    /// Returns whether this failure is typical of a logic error, and so makes a useful
    /// counterexample.
    fn is_ordinary_failure(&self, _input: &Input, _run: &RunResult) -> bool {
        true
    }

    /// Returns whether this input is expensive to simulate. If so, models should be ruled out on
    /// small cases first.
    fn is_costly(&self, _input: &Input) -> bool {
        false
    }

    /// Returns whether any candidate model remains that another result could rule out.
    fn has_candidate_models(&self) -> bool {
        false
    }

    /// Returns whether some model explains the results so far.
    fn has_matching_model(&self) -> bool {
        false
    }

    /// Returns whether a pass on this input would rule out a model.
    fn pass_would_refute(&self, _input: &Input) -> bool {
        false
    }

    /// Returns whether, according to the models, the solver could fail `input` in the way that the
    /// run `failure` did. Returns true if the models cannot tell.
    fn models_allow_failure(&self, _input: &Input, _failure: &RunResult) -> bool {
        true
    }

    /// Starts a round of testing, whose inputs `next_test` then returns.
    fn begin_testing(&mut self, _depth: TestDepth) {}

    /// Returns the next input that tests the models. The caller runs the solver on it and passes
    /// the result to `observe`.
    fn next_test(&mut self, _progress: &dyn Progress) -> Option<Input> {
        None
    }

    /// Returns the finding, extended with the point in `input` where the solver first goes wrong.
    /// Returns `None` if the finding already names a cause, or if that point cannot be found.
    ///
    /// `fails` runs the solver on an input, and returns `None` if the result is inconclusive.
    fn locate_failure(
        &self,
        _input: &Input,
        _run: &RunResult,
        _fails: &mut dyn FnMut(&Input) -> Option<bool>,
    ) -> Option<Arc<dyn Finding>> {
        None
    }

    /// Looks for a known mistake that causes an out-of-bounds read. `run_sanitized` runs a build
    /// that aborts on such a read, and returns `None` if that build cannot be run.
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

/// A problem-specific explanation of why a solver fails. Its message is the `diagnosis` column.
pub trait Finding: Any + Debug + Send + Sync + ToMessage {
    /// Returns whether a cause was identified, as opposed to being unknown or undecided.
    fn names_a_cause(&self) -> bool;

    /// Returns whether the finding names a model, which can predict the solver's failures.
    fn names_a_model(&self) -> bool;

    /// Returns the lines of the finding, as reports show them.
    fn explanation(&self) -> Vec<Message>;

    /// Returns the lines that describe the bug, without the caveats about weak evidence.
    fn causes(&self) -> Vec<Message>;

    /// Returns advice for each identified cause: what to look for in the code, and what to change.
    fn fixes(&self) -> Vec<Message>;

    /// Returns the kinds of edit that are likely to repair the solver. A patch search tries them
    /// first.
    fn edit_hints(&self) -> Vec<EditKind> {
        Vec::new()
    }

    /// Returns what the failures have in common. The message is empty if the cause is known.
    fn in_common(&self) -> Message;

    /// Returns a copy without the details that would leak information about the failing cases.
    fn without_cases(&self) -> Arc<dyn Finding>;

    /// Serialises the finding for a shard, which is one part of a job that is split across
    /// machines. `Problem::read_finding` is the inverse.
    fn stored(&self) -> serde_json::Result<serde_json::Value>;
}

/// Decides which cases a student may see without learning a secret case.
pub trait Secrets: Sync {
    /// Returns whether `input` may be shown to a student.
    fn may_show(&self, input: &Input) -> bool;

    /// Returns the indices of the suite's samples, or an empty slice if this policy does not show
    /// failures on samples.
    fn sample_indices(&self) -> &[usize] {
        &[]
    }

    /// Returns substitute inputs to try, because the failing input `secret` may not be shown.
    /// `shown` is the best failing input so far that may be shown. Any returned input that fails
    /// would be a better counterexample than `shown`.
    fn substitute_inputs(
        &self,
        secret: &Input,
        shown: Option<&Input>,
        limits: Limits,
    ) -> Vec<Input>;
}

/// The default policy, which treats every case as secret except the suite's samples.
pub struct OnlySamples {
    indices: Vec<usize>,
    digests: HashSet<u64>,
}

impl OnlySamples {
    pub fn of_suite(cases: &dyn CaseList) -> Result<Self, FileError> {
        let indices: Vec<_> =
            (0..cases.case_count()).filter(|&index| cases.is_sample(index)).collect();
        let digests = indices.iter().map(|&index| Ok(cases.load(index)?.digest()));
        Ok(Self { digests: digests.collect::<Result<_, FileError>>()?, indices })
    }
}

impl Secrets for OnlySamples {
    fn may_show(&self, input: &Input) -> bool {
        self.digests.contains(&input.digest())
    }

    fn sample_indices(&self) -> &[usize] {
        &self.indices
    }

    fn substitute_inputs(&self, _: &Input, _: Option<&Input>, _: Limits) -> Vec<Input> {
        Vec::new()
    }
}
