//! What a solver comes to on this machine, known before anything is built.

use std::ffi::OsString;
use std::fs::File;
use std::path::Path;

use super::context::Bench;
use super::sandbox::{paths_for_chosen_command, paths_for_command};
use super::solver::Form;
use super::source::SourceCopy;
use super::system::Access;
use super::{ByteSize, Fingerprint, JudgeContext, RunError, Solver, SolverLimits};
use crate::files::text::read_bytes;
use crate::files::{AtPath, FileError};

/// No judge takes a source near this size.
const MAX_SOURCE: ByteSize = ByteSize::mib(4);

pub struct Plan<'a> {
    /// Changes with anything but the case that could change a result.
    pub fingerprint: Fingerprint,
    pub(super) limits: SolverLimits,
    pub(super) making: Making<'a>,
}

pub(super) enum Making<'a> {
    Source(&'a Bench, SourceCopy),
    /// A compile error that takes no compiler to find.
    Refused(String),
    Command(Vec<OsString>, Access),
}

impl JudgeContext<'_> {
    pub fn plan(&self, solver: &Solver) -> Result<Plan<'_>, RunError> {
        let (making, identity, limits) = match &solver.form {
            Form::Source(path, language) => {
                let bench = self.bench(language)?;
                let making = read_source(path, bench);
                let making = making.map_err(|error| RunError::Tool(error.into_cause()))?;
                let identity = match &making {
                    Making::Source(_, copy) => self.build_key(bench, copy),
                    _ => Fingerprint::default(),
                };
                let language = &bench.toolchain.language;
                let identity = identity
                    .and_all(language.run.words().map(|word| word.as_str()))
                    .and([language.processes.into()]);
                (making, identity, self.limits_for(language))
            }
            Form::Executable(path) => {
                let access = self.private.open(paths_for_command(path));
                let making = Making::Command(vec![path.into()], access.and(&self.allowed));
                let identity = self.surroundings.and_content(path);
                (making, identity, self.settings.limits)
            }
            Form::Command { program, arguments } => {
                let files = arguments
                    .iter()
                    .map(Path::new)
                    .filter(|it| it.is_absolute() && !means_own_stream(it));
                let named = self.private.open(files);
                let identity = self.surroundings.and_content(program).and_readable(&named);
                let access = self.private.open(paths_for_chosen_command(program));
                let words = [&[program.into()], &arguments[..]].concat();
                let making = Making::Command(words, access.and(&named).and(&self.allowed));
                (making, identity, self.settings.limits)
            }
        };
        let input_files = self.settings.input_files.iter();
        let fingerprint = identity
            .and(&solver.name)
            .and(limits.cpu.as_millis().to_string())
            .and_all([limits.memory, limits.output].map(|size| size.as_bytes().to_string()))
            .and_all(input_files.map(|file| file.path().as_os_str().as_encoded_bytes()));
        Ok(Plan {
            fingerprint,
            limits,
            making,
        })
    }

    /// Changes with anything that could change what is built.
    pub(super) fn build_key(&self, bench: &Bench, copy: &SourceCopy) -> Fingerprint {
        let language = &bench.toolchain.language;
        let build = language.build.iter().flat_map(|line| line.words());
        let variables = language.variables.iter();
        (bench.toolchain.programs())
            .fold(self.surroundings, Fingerprint::and_tool)
            .and_all(build.map(|word| word.as_str()))
            .and_all(variables.flat_map(|(name, word)| [name, word.as_str()]))
            .and(&copy.file_name)
            .and(&copy.text)
    }
}

/// Here `/dev/stdin` would lead to baem's terminal, and not to the solver's input.
fn means_own_stream(path: &Path) -> bool {
    [
        "/dev/stdin",
        "/dev/stdout",
        "/dev/stderr",
        "/dev/fd",
        "/proc/self",
    ]
    .iter()
    .any(|stream| path.starts_with(stream))
}

fn read_source<'a>(path: &Path, bench: &'a Bench) -> Result<Making<'a>, FileError> {
    let size = File::open(path).and_then(|file| file.metadata()).at(path)?;
    if ByteSize::bytes(size.len()) > MAX_SOURCE {
        let note = format!("the source is larger than {MAX_SOURCE}");
        return Ok(Making::Refused(note));
    }
    let ending = path.extension().unwrap_or_default().to_string_lossy();
    let language = &bench.toolchain.language;
    let copy = SourceCopy::new(&read_bytes(path)?, &ending.to_lowercase(), language);
    Ok(Making::Source(bench, copy))
}

impl Fingerprint {
    /// The files that `access` opens, as they are now.
    pub(super) fn and_readable(self, access: &Access) -> Self {
        let paths = access.readable.iter().map(Path::new);
        paths.fold(self, Self::and_content)
    }
}
