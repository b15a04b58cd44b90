//! Builds baem's host programs, and rewrites commands so that they start a host.
//!
//! A *host* is a long-running Python, JVM or Node.js process. It runs a solver on many cases, or a
//! compiler on many sources, which avoids the cost of starting a new process each time.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::sync::OnceLock;
use std::{env, fs};

use super::Compilation;
use crate::judge::context::JudgeContext;
use crate::judge::interface::{FreshReason, WarmError};
use crate::judge::languages::{HostKind, Shortcut};
use crate::judge::scratch::Scratch;
use crate::judge::source::{Helper, SourceCopy};
use crate::judge::system::Launch;
use crate::judge::toolchain::Toolchain;
use crate::judge::{Built, ByteSize};

/// The source code of a host program, with its file name or class name.
struct HostSource {
    name: &'static str,
    text: &'static str,
}

const PYTHON_HOST: HostSource =
    HostSource { name: "solver_host.py", text: include_str!("../hosts/solver_host.py") };
const NODE_HOST: HostSource =
    HostSource { name: "solver_host.cjs", text: include_str!("../hosts/solver_host.cjs") };
const JVM_HOST: HostSource =
    HostSource { name: "baem.SolverHost", text: include_str!("../hosts/SolverHost.java") };
/// The main class of the host that runs `javac` or `kotlinc`.
const COMPILER_HOST: &str = "baem.CompilerHost";
/// The other files that are compiled with the JVM host.
const JVM_HELPERS: [(&str, &str); 3] = [
    ("AllowList.java", include_str!("../hosts/AllowList.java")),
    ("ClassFile.java", include_str!("../hosts/ClassFile.java")),
    ("CompilerHost.java", include_str!("../hosts/CompilerHost.java")),
];
/// A host's stack is this many times smaller than that of a new process. The size of a stack frame
/// depends on what the JIT has compiled, so it may differ between the two. With this margin, a
/// solver that does not overflow the host's stack would not overflow in a new process either.
const STACK_DIVISOR: u64 = 8;
/// The default stack size of the JVM and of Node.js, rounded down.
const DEFAULT_STACK: ByteSize = ByteSize::kib(984);
/// The smallest stack with which a JVM starts on x86-64.
const MIN_JVM_STACK: ByteSize = ByteSize::kib(144);
/// Disables the JVM's optimising JIT, which costs more than it saves on classes that are loaded for
/// only one case.
const QUICK_JIT: &str = "-XX:TieredStopAtLevel=1";
/// Keeps the Node.js garbage collector on one thread, since the other cores are busy with other
/// runs.
const SERIAL_GC: &str = "--single-threaded-gc";

/// The folders that contain the host programs. Each is created on first use, and is `None` if
/// creating it failed.
#[derive(Default)]
pub struct HostPrograms {
    /// The Python and Node.js hosts.
    scripts: OnceLock<Option<Scratch>>,
    /// The compiled JVM hosts, for solvers and for compilers.
    classes: OnceLock<Option<Scratch>>,
}

impl HostPrograms {
    /// Changes a solver's `launch` so that it starts the solver's host instead.
    pub fn put_solver_in_host(
        &self,
        context: &JudgeContext,
        kind: HostKind,
        launch: &mut Launch,
    ) -> Result<(), WarmError> {
        let (folder, command) = match (kind, &launch.command[..]) {
            (HostKind::Python | HostKind::Node, [runtime @ .., script]) if !runtime.is_empty() => {
                let folder = get_or_create_folder(&self.scripts, context, write_scripts)?;
                let host = match kind {
                    HostKind::Node => vec![
                        SERIAL_GC.into(),
                        node_stack_flag(runtime),
                        folder.join(NODE_HOST.name).into(),
                    ],
                    _ => vec![folder.join(PYTHON_HOST.name).into()],
                };
                (folder, [runtime, &host, std::slice::from_ref(script)].concat())
            }
            // The class path must be a folder. A host only runs code that uses library classes from
            // its allow list, and a jar, such as Kotlin's, bundles a library that is not on that
            // list.
            (HostKind::Jvm, [runtime @ .., flag, path, class])
                if flag == "-cp" && !runtime.is_empty() && Path::new(path).is_dir() =>
            {
                let folder = get_or_create_folder(&self.classes, context, compile_jvm_hosts)?;
                let solver = [path.clone(), class.clone()];
                let host = java_arguments(folder.into(), JVM_HOST.name);
                (folder, [runtime, &[jvm_stack_flag(runtime)], &host, &solver].concat())
            }
            _ => return Err(FreshReason::NoHost.into()),
        };

        launch.command = command;
        launch.access.readable.push(folder.into());
        Ok(())
    }

