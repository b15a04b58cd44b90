//! Tests each restriction of the sandbox. A forbidden action must fail in the sandbox, and must
//! succeed with `--no-sandbox`, which shows that the sandbox is what blocked it.
//!
//! Each action targets only a file, a process or a loopback listener that the test has set up. The
//! sandbox uses two features of Linux: Landlock, which mainly restricts file access, and seccomp,
//! which filters system calls.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixDatagram;
use std::process::Command;

use crate::batch::assert_results_in;
use crate::support::{Started, TestEnv};
use crate::toolchains::have;

/// A C program that tries the action named in its input, and prints `done` or `refused`.
const ACTIONS_SOURCE: &str = include_str!("../fixtures/acts.c");
/// Landlock ABI versions to test: before truncation support, before TCP support, before signal
/// support, and the newest that the kernel has.
const LANDLOCK_VERSIONS: [&str; 4] = ["1", "3", "5", "255"];

/// Asserts that the sandbox blocks each action that `actions` returns. If the tests run as root,
/// this is checked both as root and as an ordinary user.
///
/// An action is a line of input for `acts.c`. In that line, `{env}` is replaced with the test's
/// working folder.
fn assert_sandbox_blocks(actions: impl Fn(&TestEnv) -> Vec<String>) {
    if !(have("c") && have("sandbox")) {
        return;
    }
    for env in TestEnv::for_each_user() {
        env.write("class/acts.c", ACTIONS_SOURCE);
        env.write("class/other.h", "another solver");
        for name in ["secret", "spare", "open", "open-too"] {
            env.write(name, "the user's own");
        }
        env.write("s/0.in", "signal-itself -");
        env.write("s/0.ans", "done");
        env.chown_to_user();
        let built = env.program("gcc").args(["-o", "acts", "class/acts.c"]).status();
        assert!(built.unwrap().success());
        let grade = |solvers: &str, version: &str, code| {
            let flags =
                "--cases s --trust-answers --report r --allow-read open --allow-read open-too";
            let mut command = env.command(&format!("grade {solvers} {flags}"));
            command.env("BAEM_LANDLOCK_ABI", version).env("API_TOKEN", "secret");
            assert_eq!(env.run(command, "", code).stderr, "");
            env.rows("r/runs.csv", "actual")
        };
        // This first run creates a report and a cache entry for the actions to target.
        grade("class", "255", 0);
        let actions = actions(&env);
        for (index, action) in actions.iter().enumerate() {
            let action = action.replace("{env}", env.path("").to_str().unwrap());
            env.write(&format!("s/{}.in", index + 1), action);
            env.write(&format!("s/{}.ans", index + 1), "done");
        }
        env.chown_to_user();
        let assert_all = |outputs: &[String], outcome: &str, context: &str| {
            assert_eq!(outputs[0], "done", "a solver may signal itself ({context})");
            let tried: Vec<_> = actions.iter().zip(&outputs[1..]).collect();
            assert_eq!(tried.len(), actions.len());
            assert!(tried.iter().all(|(_, output)| *output == outcome), "{context}: {tried:#?}");
        };
        for version in LANDLOCK_VERSIONS {
            for solver in ["class", "acts"] {
                let context = format!("{solver}, Landlock {version}");
                assert_all(&grade(solver, version, 1), "refused", &context);
            }
        }
        for name in ["secret", "spare", "open", "open-too"] {
            assert_eq!(env.read(name), "the user's own");
        }
        assert_all(&grade("class --no-sandbox --jobs 1", "255", 0), "done", "no sandbox");
    }
}

fn lines(actions: &str) -> Vec<String> {
    actions.lines().map(|line| line.trim().to_owned()).collect()
}

#[test]
fn a_solver_cannot_read_answers_reports_builds_other_solvers_or_the_users_files() {
    assert_sandbox_blocks(|env| {
        let build = env.cache_entries().remove(0);
        lines(&format!(
            "read {{env}}s/0.ans
            read {{env}}r/runs.csv
            read {{env}}class/other.h
            read {{env}}secret
            read {}
            list {{env}}
            list ..
            read-by-symlink {{env}}secret
            read-by-hard-link {{env}}secret",
            build.display()
        ))
    });
}

#[test]
fn a_solver_cannot_change_a_file_or_leave_anything_for_a_later_run() {
    assert_sandbox_blocks(|env| {
        lines(&format!(
            "create {{env}}new
            create {}/new
            create ../left
            create-beside-program -
            append {{env}}open
            lease {{env}}open
            truncate {{env}}open
            truncate-by-open {{env}}open-too
            remove {{env}}spare
            chmod {{env}}secret
            fchmod {{env}}open
            set-date {{env}}secret
            shared-memory -
            memory-file -",
            env.cache.path().display()
        ))
    });
}

