//! Building baem's own host programs, and turning a solver's command into that of its host.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::Compilation;
use crate::judge::Built;
use crate::judge::context::JudgeContext;
use crate::judge::interface::{FreshReason, WarmError};
use crate::judge::languages::HostKind;
use crate::judge::scratch::Scratch;
use crate::judge::source::SourceCopy;
use crate::judge::system::Launch;

/// Each host's name and source.
const PYTHON_HOST: (&str, &str) = ("solver_host.py", include_str!("../hosts/solver_host.py"));
const JVM_HOST: (&str, &str) = ("baem.SolverHost", include_str!("../hosts/SolverHost.java"));
const JAVAC_HOST: (&str, &str) = (
    "baem.CompilerHost",
    include_str!("../hosts/CompilerHost.java"),
);
/// The optimising JIT costs more than it saves on classes that live for one case.
const QUICK_JIT: &str = "-XX:TieredStopAtLevel=1";

/// The folder of each host, made on first use. None if it cannot be made.
#[derive(Default)]
pub struct HostPrograms {
    python: OnceLock<Option<Scratch>>,
    jvm: OnceLock<Option<Scratch>>,
    javac: OnceLock<Option<Scratch>>,
}

impl HostPrograms {
    /// Makes `launch`, that of a solver, start the solver's host.
    pub fn put_solver_in_host(
        &self,
        context: &JudgeContext,
        kind: HostKind,
        launch: &mut Launch,
    ) -> Result<(), WarmError> {
        let (folder, command) = match (kind, &launch.command[..]) {
            (HostKind::Python, [runtime @ .., script]) if !runtime.is_empty() => {
                let folder = folder_of(&self.python, context, || write_script(context))?;
                let host = [folder.join(PYTHON_HOST.0).into(), script.clone()];
                (folder, [runtime, &host].concat())
            }
            (HostKind::Jvm, [runtime @ .., flag, path, class])
                if flag == "-cp" && !runtime.is_empty() =>
            {
                let folder = folder_of(&self.jvm, context, || compile(context, JVM_HOST))?;
                let solver = [path.clone(), class.clone()];
                (
                    folder,
                    [runtime, &class_in(folder, JVM_HOST.0), &solver].concat(),
                )
            }
            _ => return Err(FreshReason::NoHost.into()),
        };
        launch.command = command;
        launch.access.readable.push(folder.into());
        Ok(())
    }

    /// Makes `launch`, that of `javac`, start a JVM that keeps the compiler alive.
    pub(super) fn put_javac_in_host(
        &self,
        context: &JudgeContext,
        launch: &mut Launch,
    ) -> Result<(), WarmError> {
        let folder = folder_of(&self.javac, context, || compile(context, JAVAC_HOST))?;
        let java = PathBuf::from(&launch.command[0])
            .canonicalize()?
            .with_file_name("java");
        let words = launch.command.iter().filter_map(|word| word.to_str());
        let flags = words.filter_map(|word| Some(word.strip_prefix("-J")?.into()));
        let runtime = [java.into()].into_iter().chain(flags);
        launch.command = runtime.chain(class_in(folder, JAVAC_HOST.0)).collect();
        launch.access.readable.push(folder.into());
        Ok(())
    }
}

fn folder_of<'a>(
    slot: &'a OnceLock<Option<Scratch>>,
    context: &JudgeContext,
    make: impl FnOnce() -> Option<Scratch>,
) -> Result<&'a Path, WarmError> {
    let folder = slot.get_or_init(make).as_ref();
    context.check_interrupt()?;
    Ok(folder.ok_or(FreshReason::HostNotBuilt)?.path())
}

fn write_script(context: &JudgeContext) -> Option<Scratch> {
    let folder = context.root.new_folder().ok()?;
    fs::write(folder.path().join(PYTHON_HOST.0), PYTHON_HOST.1).ok()?;
    Some(folder)
}

/// Bypasses `BuildDedup`: this runs while a solver holds its lock, and that solver may have the
/// same source.
fn compile(context: &JudgeContext, (class, source): (&str, &str)) -> Option<Scratch> {
    let java = context.toolchain("java").ok()?;
    let copy = SourceCopy::new(source.as_bytes(), "java", &java.language);
    let host = Compilation::new(context, class, java, &copy, context.settings.limits);
    match host.build(|launch| host.cached(host.key(), launch, |it| super::compile(&host, it))) {
        Ok(Built::Ready(program)) => program.folder,
        _ => None,
    }
}

fn class_in(folder: &Path, class: &str) -> [OsString; 4] {
    [QUICK_JIT.into(), "-cp".into(), folder.into(), class.into()]
}
