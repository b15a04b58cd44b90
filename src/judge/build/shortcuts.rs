//! Choosing a faster way to build a job's sources of one language: precompiled headers, or a
//! compiler that stays running.
//!
//! A shortcut's failure counts only if it is an error at a line of the source. After any other the
//! plain command runs, so a shortcut never causes a compile error.

use std::collections::HashSet;

pub(super) use super::compiler::ShortcutOutcome;
use super::headers::PrecompiledHeaders;
use super::live_compiler::LiveCompilers;
use super::{Compilation, HostPrograms};
use crate::judge::context::JudgeContext;
use crate::judge::languages::Shortcut;
use crate::judge::prepare::{BuildInput, Prepared};
use crate::judge::system::Launch;
use crate::judge::{RunError, Solver};

pub enum Shortcuts {
    Headers(PrecompiledHeaders),
    Compilers(LiveCompilers),
}

impl Shortcuts {
    /// For the solvers of one language, each with its index. Also returns the indices of those whose
    /// build sets a shortcut up. None if no shortcut would pay.
    pub fn plan(
        context: &JudgeContext,
        solvers: &[(usize, &Solver)],
    ) -> Option<(Self, Vec<usize>)> {
        let (mut keys, mut builds, mut last) = (HashSet::new(), Vec::new(), None);
        for &(index, solver) in solvers {
            if let Ok(Prepared { input: BuildInput::Source(toolchain, copy), limits, .. }) =
                Prepared::of(solver, context)
                && let key = Compilation::new(context, "", toolchain, &copy, limits).key()
                && !context.cache().holds(key)
                && keys.insert(key)
            {
                builds.push((index, copy.opening_headers()));
                last = Some((toolchain, copy, limits));
            }
        }
        let (toolchain, copy, limits) = last?;
        match toolchain.language.shortcut {
            Shortcut::PrecompiledHeader => {
                let any = Compilation::new(context, "", toolchain, &copy, limits);
                let sets = Vec::from_iter(builds.iter().map(|&(_, set)| set));
                let (headers, mut made) =
                    (PrecompiledHeaders::for_sources(&sets, &any), Vec::new());
                builds.retain(|&(_, own)| {
                    let new = headers.best_for(own).filter(|set| !made.contains(set));
                    made.extend(new);
                    new.is_some()
                });
                let first = builds.into_iter().map(|(index, _)| index);
                Some((Self::Headers(headers), first.collect()))
            }
            kind => {
                let compilers = LiveCompilers::for_builds(kind, builds.len())?;
                Some((Self::Compilers(compilers), vec![builds[0].0]))
            }
        }
    }

    /// Tries to build as `launch` would.
    pub fn build(
        &self,
        source: &Compilation,
        launch: &Launch,
        hosts: &HostPrograms,
    ) -> Result<ShortcutOutcome, RunError> {
        match self {
            Self::Headers(headers) => headers.compile(source, launch),
            Self::Compilers(compilers) => compilers.compile(source, launch, hosts),
        }
    }
}
