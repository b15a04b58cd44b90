//! Reading a solver before it is built: its source or command, its limits, and what it may read.

use std::ffi::OsString;
use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use super::context::JudgeContext;
use super::languages::Language;
use super::sandbox::{paths_for_chosen_command, paths_for_command};
use super::source::SourceCopy;
use super::system::Access;
use super::toolchain::Toolchain;
use super::{ByteSize, Fingerprint, RunError, Solver, SolverKind, SolverLimits};
use crate::files::encoding::lower_extension;
use crate::files::read::read_bytes;
use crate::files::{AtPath, FileError};

/// No judge accepts a source near this size.
pub const MAX_SOURCE: ByteSize = ByteSize::mib(4);

#[derive(Clone)]
pub struct Prepared<'a> {
    pub name: String,
    pub input: BuildInput<'a>,
    pub language: Option<&'a Arc<Language>>,
    pub limits: SolverLimits,
    /// The fingerprint of the solver's files and of this machine: what results depend on besides
    /// the settings.
    pub content: Fingerprint,
}

#[derive(Clone)]
pub enum BuildInput<'a> {
    Source(&'a Toolchain, SourceCopy),
    LargerThan(ByteSize),
    Command(Vec<OsString>, Access),
}

impl<'a> Prepared<'a> {
    pub fn of(solver: &Solver, context: &'a JudgeContext) -> Result<Self, RunError> {
        let (private, settings, mut language) = (&context.private, context.settings, None);
        let (input, content) = match &solver.kind {
            SolverKind::Source { path, language: name } => {
                let toolchain = context.toolchain(name)?;
                language = Some(&toolchain.language);
                read_source(path, toolchain).map_err(|error| RunError::Input(error.cause))?
            }
            SolverKind::Project(project) => {
                let toolchain = context.toolchain(&project.language)?;
                language = Some(&toolchain.language);
                let copy = SourceCopy::new(&project.text, &project.extension, &toolchain.language);
                let helpers = project.helpers.iter();
                let copy = helpers.fold(copy, |copy, it| copy.with_helper(it, &toolchain.language));
                to_build(copy, toolchain)
            }
            SolverKind::Executable(path) => {
                let access = private.open(paths_for_command(path)).and(&context.allowed);
                let input = BuildInput::Command(vec![path.into()], access);
                (input, context.machine.and_content(path))
            }
            SolverKind::Command { program, arguments } => {
                let files = arguments.iter().map(Path::new);
                let named = private.open(files.filter(|it| it.is_absolute() && !is_own_stream(it)));
                let content = context.machine.and_content(program);
                let content = (named.readable.iter()).fold(content, Fingerprint::and_content);
                let access = private.open(paths_for_chosen_command(program));
                let words = [&[program.into()], &arguments[..]].concat();
                (BuildInput::Command(words, access.and(&named).and(&context.allowed)), content)
            }
        };
        let content = match &input {
            BuildInput::Source(_, copy) => context.with_unseen_files(content, copy),
            _ => content,
        };
        Ok(Self {
            name: solver.name.clone(),
            input,
            language,
            limits: language.map_or(settings.limits, |it| settings.limits_for(it)),
            content,
        })
    }
}

/// Here `/dev/stdin` would be baem's terminal, not the solver's input.
fn is_own_stream(path: &Path) -> bool {
    let streams = ["/dev/stdin", "/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self"];
    streams.iter().any(|stream| path.starts_with(stream))
}

fn read_source<'a>(
    path: &Path,
    toolchain: &'a Toolchain,
) -> Result<(BuildInput<'a>, Fingerprint), FileError> {
    let size = File::open(path).and_then(|file| file.metadata()).at(path)?;
    if ByteSize::bytes(size.len()) > MAX_SOURCE {
        return Ok((BuildInput::LargerThan(MAX_SOURCE), Fingerprint::default()));
    }
    let copy = SourceCopy::new(&read_bytes(path)?, &lower_extension(path), &toolchain.language);
    Ok(to_build(copy, toolchain))
}

fn to_build(copy: SourceCopy, toolchain: &Toolchain) -> (BuildInput<'_>, Fingerprint) {
    let content = copy.added_to(toolchain.fingerprint);
    (BuildInput::Source(toolchain, copy), content)
}
