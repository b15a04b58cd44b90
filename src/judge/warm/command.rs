//! The programs that serve as hosts, and how a solver's command becomes that of its host.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::sync::OnceLock;

use crate::judge::build::Thrift;
use crate::judge::languages::HostKind;
use crate::judge::scratch::Scratch;
use crate::judge::source::SourceCopy;
use crate::judge::system::Launch;
use crate::judge::{RunError, Runner};

const PYTHON_HOST: (&str, &str) = ("solver_host.py", include_str!("hosts/solver_host.py"));
const JVM_HOST: (&str, &str) = ("baem.SolverHost", include_str!("hosts/SolverHost.java"));
const JAVAC_HOST: (&str, &str) = ("baem.CompilerHost", include_str!("hosts/CompilerHost.java"));
/// The optimising compiler would not earn its time back on classes that live for one case.
const QUICK_JIT: &str = "-XX:TieredStopAtLevel=1";

/// The folder of each, made when it is first needed. None if it cannot be made.
#[derive(Default)]
pub struct HostPrograms {
    python: OnceLock<Option<Scratch>>,
    jvm: OnceLock<Option<Scratch>>,
    javac: OnceLock<Option<Scratch>>,
}

/// A solver's command, taken apart.
pub struct HostCommand {
    kind: HostKind,
    /// The runtime and its flags.
    runtime: Vec<OsString>,
    /// The script; or the class path and the class.
    solver: Vec<OsString>,
}

impl HostCommand {
    /// None unless the command ends as the host expects.
    pub fn of(kind: HostKind, command: &[OsString]) -> Option<Self> {
        let (runtime, solver) = match (kind, command) {
            (HostKind::Python, [runtime @ .., script]) => (runtime, vec![script.clone()]),
            (HostKind::Jvm, [runtime @ .., flag, path, class]) if flag == "-cp" => {
                (runtime, vec![path.clone(), class.clone()])
            }
            _ => return None,
        };
        (!runtime.is_empty()).then(|| Self {
            kind,
            runtime: runtime.into(),
            solver,
        })
    }

    pub fn forks(&self) -> bool {
        self.kind == HostKind::Python
    }
}

impl Runner<'_> {
    /// Makes `launch` start the solver's host. False if there is no such program.
    pub(super) fn put_in_host(
        &mut self,
        launch: &mut Launch,
        command: &HostCommand,
    ) -> Result<bool, RunError> {
        let programs = &self.context.host_programs;
        let folder = match command.kind {
            HostKind::Python => programs.python.get_or_init(|| self.write_script()),
            _ => programs.jvm.get_or_init(|| self.compile_host(JVM_HOST.1)),
        };
        self.context.check_interrupt()?;
        let Some(folder) = folder.as_ref().map(Scratch::path) else {
            return Ok(false);
        };
        let host = match command.kind {
            HostKind::Python => vec![folder.join(PYTHON_HOST.0).into()],
            _ => class_in(folder.into(), JVM_HOST.0),
        };
        launch.command = [&command.runtime[..], &host, &command.solver].concat();
        launch.access.readable.push(folder.into());
        Ok(true)
    }

    /// Makes `launch`, that of `javac`, start a JVM that keeps it alive.
    pub(in crate::judge) fn put_javac_in_host(&mut self, launch: &mut Launch) -> Option<()> {
        let program = &self.context.host_programs.javac;
        let folder = program.get_or_init(|| self.compile_host(JAVAC_HOST.1));
        let folder = folder.as_ref()?.path();
        let javac = PathBuf::from(launch.command.first()?).canonicalize().ok()?;
        let words = launch.command.iter().filter_map(|word| word.to_str());
        let flags = words.filter_map(|word| Some(word.strip_prefix("-J")?.into()));
        let runtime = [javac.with_file_name("java").into()]
            .into_iter()
            .chain(flags);
        launch.command = runtime
            .chain(class_in(folder.into(), JAVAC_HOST.0))
            .collect();
        launch.access.readable.push(folder.into());
        Some(())
    }

    fn write_script(&self) -> Option<Scratch> {
        let folder = self.context.root.new_folder().ok()?;
        fs::write(folder.path().join(PYTHON_HOST.0), PYTHON_HOST.1).ok()?;
        Some(folder)
    }

    fn compile_host(&mut self, source: &str) -> Option<Scratch> {
        let context = self.context;
        let bench = context.bench("java").ok()?;
        let copy = SourceCopy::new(source.as_bytes(), "java", &bench.toolchain.language);
        let built = self.build_source(bench, &copy, context.settings.limits, Thrift::Cache);
        built.ok()?.into_folder()
    }
}

fn class_in(folder: OsString, class: &str) -> Vec<OsString> {
    vec![QUICK_JIT.into(), "-cp".into(), folder, class.into()]
}
