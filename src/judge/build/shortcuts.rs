//! Quicker ways to build, for a job with many sources of one language.
//!
//! Only their success counts. After any failure the plain command runs, so no error rests on one.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};

use crate::files::atomic::move_all;
use crate::judge::context::Bench;
use crate::judge::languages::Shortcut;
use crate::judge::plan::Making;
use crate::judge::scratch::Scratch;
use crate::judge::source::{SourceCopy, WHOLE_LIBRARY};
use crate::judge::system::{Exit, Finished, Launch, is_portable};
use crate::judge::warm::Host;
use crate::judge::{JudgeContext, RunError, Runner, Solver};
use crate::lock::locked;

/// Setting a shortcut up costs about as much as it saves on three builds.
const MIN_BUILDS: usize = 4;

/// Those of one language in one job.
#[derive(Default)]
pub struct Shortcuts {
    is_worthwhile: AtomicBool,
    is_header_begun: AtomicBool,
    /// A folder of headers.
    header: OnceLock<Scratch>,
    idle_compilers: Mutex<Vec<Host>>,
}

fn shortcut_for(bench: &Bench, copy: &SourceCopy) -> Shortcut {
    match bench.toolchain.language.shortcut {
        // After a macro or a pragma the header could mean something else.
        Shortcut::PrecompiledHeader if !copy.hints.opens_with_whole_library => Shortcut::None,
        Shortcut::LiveJavac if is_portable() => Shortcut::None,
        shortcut => shortcut,
    }
}

impl JudgeContext<'_> {
    /// Tells it which solvers are to come, so that it knows where a shortcut will pay.
    pub fn prescan<'s>(&self, solvers: impl Iterator<Item = &'s Solver>) {
        let mut waiting: Vec<_> = solvers.collect();
        waiting.sort_by_key(|solver| solver.language());
        for alike in waiting.chunk_by(|one, other| one.language() == other.language()) {
            let language = self.settings.languages.named(alike[0].language());
            if language.is_none_or(|language| language.shortcut == Shortcut::None) {
                continue;
            }
            let mut to_build = HashSet::new();
            for plan in alike.iter().flat_map(|solver| self.plan(solver)) {
                if let Making::Source(bench, copy) = plan.making
                    && let key = self.build_key(bench, &copy)
                    && shortcut_for(bench, &copy) != Shortcut::None
                    && !self.cache().holds(key)
                    && to_build.insert(key)
                    && to_build.len() == MIN_BUILDS
                {
                    (bench.shortcuts.is_worthwhile).store(true, Ordering::Relaxed);
                    break;
                }
            }
        }
    }
}

impl Runner<'_> {
    /// Does what `launch` would. False if that is still to be done.
    pub(super) fn take_shortcut(
        &mut self,
        bench: &Bench,
        copy: &SourceCopy,
        launch: &Launch,
    ) -> Result<bool, RunError> {
        let shortcuts = &bench.shortcuts;
        match shortcut_for(bench, copy) {
            _ if !shortcuts.is_worthwhile.load(Ordering::Relaxed) => Ok(false),
            Shortcut::PrecompiledHeader => self.compile_with_header(shortcuts, copy, launch),
            Shortcut::LiveJavac => self.compile_in_host(shortcuts, copy, launch),
            Shortcut::None => Ok(false),
        }
    }

    /// While one thread makes the header, the others build without it.
    fn compile_with_header(
        &mut self,
        shortcuts: &Shortcuts,
        copy: &SourceCopy,
        launch: &Launch,
    ) -> Result<bool, RunError> {
        if !shortcuts.is_header_begun.swap(true, Ordering::Relaxed)
            && let Some(header) = self.precompile_header(copy, launch)?
        {
            shortcuts.header.get_or_init(|| header);
        }
        let Some(header) = shortcuts.header.get().map(Scratch::path) else {
            return Ok(false);
        };
        let mut launch = launch.clone();
        launch.command.extend(["-isystem".into(), header.into()]);
        launch.access.readable.push(header.into());
        Ok(succeeded(&self.launch(&launch, &[])?))
    }

    /// The command for `copy`, with the header in its place. So it has the very same flags.
    fn precompile_header(
        &mut self,
        copy: &SourceCopy,
        launch: &Launch,
    ) -> Result<Option<Scratch>, RunError> {
        let folder = self.context.root.new_folder()?;
        let header = folder.path().join(WHOLE_LIBRARY);
        let mut command = launch.command.iter();
        let mut words: Vec<OsString> = Vec::new();
        while let Some(word) = command.next() {
            if word == "-o" {
                command.next();
            } else if *word != *copy.file_name {
                words.push(word.clone());
            }
        }
        words.extend(["-c", "-x", "c++-header", WHOLE_LIBRARY].map(OsString::from));
        let launch = Launch {
            command: words,
            folder: folder.path().into(),
            ..launch.clone()
        };
        // GCC reads this file where it cannot use the one that is compiled from it.
        let lead_on = |include| fs::write(&header, format!("#{include} <{WHOLE_LIBRARY}>\n"));
        let is_made = fs::create_dir_all(header.with_file_name("")).is_ok()
            && lead_on("include").is_ok()
            && succeeded(&self.launch(&launch, &[])?)
            && lead_on("include_next").is_ok();
        Ok(is_made.then_some(folder))
    }

    fn compile_in_host(
        &mut self,
        shortcuts: &Shortcuts,
        copy: &SourceCopy,
        launch: &Launch,
    ) -> Result<bool, RunError> {
        let idle = locked(&shortcuts.idle_compilers).pop();
        let host = match idle {
            Some(host) => Some(host),
            None => self.start_compiler(launch)?,
        };
        let Some(mut host) = host else {
            (shortcuts.is_worthwhile).store(false, Ordering::Relaxed);
            return Ok(false);
        };
        let words = launch.command[1..].iter().map(|it| it.to_string_lossy());
        let words: Vec<_> = words.filter(|word| !word.starts_with("-J")).collect();
        // The host's own class path is no part of a solver's.
        let arguments = format!("-cp\n.\n{}", words.join("\n"));
        let source = host.folder().join(&copy.file_name);
        if (host
            .clear_folder()
            .and_then(|()| fs::write(source, &copy.text)))
        .is_err()
        {
            return Ok(false);
        }
        let Some(finished) = host.run(self.context, launch.limits, arguments.as_bytes())? else {
            return Ok(false);
        };
        let is_built =
            succeeded(&finished) && move_all(host.folder(), launch.folder.as_ref()).is_ok();
        locked(&shortcuts.idle_compilers).push(host);
        Ok(is_built)
    }

    fn start_compiler(&mut self, javac: &Launch) -> Result<Option<Host>, RunError> {
        let folder = self.context.root.new_folder()?;
        let mut launch = Launch {
            folder: folder.path().into(),
            temporary: folder.path().into(),
            ..javac.clone()
        };
        if self.put_javac_in_host(&mut launch).is_none() {
            return Ok(None);
        }
        Ok(Host::start(self.context, launch, false, folder)?.map(|(host, _)| host))
    }
}

fn succeeded(finished: &Finished) -> bool {
    finished.exit == Exit::Code(0)
}
