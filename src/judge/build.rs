//! From a solver to a program that can be run.

use std::env::temp_dir;
use std::ffi::OsString;
use std::fs;
use std::sync::OnceLock;
use std::time::Duration;

use tempfile::TempDir;

use super::language::Language;
use super::solver::Form;
use super::source::SourceCopy;
use super::system::{Exit, Launch};
use super::toolchain::Toolchain;
use super::{ByteSize, RunError, Runner, Solver, SolverLimits, notes};
use crate::files::AtPath;
use crate::files::text::read_bytes;

const COMPILER_LIMITS: SolverLimits = SolverLimits {
    cpu: Duration::from_secs(30),
    memory: ByteSize::mib(2048),
    output: ByteSize::mib(16),
};

pub struct Program {
    pub(super) command: Vec<OsString>,
    pub(super) limits: SolverLimits,
    pub(super) out_of_memory: Option<&'static str>,
    /// Removed with the program.
    pub(super) build_folder: Option<TempDir>,
}

pub enum Built {
    Ready(Program),
    CompileError(String),
    /// This machine cannot build it; says what to install.
    NoToolchain(String),
}

/// Builds solvers, and looks for each toolchain only once one is needed.
pub struct Builder {
    base_limits: SolverLimits,
    use_allowance: bool,
    toolchains: Vec<ToolchainState>,
}

struct ToolchainState {
    language: &'static Language,
    found: OnceLock<Result<Toolchain, String>>,
    /// The error from building the probe, if that fails.
    defect: OnceLock<Option<String>>,
}

impl Builder {
    pub fn new(base_limits: SolverLimits, use_allowance: bool) -> Self {
        let toolchains = Language::all().iter().map(|language| ToolchainState {
            language,
            found: OnceLock::new(),
            defect: OnceLock::new(),
        });
        Self {
            base_limits,
            use_allowance,
            toolchains: toolchains.collect(),
        }
    }

    pub fn build(&self, solver: &Solver, runner: &mut Runner) -> Result<Built, RunError> {
        let command = match &solver.form {
            Form::Source(path, language) => {
                let source =
                    read_bytes(path).map_err(|fault| RunError::Tool(fault.into_cause()))?;
                return self.build_source(&source, language, runner);
            }
            Form::NotRun(name) => {
                return Ok(Built::NoToolchain(format!(
                    "baem has no toolchain for {name}; `--cmd` can run it"
                )));
            }
            Form::Executable(path) => vec![path.into()],
            Form::Command(words) => words.clone(),
        };
        Ok(Built::Ready(Program {
            command,
            limits: self.base_limits,
            out_of_memory: None,
            build_folder: None,
        }))
    }

    fn build_source(
        &self,
        source: &[u8],
        language: &'static Language,
        runner: &mut Runner,
    ) -> Result<Built, RunError> {
        let state = self
            .toolchains
            .iter()
            .find(|state| std::ptr::eq(state.language, language));
        let state = state.expect("every language has a state");
        let toolchain = match state.found.get_or_init(|| Toolchain::find(language)) {
            Ok(toolchain) => toolchain,
            Err(advice) => return Ok(Built::NoToolchain(advice.clone())),
        };
        let error = match self.compile(source, language, toolchain, runner)? {
            Ok(program) => return Ok(Built::Ready(program)),
            Err(error) => error,
        };
        // A compiler that can build nothing, say for want of a static libc, is not the solver's fault.
        let defect = match state.defect.get() {
            Some(known) => known,
            None => {
                let probed =
                    self.compile(language.probe.as_bytes(), language, toolchain, runner)?;
                state.defect.get_or_init(|| probed.err())
            }
        };
        Ok(match defect {
            Some(defect) => Built::NoToolchain(format!(
                "the {} toolchain cannot build an empty program ({defect}); install {}",
                language.name, language.install
            )),
            None => Built::CompileError(error),
        })
    }

    /// The program, or the compiler's complaint.
    fn compile(
        &self,
        source: &[u8],
        language: &'static Language,
        toolchain: &Toolchain,
        runner: &mut Runner,
    ) -> Result<Result<Program, String>, RunError> {
        let limits = match self.use_allowance {
            true => self
                .base_limits
                .with_allowance(language.time, language.memory),
            false => self.base_limits,
        };
        let copy = SourceCopy::new(source, language);
        let build_folder = runner.new_folder()?;
        let folder = build_folder.path();
        fs::write(folder.join(&copy.file_name), &copy.bytes).at(&temp_dir())?;
        let values = [
            ("source", copy.file_name.into()),
            ("dir", folder.into()),
            ("class", copy.class.into()),
            ("memory_kib", limits.memory.as_kib().to_string().into()),
        ];
        let launch = Launch::new(
            toolchain.command(&language.build, &values),
            folder,
            COMPILER_LIMITS,
        );
        let finished = runner.launch(&launch, &[])?;
        Ok(match finished.exit {
            Exit::Code(0) => Ok(Program {
                command: toolchain.command(&language.run, &values),
                limits,
                out_of_memory: language.out_of_memory.as_deref(),
                build_folder: Some(build_folder),
            }),
            Exit::Stopped(limit) => {
                Err(format!("the compiler {}", limit.describe(COMPILER_LIMITS)))
            }
            Exit::NotStarted(cause) => Err(format!("the compiler could not be started: {cause}")),
            _ => Err(notes::compile_error(&finished.messages(&[folder]))),
        })
    }
}
