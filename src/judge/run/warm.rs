//! A warm run: running a solver in a host, which is a runtime that is already running.
//!
//! A host checks the program against an allow list, and refuses to start if the check fails.
//!
//! A *fresh* run, in contrast, starts a new process. It is the fallback whenever a warm run fails
//! or comes near a limit.

use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use super::fresh::prepare_workdir;
use super::{Call, classify};
use crate::judge::build::HostPrograms;
use crate::judge::context::JudgeContext;
use crate::judge::host::{Host, StartedHost};
use crate::judge::interface::{FreshReason, WarmError};
use crate::judge::languages::HostKind;
use crate::judge::program::Program;
use crate::judge::system::{Exit, Finished};
use crate::judge::{ByteSize, Mode, RunError, RunResult, SolverLimits, TestCase, Verdict};
use crate::lock::locked;

/// The CPU time cap for a warm run. Longer runs gain little from a warm start, and an infinite loop
/// would waste time before it is rerun fresh.
const MAX_WARM_RUN: Duration = Duration::from_millis(500);

/// One program's idle hosts.
#[derive(Default)]
pub struct HostPool(Mutex<Vec<SolverHost>>);

struct SolverHost {
    host: Host,
    /// The CPU time that the host spent on starting and on its warm-up run.
    startup_cpu: Duration,
    /// Whether the warm-up run has been done.
    is_warmed_up: bool,
}

impl HostPool {
    /// Tells whether a host accepts the program. The host is kept for the runs that follow.
    pub fn accepts(
        &self,
        context: &JudgeContext,
        hosts: &HostPrograms,
        program: &Program,
    ) -> Result<bool, RunError> {
        match self.take(context, hosts, program) {
            Ok(host) => {
                locked(&self.0).push(host);
                Ok(true)
            }
            Err(WarmError::RunFresh(_)) => Ok(false),
            Err(WarmError::Failed(error)) => Err(error),
        }
    }

    /// Runs a case in a host. It returns a result only if the run used at most a quarter of the
    /// time and memory limits, so that a fresh run would surely stay within them too.
    pub fn run(
        &self,
        context: &JudgeContext,
        hosts: &HostPrograms,
        program: &Program,
        case: &TestCase,
    ) -> Result<RunResult, WarmError> {
        let call = &Call::with_stdin(&case.input);
        let mut solver_host = self.take(context, hosts, program)?;
        if !solver_host.is_warmed_up {
            // Do a warm-up run and discard it. The first run loads the runtime's libraries, which
            // would distort its time and memory.
            solver_host.startup_cpu +=
                run_in(&mut solver_host.host, context, program, call)?.usage.cpu;
            solver_host.is_warmed_up = true;
        }

        let finished = run_in(&mut solver_host.host, context, program, call)?;
        let mut result =
            classify(program, &finished, solver_host.host.folder(), case, context.settings)?;
        result.mode = Mode::Warm;
        let is_near_limit = finished.usage.cpu + solver_host.startup_cpu > program.limits.cpu / 4
            || finished.usage.memory > quarter(program.limits.memory);
        locked(&self.0).push(solver_host);

        // A signal or an out-of-memory error may be caused by the host, so those runs are repeated
        // fresh.
        if matches!(finished.exit, Exit::Signal(_)) {
            Err(FreshReason::Signalled.into())
        } else if result.verdict == Verdict::MemoryLimit {
            Err(FreshReason::OutOfMemory.into())
        } else if is_near_limit {
            Err(FreshReason::NearLimit.into())
        } else {
            Ok(result)
        }
    }

    /// Runs a program in a host, for a caller that does not judge its time, so there is no warm-up
    /// run. `summarize` turns the finished run and its working folder into the return value.
    pub fn call<Summary>(
        &self,
        context: &JudgeContext,
        hosts: &HostPrograms,
        program: &Program,
        call: &Call,
        summarize: impl Fn(&Program, Finished, &Path) -> Summary,
    ) -> Result<Summary, WarmError> {
        if !call.fits_a_host() {
            return Err(FreshReason::NoHost.into());
        }
        let mut solver_host = self.take(context, hosts, program)?;
        let finished = run_in(&mut solver_host.host, context, program, call)?;
        if matches!(finished.exit, Exit::Signal(_)) {
            return Err(FreshReason::Signalled.into());
        }
        let summary = summarize(program, finished, solver_host.host.folder());
        locked(&self.0).push(solver_host);
        Ok(summary)
    }

    /// Takes an idle host, or starts a new one.
    fn take(
        &self,
        context: &JudgeContext,
        hosts: &HostPrograms,
        program: &Program,
    ) -> Result<SolverHost, WarmError> {
        if let Some(idle) = locked(&self.0).pop() {
            return Ok(idle);
        }

        let kind = program.toolchain.map_or(HostKind::None, |toolchain| toolchain.language.host);
        let folder = context.root.new_folder().map_err(RunError::from)?;
        let mut launch = program.launch_in(folder.path(), program.limits);
        hosts.put_solver_in_host(context, kind, &mut launch)?;
        match Host::start(context, &launch, kind == HostKind::Python, folder) {
            Ok(StartedHost { host, usage }) => {
                Ok(SolverHost { host, startup_cpu: usage.cpu, is_warmed_up: false })
            }
            Err(WarmError::RunFresh(FreshReason::HostLost(reason))) => {
                Err(FreshReason::NotAccepted(reason).into())
            }
            Err(error) => Err(error),
        }
    }
}

/// Runs a case in a clean folder, under limits that are well below those of a fresh run.
fn run_in(
    host: &mut Host,
    context: &JudgeContext,
    program: &Program,
    call: &Call,
) -> Result<Finished, WarmError> {
    host.clear_folder()?;
    prepare_workdir(host.folder(), program, call, context.settings)?;
    let limits = SolverLimits {
        cpu: (program.limits.cpu / 4).min(MAX_WARM_RUN),
        // This limit is for the whole host, including what earlier runs have left in it.
        memory: ByteSize::bytes(program.limits.memory.as_bytes() / 2),
        output: program.limits.output,
        files: quarter(program.limits.files),
    };
    host.run(context, limits, call.arguments, call.stdin)
}

fn quarter(size: ByteSize) -> ByteSize {
    ByteSize::bytes(size.as_bytes() / 4)
}