    /// Changes the `launch` of `javac` or `kotlinc` so that it starts a JVM that keeps the compiler
    /// alive.
    pub(super) fn put_compiler_in_host(
        &self,
        context: &JudgeContext,
        toolchain: &Toolchain,
        launch: &mut Launch,
    ) -> Result<(), WarmError> {
        let folder = get_or_create_folder(&self.classes, context, compile_jvm_hosts)?;
        // Resolve symbolic links, to find the other files of the compiler's installation.
        let compiler = Path::new(&launch.command[0]).canonicalize()?;
        let words = launch.command.iter().filter_map(|word| word.to_str());
        // Both compilers pass a flag of the form `-J<flag>` on to their JVM.
        let flags = words.filter_map(|word| Some(word.strip_prefix("-J")?.into()));
        let mut command: Vec<OsString> = flags.collect();
        let mut java = compiler.with_file_name("java");
        let mut classes = vec![folder.to_owned()];
        if toolchain.language.shortcut == Shortcut::LiveKotlinc {
            let toolchain_java = toolchain.tools.iter().find(|tool| tool.name == "java");
            java.clone_from(&toolchain_java.ok_or(FreshReason::NoHost)?.path);
            // The compiler is at `<home>/bin/kotlinc`.
            let home = compiler.ancestors().nth(2).ok_or(FreshReason::NoHost)?;
            classes.push(home.join("lib/kotlin-compiler.jar"));
            let property = |name: &str, value: &OsStr| [name.as_ref(), value].join(OsStr::new("="));
            command.extend([
                property("-Dkotlin.home", home.as_os_str()),
                // Use the host's own temporary folder. The folder of the build that starts the host
                // is removed when that build ends.
                property("-Djava.io.tmpdir", &launch.temporary),
                "-Dkotlin.environment.keepalive=true".into(),
            ]);
        }

        let classes = env::join_paths(classes).map_err(|_| FreshReason::NoHost)?;
        command.insert(0, java.into());
        command.extend(java_arguments(classes, COMPILER_HOST));
        launch.command = command;
        launch.access.readable.push(folder.into());
        Ok(())
    }
}

/// Returns the folder that is stored in `slot`. On the first call, `make` creates that folder.
fn get_or_create_folder<'a>(
    slot: &'a OnceLock<Option<Scratch>>,
    context: &JudgeContext,
    make: fn(&JudgeContext) -> Option<Scratch>,
) -> Result<&'a Path, WarmError> {
    let folder = slot.get_or_init(|| make(context)).as_ref();
    context.check_interrupt()?;
    Ok(folder.ok_or(FreshReason::HostNotBuilt)?.path())
}

/// Writes the Python and Node.js hosts into a new folder.
fn write_scripts(context: &JudgeContext) -> Option<Scratch> {
    let folder = context.root.new_folder().ok()?;
    for host in [PYTHON_HOST, NODE_HOST] {
        fs::write(folder.path().join(host.name), host.text).ok()?;
    }
    Some(folder)
}

/// Compiles the solver host and the compiler host in one command, since starting `javac` is most of
/// the cost.
///
/// Other builds take a `BuildDedup` lock, so that identical sources are not compiled at the same
/// time. This build takes none, to avoid a deadlock: if a solver has the very same source as the
/// host, the caller already holds that lock.
fn compile_jvm_hosts(context: &JudgeContext) -> Option<Scratch> {
    let java = context.toolchain("java").ok()?;
    let mut copy = SourceCopy::new(JVM_HOST.text.as_bytes(), "java", &java.language);
    for (name, text) in JVM_HELPERS {
        let helper = Helper {
            original: name.into(),
            copy: name.into(),
            text: text.into(),
            saved: None,
            is_built: true,
        };
        copy = copy.with_helper(&helper, &java.language);
    }

    let host = Compilation::new(context, JVM_HOST.name, java, &copy, context.settings.limits);
    match host.build(|launch| {
        host.restore_or_compile(host.key(), launch, |launch| super::compile(&host, launch))
    }) {
        Ok(Built::Ready(program)) => program.folder,
        _ => None,
    }
}

/// Returns the arguments that make `java` run the main class `class`.
fn java_arguments(class_path: OsString, class: &str) -> [OsString; 4] {
    [QUICK_JIT.into(), "-cp".into(), class_path, class.into()]
}

/// Returns the flag that gives a JVM host its reduced stack, based on the stack size in `command`.
fn jvm_stack_flag(command: &[OsString]) -> OsString {
    let stack = last_value(command, "-Xss").and_then(|size| size.parse().ok());
    let kib = stack.unwrap_or(DEFAULT_STACK).as_kib() / STACK_DIVISOR;
    format!("-Xss{}k", kib.max(MIN_JVM_STACK.as_kib())).into()
}

/// Returns the flag that gives a Node.js host its reduced stack, based on the size in `command`.
fn node_stack_flag(command: &[OsString]) -> OsString {
    let kib = last_value(command, "--stack-size=").and_then(|kib| kib.parse().ok());
    format!("--stack-size={}", kib.unwrap_or(DEFAULT_STACK.as_kib()) / STACK_DIVISOR).into()
}

/// Returns the value of the last occurrence of `flag`, which is the one that a runtime uses.
fn last_value<'a>(command: &'a [OsString], flag: &str) -> Option<&'a str> {
    command.iter().rev().find_map(|word| word.to_str()?.strip_prefix(flag))
}
