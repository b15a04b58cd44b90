//! Tests that baem uses a working toolchain however it is installed. The tests imitate unusual
//! installations, mostly with scripts that wrap a real toolchain.

use std::fs;

use crate::support::{SAMPLE, TestEnv};
use crate::toolchains::have;

fn env_with_source(name: &str, source: &str) -> TestEnv {
    let env = TestEnv::new();
    env.write("s/1.in", SAMPLE);
    env.write(name, source);
    env
}

#[test]
fn gcc_without_a_static_c_library_links_dynamically() {
    if !have("c") {
        return;
    }
    let env = env_with_source("c/right.c", "int main() { puts(\"9\"); }");
    env.write("c/unlinked.c", "int main() { missing(); }");
    let fails = "echo '/usr/bin/ld: cannot find -lc' >&2; exit 1";
    let real_program = which::which("gcc").unwrap();
    let body =
        format!("case \" $* \" in *' -static '*) {fails};; esac; exec {real_program:?} \"$@\"");
    env.script("bin/gcc", &body);
    env.run(env.command_with_path("bin", "grade c --cases s --report r"), "", 1);
    assert_eq!(
        env.rows("r/summary.csv", "verdict note"),
        ["AC", "CE undefined reference to `missing'"]
    );
}

#[test]
fn java_and_python_are_found_behind_a_version_managers_shim() {
    if !(have("java") && have("python")) {
        return;
    }
    let main = "class Main { public static void main(String[] a) { System.out.print(9); } }";
    let env = env_with_source("c/Main.java", main);
    env.write("c/main.py", "print(9)");
    for program in ["java", "javac", "python3"] {
        let target_file = format!("manager/{program}");
        let real_program = which::which(program).unwrap();
        env.write(&target_file, real_program.to_str().unwrap());
        let body = format!("exec \"$(cat {:?})\" \"$@\"", env.path(&target_file));
        env.script(&format!("shims/{program}"), &body);
    }
    env.run(env.command_with_path("shims", "grade c --cases s"), "", 0).stdout_has("2 AC");
}

#[test]
fn a_runtime_with_shared_libraries_in_another_folder_runs_in_the_sandbox() {
    if !(have("c") && have("sandbox")) {
        return;
    }
    let env = env_with_source("a.js", "");
    env.write("nine.c", "int nine(void) { return 9; }");
    env.write("node.c", "int main() { printf(\"%d\", nine()); }");
    let lib = env.path("opt/icu/lib");
    let bin = env.path("opt/node/22/bin");
    for folder in [&lib, &bin] {
        fs::create_dir_all(folder).unwrap();
    }
    let build = format!(
        "gcc -shared -o {lib:?}/libnine.so nine.c && \
        gcc -w -fpermissive -o {bin:?}/node node.c -L{lib:?} -lnine -Wl,-rpath,{lib:?}"
    );
    let built = env.program("sh").args(["-c", &build]).output().unwrap();
    assert!(built.status.success());
    let grade = env.command_with_path("opt/node/22/bin", "grade a.js --cases s");
    env.run(grade, "", 0).stdout_has("1 AC");
}

#[test]
fn a_toolchain_that_fails_only_in_the_sandbox_is_not_reported_as_missing() {
    if !have("sandbox") {
        return;
    }
    let env = env_with_source("a.js", "");
    env.write("settings/nine", "9");
    let body = format!("exec cat {:?}", env.path("settings/nine"));
    env.script("tool/bin/node", &body);
    let grade = |flags| env.command_with_path("tool/bin", &format!("grade a.js --cases s {flags}"));
    env.run(grade(""), "", 2).stderr_has("works, but not in the sandbox");
    env.run(grade("--allow-read settings"), "", 0);
}

#[test]
fn a_kernel_without_memfd_gets_the_portable_runner() {
    let env = env_with_source("unused", "");
    // Imitate a kernel without `memfd_create`, with a seccomp filter that makes the call fail. baem
    // then falls back to the runner for other systems, which has no sandbox.
    let rules = [(libc::SYS_memfd_create, Vec::new())].into();
    let allow = seccompiler::SeccompAction::Allow;
    let refuse = seccompiler::SeccompAction::Errno(libc::ENOSYS as u32);
    let machine = std::env::consts::ARCH.try_into().unwrap();
    let filter = seccompiler::SeccompFilter::new(rules, allow, refuse, machine).unwrap();
    // The filter applies only to this thread and to the processes that it starts.
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let program = seccompiler::BpfProgram::try_from(filter).unwrap();
            seccompiler::apply_filter(&program).unwrap();
            env.baem("grade --cmd 'echo 9' --cases s", 0).stderr_has("this system has no sandbox");
        });
    });
}

#[test]
fn the_working_folder_may_be_a_virtual_environment() {
    if !have("python") {
        return;
    }
    let env = env_with_source("a.py", "print(9)");
    let mut venv = env.program("python3");
    venv.args(["-m", "venv", "--without-pip", "."]);
    assert!(venv.status().unwrap().success());
    env.run(env.command_with_path("bin", "grade a.py --cases s"), "", 0).stdout_has("1 AC");
}

#[test]
fn the_python_beside_baem_is_used_if_the_one_on_the_path_does_not_start() {
    if !have("python") {
        return;
    }
    let env = env_with_source("a.py", "print(9)");
    let venv = ["-m", "venv", "--without-pip", "tools/baem"];
    assert!(env.program("python3").args(venv).status().unwrap().success());
    let installed = env.path("tools/baem/bin/baem");
    // Copy with `cp`. If this process wrote the file, a process started by another test could
    // inherit the open descriptor. Linux refuses to execute a file that is open for writing.
    let mut copy = env.program("cp");
    copy.arg(env!("CARGO_BIN_EXE_baem")).arg(&installed);
    assert!(copy.status().unwrap().success());
    env.script("path/python3", "exit 49");
    std::os::unix::fs::symlink(installed, env.path("path/baem")).unwrap();
    let mut linked = env.program(env.path("path/baem"));
    linked.args(["grade", "a.py", "--cases", "s"]);
    linked.env("PATH", env.path("path"));
    env.run(linked, "", 0).stdout_has("1 AC");
    env.run(env.command_with_path("path", "grade a.py --cases s"), "", 2)
        .stderr_has("python3 does not start");
}
