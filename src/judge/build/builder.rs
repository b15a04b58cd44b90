//! Building the solvers of a job in the cheapest way: from the cache, by a shortcut, or with the
//! plain command.

use std::collections::HashSet;

use super::dedup::BuildDedup;
use super::shortcuts::{MIN_BUILDS, Shortcuts, shortcut_for};
use super::{Compilation, HostPrograms, compile};
use crate::judge::context::JudgeContext;
use crate::judge::languages::Shortcut;
use crate::judge::log_event::JudgeEvent;
use crate::judge::prepare::{BuildInput, Prepared};
use crate::judge::program::Program;
use crate::judge::source::SourceHints;
use crate::judge::stderr::SourceFile;
use crate::judge::system::Role;
use crate::judge::{Built, Cause, RunError, RunResult, Solver, Verdict};

pub struct Builder {
    // Fields drop in order: a compiler host ends before its program is removed.
    shortcuts: Vec<(String, Shortcuts)>,
    dedup: BuildDedup,
    pub hosts: HostPrograms,
}

impl Builder {
    pub fn new(context: &JudgeContext) -> Self {
        let languages = context.settings.languages.all();
        let quick = languages.filter(|language| language.shortcut != Shortcut::None);
        Self {
            shortcuts: quick
                .map(|it| (it.name.clone(), Shortcuts::default()))
                .collect(),
            dedup: BuildDedup::default(),
            hosts: HostPrograms::default(),
        }
    }

    /// Turns on the shortcut of each language that has enough sources to build.
    pub fn prescan(&self, context: &JudgeContext, solvers: &[&Solver]) {
        for (language, shortcuts) in &self.shortcuts {
            let mut to_build = HashSet::new();
            let own = solvers.iter().filter(|it| it.language() == language);
            for prepared in own.flat_map(|solver| Prepared::of(solver, context)) {
                if let BuildInput::Source(toolchain, copy) = &prepared.input
                    && shortcut_for(&toolchain.language, copy).is_ok()
                    && let key =
                        Compilation::new(context, &prepared.name, toolchain, copy, prepared.limits)
                            .key()
                    && !context.cache().holds(key)
                    && to_build.insert(key)
                    && to_build.len() == MIN_BUILDS
                {
                    shortcuts.turn_on();
                    break;
                }
            }
        }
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
                    if let Some((_, shortcuts)) = shortcuts
                        && shortcuts.try_build(&compilation, launch, &self.hosts)?
                    {
                        JudgeEvent::BuiltByShortcut.log(&name);
                        return Ok(None);
                    }
                    compile(&compilation, launch)
                };
                compilation.build(|launch| {
                    let key = compilation.key();
                    (self.dedup).with_lock(key, &name, || {
                        compilation.cached(key, launch, in_cheapest_way)
                    })
                })
            }
            BuildInput::LargerThan(max) => {
                let cause = Cause::SourceTooLarge(max);
                Ok(Built::CompileError(RunResult::new(
                    Verdict::CompileError,
                    cause,
                )))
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
