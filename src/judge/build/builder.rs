//! Building the solvers of a job in the cheapest way: from the cache, by a shortcut, or with the
//! plain command.

use std::cmp::Reverse;
use std::sync::OnceLock;

use super::compilation::Compiled;
use super::compiler::retry;
use super::dedup::BuildDedup;
use super::shortcuts::{ShortcutOutcome, Shortcuts};
use super::{Compilation, HostPrograms, compile};
use crate::judge::build_files::BuildFiles;
use crate::judge::context::JudgeContext;
use crate::judge::languages::Shortcut;
use crate::judge::log_event::{JudgeEvent, ShortcutMiss};
use crate::judge::prepare::{BuildInput, Prepared};
use crate::judge::program::Program;
use crate::judge::source::SourceHints;
use crate::judge::stderr::SourceFile;
use crate::judge::system::{Launch, Role};
use crate::judge::{Built, Cause, RunError, RunResult, Solver, Verdict};

pub struct Builder {
    // Fields drop in order: a compiler host ends before its program is removed.
    shortcuts: Vec<(String, OnceLock<Shortcuts>)>,
    dedup: BuildDedup,
    pub hosts: HostPrograms,
}

impl Builder {
    pub fn new(context: &JudgeContext) -> Self {
        let languages = context.settings.languages.all();
        let quick = languages.filter(|language| language.shortcut != Shortcut::None);
        Self {
            shortcuts: quick.map(|it| (it.name.clone(), OnceLock::new())).collect(),
            dedup: BuildDedup::default(),
            hosts: HostPrograms::default(),
        }
    }

    /// Plans the shortcuts, and returns the solvers' indices in the order in which to start them:
    /// the builds that others wait for, then what may take longest, so that no core idles at the end.
    pub fn prescan(&self, context: &JudgeContext, solvers: &[&Solver]) -> Vec<usize> {
        let mut first = Vec::new();
        for (language, slot) in &self.shortcuts {
            let mut own = Vec::from_iter(solvers.iter().copied().enumerate());
            own.retain(|(_, it)| it.language() == language);
            if let Some((shortcuts, setting_up)) = Shortcuts::plan(context, &own) {
                slot.get_or_init(|| shortcuts);
                first.extend(setting_up);
            }
        }
        let (settings, mut order) = (context.settings, Vec::from_iter(0..solvers.len()));
        order.sort_by_cached_key(|index| {
            let language = settings.languages.named(solvers[*index].language());
            let longest = language.map(|it| (it.build_time, settings.limits_for(it).cpu));
            Reverse((first.contains(index), longest))
        });
        order
    }

    pub fn build<'a>(
        &self,
        context: &JudgeContext,
        prepared: Prepared<'a>,
    ) -> Result<Built<Program<'a>>, RunError> {
        let (name, limits) = (prepared.name, prepared.limits);
        match prepared.input {
            BuildInput::Source(toolchain, copy) => {
                let compilation = Compilation::new(context, &name, toolchain, &copy, limits);
                let key = compilation.key();
                let in_cheapest_way = |launch: &Launch| self.compile(&compilation, launch);
                compilation.build(|launch| {
                    let cached = || compilation.cached(key, launch, in_cheapest_way);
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

    /// Compiles by the language's shortcut if that works, and else with the plain command.
    fn compile(&self, source: &Compilation, launch: &Launch) -> Compiled {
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
                Ok(None)
            }
            ShortcutOutcome::SourceError(cause) => retry(source, launch, cause),
            ShortcutOutcome::Missed(miss) => {
                JudgeEvent::NoShortcut(miss).log(source.name);
                compile(source, launch)
            }
        }
    }
}
