//! Compiling one source in a new folder, with or without the cache.

use std::env::temp_dir;
use std::ffi::OsStr;
use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use walkdir::WalkDir;

use crate::files::AtPath;
use crate::files::atomic::folder_of;
use crate::files::encoding::composed;
use crate::judge::advice::compile_hint;
use crate::judge::build_files::BuildFiles;
use crate::judge::context::JudgeContext;
use crate::judge::languages::{SUPPORT_FOLDER, write_support};
use crate::judge::log_event::JudgeEvent;
use crate::judge::program::Program;
use crate::judge::source::SourceCopy;
use crate::judge::stderr::SourceFile;
use crate::judge::system::{Launch, Role, give_stack, link_to_device, restrict_to_owner};
use crate::judge::toolchain::Toolchain;
use crate::judge::{
    Built, ByteSize, Cause, Fingerprint, RunError, RunResult, SolverLimits, Verdict,
};

/// The CPU limit comes from each language instead.
const COMPILER_LIMITS: SolverLimits = SolverLimits {
    cpu: Duration::ZERO,
    memory: ByteSize::mib(2048),
    output: ByteSize::mib(16),
    files: ByteSize::mib(256),
};

const MAX_CACHED_BUILD: ByteSize = ByteSize::mib(16);

/// None if the folder now holds the program; else the compile error.
pub type Compiled = Result<Option<Cause>, RunError>;

pub struct Compilation<'c, 'a> {
    pub(super) context: &'c JudgeContext<'c>,
    /// The solver's name, which ends in that of its file.
    pub(super) name: &'c str,
    pub(super) toolchain: &'a Toolchain,
    pub(super) copy: &'c SourceCopy,
    /// The limits of the program's runs.
    limits: SolverLimits,
}

impl<'c, 'a> Compilation<'c, 'a> {
    pub fn new(
        context: &'c JudgeContext<'c>,
        name: &'c str,
        toolchain: &'a Toolchain,
        copy: &'c SourceCopy,
        limits: SolverLimits,
    ) -> Self {
        Self { context, name, toolchain, copy, limits }
    }

    /// The build's cache key.
    pub(super) fn key(&self) -> Fingerprint {
        self.context.with_unseen_files(self.copy.added_to(self.command_key()), self.copy)
    }

    /// The limits count only where the compiler is given them.
    pub(super) fn command_key(&self) -> Fingerprint {
        let (language, memory) = (&*self.toolchain.language, self.memory_mib());
        let build = language.build.iter().flat_map(|line| line.words());
        let words = build.chain(language.variables.values());
        let filled = words.map(|word| word.filled(&[("memory_mib", OsStr::new(&memory))]));
        (self.toolchain.fingerprint.and(Fingerprint::of(language)))
            .and_all(filled.map(|word| word.into_encoded_bytes()))
            .and_all(&language.linkers)
    }

