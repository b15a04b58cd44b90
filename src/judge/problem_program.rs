//! Building and running a problem's own programs: its solution, generators, validator and checker.
//!
//! They are built, cached and sandboxed as solvers are, and run *warm* where possible: in a *host*,
//! which is a runtime that is already running. They get no verdicts: when a program fails, the
//! caller reports an error in the problem.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use self_cell::self_cell;

use super::local::LocalRunner;
use super::program::Program;
use super::run::{Call, failure_of};
use super::stderr::crash_report;
use super::system::{Exit, Finished, Signal};
use super::{
    Built, ByteSize, Fingerprint, Judge, Languages, LocalJudge, Mode, RunSettings, Solver,
    SolverKind, SolverLimits, WarmPolicy,
};
use crate::files::FileError;
use crate::files::encoding::decode;
use crate::files::read::read_bytes;
use crate::progress::Progress;
use crate::text::{Message, Separator, messages};

/// The limits of a problem's programs. They are generous, since a problem's solution may be a slow
/// brute force.
const LIMITS: SolverLimits =
    SolverLimits::new(Duration::from_secs(30), ByteSize::mib(2048), ByteSize::mib(256));
/// The time limit of a problem's programs is at least this many times that of the solvers.
const TIME_LIMIT_FACTOR: u32 = 5;
/// This many of a program's first runs are done again in a new process, so that a nondeterministic
/// program is noticed at once.
const FIRST_RUNS_REPEATED: usize = 2;
/// The file in which a Kattis output validator explains its verdict.
pub(super) const MESSAGE_FILE: &str = "feedback/judgemessage.txt";

messages! {
    enum ProgramError {
        DoesNotBuild(Message),
        /// The program crashed, exceeded a limit, or could not be run.
        Failed { command: Message, cause: Message },
        /// Two runs on the same input gave different results.
        NotRepeatable { command: Message },
    }
}

/// Builds a problem's programs. It has a judge and a temporary folder of its own, which last as
/// long as any of the programs does.
#[derive(Clone)]
pub struct ProgramBuilder(Arc<OwnedJudge>);

/// The values that a `LocalJudge` borrows.
struct JudgeOwner {
    settings: RunSettings,
    progress: Box<dyn Progress + Send>,
}

self_cell!(
    struct OwnedJudge {
        owner: JudgeOwner,
        #[covariant]
        dependent: LocalJudge,
    }
);

self_cell!(
    struct OwnedRunner {
        owner: Arc<OwnedJudge>,
        #[not_covariant]
        dependent: LocalRunner,
    }
);

/// A built program that belongs to a problem.
pub struct ProblemProgram {
    name: String,
    fingerprint: Fingerprint,
    runner: OwnedRunner,
    policy: WarmPolicy,
    /// How many times `output` has been called.
    output_count: AtomicUsize,
}

/// How one run of a problem's program ended.
pub struct ProgramRun {
    /// The exit code, or `None` if the program was killed or did not start.
    pub code: Option<i32>,
    /// Whether the program called `abort`, as a failed `assert` does in C and C++.
    pub is_abort: bool,
    /// The type of the exception that the runtime reported. It is empty for a panic, which has no
    /// type, and `None` if nothing was reported.
    pub exception: Option<String>,
    /// Why the run failed, or `None` if it ended with exit code 0.
    pub failure: Option<Message>,
    pub stdout: Vec<u8>,
    pub stderr: String,
    /// The text that the program left in `MESSAGE_FILE`.
    pub(super) written_message: String,
}

impl ProgramBuilder {
    /// Creates a builder with the languages, the sandbox and the cache of `solver_settings`.
    /// `progress` is used only to check for interrupts.
    pub fn new(
        solver_settings: RunSettings,
        progress: Box<dyn Progress + Send>,
    ) -> Result<Self, FileError> {
        let cpu = LIMITS.cpu.max(solver_settings.limits.cpu * TIME_LIMIT_FACTOR);
        let mut settings = RunSettings {
            limits: SolverLimits { cpu, ..LIMITS },
            use_allowance: false,
            input_files: Vec::new(),
            ..solver_settings
        };
        // Validators often reject by `assert`.
        settings.languages.enable_assertions();
        let judge = OwnedJudge::try_new(JudgeOwner { settings, progress }, |owner| {
            LocalJudge::new(&owner.settings, &[], &*owner.progress)
        })?;
        Ok(Self(Arc::new(judge)))
    }

    pub fn languages(&self) -> &Languages {
        &self.0.borrow_owner().settings.languages
    }

    /// Returns the temporary folder that holds the built programs, which no solver may read.
    pub fn folder(&self) -> &Path {
        self.0.borrow_dependent().temporary_folder()
    }

    /// Builds a program. An *assembly* is one guess at the files that the program consists of.
    /// `likeliest` is tried first, and if it does not build, each of `other_assemblies` in turn.
    pub fn build(
        &self,
        likeliest: &Solver,
        other_assemblies: &[Solver],
    ) -> Result<ProblemProgram, Message> {
        self.build_assembly(likeliest).or_else(|first_error| {
            let mut others = other_assemblies.iter();
            others.find_map(|other| self.build_assembly(other).ok()).ok_or(first_error)
        })
    }

