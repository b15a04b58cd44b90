//! Tests that, without a sandbox, other people's programs run only if the user agrees.

use std::fs::File;
use std::io::Write;
use std::process::Command;

use rustix::fs::{Mode, OFlags};
use rustix::pty::{self, OpenptFlags};

use crate::support::{BINARY, TestEnv, zip_of};
use crate::toolchains::have;

const REFUSAL: &str = "nothing was run";

/// Writes two students' programs into the folder `c` and into `c.zip`, and a third program into the
/// folder `one`. Each program creates the file `ran` when it runs.
fn env_with_class() -> TestEnv {
    let env = TestEnv::with_samples();
    let source = format!("open({:?}, 'w'); print(9)", env.path("ran"));
    let files = ["20240001.py", "20240002.py"].map(|name| (name, &source));
    for (name, source) in files {
        env.write(&format!("c/{name}"), source);
    }
    env.write("one/20240003.py", &source);
    env.write("c.zip", zip_of(&files));
    env
}

/// Returns a command for which baem acts as if the kernel lacked Landlock, the Linux feature that
/// the sandbox needs to restrict file access.
fn without_landlock(env: &TestEnv, arguments: &str) -> Command {
    let mut command = env.program(BINARY);
    command.args(arguments.split(' ')).env("BAEM_LANDLOCK_ABI", "0");
    command
}

#[test]
fn unsandboxed_classes_folders_and_zips_are_refused_but_named_programs_run() {
    if !have("python") {
        return;
    }
    let env = env_with_class();
    for job in ["grade c", "grade c.zip", "grade one --students", "stress c"] {
        // The piped `y` must be ignored, because consent is accepted only from a terminal.
        env.run(without_landlock(&env, &format!("{job} --report r")), "y\n", 2)
            .stderr_has(REFUSAL)
            .stderr_has("Linux 5.13")
            .stderr_has("`--no-sandbox`");
        assert!(!env.path("ran").exists() && !env.path("r").exists(), "{job}");
    }
    // `BAEM_PORTABLE` selects the runner for systems other than Linux, which has no sandbox.
    let mut portable = without_landlock(&env, "grade c");
    portable.env_remove("BAEM_LANDLOCK_ABI").env("BAEM_PORTABLE", "1");
    env.run(portable, "", 2).stderr_has(REFUSAL);

    for solvers in ["c --no-sandbox", "c/20240001.py c/20240002.py", "one"] {
        env.run(without_landlock(&env, &format!("grade {solvers} --cases s/1.in")), "", 0);
        env.remove("ran");
    }
}

#[test]
fn bundled_examples_run_without_consent_unless_modified() {
    if !have("python") {
        return;
    }
    let env = TestEnv::with_samples();
    env.copy("examples/contest/solutions/time_limit_exceeded", "e/accepted");
    env.copy("examples/contest/solutions/partially_accepted", "e/others");
    env.write("e/scan.py", include_str!("../../examples/solvers/accepted/scan.py"));
    let source = env.read("e/accepted/body.py");
    let grade = || without_landlock(&env, "grade e --cases s/1.in");

    env.write("e/accepted/body.py", source.replace('\n', "\r\n"));
    env.run(grade(), "", 0).stdout_has("3 AC");
    env.write("e/accepted/body.py", source + "import os\n");
    env.run(grade(), "", 2).stderr_has(REFUSAL);
}

#[test]
fn on_a_terminal_only_a_yes_lets_the_job_run() {
    if !have("python") {
        return;
    }
    let env = env_with_class();
    for (answer, code) in [("\n", 2), ("no\n", 2), ("Y\n", 0)] {
        // Open a pseudo-terminal. What is written to `keyboard`, baem reads from `terminal`.
        let keyboard = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        pty::unlockpt(&keyboard).unwrap();
        let name = pty::ptsname(&keyboard, Vec::new()).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let terminal = rustix::fs::open(name, flags, Mode::empty()).unwrap();
        let mut keyboard = File::from(keyboard);
        keyboard.write_all(answer.as_bytes()).unwrap();

        let mut grade = without_landlock(&env, "grade c --cases s/1.in --quiet");
        grade.stdin(terminal.try_clone().unwrap()).stderr(terminal);
        assert_eq!(grade.output().unwrap().status.code(), Some(code), "{answer:?}");
        assert_eq!(env.path("ran").exists(), code == 0);
    }
}