    /// `compile` does what the language's build command would, if it has one.
    pub fn build(
        &self,
        compile: impl FnOnce(&Launch) -> Compiled,
    ) -> Result<Built<Program<'a>>, RunError> {
        let Self { context, toolchain, copy, .. } = *self;
        let (folder, temporary) = (context.root.new_folder()?, context.root.new_folder()?);
        let (language, memory_mib) = (&toolchain.language, self.memory_mib());
        let support = folder.path().join(SUPPORT_FOLDER);
        write_support(language, &support).at(&temp_dir())?;
        let values = [
            ("source", OsStr::new(&copy.file_name)),
            ("dir", folder.path().as_os_str()),
            ("class", OsStr::new(&copy.class)),
            ("memory_mib", OsStr::new(&memory_mib)),
            ("temporary", temporary.path().as_os_str()),
            ("shared", toolchain.shared.path().as_os_str()),
            ("support", support.as_os_str()),
        ];
        let variables = [context.variables.clone(), toolchain.variables(&values)].concat();
        let mut failure = match copy.write_into(folder.path()) {
            Err(it) if it.kind() == io::ErrorKind::InvalidFilename => Some(Cause::ClassNameTooLong),
            written => written.map(|()| None).at(&temp_dir())?,
        };
        if let (None, Some(build)) = (&failure, &language.build) {
            let mut access = toolchain.access.clone();
            access.writable.push(toolchain.shared.path().into());
            let cpu = language.build_time;
            let mut command = toolchain.command(build, &values);
            if let Some(source) = command.iter().position(|word| *word == *copy.file_name) {
                let after = source + 1..source + 1;
                command.splice(after, copy.built_helpers().map(Into::into));
            }
            failure = compile(&Launch {
                command,
                folder: folder.path().into(),
                temporary: temporary.path().into(),
                variables: variables.clone(),
                limits: SolverLimits { cpu, ..COMPILER_LIMITS },
                stack: None,
                role: Role::Compiler,
                access,
            })?;
        }
        if failure.is_some() {
            let advice = failure.as_ref().and_then(Cause::error_message).and_then(compile_hint);
            let (mut result, hints) =
                (RunResult::new(Verdict::CompileError, failure), copy.hints.clone());
            result.hints.extend(hints.blank.or(hints.wrong_extension).or(advice));
            result.name_source(&self.file());
            return Ok(Built::CompileError(result));
        }
        self.make_runnable(folder.path()).at(&temp_dir())?;
        let files = BuildFiles::in_folder(folder.path());
        let command = toolchain.command(&language.run, &values);
        let runs_source = command.iter().any(|word| *word == folder.path().join(&copy.file_name));
        if runs_source && !copy.is_in(folder.path()) {
            return Err(RunError::BuildVanished);
        }
        let mut access = toolchain.access.clone();
        access.readable.push(folder.path().into());
        Ok(Built::Ready(Program {
            name: self.name.to_owned(),
            command,
            variables,
            limits: self.limits,
            role: match language.processes {
                true => Role::Command,
                false => Role::Solver,
            },
            access,
            hints: copy.hints.clone(),
            source: self.file(),
            toolchain: Some(toolchain),
            folder: Some(folder),
            files,
        }))
    }

    /// Fills the folder of `launch` from the cache, or else by `compile`, whose work is then stored.
    pub(super) fn cached(
        &self,
        key: Fingerprint,
        launch: &Launch,
        compile: impl FnOnce(&Launch) -> Compiled,
    ) -> Compiled {
        let (cache, folder) = (self.context.cache(), Path::new(&launch.folder));
        if cache.restore(key, folder).at(&temp_dir())? {
            JudgeEvent::CacheHit.log(self.name);
            return Ok(None);
        }
        let failure = compile(launch)?;
        if failure.is_none() {
            cache.store(key, folder, MAX_CACHED_BUILD);
        } else if !self.copy.is_in(folder) {
            return Err(RunError::BuildVanished);
        }
        Ok(failure)
    }

    pub(super) fn file(&self) -> SourceFile {
        let file = |copy: &str, original: &str, text: &[u8]| {
            let [copy, original] = [copy, original].map(|it| it.rsplit('/').next().unwrap_or(it));
            SourceFile {
                copy: copy.to_owned(),
                original: composed(original),
                text: String::from_utf8_lossy(text).into_owned(),
                helpers: Vec::new(),
            }
        };
        let helpers = self.copy.helpers.iter();
        SourceFile {
            helpers: (helpers.map(|it| file(&it.copy, &it.original, &it.text))).collect(),
            ..file(&self.copy.file_name, self.name, &self.copy.text)
        }
    }

    fn memory_mib(&self) -> String {
        self.limits.memory.as_kib().div_ceil(1024).to_string()
    }

    fn make_runnable(&self, build_folder: &Path) -> io::Result<()> {
        // A confined compiler cannot set file modes, and the cache keeps none.
        for entry in WalkDir::new(build_folder) {
            let entry = entry?;
            if entry.file_type().is_file() {
                restrict_to_owner(entry.path())?;
                give_stack(entry.path())?;
            }
        }
        // Some solvers look for their input next to their source, as with `__dirname`.
        for file in &self.context.settings.input_files {
            let name = build_folder.join(file.path());
            let linked = fs::create_dir_all(folder_of(&name))
                .and_then(|()| link_to_device(&name, "/dev/stdin"));
            // If the build already has a file of that name, that file is kept.
            linked.ok();
        }
        Ok(())
    }
}
