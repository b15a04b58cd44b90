//! The traits through which a job builds and runs solvers, so that it can be tested without
//! processes.
//!
//! A *fresh* run is a new process. A *warm* run happens in a *host*, which is a Python, JVM or
//! Node.js process that is already running.
//!
//! A *switchboard* is a solver's source with many candidate edits built in, each of which a run can
//! switch on. The search for a patch runs it to *screen* the edits, that is, to find out quickly
//! which edits are worth a full test.

use std::time::Duration;

use super::{
    Fingerprint, Mode, RunError, RunResult, SanitizerMode, Screening, Solver, SolverInputs,
};
use crate::text::{Message, excerpt, messages};

/// The file in the working folder from which a switchboard reads which of its edits are on.
pub const SWITCH_FILE: &str = "baem-switches";

/// Builds solvers.
pub trait Judge: Sync {
    /// Returns `Fresh` if no run may be warm.
    fn mode(&self) -> Mode;

    /// Looks at all solvers in advance, so that build shortcuts, such as precompiled headers, are
    /// set up only where they save time. Returns the solvers' indices in the order in which their
    /// builds should start.
    fn prescan(&self, solvers: &[&Solver]) -> Vec<usize>;

    /// Reads the solver's files without building it.
    fn plan(&self, solver: &Solver) -> Result<Plan<'_>, RunError>;

    /// Returns a copy of the solver that will be built with sanitizers, or `None` if its language
    /// has no sanitizers.
    fn with_sanitizers(&self, solver: &Solver, kind: SanitizerMode) -> Option<Solver>;

    /// Builds a switchboard. If `mode` is `Warm`, it runs in a host, which skips its usual check of
    /// the features that the program uses. Returns `None` if this judge cannot run switchboards.
    fn build_for_screening(
        &self,
        _switchboard: &Solver,
        _screening: Screening,
        _mode: Mode,
    ) -> Result<Option<Built<Box<dyn ScreeningRunner + '_>>>, RunError> {
        Ok(None)
    }
}

/// Runs one built switchboard. The runs are quick, but their results may differ from those of a
/// source that really has the edits.
pub trait ScreeningRunner: Send + Sync {
    /// Runs a case with `switches` as the content of `SWITCH_FILE`, and with a lower CPU limit.
    fn run_switched(
        &self,
        case: &TestCase,
        switches: &str,
        short_limit: Duration,
    ) -> Result<RunResult, RunError>;
}

/// A solver that has been read, and is built only if some of its results are not stored yet.
pub struct Plan<'a> {
    /// The fingerprint of everything that a result depends on, except the case.
    pub fingerprint: Fingerprint,
    /// The inputs from which the fingerprint was computed.
    pub inputs: SolverInputs,
    /// Builds the source as it was read for the fingerprint, even if the file has changed since.
    pub build: Box<dyn FnOnce() -> BuildOutcome<'a> + 'a>,
}

type BuildOutcome<'a> = Result<Built<Box<dyn Runner + 'a>>, RunError>;

pub enum Built<T> {
    Ready(T),
    CompileError(RunResult),
}

/// Runs one built solver. Jobs call it through a `WarmPolicy`, which chooses between warm and fresh
/// runs.
pub trait Runner: Send + Sync {
    /// Returns the time limit, including the extra time that the solver's language gets.
    fn time_limit(&self) -> Duration;

    /// Runs a case in a new process. `short_limit` lowers the CPU limit and disables the retry
    /// after a timeout. A `TLE` then means only that the run exceeded `short_limit`.
    fn run_fresh(
        &self,
        case: &TestCase,
        short_limit: Option<Duration>,
    ) -> Result<RunResult, RunError>;

    /// Runs a case in a host, or says why it must be run fresh.
    fn run_warm(&self, case: &TestCase) -> Result<RunResult, WarmError>;

    /// Tells whether the program uses only features that behave the same in a host as in a new
    /// process.
    fn qualifies_for_warm_runs(&self) -> Result<bool, RunError>;
}

#[derive(Clone)]
pub struct TestCase {
    /// The case's name, for the log. It may be empty.
    pub name: String,
    pub input: Vec<u8>,
    pub expected: String,
}

impl TestCase {
    /// Returns the error to report if one of the problem's own programs, such as its checker,
    /// failed on this case. A case without a name is identified by the start of its input.
    pub fn problem_error(&self, cause: Message) -> RunError {
        let fault = if self.name.is_empty() {
            ProblemFault::OnInput { input: excerpt(&self.input), cause }
        } else {
            ProblemFault::OnCase { case: self.name.clone(), cause }
        };
        RunError::Input(fault.into())
    }
}

/// Why a warm run gave no result.
pub enum WarmError {
    RunFresh(FreshReason),
    Failed(RunError),
}

messages! {
    /// An error in one of the problem's own programs, with the case on which it occurred.
    enum ProblemFault {
        OnCase { case: String, cause: Message },
        OnInput { input: String, cause: Message },
    }

    /// Why a run is not warm.
    pub enum FreshReason {
        /// `--fresh` was given, or this system does not support warm runs.
        Requested,
        /// There is only one case, so starting a host would save no time.
        OneCase,
        /// The solver's language or command has no host.
        NoHost,
        /// baem could not build the host program.
        HostNotBuilt,
        /// The host rejected the solver, or failed to start.
        NotAccepted(Message),
        /// The host exited, was killed or could not be reached.
        HostLost(Message),
        /// The warm run used over a quarter of the time or memory limit.
        NearLimit,
        /// The warm run was killed by a signal.
        Signalled,
        OutOfMemory,
        /// Too many of the solver's warm runs had to be repeated fresh.
        TooManyFallbacks,
        /// A warm run and a fresh run gave different results.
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
