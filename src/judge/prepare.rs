//! Reading a solver before it is built: its source or command, its limits, and what it may read.

use std::ffi::OsString;
use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use super::context::JudgeContext;
use super::inputs::{CompiledSource, SolverInputs};
use super::languages::Language;
use super::sandbox::{paths_for_chosen_command, paths_for_command};
use super::source::SourceCopy;
use super::system::Access;
use super::toolchain::Toolchain;
use super::{ByteSize, Fingerprint, RunError, RunSettings, Solver, SolverKind, SolverLimits};
use crate::files::encoding::lower_extension;
use crate::files::read::read_bytes;
use crate::files::{AtPath, FileError};

/// The maximum source size. A larger source is a compile error. Online judges have much lower
/// limits.
pub const MAX_SOURCE: ByteSize = ByteSize::mib(4);

/// A solver that has been read, but not built.
#[derive(Clone)]
pub struct Prepared<'a> {
    pub name: String,
    pub input: BuildInput<'a>,
    pub language: Option<&'a Arc<Language>>,
    pub limits: SolverLimits,
    /// The fingerprint of the solver's files, and of the toolchain and the sandbox that it runs
    /// with. Together with the settings, it covers everything that results depend on.
    pub content: Fingerprint,
}

/// The input to `Builder::build`.
#[derive(Clone)]
pub enum BuildInput<'a> {
    Source(&'a Toolchain, SourceCopy),
    /// The source was not read, since it exceeds this size.
    LargerThan(ByteSize),
    /// A command that needs no build, with the paths that it may read.
    Command(Vec<OsString>, Access),
}

/// A build's input, with the fingerprint of its content.
struct HashedInput<'a> {
    input: BuildInput<'a>,
    content: Fingerprint,
}

impl<'a> Prepared<'a> {
    /// Reads the solver's files, and finds its toolchain.
    pub fn of(solver: &Solver, context: &'a JudgeContext) -> Result<Self, RunError> {
        let private = &context.private;
        let settings = context.settings;
        let mut language = None;
        let HashedInput { input, content } = match &solver.kind {
            SolverKind::Source { path, language: name } => {
                let toolchain = context.toolchain(name)?;
                language = Some(&toolchain.language);
                read_source(path, toolchain).map_err(|error| RunError::Input(error.cause))?
            }
            SolverKind::Project(project) => {
                let toolchain = context.toolchain(&project.language)?;
                language = Some(&toolchain.language);
                let copy = SourceCopy::new(&project.text, &project.extension, &toolchain.language);
                let copy = project
                    .helpers
                    .iter()
                    .fold(copy, |copy, helper| copy.with_helper(helper, &toolchain.language));
                hash_source(copy, toolchain)
            }
            SolverKind::Executable(path) => {
                let access = private.allow(paths_for_command(path)).and(&context.allowed);
                let input = BuildInput::Command(vec![path.into()], access);
                HashedInput { input, content: context.sandbox_fingerprint.and_content(path) }
            }
            SolverKind::Command { program, arguments } => {
                let files = arguments.iter().map(Path::new);
                let argument_access = private
                    .allow(files.filter(|path| path.is_absolute() && !is_per_process_path(path)));
                let content = context.sandbox_fingerprint.and_content(program);
                let content =
                    argument_access.readable.iter().fold(content, Fingerprint::and_content);
                let access = private.allow(paths_for_chosen_command(program));
                let words = [&[program.into()], &arguments[..]].concat();
                let input =
                    BuildInput::Command(words, access.and(&argument_access).and(&context.allowed));
                HashedInput { input, content }
            }
        };

        let content = match &input {
            BuildInput::Source(_, copy) => context.unique_if_inputs_untracked(content, copy),
            _ => content,
        };
        Ok(Self {
            name: solver.name.clone(),
            input,
            language,
            limits: language.map_or(settings.limits, |language| settings.limits_for(language)),
            content,
        })
    }

    pub fn inputs(&self, settings: &RunSettings) -> SolverInputs {
        let main_source = match &self.input {
            BuildInput::Source(toolchain, copy) => Some(CompiledSource {
                toolchain: toolchain.fingerprint,
                file_name: copy.file_name.clone(),
                text: copy.text.clone(),
            }),
            BuildInput::LargerThan(_) | BuildInput::Command(..) => None,
        };
        SolverInputs {
            name: self.name.clone(),
            content: self.content,
            main_source,
            language: self.language.cloned(),
            limits: self.limits,
            input_files: settings.input_files.clone(),
            non_default_judging: settings.non_default_judging(),
        }
    }
}

/// Tells whether `path` is a per-process path such as `/dev/stdin`. baem must not resolve such a
/// path, since it would lead to baem's own terminal and not to the solver's input.
fn is_per_process_path(path: &Path) -> bool {
    let streams = ["/dev/stdin", "/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self"];
    streams.iter().any(|stream| path.starts_with(stream))
}

fn read_source<'a>(path: &Path, toolchain: &'a Toolchain) -> Result<HashedInput<'a>, FileError> {
    let metadata = File::open(path).and_then(|file| file.metadata()).at(path)?;
    if ByteSize::bytes(metadata.len()) > MAX_SOURCE {
        return Ok(HashedInput {
            input: BuildInput::LargerThan(MAX_SOURCE),
            content: Fingerprint::default(),
        });
    }
    let copy = SourceCopy::new(&read_bytes(path)?, &lower_extension(path), &toolchain.language);
    Ok(hash_source(copy, toolchain))
}

fn hash_source(copy: SourceCopy, toolchain: &Toolchain) -> HashedInput<'_> {
    let content = copy.hashed_into(toolchain.fingerprint);
    HashedInput { input: BuildInput::Source(toolchain, copy), content }
}
