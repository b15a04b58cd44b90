//! Building the solvers of a job in the cheapest way: from the cache, by a shortcut, or with the
//! plain command.

use std::cmp::Reverse;
use std::sync::OnceLock;

use super::dedup::BuildDedup;
use super::shortcuts::Shortcuts;
use super::{Compilation, HostPrograms, compile};
use crate::judge::context::JudgeContext;
use crate::judge::languages::Shortcut;
use crate::judge::log_event::{JudgeEvent, ShortcutMiss};
use crate::judge::prepare::{BuildInput, Prepared};
use crate::judge::program::Program;
use crate::judge::source::SourceHints;
use crate::judge::stderr::SourceFile;
use crate::judge::system::Role;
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
                let mut languages = self.shortcuts.iter();
                let shortcuts = languages.find(|(it, _)| *it == toolchain.language.name);
                let in_cheapest_way = |launch: &_| {
                    if let Some((_, shortcuts)) = shortcuts {
                        let miss = match shortcuts.get() {
                            Some(planned) => planned.build(&compilation, launch, &self.hosts)?,
                            None => Some(ShortcutMiss::TooFewSources),
                        };
                        let Some(miss) = miss else {
                            JudgeEvent::BuiltByShortcut.log(&name);
                            return Ok(None);
                        };
                        JudgeEvent::NoShortcut(miss).log(&name);
                    }
                    compile(&compilation, launch)
                };
                compilation.build(|launch| {
                    let key = compilation.key();
                    (self.dedup)
                        .with_lock(key, &name, || compilation.cached(key, launch, in_cheapest_way))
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
            })),
        }
    }
}
