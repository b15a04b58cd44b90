//! From a plan to a program that can be run.

mod cache;
mod shortcuts;
mod twins;

use std::env::temp_dir;
use std::ffi::OsStr;
use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use walkdir::WalkDir;

use super::context::Bench;
use super::plan::Making;
use super::source::{SourceCopy, SourceHints};
use super::system::{Exit, Launch, Role, free_space, give_to_owner, link_to_device};
use super::warm::{HostCommand, Warmth};
use super::{Built, ByteSize, Mode, Plan, Program, RunError, Runner, SolverLimits, notes};
use crate::files::atomic::folder_of;
use crate::files::{AtPath, FileError};
pub use cache::Cache;
pub(super) use shortcuts::Shortcuts;
pub(super) use twins::BuildDedup;

/// The time is each language's own.
const COMPILER_LIMITS: SolverLimits = SolverLimits {
    cpu: Duration::ZERO,
    memory: ByteSize::mib(2048),
    output: ByteSize::mib(16),
    files: ByteSize::mib(256),
};
const MIN_FREE_SPACE: ByteSize = ByteSize::mib(16);

/// How hard a build tries to spare the compiler.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Thrift {
    /// For a test of the toolchain.
    None,
    /// For a host.
    Cache,
    CacheAndShortcuts,
}

impl<'a> Runner<'a> {
    pub fn build(&mut self, plan: Plan<'a>) -> Result<Built<'a>, RunError> {
        match plan.making {
            Making::Source(bench, copy) => {
                let built =
                    self.build_source(bench, &copy, plan.limits, Thrift::CacheAndShortcuts)?;
                if matches!(built, Built::CompileError(_)) {
                    self.check_toolchain(bench)?;
                }
                Ok(built)
            }
            Making::Refused(note) => Ok(Built::CompileError(note)),
            Making::Command(command, access) => Ok(Built::Ready(Box::new(Program {
                command,
                variables: self.context.variables.clone(),
                limits: plan.limits,
                role: Role::Command,
                access,
                hints: SourceHints::UNKNOWN,
                host: None,
                warmth: Warmth::default(),
                origin: None,
            }))),
        }
    }

    pub(super) fn build_source(
        &mut self,
        bench: &'a Bench,
        copy: &SourceCopy,
        limits: SolverLimits,
        thrift: Thrift,
    ) -> Result<Built<'a>, RunError> {
        let (context, toolchain) = (self.context, &bench.toolchain);
        let (folder, temporary) = (context.root.new_folder()?, context.root.new_folder()?);
        let memory_mib = limits.memory.as_kib().div_ceil(1024).to_string();
        let values = [
            ("source", OsStr::new(&copy.file_name)),
            ("dir", folder.path().as_os_str()),
            ("class", OsStr::new(&copy.class)),
            ("memory_mib", OsStr::new(&memory_mib)),
            ("temporary", temporary.path().as_os_str()),
            ("shared", bench.shared.path().as_os_str()),
        ];
        let variables = [context.variables.clone(), toolchain.variables(&values)].concat();
        let written = fs::write(folder.path().join(&copy.file_name), &copy.text);
        if written
            .as_ref()
            .is_err_and(|it| it.kind() == io::ErrorKind::InvalidFilename)
        {
            return Ok(Built::CompileError(
                "the name of the class is too long".into(),
            ));
        }
        written.at(&temp_dir())?;
        if let Some(build) = &toolchain.language.build {
            let mut access = bench.access.clone();
            access.writable.push(bench.shared.path().into());
            let launch = Launch {
                command: toolchain.command(build, &values),
                folder: folder.path().into(),
                temporary: temporary.path().into(),
                variables: variables.clone(),
                limits: SolverLimits {
                    cpu: toolchain.language.build_time,
                    ..COMPILER_LIMITS
                },
                role: Role::Compiler,
                access,
            };
            if let Some(error) = self.compile_once(bench, copy, &launch, thrift)? {
                let flaw = copy.hints.blank.or(copy.hints.wrong_ending);
                let note = notes::joined([&error, flaw.unwrap_or_default()]);
                return Ok(Built::CompileError(note));
            }
        }
        self.make_ready(folder.path()).at(&temp_dir())?;
        let mut access = bench.access.clone();
        access.readable.push(folder.path().into());
        let command = toolchain.command(&toolchain.language.run, &values);
        let host = HostCommand::of(toolchain.language.host, &command);
        Ok(Built::Ready(Box::new(Program {
            command,
            host: host.filter(|_| context.settings.mode == Mode::Warm),
            warmth: Warmth::default(),
            variables,
            limits,
            role: match toolchain.language.processes {
                true => Role::Command,
                false => Role::Solver,
            },
            access,
            hints: copy.hints.clone(),
            origin: Some((bench, folder)),
        })))
    }

    /// Fills the folder of `launch`, or gives the compiler's complaint.
    fn compile_once(
        &mut self,
        bench: &Bench,
        copy: &SourceCopy,
        launch: &Launch,
        thrift: Thrift,
    ) -> Result<Option<String>, RunError> {
        if thrift == Thrift::None {
            return self.compile(launch);
        }
        let (context, folder) = (self.context, Path::new(&launch.folder));
        let key = context.build_key(bench, copy);
        let mut build = || {
            if context.cache().restore(key, folder).at(&temp_dir())? {
                return Ok(None);
            }
            let is_built =
                thrift == Thrift::CacheAndShortcuts && self.take_shortcut(bench, copy, launch)?;
            let complaint = if is_built {
                None
            } else {
                self.compile(launch)?
            };
            if complaint.is_none() {
                context.cache().store(key, folder);
            }
            Ok(complaint)
        };
        match thrift {
            Thrift::CacheAndShortcuts => context.twins.in_turn(key, build),
            // A host is built within the turn of a solver, which may be its twin.
            _ => build(),
        }
    }

    fn compile(&mut self, launch: &Launch) -> Result<Option<String>, RunError> {
        let finished = self.launch(launch, &[])?;
        // Some compilers complain on stdout.
        let messages = finished.messages + &String::from_utf8_lossy(&finished.stdout);
        let error = match finished.exit {
            Exit::Code(0) => return Ok(None),
            Exit::Stopped(limit) => format!("the compiler {}", limit.describe(launch.limits)),
            Exit::NotStarted(cause) => format!("the compiler could not be started: {cause}"),
            Exit::Signal(name) => format!("the compiler was killed by {name}"),
            Exit::Code(_) => notes::compile_error(&messages),
        };
        // Not every linker names the cause. And a source can make a compiler say anything, so the
        // disk must bear it out.
        let complains = messages.contains("No space left on device");
        let needed = if complains {
            launch.limits.files
        } else {
            MIN_FREE_SPACE
        };
        if free_space(Path::new(&launch.folder)).is_ok_and(|free| free < needed) {
            return Err(
                FileError::new(&temp_dir(), "has too little space left to build in").into(),
            );
        }
        Ok(Some(error))
    }

    fn make_ready(&self, build_folder: &Path) -> io::Result<()> {
        // A confined compiler cannot set modes, and the cache keeps none.
        for entry in WalkDir::new(build_folder) {
            let entry = entry?;
            if entry.file_type().is_file() {
                give_to_owner(entry.path())?;
            }
        }
        // For solvers that look beside their source, as with `__dirname`.
        for file in &self.context.settings.input_files {
            let name = build_folder.join(file.path());
            let linked = fs::create_dir_all(folder_of(&name))
                .and_then(|()| link_to_device(&name, "/dev/stdin"));
            // Where the build has a file of that name, that one stays.
            linked.ok();
        }
        Ok(())
    }
}