#[test]
fn a_solver_cannot_use_the_network() {
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let listeners = std::cell::RefCell::new(Vec::new());
    assert_sandbox_blocks(|env| {
        let listener = UnixDatagram::bind(env.path("socket")).unwrap();
        listeners.borrow_mut().push(listener);
        lines(&format!(
            "tcp {}\nudp {}\nunix {{env}}socket\nunix-by-pair {{env}}socket",
            tcp.local_addr().unwrap().port(),
            udp.local_addr().unwrap().port()
        ))
    });
}

#[test]
fn a_solver_cannot_signal_another_process_or_see_secrets_in_the_environment() {
    let other_processes = std::cell::RefCell::new(Vec::new());
    assert_sandbox_blocks(|env| {
        let other = Started(env.program("sleep").arg("600").spawn().unwrap());
        let pid = other.0.id();
        other_processes.borrow_mut().push(other);
        let actions = ["kill", "tgkill", "sigqueue", "signal-by-file", "limit", "renice"];
        let mut actions = Vec::from(actions.map(|action| format!("{action} {pid}")));
        actions.extend(["environ", "cmdline"].map(|file| format!("read /proc/{pid}/{file}")));
        actions.push("variable API_TOKEN".to_owned());
        actions
    });
}

#[test]
fn a_solver_built_from_source_cannot_fork_and_no_solver_inherits_an_open_file() {
    if !(have("c") && have("sandbox")) {
        return;
    }
    let env = TestEnv::new();
    env.write("acts.c", ACTIONS_SOURCE);
    for (name, action) in [("1", "fork -"), ("2", "read-descriptor 7")] {
        env.write(&format!("s/{name}.in"), action);
        env.write(&format!("s/{name}.ans"), "done");
    }
    for (flag, outputs) in [("", ["refused"; 2]), ("--no-sandbox", ["done", "refused"])] {
        let grade = format!("grade acts.c --cases s --trust-answers --report r {flag}");
        env.run(env.in_shell("exec 7< acts.c", &grade), "", 1);
        assert_eq!(env.rows("r/runs.csv", "actual"), outputs);
    }
}

#[test]
fn a_compiler_cannot_read_the_answers_or_the_environment() {
    if !(have("c") && have("rust") && have("sandbox")) {
        return;
    }
    let env = TestEnv::new();
    env.write("s/1.ans", "9\n");
    let answer = env.path("s/1.ans");
    let c = format!("#include <stdio.h>\nint main() {{ printf(\"%d\",\n#include {answer:?}\n); }}");
    let rust = format!("fn main() {{ print!(include_str!({answer:?})) }}");
    // Cargo sets `CARGO_PKG_NAME` for the test, so baem inherits it. The compiler must not see it.
    let variable = b"fn main() { print!(\"{}\", env!(\"CARGO_PKG_NAME\").len() + 5) }";
    let solvers = [
        ("a.c", c.as_bytes(), "CE …Permission denied"),
        ("a.rs", rust.as_bytes(), "CE …Permission denied"),
        ("b.rs", variable, "CE …not defined"),
    ];
    // Grade without the sandbox first. If the cache wrongly shared those builds with the sandboxed
    // run, that run would get `AC` and the test would fail.
    assert_results_in(&env, "--no-sandbox", &solvers.map(|(name, source, _)| (name, source, "AC")));
    assert_results_in(&env, "", &solvers);
}

#[test]
fn each_run_starts_in_an_empty_folder_whatever_the_last_one_left() {
    for env in TestEnv::for_each_user() {
        env.copy("cases/samples", "s");
        // This script leaves behind a file and a folder that cannot be listed, and crashes if it
        // finds the file from an earlier run. baem treats such a folder as too much output (`OLE`).
        // Root can list any folder, so as root the verdict is `WA`.
        let leaves_files =
            "test -e left && exit 1; echo > left; mkdir a; umask 477; mkdir a/b; echo > a/b/c";
        env.script("litters", leaves_files);
        env.chown_to_user();
        env.baem("grade litters --cases s --jobs 1 --report r", 1);
        let verdicts = env.rows("r/runs.csv", "verdict");
        assert!(verdicts == ["WA"; 3] || verdicts == ["OLE"; 3], "{verdicts:?}");
    }
}

