//! Builds with a `javac` or a `kotlinc` that stays running between builds.
//!
//! The compiler runs in a *host*, a long-running JVM that compiles one source at a time. This
//! avoids the cost of starting a JVM for each source.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock};

use super::compiler::{ShortcutOutcome, has_source_location};
use super::{Compilation, HostPrograms};
use crate::files::draft::move_all;
use crate::judge::host::Host;
use crate::judge::interface::WarmError;
use crate::judge::languages::Shortcut;
use crate::judge::log_event::{JudgeEvent, ShortcutMiss, command_line};
use crate::judge::stderr::{compile_error, is_write_error};
use crate::judge::system::{Exit, Launch};
use crate::judge::{Cause, RunError};
use crate::lock::locked;

/// How many threads share one `javac` host. A running `javac` is ten times as fast as a new one, so
/// waiting for a busy host is cheaper than starting another.
const THREADS_PER_JAVAC: usize = 4;

/// A pool of hosts that is shared by all builds in one language.
pub struct LiveCompilers {
    /// A slot is `None` until its host is started, and again after that host has failed.
    hosts: Vec<Mutex<Option<Host>>>,
    /// Counts the builds that found no idle host, to assign them to hosts round-robin.
    waits: AtomicUsize,
    /// Why a host failed to start. Once this is set, no further host is started.
    start_failure: OnceLock<ShortcutMiss>,
}

impl LiveCompilers {
    /// Creates a pool for `builds` sources, without starting any host yet. Returns `None` if there
    /// are so few sources that starting a host would cost more time than it saves.
    pub fn for_builds(kind: Shortcut, builds: usize) -> Option<Self> {
        let threads = rayon::current_num_threads();
        let is_kotlin = kind == Shortcut::LiveKotlinc;
        let min_builds = if is_kotlin { 2 } else { 3 };
        // Kotlin gets up to one host for each thread, but at most one for every two builds.
        let hosts =
            if is_kotlin { threads.min(builds / 2) } else { threads.div_ceil(THREADS_PER_JAVAC) };
        if builds < min_builds {
            return None;
        }

        Some(Self {
            hosts: (0..hosts).map(|_| Mutex::default()).collect(),
            waits: 0.into(),
            start_failure: OnceLock::new(),
        })
    }

    /// Compiles `source` in an idle host, or waits for a busy one. A host is started on first use.
    pub fn compile(
        &self,
        source: &Compilation,
        launch: &Launch,
        programs: &HostPrograms,
    ) -> Result<ShortcutOutcome, RunError> {
        let idle = self.hosts.iter().find_map(|host| host.try_lock().ok());
        let mut slot = idle.unwrap_or_else(|| {
            locked(&self.hosts[self.waits.fetch_add(1, Ordering::Relaxed) % self.hosts.len()])
        });
        if let Some(miss) = self.start_failure.get() {
            return Ok(ShortcutOutcome::Missed(miss.clone()));
        }

        let started = slot.take().map_or_else(|| start_host(source, launch, programs), Ok);
        // `RunFresh` means that the host cannot be used, and a new process must do the work.
        if let Err(WarmError::RunFresh(reason)) = &started {
            self.start_failure.get_or_init(|| ShortcutMiss::NoCompilerHost(reason.clone().into()));
        }

        let built = started.and_then(|mut host| {
            let outcome = compile_in(&mut host, source, launch)?;
            *slot = Some(host);
            Ok(outcome)
        });

        match built {
            Ok(outcome) => Ok(outcome),
            Err(WarmError::RunFresh(reason)) => {
                Ok(ShortcutOutcome::Missed(ShortcutMiss::NoCompilerHost(reason.into())))
            }
            Err(WarmError::Failed(error)) => Err(error),
        }
    }
}

/// Starts a host in a new folder. `plain_launch` is how the compiler would be run without a host.
fn start_host(
    source: &Compilation,
    plain_launch: &Launch,
    programs: &HostPrograms,
) -> Result<Host, WarmError> {
    let folder = source.context.root.new_folder().map_err(RunError::from)?;
    let mut launch = Launch {
        folder: folder.path().into(),
        temporary: folder.path().into(),
        ..plain_launch.clone()
    };
    programs.put_compiler_in_host(source.context, source.toolchain, &mut launch)?;
    Ok(Host::start(source.context, &launch, false, folder)?.host)
}

/// Compiles `source` in `host`, and moves the output files to the folder of `launch`.
fn compile_in(
    host: &mut Host,
    source: &Compilation,
    launch: &Launch,
) -> Result<ShortcutOutcome, WarmError> {
    let command = command_line(&launch.command);
    JudgeEvent::Builds { command }.log(source.name);
    let words = launch.command[1..].iter().map(|word| word.to_string_lossy());
    // Leave out the `-J` flags, which are for the JVM and were passed when the host was started.
    let words: Vec<_> = words.filter(|word| !word.starts_with("-J")).collect();
    host.clear_folder()?;
    source.copy.write_into(host.folder())?;
    let finished = host.run(source.context, launch.limits, &[], words.join("\n").as_bytes())?;
    if finished.exit == Exit::Code(0) {
        return Ok(match move_all(host.folder(), launch.folder.as_ref(), &mut Vec::new()) {
            Ok(_) => ShortcutOutcome::Built,
            Err(_) => ShortcutOutcome::Missed(ShortcutMiss::Failed),
        });
    }

    // Report the failure only if it is an error in the source. After any other failure, such as a
    // class file that could not be written, the caller compiles again without a host.
    let error = compile_error(&finished.stderr, &source.file());
    let cause = error.filter(|error| !is_write_error(error)).map(Cause::CompileError);
    Ok(match cause.filter(has_source_location) {
        Some(cause) => ShortcutOutcome::SourceError(cause),
        None => ShortcutOutcome::Missed(ShortcutMiss::Failed),
    })
}
