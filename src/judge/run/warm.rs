//! A warm run: running a solver in a host, which is a runtime that is already running.

use std::sync::Mutex;
use std::time::Duration;

use super::classify;
use super::fresh::prepare_workdir;
use crate::judge::build::HostPrograms;
use crate::judge::context::JudgeContext;
use crate::judge::host::Host;
use crate::judge::interface::{FreshReason, WarmError};
use crate::judge::languages::HostKind;
use crate::judge::program::Program;
use crate::judge::system::{Exit, Finished};
use crate::judge::{ByteSize, Mode, RunError, RunResult, SolverLimits, TestCase, Verdict};
use crate::lock::locked;

/// Past this, a warm start saves little, and an endless loop would waste much.
const MAX_WARM_RUN: Duration = Duration::from_millis(500);

/// One program's idle hosts, each with the CPU time that it took to start and finish its first case.
#[derive(Default)]
pub struct HostPool(Mutex<Vec<(Host, Duration)>>);

impl HostPool {
    /// Returns a result only where a fresh run would also be far from every limit.
    pub fn run(
        &self,
        context: &JudgeContext,
        hosts: &HostPrograms,
        program: &Program,
        case: &TestCase,
    ) -> Result<RunResult, WarmError> {
        let idle = locked(&self.0).pop();
        let (mut host, start_up) = idle.map_or_else(|| start(context, hosts, program, case), Ok)?;
        let finished = run_in(&mut host, context, program, case)?;
        let mut result = classify(program, &finished, host.folder(), case, context.settings);
        result.mode = Mode::Warm;
        locked(&self.0).push((host, start_up));
        let (usage, limits) = (finished.usage, program.limits);
        let is_heavy =
            usage.cpu + start_up > limits.cpu / 4 || usage.memory > quarter(limits.memory);
        Err(WarmError::RunFresh(match finished.exit {
            // The host may have caused a signal or a lack of memory.
            Exit::Signal(_) => FreshReason::Signalled,
            _ if result.verdict == Verdict::MemoryLimit => FreshReason::OutOfMemory,
            _ if is_heavy => FreshReason::NearLimit,
            _ => return Ok(result),
        }))
    }
}

/// The first run in a host loads the runtime's library and would seem the heaviest, so it is dropped.
fn start(
    context: &JudgeContext,
    hosts: &HostPrograms,
    program: &Program,
    case: &TestCase,
) -> Result<(Host, Duration), WarmError> {
    let kind = program.toolchain.map_or(HostKind::None, |it| it.language.host);
    let folder = context.root.new_folder().map_err(RunError::from)?;
    let mut launch = program.launch_in(folder.path(), program.limits);
    hosts.put_solver_in_host(context, kind, &mut launch)?;
    let (mut host, ready) = Host::start(context, &launch, kind == HostKind::Python, folder)?;
    let first = run_in(&mut host, context, program, case)?;
    Ok((host, ready.cpu + first.usage.cpu))
}

fn run_in(
    host: &mut Host,
    context: &JudgeContext,
    program: &Program,
    case: &TestCase,
) -> Result<Finished, WarmError> {
    host.clear_folder()?;
    prepare_workdir(host.folder(), program, &case.input, context.settings)?;
    let limits = SolverLimits {
        cpu: (program.limits.cpu / 4).min(MAX_WARM_RUN),
        // This limit is for the whole host, including what earlier runs have left in it.
        memory: ByteSize::bytes(program.limits.memory.as_bytes() / 2),
        output: program.limits.output,
        files: quarter(program.limits.files),
    };
    host.run(context, limits, &case.input)
}

fn quarter(size: ByteSize) -> ByteSize {
    ByteSize::bytes(size.as_bytes() / 4)
}