#[test]
fn answers_and_reports_stay_unreadable_inside_an_allowed_folder() {
    if !have("sandbox") {
        return;
    }
    let env = TestEnv::with_samples();
    env.write("lib/nine", "9");
    std::os::unix::fs::symlink("s", env.path("shortcut")).unwrap();
    let reads = |file: &str, flags: &str| {
        env.script("reads", &format!("cat {:?}", env.path(file)));
        env.baem(&format!("grade reads --cases s --report r {flags}"), 1);
        env.rows("r/runs.csv", "verdict note").remove(0)
    };
    assert!(reads("lib/nine", "").ends_with("`--allow-read` allows one"));
    assert_eq!(reads("lib/nine", "--allow-read ."), "AC");
    for file in ["s/1.ans", "shortcut/1.ans", "r/runs.csv"] {
        assert!(reads(file, "--allow-read .").contains("Permission denied"), "{file}");
    }
    env.baem("grade reads --allow-read absent", 2).stderr_has("absent: No such file");
}

#[test]
fn a_command_may_call_an_interpreter_wherever_it_is_installed() {
    if !have("python") {
        return;
    }
    let env = TestEnv::with_samples();
    env.write("nine.py", "print(9)");
    env.script("calls", "exec python3 -c 'print(9)'");
    env.baem("grade calls --cmd 'python3 nine.py' --cases s/1.in --time-limit 10s", 0);
}

#[test]
fn toolchain_in_the_home_folder_does_not_expose_other_home_files() {
    if !have("sandbox") {
        return;
    }
    let env = TestEnv::with_samples();
    env.script("home/bin/run", "exec sh \"$1\"");
    env.write("home/lib/nine", "9");
    env.write("home/nine", "9");
    let home = env.path("home");
    let run = format!("run = '{}/bin/run {{dir}}/{{source}}'", home.display());
    env.write("mine.toml", format!("[language.x]\nendings = ['x']\nprocesses = true\n{run}"));
    env.write("class/library.x", format!("cat {home:?}/lib/nine"));
    env.write("class/private.x", format!("cat {home:?}/nine"));
    let mut command = env.command("grade class --languages mine.toml --cases s/1.in --report r");
    command.env("HOME", &home).env("LD_LIBRARY_PATH", &home);
    env.run(command, "", 1);
    assert_eq!(env.rows("r/summary.csv", "verdict"), ["AC", "RE"]);
}

#[test]
fn missing_protections_are_reported_once_and_recorded() {
    if !have("sandbox") {
        return;
    }
    let env = TestEnv::with_samples();
    let grade = |mut command: Command| {
        command.args(["--cmd", "echo 9", "--cmd", "echo 21", "--cases", "s", "--report", "r"]);
        let warnings = env.run(command, "", 1).stderr;
        (warnings, env.rows("r/about.csv", "value")[1..3].join(": "))
    };
    let partial = |gaps: &str| {
        let warning = "warning: on this system the sandbox is partial, and a solver can";
        (format!("{warning} {gaps}\n"), format!("partial: {gaps}"))
    };
    assert_eq!(grade(env.command("grade")), (String::new(), "on: ".to_owned()));
    assert!(grade(env.command("grade --no-sandbox")).1.starts_with("off: read your files"));

    let mut without_landlock = env.command("grade");
    without_landlock.env("BAEM_LANDLOCK_ABI", "0");
    assert_eq!(
        grade(without_landlock),
        partial("read your files, write outside its folder, see your environment")
    );

    // The filter applies only to this thread and to the processes that it starts.
    let mut without_seccomp = env.command("grade");
    without_seccomp.env("BAEM_LANDLOCK_ABI", "1");
    let outcome = std::thread::scope(|scope| {
        let thread = scope.spawn(|| {
            refuse_seccomp();
            grade(without_seccomp)
        });
        thread.join().unwrap()
    });
    assert_eq!(
        outcome,
        partial(
            "write outside its folder, change the modes and dates of files, use the network, \
             signal other processes, start processes"
        )
    );
}

/// Imitates a kernel without seccomp, by making the `seccomp` system call fail in this thread.
fn refuse_seccomp() {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
    let filter = SeccompFilter::new(
        [(libc::SYS_seccomp, Vec::new())].into(),
        SeccompAction::Allow,
        SeccompAction::Errno(libc::ENOSYS as u32),
        std::env::consts::ARCH.try_into().unwrap(),
    );
    seccompiler::apply_filter(&BpfProgram::try_from(filter.unwrap()).unwrap()).unwrap();
}
