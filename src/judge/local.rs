//! The judge that builds and runs solvers on this machine, with real processes.
//!
//! A *fresh* run is a new process. A *warm* run happens in a *host*, which is a runtime that is
//! already running. A *switchboard* is a solver with many candidate edits that a run can switch on;
//! the search for a patch uses it to *screen* those edits quickly.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::build::Builder;
use super::context::JudgeContext;
use super::interface::{Plan, WarmError};
use super::languages::Language;
use super::log_event::{JudgeEvent, command_line};
use super::prepare::Prepared;
use super::probe::check_toolchain;
use super::program::Program;
use super::run::{Call, FreshRun, HostPool, call_fresh, classify, run_fresh};
use super::system::{Exit, Finished, Signal, stack_limit};
use super::{
    Built, Judge, LanguageCheck, Mode, RunError, RunResult, RunSettings, Runner, SWITCH_FILE,
    SanitizerMode, Screening, ScreeningRunner, Solver, TestCase, Verdict, WarmPolicy,
};
use crate::files::FileError;
use crate::lock::locked;
use crate::progress::Progress;

/// The maximum number of attempts at a build or a run if the build's files keep disappearing.
const MAX_REBUILD_ATTEMPTS: usize = 20;

/// The `Judge` that real jobs use.
pub struct LocalJudge<'a> {
    // Fields drop in order. The builder's folders are inside the context's folder, so the builder
    // must drop first.
    builder: Builder,
    context: JudgeContext<'a>,
}

/// The `Runner` of one solver that `LocalJudge` has built.
pub(super) struct LocalRunner<'a> {
    judge: &'a LocalJudge<'a>,
    /// Kept so that the solver can be rebuilt if its build files disappear.
    prepared: Prepared<'a>,
    build: Mutex<Arc<LiveBuild<'a>>>,
}

/// The `ScreeningRunner` of one switchboard that `LocalJudge` has built.
struct LocalScreeningRunner<'a> {
    runner: LocalRunner<'a>,
    policy: WarmPolicy,
}

/// One build of a solver, with the hosts that run it.
struct LiveBuild<'a> {
    // Fields drop in order: the hosts end before the program's folder is removed.
    hosts: HostPool,
    program: Program<'a>,
}

impl<'a> LocalJudge<'a> {
    /// Creates the judge of one job. `private` are the paths that no solver may read: the answers,
    /// the reports and other solvers.
    pub fn new(
        settings: &'a RunSettings,
        private: &[PathBuf],
        progress: &'a dyn Progress,
    ) -> Result<Self, FileError> {
        let context = JudgeContext::new(settings, private, progress)?;
        let builder = Builder::new(&context);
        Ok(Self { builder, context })
    }

    pub fn check_language(&self, language: &Language) -> LanguageCheck {
        LanguageCheck::of(language, &self.context)
    }

    pub(super) fn temporary_folder(&self) -> &Path {
        self.context.root.path()
    }

    /// Reads and builds a program. Unlike a plain `Runner`, the result can also run the program
    /// with arguments or files.
    pub(super) fn runner_of(&self, solver: &Solver) -> Result<Built<LocalRunner<'_>>, RunError> {
        self.build_runner(Prepared::of(solver, &self.context)?)
    }

    fn build<'s>(
        &'s self,
        prepared: Prepared<'s>,
    ) -> Result<Built<Box<dyn Runner + 's>>, RunError> {
        Ok(match self.build_runner(prepared)? {
            Built::Ready(runner) => Built::Ready(Box::new(runner)),
            Built::CompileError(result) => Built::CompileError(result),
        })
    }

    /// Builds a solver. A compile error is blamed on the solver only if the toolchain can build an
    /// empty program.
    fn build_runner<'s>(
        &'s self,
        prepared: Prepared<'s>,
    ) -> Result<Built<LocalRunner<'s>>, RunError> {
        let context = &self.context;
        let language = prepared.language;
        match self.build_program(&prepared)? {
            Built::Ready(program) => {
                let build = Mutex::new(LiveBuild::of(program));
                Ok(Built::Ready(LocalRunner { judge: self, prepared, build }))
            }
            Built::CompileError(result) => {
                if let Some(language) = language {
                    check_toolchain(context.toolchain(&language.name)?, context)?;
                }
                Ok(Built::CompileError(result))
            }
        }
    }

    /// Builds the program, and retries if its files disappear during the build.
    fn build_program<'s>(&self, prepared: &Prepared<'s>) -> Result<Built<Program<'s>>, RunError> {
        for _ in 0..MAX_REBUILD_ATTEMPTS {
            match self.builder.build(&self.context, prepared.clone()) {
                Err(RunError::BuildVanished) => JudgeEvent::BuildsAgain.log(&prepared.name),
                outcome => return outcome,
            }
        }
        Err(RunError::BuildVanished)
    }
}

