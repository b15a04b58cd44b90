//! The paths and environment variables that a sandboxed program needs in order to start.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::installation::{installation_around, installation_of, interpreter_of, is_shared};
use crate::judge::system::system_paths;

/// The only environment variables that sandboxed programs inherit from the user. Toolchains need
/// them to find their files.
const INHERITED_VARIABLES: [&str; 4] = ["PATH", "JAVA_HOME", "CONDA_PREFIX", "LD_LIBRARY_PATH"];

/// Returns the environment variables that every program gets.
pub fn common_variables() -> Vec<(OsString, OsString)> {
    let fixed = [
        ("LC_ALL", "C.UTF-8"),
        // Disable AddressSanitizer's leak check. It uses ptrace, which the sandbox blocks.
        ("LSAN_OPTIONS", "detect_leaks=0"),
    ];
    let inherited = INHERITED_VARIABLES.map(|name| Some((name.into(), env::var_os(name)?)));
    let fixed = fixed.map(|(name, value)| (name.into(), value.into()));
    inherited.into_iter().flatten().chain(fixed).collect()
}

/// Returns the paths that the programs of a toolchain must be able to read.
pub fn paths_for_tools<'a>(programs: impl Iterator<Item = &'a Path>) -> Vec<PathBuf> {
    let mut paths = system_paths();
    paths.extend(folders_in("LD_LIBRARY_PATH").filter(|folder| !is_shared(folder)));
    // Also allow `JAVA_HOME`, since the launch scripts of JVM compilers prefer it to the `java` on
    // `PATH`.
    let java = folders_in("JAVA_HOME").map(|home| home.join("bin"));
    paths.extend(java.flat_map(|programs| installation_around(&programs)));
    paths.extend(programs.flat_map(installation_of));
    paths
}

/// Returns the paths that a solver must be able to read if it is submitted as an executable file.
/// The file may be a script that calls any installed program, so the installations on `PATH` are
/// included.
pub fn paths_for_command(program: &Path) -> Vec<PathBuf> {
    // The `#!` line is untrusted, so its interpreter is allowed only if it is in a folder on
    // `PATH`.
    let interpreter = interpreter_of(program).filter(|interpreter| {
        folders_in("PATH").any(|folder| interpreter.parent() == Some(&folder))
    });
    let mut paths = paths_for_tools(interpreter.as_deref().into_iter());
    paths.extend(folders_in("PATH").flat_map(|programs| installation_around(&programs)));
    paths.push(program.to_owned());
    paths
}

/// Returns the paths that a program given with `--cmd` must be able to read. The user chose this
/// program, so its installation is made readable even if it is not on `PATH`.
pub fn paths_for_chosen_command(program: &Path) -> Vec<PathBuf> {
    [paths_for_command(program), installation_of(program)].concat()
}

/// Returns the absolute folders that an environment variable such as `PATH` lists.
fn folders_in(variable: &str) -> impl Iterator<Item = PathBuf> {
    let folders: Vec<_> = env::split_paths(&env::var_os(variable).unwrap_or_default()).collect();
    folders.into_iter().filter(|folder| folder.is_absolute())
}
