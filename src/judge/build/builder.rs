//! Building the solvers of a job in the cheapest way: from the cache, by a shortcut, or with the
//! plain command.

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

/// Builds the solvers of one job, and holds what their builds share.
pub struct Builder {
    // Fields drop in order: a compiler host must exit before its class files are removed.
    shortcuts: Vec<(String, OnceLock<Shortcuts>)>,
    dedup: BuildDedup,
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

    /// Plans the shortcuts, and returns the solvers' indices in the best start order. Builds that
    /// other builds wait for come first. The potentially slowest solvers come next, so that no core
    /// is idle at the end.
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

    /// Turns a prepared solver into a program. An executable or a command needs no compiler.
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
                    let cached = || compilation.cached(key, launch, compile_uncached);
                    self.dedup.with_lock(key, &name, cached)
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

/// Ensures that identical sources in one job are compiled only once. Each cache key has a mutex,
/// which also stores the compile error, since errors are not cached.
#[derive(Default)]
pub struct BuildDedup(Mutex<HashMap<Fingerprint, Arc<Mutex<Option<Cause>>>>>);

impl BuildDedup {
    /// Calls `build` while holding the lock for `key`. If an identical source is being built, this
    /// waits, and `build` then finds the result in the cache.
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
