//! Sampling the CPU time, memory and state of a running program and its children from `/proc`.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::Pid;

use crate::judge::ByteSize;
use crate::judge::system::exit::{MAX_PROCESSES, MAX_THREADS};

/// The state of a program's processes at one moment.
#[derive(Default)]
pub struct ProcSnapshot {
    pub cpu: Duration,
    /// Whether some thread is runnable or waiting for the disk.
    pub is_busy: bool,
    /// Whether there are too many processes or threads. Sampling stops at the limit, since scanning
    /// all of them would be slow.
    pub has_too_many_tasks: bool,
    /// The resident set size (RSS) of each process.
    resident_sizes: Vec<(Pid, ByteSize)>,
}

impl ProcSnapshot {
    /// Samples these processes and their descendants.
    pub fn of(mut pending_pids: Vec<Pid>) -> Self {
        let mut snapshot = Self::default();
        let mut threads = 0;
        while let Some(process) = pending_pids.pop() {
            let Some(process_stat) = Stat::read(Path::new(&format!("/proc/{process}"))) else {
                continue;
            };
            threads += process_stat.threads;
            if threads > MAX_THREADS
                || snapshot.resident_sizes.len() + pending_pids.len() >= MAX_PROCESSES
            {
                snapshot.has_too_many_tasks = true;
                break;
            }
            // Check every thread. Once the main thread has exited, the process's own `stat` no
            // longer shows the state or the memory.
            let mut resident = process_stat.resident;
            for thread in threads_of(process).filter_map(|thread| Stat::read(&thread)) {
                snapshot.is_busy |= thread.is_busy;
                resident = resident.max(thread.resident);
            }
            snapshot.cpu += process_stat.cpu;
            snapshot.resident_sizes.push((process, resident));
            pending_pids.extend(children_of(process));
        }
        snapshot
    }

    /// Returns the memory use to compare with `limit`. This is normally the RSS of the largest
    /// process. If each process is within `limit` but their sum is not, it is their combined memory
    /// use, which is slower to measure.
    pub fn memory(&self, limit: ByteSize) -> ByteSize {
        let sizes = || self.resident_sizes.iter().map(|&(_, resident)| resident);
        let largest = sizes().max().unwrap_or_default();
        if largest > limit || sizes().sum::<ByteSize>() <= limit {
            return largest;
        }
        // Sum the proportional set sizes (PSS). They are slower to read than the RSS, but a page
        // that several processes share is counted only once.
        let processes = self.resident_sizes.iter();
        let proportional_sizes =
            processes.map(|&(process, resident)| proportional_size(process).unwrap_or(resident));
        largest.max(proportional_sizes.sum())
    }
}

pub fn children_of(process: Pid) -> Vec<Pid> {
    let lists: String = threads_of(process)
        .flat_map(|thread| fs::read_to_string(thread.join("children")))
        .collect();
    lists.split_whitespace().filter_map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
}

fn threads_of(process: Pid) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(format!("/proc/{process}/task"));
    entries.into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Returns the proportional set size (PSS) of a process, or zero if it has exited. Returns `None`
/// if the process is alive but its PSS cannot be read.
fn proportional_size(process: Pid) -> Option<ByteSize> {
    let Ok(rollup) = fs::read_to_string(format!("/proc/{process}/smaps_rollup")) else {
        let is_alive = threads_of(process)
            .filter_map(|thread| Stat::read(&thread))
            .any(|thread| thread.resident > ByteSize::default());
        return (!is_alive).then(ByteSize::default);
    };
    let (_, rest) = rollup.split_once("\nPss:")?;
    Some(ByteSize::kib(rest.split_whitespace().next()?.parse().ok()?))
}

/// The fields that baem needs from the `stat` file of a process or a thread in `/proc`.
struct Stat {
    /// Whether the thread, or the main thread of the process, is runnable or waiting for the disk.
    is_busy: bool,
    /// Includes the CPU time of reaped children.
    cpu: Duration,
    threads: u64,
    resident: ByteSize,
}

impl Stat {
    fn read(folder: &Path) -> Option<Self> {
        // Field numbers from `proc_pid_stat(5)`. `TIMES` are the user and system times of the
        // process and of its reaped children.
        const STATE: usize = 3;
        const TIMES: std::ops::RangeInclusive<usize> = 14..=17;
        const THREADS: usize = 20;
        const RESIDENT_PAGES: usize = 24;
        let stat = fs::read(folder.join("stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);

        // Split after the last `)`, since the command name before it may contain any character. The
        // first field after the name is `STATE`.
        let fields: Vec<&str> = stat.rsplit_once(')')?.1.split_whitespace().collect();
        let field = |number: usize| fields.get(number - STATE)?.parse::<u64>().ok();
        let ticks: u64 = TIMES.map(field).sum::<Option<_>>()?;
        Some(Self {
            is_busy: matches!(*fields.first()?, "R" | "D"),
            cpu: Duration::from_millis(ticks * 1000 / clock_ticks_per_second()),
            threads: field(THREADS)?,
            resident: ByteSize::bytes(field(RESIDENT_PAGES)? * page_size() as u64),
        })
    }
}