impl<'a> LiveBuild<'a> {
    fn of(program: Program<'a>) -> Arc<Self> {
        let command = command_line(&program.command);
        JudgeEvent::Runs { command }.log(&program.name);
        Arc::new(Self { hosts: HostPool::default(), program })
    }
}

impl LocalRunner<'_> {
    /// Runs a problem's own program in a new process. `summarize` turns the finished run into the
    /// return value, while the run's working folder still exists.
    pub(super) fn call_fresh<Summary>(
        &self,
        call: &Call,
        summarize: fn(&Program, Finished, &Path) -> Summary,
    ) -> Result<Summary, RunError> {
        self.with_intact_build(|LiveBuild { program, .. }| {
            let run = call_fresh(&self.judge.context, program, call, None)?;
            Ok(summarize(program, run.finished, run.folder.path()))
        })
    }

    /// Does the same as `call_fresh` in a host, or says why the run must be fresh.
    pub(super) fn call_warm<Summary>(
        &self,
        call: &Call,
        summarize: fn(&Program, Finished, &Path) -> Summary,
    ) -> Result<Summary, WarmError> {
        let LocalJudge { builder, context } = self.judge;
        self.with_intact_build(|build| {
            build.hosts.call(context, &builder.hosts, &build.program, call, summarize)
        })
    }

    /// Calls `run`, and returns its outcome if the build files are still intact afterwards.
    /// Otherwise the outcome is unreliable, so the solver is rebuilt and run again.
    fn with_intact_build<T, E: From<RunError>>(
        &self,
        run: impl Fn(&LiveBuild) -> Result<T, E>,
    ) -> Result<T, E> {
        for _ in 0..MAX_REBUILD_ATTEMPTS {
            let used_build = Arc::clone(&locked(&self.build));
            let outcome = run(&used_build);
            if used_build.program.files.are_intact() {
                return outcome;
            }

            // Rebuild, unless another thread has already replaced the build.
            let mut current = locked(&self.build);
            if Arc::ptr_eq(&current, &used_build) {
                JudgeEvent::BuildsAgain.log(&self.prepared.name);
                if let Built::Ready(program) = self.judge.build_program(&self.prepared)? {
                    *current = LiveBuild::of(program);
                }
            }
        }
        Err(RunError::BuildVanished.into())
    }
}

impl Judge for LocalJudge<'_> {
    fn mode(&self) -> Mode {
        self.context.settings.mode
    }

    fn prescan(&self, solvers: &[&Solver]) -> Vec<usize> {
        self.builder.prescan(&self.context, solvers)
    }

    fn plan(&self, solver: &Solver) -> Result<Plan<'_>, RunError> {
        let prepared = Prepared::of(solver, &self.context)?;
        let settings = self.context.settings;
        let settings_fingerprint = settings.fingerprint(prepared.language.map(AsRef::as_ref));
        Ok(Plan {
            fingerprint: settings_fingerprint.and(&solver.name).and(prepared.content),
            inputs: prepared.inputs(settings),
            build: Box::new(|| self.build(prepared)),
        })
    }

    fn build_for_screening(
        &self,
        switchboard: &Solver,
        screening: Screening,
        mode: Mode,
    ) -> Result<Option<Built<Box<dyn ScreeningRunner + '_>>>, RunError> {
        let Some(solver) = switchboard.in_language(&screening.name_for(switchboard.language()))
        else {
            return Ok(None);
        };
        Ok(Some(match self.runner_of(&solver)? {
            Built::Ready(runner) => {
                // The number of runs is not known in advance, so pass the maximum.
                let policy = WarmPolicy::new(&solver.name, mode, u64::MAX);
                Built::Ready(Box::new(LocalScreeningRunner { runner, policy }))
            }
            Built::CompileError(result) => Built::CompileError(result),
        }))
    }

    fn with_sanitizers(&self, solver: &Solver, kind: SanitizerMode) -> Option<Solver> {
        let languages = &self.context.settings.languages;
        solver.in_language(&languages.named(&kind.name_for(solver.language()))?.name)
    }
}

