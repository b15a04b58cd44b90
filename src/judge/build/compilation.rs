//! Compiles the source of one solver in a new folder, with or without the build cache.
//!
//! A solver has one main source file. Its other source files, if any, are called *helpers*.

use std::env::temp_dir;
use std::ffi::OsStr;
use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use walkdir::WalkDir;

use crate::files::AtPath;
use crate::files::atomic::folder_of;
use crate::files::encoding::to_nfc;
use crate::judge::advice::compile_hint;
use crate::judge::context::JudgeContext;
use crate::judge::languages::{SUPPORT_FOLDER, write_support};
use crate::judge::log_event::JudgeEvent;
use crate::judge::program::{BuildFiles, Program};
use crate::judge::source::SourceCopy;
use crate::judge::stderr::SourceFile;
use crate::judge::system::{Launch, Role, link_to_device, restrict_to_owner, set_stack_size};
use crate::judge::toolchain::Toolchain;
use crate::judge::{
    Built, ByteSize, Cause, Fingerprint, RunError, RunResult, SolverLimits, Verdict,
};

/// The resource limits for compilers. `cpu` is a placeholder for the language's `build_time`.
const COMPILER_LIMITS: SolverLimits = SolverLimits {
    cpu: Duration::ZERO,
    memory: ByteSize::mib(2048),
    output: ByteSize::mib(16),
    files: ByteSize::mib(256),
};

/// The output of a build is not stored in the cache if it is larger than this.
const MAX_CACHED_BUILD: ByteSize = ByteSize::mib(16);

/// How a compiler's run ended.
pub enum CompileOutcome {
    /// The build folder now holds the program.
    Built,
    Failed(Cause),
}

/// The result of running a compiler. An `Err` is a problem of the machine, such as a full disk. A
/// problem in the source gives `Ok(CompileOutcome::Failed(_))`.
pub type CompileResult = Result<CompileOutcome, RunError>;

/// One source, with the toolchain that is to compile it.
pub struct Compilation<'c, 'a> {
    pub(super) context: &'c JudgeContext<'c>,
    /// The solver's name. Its last path component is the name of the user's file.
    pub(super) name: &'c str,
    pub(super) toolchain: &'a Toolchain,
    /// The names and contents of the files to write into the build folder.
    pub(super) copy: &'c SourceCopy,
    /// The limits under which the built program will run.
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

    /// Returns the build's cache key, which covers the compiler's command and the source files.
    ///
    /// If the compiler may read files that the key does not cover, the key is different each time
    /// that baem is run, so that a stale build is never reused.
    pub(super) fn key(&self) -> Fingerprint {
        self.context
            .unique_if_inputs_untracked(self.copy.hashed_into(self.command_key()), self.copy)
    }

    /// Returns the part of the cache key that does not depend on the source. The memory limit is
    /// included only if the compiler's command or variables use it.
    pub(super) fn command_key(&self) -> Fingerprint {
        let language = &*self.toolchain.language;
        let memory_mib = self.memory_mib();
        let values = [("memory_mib", OsStr::new(&memory_mib))];
        let words = language
            .build
            .iter()
            .flat_map(|line| line.words())
            .chain(language.variables.values())
            .map(|word| word.filled(&values).into_encoded_bytes());
        self.toolchain.fingerprint.and(Fingerprint::of(language)).and_all(words)
    }

    /// Copies the source into a new folder and builds it there.
    ///
    /// If the language has a build command, the `compile` callback is called with that command. The
    /// callback must run the command, or produce the same files in a faster way.
    pub fn build(
        &self,
        compile: impl FnOnce(&Launch) -> CompileResult,
    ) -> Result<Built<Program<'a>>, RunError> {
        let Self { context, toolchain, copy, .. } = *self;
        let folder = context.root.new_folder()?;
        let temporary = context.root.new_folder()?;
        let language = &toolchain.language;
        let memory_mib = self.memory_mib();
        let support = folder.path().join(SUPPORT_FOLDER);
        write_support(language, &support).at(&temp_dir())?;

        // These fill the placeholders of the language's commands.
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
        let mut outcome = match copy.write_into(folder.path()) {
            Ok(()) => CompileOutcome::Built,
            Err(error) if error.kind() == io::ErrorKind::InvalidFilename => {
                CompileOutcome::Failed(Cause::ClassNameTooLong)
            }
            Err(error) => Err(error).at(&temp_dir())?,
        };

