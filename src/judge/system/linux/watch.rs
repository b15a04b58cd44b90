//! Checking a program against its limits, periodically while it runs and once more when it has
//! ended. The program may be a *host*: a runtime, such as a JVM, that stays running and does one
//! run for each request.

use std::io::ErrorKind;
use std::time::{Duration, Instant};

use walkdir::WalkDir;

use super::proc_snapshot::ProcSnapshot;
use crate::judge::system::exit::MAX_FILES;
use crate::judge::system::{Launch, Limit};
use crate::judge::{ByteSize, SolverLimits, Usage};

/// A program that is ready to run but gets almost no CPU time is stopped as `Starved` after this
/// many times its wall-time limit.
const WALL_LIMITS_UNTIL_STARVED: u32 = 20;
/// If a sample finds the program idle, the time since the previous sample is counted as idle, up to
/// this maximum. A longer gap may mean that the whole machine was paused, which is not the
/// program's fault.
const MAX_IDLE_PER_SAMPLE: Duration = Duration::from_millis(100);

/// Tracks one run, and compares it with its limits.
pub struct Watch<'a> {
    launch: &'a Launch,
    limits: SolverLimits,
    started: Instant,
    /// The CPU time that a host had used at this run's first check, from which the run's own time
    /// is counted. It is not read at the start, since most runs end before the first check.
    cpu_before: Option<Duration>,
    /// The time from `started` to the most recent check.
    last_check: Duration,
    /// The time in which no thread was runnable.
    idle: Duration,
    peak_memory: ByteSize,
}

impl<'a> Watch<'a> {
    /// Monitors a program that has just been started.
    pub fn new(launch: &'a Launch) -> Self {
        Self { cpu_before: Some(Duration::ZERO), ..Self::for_host_request(launch, launch.limits) }
    }

    /// Monitors one request to a host.
    pub fn for_host_request(launch: &'a Launch, limits: SolverLimits) -> Self {
        Self {
            launch,
            limits,
            started: Instant::now(),
            cpu_before: None,
            last_check: Duration::ZERO,
            idle: Duration::ZERO,
            peak_memory: ByteSize::default(),
        }
    }

    pub fn wall(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn peak_memory(&self) -> ByteSize {
        self.peak_memory
    }

    /// Records a new sample, and returns the limit that the program has exceeded, if any.
    pub fn check(&mut self, snapshot: &ProcSnapshot) -> Option<Limit> {
        let wall = self.wall();
        let limits = self.limits;
        let cpu = snapshot.cpu.saturating_sub(*self.cpu_before.get_or_insert(snapshot.cpu));
        if !snapshot.is_busy {
            self.idle += (wall - self.last_check).min(MAX_IDLE_PER_SAMPLE);
        }

        self.last_check = wall;
        self.peak_memory = self.peak_memory.max(snapshot.memory(limits.memory));
        let wall_limit = limits.wall_limit();
        Limit::first_of([
            (cpu > limits.cpu_with_grace(), Limit::Cpu),
            (self.peak_memory > limits.memory, Limit::Memory),
            (snapshot.has_too_many_tasks, Limit::Tasks),
            (self.exceeds_file_limits(), Limit::Files),
            // Require idle time as well, so that waiting for a core on a busy machine does not
            // count as a timeout.
            (wall > wall_limit && self.idle > wall_limit / 2, Limit::Wall),
            (wall > wall_limit * WALL_LIMITS_UNTIL_STARVED, Limit::Starved),
        ])
    }

    pub fn has_printed_too_much(&self, stdout_bytes: u64) -> bool {
        ByteSize::bytes(stdout_bytes) > self.limits.output
    }

    /// Checks the final usage, in case the program exceeded a limit after the last periodic check.
    pub fn final_check(&self, usage: Usage, stdout_bytes: u64) -> Option<Limit> {
        Limit::first_of([
            (usage.cpu > self.limits.cpu, Limit::Cpu),
            (usage.memory > self.limits.memory, Limit::Memory),
            (self.has_printed_too_much(stdout_bytes), Limit::Output),
            (self.exceeds_file_limits(), Limit::Files),
        ])
    }

    /// Tells whether the program has written too many files or bytes. A folder that cannot be
    /// listed is treated as over the limit, since it could contain any amount.
    fn exceeds_file_limits(&self) -> bool {
        let mut folders = vec![&self.launch.folder, &self.launch.temporary];
        folders.dedup();
        let mut files = 0;
        let mut bytes = 0u64;
        for entry in folders.into_iter().flat_map(WalkDir::new) {
            match entry.and_then(|entry| entry.metadata()) {
                Ok(file) if file.is_file() => bytes = bytes.saturating_add(file.len()),
                Ok(_) => {}
                Err(error)
                    if error.io_error().map(|cause| cause.kind()) == Some(ErrorKind::NotFound) => {}
                Err(_) => return true,
            }
            files += 1;
            if files > MAX_FILES || ByteSize::bytes(bytes) > self.limits.files {
                return true;
            }
        }
        false
    }
}