impl Runner for LocalRunner<'_> {
    fn time_limit(&self) -> Duration {
        self.prepared.limits.cpu
    }

    /// Runs the solver in a new process. A crash is blamed on the solver only if the toolchain can
    /// run an empty program.
    fn run_fresh(
        &self,
        case: &TestCase,
        short_limit: Option<Duration>,
    ) -> Result<RunResult, RunError> {
        let context = &self.judge.context;
        self.with_intact_build(|LiveBuild { program, .. }| {
            let FreshRun { finished, folder } =
                run_fresh(context, program, &case.input, short_limit)?;
            let result = classify(program, &finished, folder.path(), case, context.settings)?;
            if result.verdict == Verdict::RunTimeError
                && let Some(toolchain) = program.toolchain
            {
                check_toolchain(toolchain, context)?;
            }
            check_stack(&finished, program)?;
            Ok(result)
        })
    }

    fn run_warm(&self, case: &TestCase) -> Result<RunResult, WarmError> {
        let LocalJudge { builder, context } = self.judge;
        self.with_intact_build(|build| {
            build.hosts.run(context, &builder.hosts, &build.program, case)
        })
    }

    fn qualifies_for_warm_runs(&self) -> Result<bool, RunError> {
        let LocalJudge { builder, context } = self.judge;
        self.with_intact_build(|build| build.hosts.accepts(context, &builder.hosts, &build.program))
    }
}

impl ScreeningRunner for LocalScreeningRunner<'_> {
    fn run_switched(
        &self,
        case: &TestCase,
        switches: &str,
        short_limit: Duration,
    ) -> Result<RunResult, RunError> {
        let LocalJudge { builder, context } = self.runner.judge;
        let files = &[(SWITCH_FILE, switches.as_bytes())];
        let call = &Call { files, ..Call::with_stdin(&case.input) };
        // An edit may print nonsense that makes the checker fail. Treat that as a wrong answer,
        // which rules out the edit, and not as an error of the job.
        let judge_run = |program: &Program, finished: Finished, folder: &Path| {
            classify(program, &finished, folder, case, context.settings)
                .unwrap_or_else(|_| RunResult::new(Verdict::WrongAnswer, None))
        };

        self.runner.with_intact_build(|LiveBuild { hosts, program }| {
            let run_warm = || hosts.call(context, &builder.hosts, program, call, judge_run);
            if let Some(result) = self.policy.try_warm(&case.name, run_warm)? {
                return Ok(result);
            }
            let FreshRun { finished, folder } =
                call_fresh(context, program, call, Some(short_limit))?;
            Ok(judge_run(program, finished, folder.path()))
        })
    }
}

/// Fails if the program may have crashed only because this machine allows less stack than an online
/// judge does.
fn check_stack(finished: &Finished, program: &Program) -> Result<(), RunError> {
    let Exit::Signal(Signal::Named(signal)) = &finished.exit else {
        return Ok(());
    };
    let Some(stack) = stack_limit().filter(|&stack| stack < program.limits.memory) else {
        return Ok(());
    };

    // Rust reports a stack overflow with SIGABRT, so that signal counts if the program used enough
    // memory to fill the stack. SIGSEGV always counts, since a large local array can overflow the
    // stack before any of its memory is touched.
    if signal == "SIGSEGV" || (signal == "SIGABRT" && finished.usage.memory >= stack) {
        return Err(RunError::SmallStack(stack));
    }
    Ok(())
}