        if let (CompileOutcome::Built, Some(build)) = (&outcome, &language.build) {
            let mut access = toolchain.access.clone();
            access.writable.push(toolchain.shared.path().into());
            let cpu = language.build_time;
            let mut command = toolchain.command(build, &values);
            if let Some(source) = command.iter().position(|word| *word == *copy.file_name) {
                // In the command, list the helpers right after the main source file.
                let insert_at = source + 1..source + 1;
                command.splice(insert_at, copy.built_helpers().map(Into::into));
            }
            outcome = compile(&Launch {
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

        if let CompileOutcome::Failed(cause) = outcome {
            return Ok(Built::CompileError(self.compile_error(cause)));
        }

        self.make_runnable(folder.path()).at(&temp_dir())?;
        let files = BuildFiles::in_folder(folder.path());
        let command = toolchain.command(&language.run, &values);
        // An interpreter needs the source file itself, so check that nothing has deleted it from
        // the temporary folder.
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
            role: if language.processes { Role::Command } else { Role::Solver },
            access,
            hints: copy.hints.clone(),
            source: self.file(),
            toolchain: Some(toolchain),
            folder: Some(folder),
            files,
        }))
    }

    /// Returns the result for a source that did not compile, with at most one hint for the user. A
    /// hint that the file is blank is preferred, then a hint that its extension is wrong, and then
    /// advice based on the compiler's message.
    fn compile_error(&self, cause: Cause) -> RunResult {
        let advice = cause.error_message().and_then(compile_hint);
        let hints = self.copy.hints.clone();
        let mut result = RunResult::new(Verdict::CompileError, cause);
        result.hints.extend(hints.blank.or(hints.wrong_extension).or(advice));
        result.name_source(&self.file());
        result
    }

    /// Restores the build folder from the cache. On a miss, calls `compile` and caches the output.
    pub(super) fn restore_or_compile(
        &self,
        key: Fingerprint,
        launch: &Launch,
        compile: impl FnOnce(&Launch) -> CompileResult,
    ) -> CompileResult {
        let cache = self.context.cache();
        let folder = Path::new(&launch.folder);
        if cache.restore(key, folder).at(&temp_dir())? {
            JudgeEvent::CacheHit.log(self.name);
            return Ok(CompileOutcome::Built);
        }

        let outcome = compile(launch)?;
        if matches!(outcome, CompileOutcome::Built) {
            cache.store(key, folder, MAX_CACHED_BUILD);
        } else if !self.copy.is_in(folder) {
            return Err(RunError::BuildVanished);
        }
        Ok(outcome)
    }

    /// Returns the names and texts of the source and its helpers. They are used to replace the
    /// names of baem's copies in an error message with the names of the user's own files.
    pub(super) fn file(&self) -> SourceFile {
        let file = |copy: &str, original: &str, text: &[u8]| {
            let [copy, original] =
                [copy, original].map(|path| path.rsplit('/').next().unwrap_or(path));
            SourceFile {
                copy: copy.to_owned(),
                original: to_nfc(original),
                text: String::from_utf8_lossy(text).into_owned(),
                helpers: Vec::new(),
            }
        };

        let helpers = self.copy.helpers.iter();
        SourceFile {
            helpers: helpers
                .map(|helper| file(&helper.copy, &helper.original, &helper.text))
                .collect(),
            ..file(&self.copy.file_name, self.name, &self.copy.text)
        }
    }

    fn memory_mib(&self) -> String {
        self.limits.memory.as_kib().div_ceil(1024).to_string()
    }

    /// Finishes a build folder: sets the file modes and the stack size, and links the input files.
    fn make_runnable(&self, build_folder: &Path) -> io::Result<()> {
        // Set the file modes here: a sandboxed compiler cannot set them, and the cache does not
        // store them.
        for entry in WalkDir::new(build_folder) {
            let entry = entry?;
            if entry.file_type().is_file() {
                restrict_to_owner(entry.path())?;
                set_stack_size(entry.path())?;
            }
        }

        // Some solvers read their input from a file next to their source, for example through
        // `__dirname` in Node.js. So create each such file in the build folder as a link to stdin.
        for file in &self.context.settings.input_files {
            let name = build_folder.join(file.path());
            let linked = fs::create_dir_all(folder_of(&name))
                .and_then(|()| link_to_device(&name, "/dev/stdin"));
            // Ignore errors. Linking fails if the build already has a file of that name, and that
            // file should not be replaced.
            linked.ok();
        }
        Ok(())
    }
}
