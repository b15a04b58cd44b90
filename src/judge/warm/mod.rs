//! Runs in a runtime that is already up. They only screen: what counts is confirmed in a new process.

mod command;
mod heaviest;
mod host;

use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use super::system::{Exit, Finished};
use super::{ByteSize, Mode, Program, RunError, RunResult, Runner, SolverLimits, Verdict};
use crate::lock::locked;
pub(super) use command::{HostCommand, HostPrograms};
pub use heaviest::Heaviest;
pub(super) use host::Host;

pub const DISTRUST_NOTE: &str = "a warm run and a fresh one disagreed, so all runs are fresh";
/// Past this, a warm start saves little, and an endless loop would waste much.
const MAX_WARM_RUN: Duration = Duration::from_millis(500);
/// A solver goes on warm while no more than one in this many of its tries is wasted.
const RUNS_FOR_A_WASTED_TRY: usize = 20;

/// The hosts of one solver, and how they have done.
#[derive(Default)]
pub(super) struct Warmth(Mutex<Pool>);

#[derive(Default)]
struct Pool {
    /// Each with the CPU time that it took to come up and get through its first case.
    idle: Vec<(Host, Duration)>,
    runs: usize,
    wasted_tries: usize,
    is_distrusted: bool,
}

impl Warmth {
    fn pool(&self) -> MutexGuard<'_, Pool> {
        locked(&self.0)
    }
}

impl Program<'_> {
    /// Whether a warm run has been seen to differ from a fresh one, which ends all warm runs.
    pub fn is_distrusted(&self) -> bool {
        self.warmth.pool().is_distrusted
    }

    pub fn distrust(&self) {
        self.warmth.pool().is_distrusted = true;
    }
}

impl<'a> Runner<'a> {
    /// Warm where that will do. With `short_limit`, a fresh run gets no more time than that.
    pub fn screen(
        &mut self,
        program: &Program<'a>,
        input: &[u8],
        expected: &str,
        short_limit: Option<Duration>,
    ) -> Result<RunResult, RunError> {
        match (self.judge_warm(program, input, expected)?, short_limit) {
            (Some(warm), _) => Ok(warm),
            (None, Some(cpu)) => self.judge_in_haste(program, input, expected, cpu),
            (None, None) => self.judge(program, input, expected),
        }
    }

    /// A fresh run, which is held against `earlier` if that was warm.
    pub fn confirm(
        &mut self,
        program: &Program<'a>,
        input: &[u8],
        expected: &str,
        earlier: &RunResult,
    ) -> Result<RunResult, RunError> {
        let fresh = self.judge(program, input, expected)?;
        let differ = (earlier.verdict, &earlier.actual) != (fresh.verdict, &fresh.actual);
        if earlier.mode == Mode::Warm && differ {
            program.distrust();
        }
        Ok(fresh)
    }

    /// None where it takes a fresh run to tell.
    fn judge_warm(
        &mut self,
        program: &Program<'a>,
        input: &[u8],
        expected: &str,
    ) -> Result<Option<RunResult>, RunError> {
        let mut pool = program.warmth.pool();
        let pays = pool.wasted_tries <= pool.runs / RUNS_FOR_A_WASTED_TRY + 1;
        let Some(command) = (program.host.as_ref()).filter(|_| pays && !pool.is_distrusted) else {
            return Ok(None);
        };
        let idle = pool.idle.pop();
        drop(pool);
        let warmed = match idle {
            Some(warmed) => Some(warmed),
            None => self.warm_up(program, command, input)?,
        };
        let mut result = None;
        if let Some((mut host, start_up)) = warmed
            && let Some(finished) = self.run_in(&mut host, program, input)?
        {
            if is_light(&finished, start_up, program.limits) {
                let settings = self.context.settings;
                result = Some(program.judge_run(&finished, host.folder(), expected, settings));
            }
            program.warmth.pool().idle.push((host, start_up));
        }
        let result = result.filter(|run| run.verdict != Verdict::MemoryLimit);
        let mut pool = program.warmth.pool();
        match result {
            Some(_) => pool.runs += 1,
            None => pool.wasted_tries += 1,
        }
        let mode = Mode::Warm;
        Ok(result.map(|run| RunResult { mode, ..run }))
    }

    /// The first run in a host loads the runtime's library, and would seem the heaviest case.
    fn warm_up(
        &mut self,
        program: &Program<'a>,
        command: &HostCommand,
        input: &[u8],
    ) -> Result<Option<(Host, Duration)>, RunError> {
        let folder = self.context.root.new_folder()?;
        let mut launch = program.launch_in(folder.path(), program.limits);
        if !self.put_in_host(&mut launch, command)? {
            return Ok(None);
        }
        let Some((mut host, ready)) = Host::start(self.context, launch, command.forks(), folder)?
        else {
            return Ok(None);
        };
        let first = self.run_in(&mut host, program, input)?;
        Ok(first.map(|first| (host, ready.cpu + first.usage.cpu)))
    }

    fn run_in(
        &self,
        host: &mut Host,
        program: &Program,
        input: &[u8],
    ) -> Result<Option<Finished>, RunError> {
        if (host
            .clear_folder()
            .and_then(|()| self.prepare_workdir(host.folder(), program, input)))
        .is_err()
        {
            return Ok(None);
        }
        let limits = SolverLimits {
            cpu: (program.limits.cpu / 4).min(MAX_WARM_RUN),
            // Of the whole host, with what earlier runs have left in it.
            memory: ByteSize::bytes(program.limits.memory.as_bytes() / 2),
            output: quarter(program.limits.output),
            files: quarter(program.limits.files),
        };
        host.run(self.context, limits, input)
    }
}

/// Whether a fresh run would be far from every limit too. A signal may be the host's doing.
fn is_light(finished: &Finished, start_up: Duration, limits: SolverLimits) -> bool {
    matches!(finished.exit, Exit::Code(_))
        && finished.usage.cpu + start_up <= limits.cpu / 4
        && finished.usage.memory <= quarter(limits.memory)
}

fn quarter(size: ByteSize) -> ByteSize {
    ByteSize::bytes(size.as_bytes() / 4)
}
