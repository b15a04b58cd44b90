//! The state that all builds and runs of one job share: temporary folders, toolchains, launchers
//! and a lock on the CPU cores.
//!
//! A *launcher* is a small helper process that starts a program and enforces its limits. A
//! *fingerprint* is a hash of everything that a build or a result depends on, and is the key under
//! which that build or result is saved.

use std::collections::HashMap;
use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock};
use std::thread::{self, ThreadId};

use super::error::ToolchainError;
use super::sandbox::{PrivatePaths, common_variables, paths_for_tools};
use super::scratch::ScratchRoot;
use super::source::SourceCopy;
use super::system::{Access, Finished, Kernel, Launch, Launcher, start_launcher};
use super::toolchain::{Toolchain, find_linker, find_tools};
use super::{ByteSize, Cache, Fingerprint, RunError, RunSettings};
use crate::files::FileError;
use crate::lock::locked;
use crate::progress::Progress;
use crate::text::ToMessage;

/// The capacity of the temporary cache that is used when the user's cache is disabled.
const FALLBACK_CACHE_SIZE: ByteSize = ByteSize::mib(64);

/// The state that all builds and runs of a job share. Dropping it removes the job's temporary
/// folder.
pub struct JudgeContext<'a> {
    pub settings: &'a RunSettings,
    pub progress: &'a dyn Progress,
    /// The kernel's support for the sandbox, or `None` if programs run without one.
    kernel: Option<Kernel>,
    /// Each idle launcher, with the thread that used it last.
    idle_launchers: Mutex<Vec<(ThreadId, Box<dyn Launcher>)>>,
    /// The toolchains by the name of their language. Each is looked up on first use.
    toolchains: HashMap<&'a str, OnceLock<Result<Toolchain, RunError>>>,
    /// A temporary cache that is used when the user's cache is disabled, so that identical sources
    /// are still built only once.
    fallback_cache: Cache,
    // Fields drop in order. The fields above own folders inside `root`, so they must drop first.
    /// The job's temporary folder.
    pub root: ScratchRoot,
    /// The paths that the sandbox hides from solvers.
    pub private: PrivatePaths,
    /// The paths that `--allow-read` makes readable for every program.
    pub allowed: Access,
    /// The fingerprint of whether the sandbox is on, partial or off, and of the content of the
    /// `--allow-read` paths.
    pub sandbox_fingerprint: Fingerprint,
    /// The environment variables that every program gets.
    pub variables: Vec<(OsString, OsString)>,
    /// Controls access to the CPU cores. Normal runs hold the read lock, so they run in parallel. A
    /// run that needs the machine to itself holds the write lock.
    cores: RwLock<()>,
}

/// Whether other programs of the job may run at the same time.
#[derive(Clone, Copy)]
pub enum Cores {
    Shared,
    Exclusive,
}

impl<'a> JudgeContext<'a> {
    /// Creates the job's temporary folder. `private` are the paths that no solver may read: the
    /// answers, the reports and other solvers.
    pub fn new(
        settings: &'a RunSettings,
        private: &[PathBuf],
        progress: &'a dyn Progress,
    ) -> Result<Self, FileError> {
        let root = ScratchRoot::new()?;
        let private = PrivatePaths::default()
            .and(private)
            .and([root.path()])
            .and(settings.cache.iter().map(|cache| &cache.folder));
        let allowed = private.allow(&settings.allow_read);
        let sandbox = Fingerprint::default().and(<&str>::from(settings.sandbox.state()));
        let names = settings.languages.names();
        Ok(Self {
            settings,
            progress,
            kernel: settings.sandbox.kernel(),
            idle_launchers: Mutex::default(),
            toolchains: names.map(|name| (name, OnceLock::new())).collect(),
            fallback_cache: Cache::open(root.path().join("cache"), FALLBACK_CACHE_SIZE)?,
            root,
            private,
            sandbox_fingerprint: allowed.readable.iter().fold(sandbox, Fingerprint::and_content),
            allowed,
            variables: common_variables(),
            cores: RwLock::new(()),
        })
    }

    /// Returns a second context that has no sandbox, and so must run only baem's own programs.
    /// Returns `None` if this context already has no sandbox.
    pub fn without_sandbox(&self) -> Result<Option<Self>, FileError> {
        if self.kernel.is_none() {
            return Ok(None);
        }
        let mut unconfined = Self::new(self.settings, &[], self.progress)?;
        unconfined.kernel = None;
        Ok(Some(unconfined))
    }

