//! Builds each solver in the cheapest way: from the cache, with a shortcut, or with the plain
//! command.
//!
//! The *plain command* is the language's ordinary build command. A *shortcut* is a faster way to
//! get the same result: precompiled headers, or a compiler that stays running. A *host* is a
//! long-running process, such as a JVM, that handles many builds or runs. A *job* is one batch of
//! solvers that are graded together.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use super::compilation::{CompileOutcome, CompileResult};
use super::compiler::retry;
use super::shortcuts::{ShortcutOutcome, Shortcuts};
use super::{Compilation, HostPrograms, compile};
use crate::judge::context::JudgeContext;
use crate::judge::languages::Shortcut;
use crate::judge::log_event::{JudgeEvent, ShortcutMiss};
use crate::judge::prepare::{BuildInput, Prepared};
use crate::judge::program::{BuildFiles, Program};
use crate::judge::source::SourceHints;
use crate::judge::stderr::SourceFile;
use crate::judge::system::{Launch, Role};
use crate::judge::{Built, Cause, Fingerprint, RunError, RunResult, Solver, Verdict};
use crate::lock::locked;

/// Builds the solvers of one job, and stores the state that their builds share.
pub struct Builder {
    // Fields are dropped in order. `shortcuts` must come before `hosts`, so that a compiler that
    // stays running exits before the class files that it runs from are removed.
    shortcuts: Vec<(String, OnceLock<Shortcuts>)>,
    dedup: BuildDedup,
    /// The scripts and class files from which hosts are started.
    pub hosts: HostPrograms,
}

impl Builder {
    pub fn new(context: &JudgeContext) -> Self {
        let languages = context.settings.languages.all();
        let shortcuts = languages
            .filter(|language| language.shortcut != Shortcut::None)
            .map(|language| (language.name.clone(), OnceLock::new()))
            .collect();
        Self { shortcuts, dedup: BuildDedup::default(), hosts: HostPrograms::default() }
    }

    /// Plans the shortcut of each language, and returns the indices of `solvers` in the order in
    /// which they should be started.
    ///
    /// Solvers whose builds set up a shortcut for other builds come first. The rest are sorted by
    /// their language's build time limit and then its run time limit, highest first, so that a slow
    /// solver does not run alone at the end of the job.
    pub fn prescan(&self, context: &JudgeContext, solvers: &[&Solver]) -> Vec<usize> {
        let mut build_first_indices = Vec::new();
        for (language, slot) in &self.shortcuts {
            let language_solvers: Vec<_> = solvers
                .iter()
                .copied()
                .enumerate()
                .filter(|(_, solver)| solver.language() == language)
                .collect();
            if let Some(plan) = Shortcuts::plan(context, &language_solvers) {
                slot.get_or_init(|| plan.shortcuts);
                build_first_indices.extend(plan.build_first);
            }
        }

        let settings = context.settings;
        let mut order: Vec<_> = (0..solvers.len()).collect();
        order.sort_by_cached_key(|index| {
            let language = settings.languages.named(solvers[*index].language());
            let time_limits =
                language.map(|language| (language.build_time, settings.limits_for(language).cpu));
            Reverse((build_first_indices.contains(index), time_limits))
        });
        order
    }

    /// Turns a solver into a program that can be run. Source code is compiled or taken from the
    /// cache. An executable or a command is used as it is.
    pub fn build<'a>(
        &self,
        context: &JudgeContext,
        prepared: Prepared<'a>,
    ) -> Result<Built<Program<'a>>, RunError> {
        let name = prepared.name;
        let limits = prepared.limits;
        match prepared.input {
            BuildInput::Source(toolchain, copy) => {
                let compilation = Compilation::new(context, &name, toolchain, &copy, limits);
                let key = compilation.key();
                let compile_uncached = |launch: &Launch| self.compile(&compilation, launch);
                compilation.build(|launch| {
                    let restore_or_compile =
                        || compilation.restore_or_compile(key, launch, compile_uncached);
                    self.dedup.with_lock(key, &name, restore_or_compile)
                })
            }
            BuildInput::LargerThan(max) => {
                let cause = Cause::SourceTooLarge(max);
                Ok(Built::CompileError(RunResult::new(Verdict::CompileError, cause)))
            }
            BuildInput::Command(command, access) => Ok(Built::Ready(Program {
                name,
                command,
                variables: context.variables.clone(),
                limits,
                role: Role::Command,
                access,
                hints: SourceHints::UNKNOWN,
                source: SourceFile::default(),
                toolchain: None,
                folder: None,
                files: BuildFiles::default(),
            })),
        }
    }

    /// Compiles with the language's shortcut, falling back to the plain command.
    fn compile(&self, source: &Compilation, launch: &Launch) -> CompileResult {
        let language = &source.toolchain.language.name;
        let Some((_, shortcuts)) = self.shortcuts.iter().find(|(name, _)| name == language) else {
            return compile(source, launch);
        };
        let outcome = match shortcuts.get() {
            Some(planned) => planned.build(source, launch, &self.hosts)?,
            None => ShortcutOutcome::Missed(ShortcutMiss::TooFewSources),
        };

        match outcome {
            ShortcutOutcome::Built => {
                JudgeEvent::BuiltByShortcut.log(source.name);
                Ok(CompileOutcome::Built)
            }
            ShortcutOutcome::SourceError(cause) => retry(source, launch, cause),
            ShortcutOutcome::Missed(miss) => {
                JudgeEvent::NoShortcut(miss).log(source.name);
                compile(source, launch)
            }
        }
    }
}

/// Ensures that identical sources in one job are compiled only once.
///
/// There is a mutex for each cache key. If the source fails to compile, the error is stored in that
/// mutex, because the cache stores only successful builds.
#[derive(Default)]
pub struct BuildDedup(Mutex<HashMap<Fingerprint, Arc<Mutex<Option<Cause>>>>>);

impl BuildDedup {
    /// Calls `build` while holding the lock for `key`. If an identical source is being built, this
    /// waits, and `build` then finds the result in the cache. If an identical source has failed to
    /// compile, this returns the same error without calling `build`. `name` is only used for
    /// logging.
    pub fn with_lock(
        &self,
        key: Fingerprint,
        name: &str,
        build: impl FnOnce() -> CompileResult,
    ) -> CompileResult {
        let shared = Arc::clone(locked(&self.0).entry(key).or_default());
        let mut known_error = locked(&shared);
        if let Some(cause) = &*known_error {
            JudgeEvent::SameCompileError.log(name);
            return Ok(CompileOutcome::Failed(cause.clone()));
        }

        let outcome = build()?;
        if let CompileOutcome::Failed(cause) = &outcome {
            *known_error = Some(cause.clone());
        }
        Ok(outcome)
    }
}
