//! The traits through which a job builds and runs solvers, so that it can be tested without processes.

use std::time::Duration;

use super::{Fingerprint, Mode, RunError, RunResult, Sanitized, Solver, SolverInputs};
use crate::text::{Message, messages};

/// Builds solvers.
pub trait Judge: Sync {
    /// Returns `Fresh` if no run may be warm.
    fn mode(&self) -> Mode;

    /// Announces the solvers to come, so that a build shortcut is set up only where it pays.
    /// Returns their indices in the order in which they are best started.
    fn prescan(&self, solvers: &[&Solver]) -> Vec<usize>;

    /// Reads the solver, and builds nothing yet.
    fn plan(&self, solver: &Solver) -> Result<Plan<'_>, RunError>;

    /// Returns the same solver as one that is built with sanitizers, if its language has any.
    fn with_sanitizers(&self, solver: &Solver, kind: Sanitized) -> Option<Solver>;
}

/// A solver that has been read, and is built only if the journal lacks some of its results.
pub struct Plan<'a> {
    /// The fingerprint of all that a result depends on, except the case.
    pub fingerprint: Fingerprint,
    /// The parts that the fingerprint was taken of.
    pub inputs: SolverInputs,
    /// Builds exactly the text that the fingerprint was taken of.
    pub build: Box<dyn FnOnce() -> BuildOutcome<'a> + 'a>,
}

type BuildOutcome<'a> = Result<Built<Box<dyn Runner + 'a>>, RunError>;

pub enum Built<T> {
    Ready(T),
    CompileError(RunResult),
}

/// Runs one built solver. Jobs call it through a `WarmPolicy`.
pub trait Runner: Send + Sync {
    /// Returns the time limit, with the allowance of the solver's language.
    fn time_limit(&self) -> Duration;

    /// Runs a case in a new process. With `short_limit` the run gets no more CPU time than that and
    /// no second try, so a `TLE` says only that it took longer.
    fn run_fresh(
        &self,
        case: &TestCase,
        short_limit: Option<Duration>,
    ) -> Result<RunResult, RunError>;

    /// Runs a case in a host, or says why it must be run fresh.
    fn run_warm(&self, case: &TestCase) -> Result<RunResult, WarmError>;

    /// Tells whether the program keeps to what its host reproduces exactly.
    fn qualifies_for_warm_runs(&self) -> Result<bool, RunError>;
}

#[derive(Clone)]
pub struct TestCase {
    /// The case's name, for the log. It may be empty.
    pub name: String,
    pub input: Vec<u8>,
    pub expected: String,
}

/// Why a warm run gave no result.
pub enum WarmError {
    RunFresh(FreshReason),
    Failed(RunError),
}

messages! {
    /// Why a run is not warm.
    pub enum FreshReason {
        Requested,
        OneCase,
        NoHost,
        HostNotBuilt,
        NotAccepted(Message),
        HostLost(Message),
        NearLimit,
        Signalled,
        OutOfMemory,
        TooManyFallbacks,
        Mismatch,
    }
}

impl From<RunError> for WarmError {
    fn from(error: RunError) -> Self {
        Self::Failed(error)
    }
}

impl From<FreshReason> for WarmError {
    fn from(reason: FreshReason) -> Self {
        Self::RunFresh(reason)
    }
}
