//! The traits through which a job builds and runs solvers, so that it can be tested without processes.

use std::time::Duration;

use super::{Fingerprint, Format1Key, Mode, RunError, RunResult, Solver};
use crate::text::{Message, messages};

pub trait Judge: Sync {
    /// `Fresh` if no run may be warm.
    fn mode(&self) -> Mode;

    /// Tells it which solvers are to come, so that it can see where a build shortcut will pay.
    fn prescan(&self, solvers: &[&Solver]);

    /// Reads the solver, and builds nothing yet.
    fn plan(&self, solver: &Solver) -> Result<Plan<'_>, RunError>;
}

pub struct Plan<'a> {
    /// Of all that a result depends on, but for the case.
    pub fingerprint: Fingerprint,
    pub format1: Format1Key,
    /// Builds the very text that the fingerprint was taken of.
    pub build: Box<dyn FnOnce() -> Result<Built<Box<dyn Runner + 'a>>, RunError> + 'a>,
}

pub enum Built<T> {
    Ready(T),
    CompileError(RunResult),
}

/// Runs one built solver. Jobs call it through a `WarmPolicy`.
pub trait Runner: Send + Sync {
    /// With the allowance of its language.
    fn time_limit(&self) -> Duration;

    /// With `short_limit` the run gets no more CPU time than that and no second try, so a `TLE` says
    /// only that it took longer.
    fn run_fresh(
        &self,
        case: &TestCase,
        short_limit: Option<Duration>,
    ) -> Result<RunResult, RunError>;

    fn run_warm(&self, case: &TestCase) -> Result<RunResult, WarmError>;
}

pub struct TestCase {
    /// For the log; may be empty.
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
