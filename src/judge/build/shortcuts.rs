//! Chooses a *shortcut*, a faster way to build all the sources in one language: precompiled
//! headers, or a compiler that stays running.
//!
//! If a shortcut fails with an error at a source line, that error is reported. After any other
//! failure, baem falls back to the language's ordinary build command. A shortcut therefore never
//! causes a compile error by itself.

use std::collections::HashSet;

pub(super) use super::compiler::ShortcutOutcome;
use super::headers::PrecompiledHeaders;
use super::live_compiler::LiveCompilers;
use super::{Compilation, HostPrograms};
use crate::judge::context::JudgeContext;
use crate::judge::languages::Shortcut;
use crate::judge::prepare::{BuildInput, Prepared};
use crate::judge::source::HeaderSet;
use crate::judge::system::Launch;
use crate::judge::{RunError, Solver};

/// The state that the builds in one language share in order to use its shortcut.
pub enum Shortcuts {
    Headers(PrecompiledHeaders),
    Compilers(LiveCompilers),
}

/// The shortcut for the sources of one language, and the builds that set it up.
pub struct ShortcutPlan {
    pub shortcuts: Shortcuts,
    /// The indices of the solvers to build first, since their builds set up the shortcut for the
    /// rest.
    pub build_first: Vec<usize>,
}

/// A source that is not in the cache yet.
struct PendingBuild {
    /// The index of the solver that the source belongs to.
    solver: usize,
    /// The headers at the top of the source that could be precompiled.
    headers: HeaderSet,
}

impl Shortcuts {
    /// Plans the shortcut for the solvers of one language, given as `(index, solver)` pairs.
    /// Returns `None` if no shortcut would save time.
    pub fn plan(context: &JudgeContext, solvers: &[(usize, &Solver)]) -> Option<ShortcutPlan> {
        // List the sources that need compiling. Skip those that are cached, and duplicates.
        let mut keys = HashSet::new();
        let mut builds = Vec::new();
        let mut last_source = None;
        for &(index, solver) in solvers {
            if let Ok(Prepared { input: BuildInput::Source(toolchain, copy), limits, .. }) =
                Prepared::of(solver, context)
                && let key = Compilation::new(context, "", toolchain, &copy, limits).key()
                && !context.cache().holds(key)
                && keys.insert(key)
            {
                builds.push(PendingBuild { solver: index, headers: copy.leading_headers() });
                last_source = Some((toolchain, copy, limits));
            }
        }

        let (toolchain, copy, limits) = last_source?;
        match toolchain.language.shortcut {
            Shortcut::PrecompiledHeader => {
                let sample = Compilation::new(context, "", toolchain, &copy, limits);
                let sets: Vec<_> = builds.iter().map(|build| build.headers).collect();
                let headers = PrecompiledHeaders::for_sources(&sets, &sample);

                // A set of headers is precompiled by the first build that uses it. So pick one
                // solver for each set to be built before the others.
                let mut seen_sets = Vec::new();
                let mut build_first = Vec::new();
                for build in builds {
                    if let Some(set) = headers.best_for(build.headers)
                        && !seen_sets.contains(&set)
                    {
                        seen_sets.push(set);
                        build_first.push(build.solver);
                    }
                }
                Some(ShortcutPlan { shortcuts: Self::Headers(headers), build_first })
            }
            kind => {
                let compilers = LiveCompilers::for_builds(kind, builds.len())?;
                Some(ShortcutPlan {
                    shortcuts: Self::Compilers(compilers),
                    build_first: vec![builds[0].solver],
                })
            }
        }
    }

    /// Tries to build `source` with the shortcut, in place of the ordinary command in `launch`.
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
