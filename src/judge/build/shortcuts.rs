//! Faster ways to build many sources of one language: a precompiled header, or a `javac` that stays
//! running.
//!
//! Only their success counts. After any failure the plain command runs, so a shortcut never causes
//! a compile error.

use std::ffi::OsString;
use std::fs;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};

use super::compiler::run_compiler;
use super::{Compilation, HostPrograms};
use crate::files::draft::move_all;
use crate::judge::RunError;
use crate::judge::context::Cores;
use crate::judge::host::Host;
use crate::judge::interface::WarmError;
use crate::judge::languages::{Language, Shortcut};
use crate::judge::log_event::{JudgeEvent, ShortcutMiss, command_line};
use crate::judge::scratch::Scratch;
use crate::judge::source::{ALL_HEADERS, SourceCopy};
use crate::judge::system::{Exit, Launch};
use crate::lock::locked;

/// Setting a shortcut up costs about as much as it saves on three builds.
pub const MIN_BUILDS: usize = 4;

/// The state of one language's shortcut in one job.
#[derive(Default)]
pub struct Shortcuts {
    is_on: AtomicBool,
    is_header_begun: AtomicBool,
    /// A folder of headers.
    header: OnceLock<Scratch>,
    idle_compilers: Mutex<Vec<Host>>,
    /// Set once a compiler host fails to start, so that no other is tried.
    no_compiler: OnceLock<ShortcutMiss>,
}

pub fn shortcut_for(language: &Language, copy: &SourceCopy) -> Result<Shortcut, ShortcutMiss> {
    match language.shortcut {
        // After a macro or a pragma the header could mean something else.
        Shortcut::PrecompiledHeader if !copy.hints.starts_with_all_headers => {
            Err(ShortcutMiss::HeaderNotFirst)
        }
        shortcut => Ok(shortcut),
    }
}

impl Shortcuts {
    pub fn turn_on(&self) {
        self.is_on.store(true, Ordering::Relaxed);
    }

    /// Builds as `launch` would. False if the plain command must still be run.
    pub fn try_build(
        &self,
        source: &Compilation,
        launch: &Launch,
        hosts: &HostPrograms,
    ) -> Result<bool, RunError> {
        let miss = match shortcut_for(&source.toolchain.language, source.copy) {
            Err(miss) => Some(miss),
            _ if !self.is_on.load(Ordering::Relaxed) => Some(ShortcutMiss::TooFewSources),
            _ if self.no_compiler.get().is_some() => self.no_compiler.get().cloned(),
            Ok(Shortcut::PrecompiledHeader) => self.compile_with_header(source, launch)?,
            Ok(_) => match self.compile_in_host(source, launch, hosts) {
                Ok(is_built) => (!is_built).then_some(ShortcutMiss::Failed),
                Err(WarmError::RunFresh(why)) => Some(ShortcutMiss::NoCompilerHost(why.into())),
                Err(WarmError::Failed(error)) => return Err(error),
            },
        };
        let logged = miss.map(|miss| JudgeEvent::NoShortcut(miss).log(source.name));
        Ok(logged.is_none())
    }

    /// While one thread makes the header, the others build without it.
    fn compile_with_header(
        &self,
        source: &Compilation,
        launch: &Launch,
    ) -> Result<Option<ShortcutMiss>, RunError> {
        if !self.is_header_begun.swap(true, Ordering::Relaxed)
            && let Some(header) = precompile_header(source, launch)?
        {
            self.header.get_or_init(|| header);
        }
        let Some(header) = self.header.get().map(Scratch::path) else {
            return Ok(Some(ShortcutMiss::HeaderNotReady));
        };
        let mut launch = launch.clone();
        launch.command.extend(["-isystem".into(), header.into()]);
        launch.access.readable.push(header.into());
        Ok(
            (run_compiler(source, &launch, Cores::Shared)?.exit != Exit::Code(0))
                .then_some(ShortcutMiss::Failed),
        )
    }

    fn compile_in_host(
        &self,
        source: &Compilation,
        launch: &Launch,
        hosts: &HostPrograms,
    ) -> Result<bool, WarmError> {
        let idle = locked(&self.idle_compilers).pop();
        let started = idle.map_or_else(|| start_compiler(source, launch, hosts), Ok);
        if let Err(WarmError::RunFresh(why)) = &started {
            (self.no_compiler).get_or_init(|| ShortcutMiss::NoCompilerHost(why.clone().into()));
        }
        let mut host = started?;
        let command = command_line(&launch.command);
        JudgeEvent::Builds { command }.log(source.name);
        let words = launch.command[1..].iter().map(|it| it.to_string_lossy());
        let words: Vec<_> = words.filter(|word| !word.starts_with("-J")).collect();
        // The host's own class path must not reach the solver.
        let arguments = format!("-cp\n.\n{}", words.join("\n"));
        host.clear_folder()?;
        source.copy.write_into(host.folder())?;
        let exit = host
            .run(source.context, launch.limits, arguments.as_bytes())?
            .exit;
        let is_built = exit == Exit::Code(0)
            && move_all(host.folder(), launch.folder.as_ref(), &mut Vec::new()).is_ok();
        locked(&self.idle_compilers).push(host);
        Ok(is_built)
    }
}

/// Runs the source's command on the header instead, so that both have the same flags.
fn precompile_header(source: &Compilation, launch: &Launch) -> Result<Option<Scratch>, RunError> {
    let folder = source.context.root.new_folder()?;
    let header = folder.path().join(ALL_HEADERS);
    let mut command = launch.command.iter();
    let mut words: Vec<OsString> = Vec::new();
    while let Some(word) = command.next() {
        if word == "-o" {
            command.next();
        } else if *word != *source.copy.file_name
            && source.copy.built_helpers().all(|it| word != it)
        {
            words.push(word.clone());
        }
    }
    words.extend(["-c", "-x", "c++-header", ALL_HEADERS].map(OsString::from));
    let launch = Launch {
        command: words,
        folder: folder.path().into(),
        ..launch.clone()
    };
    // GCC falls back on this file where it cannot use the precompiled one.
    let write_header = |include| fs::write(&header, format!("#{include} <{ALL_HEADERS}>\n"));
    let is_made = fs::create_dir_all(header.with_file_name("")).is_ok()
        && write_header("include").is_ok()
        && run_compiler(source, &launch, Cores::Shared)?.exit == Exit::Code(0)
        && write_header("include_next").is_ok();
    Ok(is_made.then_some(folder))
}

fn start_compiler(
    source: &Compilation,
    javac: &Launch,
    hosts: &HostPrograms,
) -> Result<Host, WarmError> {
    let folder = source.context.root.new_folder().map_err(RunError::from)?;
    let mut launch = Launch {
        folder: folder.path().into(),
        temporary: folder.path().into(),
        ..javac.clone()
    };
    hosts.put_javac_in_host(source.context, &mut launch)?;
    Ok(Host::start(source.context, &launch, false, folder)?.0)
}