    /// Returns the toolchain of the language `name`. The first call for a language searches for its
    /// compiler and runtime.
    pub fn toolchain(&self, name: &str) -> Result<&Toolchain, RunError> {
        let languages = &self.settings.languages;
        let Some((language, slot)) = languages.named(name).zip(self.toolchains.get(name)) else {
            let language = name.to_owned();
            return Err(ToolchainError::NoCommands { language }.into());
        };

        let toolchain = slot.get_or_init(|| {
            let tools = find_tools(language, languages, self.progress)?;
            let programs = || tools.iter().map(|found| found.path.as_path());
            let sandboxed_tools = tools.iter().filter(|_| self.kernel.is_some());
            let libraries = sandboxed_tools.flat_map(|found| found.libraries(self.progress));
            let paths = paths_for_tools(programs()).into_iter().chain(libraries);
            Ok(Toolchain {
                language: Arc::clone(language),
                fingerprint: programs().fold(self.sandbox_fingerprint, Fingerprint::and_tool),
                access: self.private.allow(paths).and(&self.allowed),
                tools,
                shared: self.root.new_folder()?,
                probe_result: OnceLock::new(),
                links_statically: OnceLock::new(),
                linker: find_linker(language).into(),
            })
        });
        toolchain.as_ref().map_err(RunError::clone)
    }

    /// Returns `fingerprint`, made unique to this job if building `source` may read a file that
    /// baem does not hash.
    ///
    /// Such a file, for example a header included by its absolute path, can change without changing
    /// the fingerprint, and a later job would then reuse a stale build or result. If the sandbox
    /// blocks access to the user's files, the build cannot read the file, so `fingerprint` is
    /// returned unchanged.
    pub fn unique_if_inputs_untracked(
        &self,
        fingerprint: Fingerprint,
        source: &SourceCopy,
    ) -> Fingerprint {
        if source.hints.includes_by_absolute_path && !self.settings.sandbox.guards_files() {
            // The name of the temporary folder is random, so it differs for every job.
            fingerprint.and(self.root.path().as_os_str().as_encoded_bytes())
        } else {
            fingerprint
        }
    }

    pub fn cache(&self) -> &Cache {
        self.settings.cache.as_ref().unwrap_or(&self.fallback_cache)
    }

    pub fn check_interrupt(&self) -> Result<(), RunError> {
        self.progress.check_interrupt().map_err(|_| RunError::Interrupted)
    }

    /// Runs a program to completion. After a failure or an interrupt the launcher is dropped, which
    /// kills the program.
    pub fn launch(
        &self,
        launch: &Launch,
        input: &[u8],
        cores: Cores,
    ) -> Result<Finished, RunError> {
        let launcher_error = |error: io::Error| RunError::LauncherFailed(error.to_message());
        let mut launcher = self.take_launcher().map_err(launcher_error)?;
        let finished = self.wait_for(cores, |interrupted| launcher.run(launch, input, interrupted));
        let finished = finished.map_err(launcher_error)?.ok_or(RunError::Interrupted)?;
        locked(&self.idle_launchers).push((thread::current().id(), launcher));
        Ok(finished)
    }

    /// Calls `request` while holding the `cores` lock, and removes temporary paths from the stderr
    /// of the result. Returns `None` if the job was interrupted first.
    ///
    /// `request` should send a request to a launcher and wait for the reply. Its argument is a
    /// function that tells whether the job has been interrupted.
    pub fn wait_for(
        &self,
        cores: Cores,
        request: impl FnOnce(&dyn Fn() -> bool) -> io::Result<Option<Finished>>,
    ) -> io::Result<Option<Finished>> {
        // Declare the guards outside the `match`, so that the lock is held until the request ends.
        let _shared;
        let _exclusive;
        match cores {
            Cores::Shared => _shared = self.cores.read().unwrap_or_else(PoisonError::into_inner),
            Cores::Exclusive => {
                _exclusive = self.cores.write().unwrap_or_else(PoisonError::into_inner)
            }
        }

        let finished = request(&|| self.progress.is_interrupted())?;
        Ok(finished.map(|finished| Finished {
            stderr: self.root.without_paths(&finished.stderr),
            ..finished
        }))
    }

    /// Takes an idle launcher, or starts a new one. Prefers the launcher that this thread used
    /// last: the thread is probably still running the same solver, and that launcher has cached the
    /// solver's sandbox rules.
    fn take_launcher(&self) -> io::Result<Box<dyn Launcher>> {
        let mut idle = locked(&self.idle_launchers);
        let thread = thread::current().id();
        let preferred = (0..idle.len()).max_by_key(|&index| idle[index].0 == thread);
        let taken = preferred.map(|index| idle.swap_remove(index).1);
        drop(idle);
        taken.map_or_else(|| start_launcher(self.kernel), Ok)
    }
}