    fn build_assembly(&self, solver: &Solver) -> Result<ProblemProgram, Message> {
        let runner = OwnedRunner::try_new(Arc::clone(&self.0), |judge| {
            match judge.borrow_dependent().runner_of(solver)? {
                Built::Ready(runner) => Ok(runner),
                Built::CompileError(result) => {
                    Err(Message::from(ProgramError::DoesNotBuild(result.note())))
                }
            }
        })?;
        Ok(ProblemProgram {
            name: solver.name.clone(),
            fingerprint: fingerprint_of(solver),
            runner,
            // The number of runs is not known in advance, so pass the maximum.
            policy: WarmPolicy::new(&solver.name, self.0.borrow_dependent().mode(), u64::MAX),
            output_count: AtomicUsize::new(0),
        })
    }
}

impl ProblemProgram {
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns the fingerprint of the program's files, which is the same on every machine.
    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }

    /// Returns what the program prints. Fails unless it ends with exit code 0.
    pub fn output(&self, arguments: &[String], stdin: &[u8]) -> Result<Vec<u8>, Message> {
        let call = Call { arguments, ..Call::with_stdin(stdin) };
        let output = self.stdout_of(&call, Mode::Warm)?;
        let is_early = self.output_count.fetch_add(1, Ordering::Relaxed) < FIRST_RUNS_REPEATED;
        if is_early && self.stdout_of(&call, Mode::Fresh)? != output {
            return Err(self.not_repeatable(arguments));
        }
        Ok(output)
    }

    /// Does the same as `output`, and fails unless a second run prints the same.
    pub fn deterministic_output(
        &self,
        arguments: &[String],
        stdin: &[u8],
    ) -> Result<Vec<u8>, Message> {
        let output = self.output(arguments, stdin)?;
        self.confirm_output(arguments, stdin, &output)?;
        Ok(output)
    }

    /// Runs the program once more, and fails unless it prints `earlier_output` again.
    pub fn confirm_output(
        &self,
        arguments: &[String],
        stdin: &[u8],
        earlier_output: &[u8],
    ) -> Result<(), Message> {
        if self.output(arguments, stdin)? != earlier_output {
            return Err(self.not_repeatable(arguments));
        }
        Ok(())
    }

    /// Runs the program, for a caller that interprets the exit code itself.
    pub fn run(&self, call: &Call) -> Result<ProgramRun, Message> {
        self.run_in_mode(call, Mode::Warm)
    }

    /// Returns the error for a run with these `arguments` that went wrong because of `cause`.
    pub fn failed(&self, arguments: &[String], cause: impl Into<Message>) -> Message {
        ProgramError::Failed { command: self.command(arguments), cause: cause.into() }.into()
    }

    /// Returns the error for two runs with these `arguments` that gave different results.
    pub fn not_repeatable(&self, arguments: &[String]) -> Message {
        ProgramError::NotRepeatable { command: self.command(arguments) }.into()
    }

    fn command(&self, arguments: &[String]) -> Message {
        Message::join(Separator::Space, [&self.name].into_iter().chain(arguments))
    }

    fn stdout_of(&self, call: &Call, mode: Mode) -> Result<Vec<u8>, Message> {
        let run = self.run_in_mode(call, mode)?;
        match run.failure {
            Some(cause) => Err(self.failed(call.arguments, cause)),
            None => Ok(run.stdout),
        }
    }

    /// Runs the program once. `Mode::Warm` uses a host if one can run the program, and otherwise a
    /// new process.
    fn run_in_mode(&self, call: &Call, mode: Mode) -> Result<ProgramRun, Message> {
        let run = self.runner.with_dependent(|_, runner| {
            if mode == Mode::Warm
                && let Some(run) = self.policy.try_warm("", || runner.call_warm(call, summarize))?
            {
                return Ok(run);
            }
            runner.call_fresh(call, summarize)
        });
        run.map_err(|error| self.failed(call.arguments, error))
    }
}

/// Collects the outcome of a run while its working folder, `folder`, still exists.
fn summarize(program: &Program, finished: Finished, folder: &Path) -> ProgramRun {
    let failure = failure_of(program, &finished).map(|mut result| {
        result.name_source(&program.source);
        result.note()
    });
    let crash = crash_report(&finished.stderr, &program.source);
    ProgramRun {
        code: if let Exit::Code(code) = finished.exit { Some(code) } else { None },
        is_abort: finished.exit == Exit::Signal(Signal::Named("SIGABRT".into())),
        exception: crash.map(|crash| crash.error.exception.unwrap_or_default()),
        failure,
        written_message: written_message(folder).unwrap_or_default(),
        stdout: finished.stdout,
        stderr: finished.stderr,
    }
}

/// Reads `MESSAGE_FILE`. A link that leads out of `folder` is not followed, since it could lead to
/// any file of the user's.
fn written_message(folder: &Path) -> Option<String> {
    let file = folder.join(MESSAGE_FILE);
    if !file.is_file() || !dunce::canonicalize(&file).ok()?.starts_with(folder) {
        return None;
    }
    Some(decode(&read_bytes(&file).ok()?).into_owned())
}

/// Hashes the language and the files of a program, but not their paths.
fn fingerprint_of(solver: &Solver) -> Fingerprint {
    let language = Fingerprint::default().and(solver.language());
    match &solver.kind {
        SolverKind::Source { path, .. }
        | SolverKind::Executable(path)
        | SolverKind::Command { program: path, .. } => language.and_content(path),
        SolverKind::Project(project) => {
            language.and(&project.text).and_all(project.helpers.iter().map(|helper| &helper.text))
        }
    }
}
