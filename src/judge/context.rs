//! What the runners of one job share.

use std::collections::HashMap;
use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::sync::{OnceLock, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::build::{BuildDedup, Shortcuts};
use super::languages::{Language, Languages, Toolchain};
use super::sandbox::{PrivatePaths, common_variables, paths_for_tools};
use super::scratch::{Scratch, ScratchRoot};
use super::system::{Access, Finished, Launcher};
use super::warm::HostPrograms;
use super::{
    ByteSize, Cache, Fingerprint, InputFile, Mode, RunError, Runner, Sandbox, SolverLimits,
};
use crate::files::FileError;
use crate::progress::Progress;

const OWN_CACHE_SIZE: ByteSize = ByteSize::mib(64);

/// How solvers are to be built and run.
pub struct Settings {
    pub languages: Languages,
    /// Before a language's allowance.
    pub limits: SolverLimits,
    pub use_allowance: bool,
    pub input_files: Vec<InputFile>,
    pub sandbox: Sandbox,
    /// What the user opens to all solvers and compilers.
    pub allow_read: Vec<PathBuf>,
    pub cache: Option<Cache>,
    /// That of the runs that only screen.
    pub mode: Mode,
}

/// Its folder, with all that is left in it, goes when it is dropped.
pub struct JudgeContext<'a> {
    pub(super) settings: &'a Settings,
    pub(super) progress: &'a dyn Progress,
    /// By language. Each is looked for only once it is needed.
    benches: HashMap<&'a str, OnceLock<Result<Bench, RunError>>>,
    pub(super) host_programs: HostPrograms,
    pub(super) twins: BuildDedup,
    /// Stands in where the user's is turned off, so that twins are still built once.
    own_cache: Cache,
    // Fields drop in order, and those above have folders in this one.
    pub(super) root: ScratchRoot,
    pub(super) private: PrivatePaths,
    pub(super) allowed: Access,
    /// What a program is given besides its input: the sandbox, and the files that it may read.
    pub(super) surroundings: Fingerprint,
    pub(super) variables: Vec<(OsString, OsString)>,
    /// Runs share this lock; one that needs the machine to itself takes it alone.
    machine: RwLock<()>,
}

/// A toolchain, set up for this job.
pub(super) struct Bench {
    pub toolchain: Toolchain,
    pub access: Access,
    pub shortcuts: Shortcuts,
    /// The one folder that all its builds may write to. No solver may.
    pub shared: Scratch,
    /// What went wrong with its probe, once that has been tried.
    pub defect: OnceLock<Option<String>>,
}

impl<'a> JudgeContext<'a> {
    /// `private` are the paths that no solver may read: the answers, the reports, other solvers.
    pub fn new(
        settings: &'a Settings,
        private: &[PathBuf],
        progress: &'a dyn Progress,
    ) -> Result<Self, FileError> {
        let root = ScratchRoot::new()?;
        let private = PrivatePaths::default()
            .and(private)
            .and([root.path()])
            .and(settings.cache.iter().map(|cache| &cache.folder));
        let allowed = private.open(&settings.allow_read);
        let surroundings = Fingerprint::default().and(settings.sandbox.state());
        let languages = settings.languages.all();
        Ok(Self {
            settings,
            progress,
            benches: languages
                .map(|language| (language.name.as_str(), OnceLock::new()))
                .collect(),
            host_programs: HostPrograms::default(),
            twins: BuildDedup::default(),
            own_cache: Cache::open(root.path().join("cache"), OWN_CACHE_SIZE)?,
            root,
            private,
            surroundings: surroundings.and_readable(&allowed),
            allowed,
            variables: common_variables(),
            machine: RwLock::new(()),
        })
    }

    pub fn runner(&self) -> Runner<'_> {
        Runner::new(self)
    }

    pub(super) fn share_machine(&self) -> RwLockReadGuard<'_, ()> {
        self.machine.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn take_machine(&self) -> RwLockWriteGuard<'_, ()> {
        self.machine.write().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn bench(&self, name: &str) -> Result<&Bench, RunError> {
        let known = self
            .settings
            .languages
            .named(name)
            .zip(self.benches.get(name));
        let (language, bench) = known.ok_or_else(|| {
            RunError::NoToolchain(format!(
                "baem has no commands for {name}; `--languages` can add them"
            ))
        })?;
        let bench = bench.get_or_init(|| {
            let toolchain = Toolchain::find(language, &self.settings.languages);
            let toolchain = toolchain.map_err(RunError::NoToolchain)?;
            let access = self.private.open(paths_for_tools(toolchain.programs()));
            Ok(Bench {
                toolchain,
                access: access.and(&self.allowed),
                shared: self.root.new_folder()?,
                shortcuts: Shortcuts::default(),
                defect: OnceLock::new(),
            })
        });
        bench.as_ref().map_err(RunError::clone)
    }

    pub fn mode(&self) -> Mode {
        self.settings.mode
    }

    pub(super) fn cache(&self) -> &Cache {
        self.settings.cache.as_ref().unwrap_or(&self.own_cache)
    }

    pub(super) fn check_interrupt(&self) -> Result<(), RunError> {
        (self.progress.check_interrupt()).map_err(|_| RunError::Interrupted)
    }

    /// None if the job was interrupted first.
    pub(super) fn await_end(&self, launcher: &mut Launcher) -> io::Result<Option<Finished>> {
        let finished = launcher.await_end(|| self.progress.is_interrupted())?;
        Ok(finished.map(|finished| Finished {
            messages: self.root.without_paths(&finished.messages),
            ..finished
        }))
    }

    pub(super) fn limits_for(&self, language: &Language) -> SolverLimits {
        match self.settings.use_allowance {
            true => language.limits(self.settings.limits),
            false => self.settings.limits,
        }
    }
}
