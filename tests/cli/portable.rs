//! The runner of macOS and Windows, tried on Linux.

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{SAMPLE, Started, TestEnv, wait_for};
use crate::toolchains::have;

fn portable(env: &TestEnv, arguments: &str) -> std::process::Command {
    let mut command = env.command(arguments);
    command.env("BAEM_PORTABLE", "1");
    command
}

/// An orphan that was killed stays a zombie until the system collects it.
fn has_ended(pid: &str) -> bool {
    let status = std::fs::read_to_string(format!("/proc/{}/status", pid.trim()));
    !status.is_ok_and(|status| !status.contains("(zombie)"))
}

#[test]
fn it_gives_each_verdict_ends_children_and_says_what_it_lacks() {
    let env = TestEnv::new();
    env.write("s/1.in", SAMPLE);
    let orphan = env.path("orphan");
    let solvers = [
        ("read n; echo $((n + 3)); echo chatter >&2".into(), "AC"),
        (format!("sleep 60 & echo $! >{orphan:?}; echo 9"), "AC"),
        ("echo 8".into(), "WA"),
        ("while :; do :; done".into(), "TLE took more than 2s"),
        ("sleep 60".into(), "TLE took more than 2s"),
        (
            "head -c 2000000 /dev/zero".into(),
            "OLE printed more than 1M",
        ),
        ("echo oops >&2; exit 3".into(), "RE exit code 3: oops"),
        (
            "kill -SEGV $$".into(),
            "RE killed by SIGSEGV (bad memory access)",
        ),
    ];
    for (number, (body, _)) in solvers.iter().enumerate() {
        env.script(&number.to_string(), body);
    }
    let grade = "grade 0 1 2 3 4 5 6 7 --cases s --time-limit 2s --report r";
    let printed = env.run(portable(&env, grade), "", 1);
    assert_eq!(
        printed.stderr.matches("this system has no sandbox").count(),
        1
    );
    assert_eq!(
        env.rows("r/summary.csv", "verdict note"),
        solvers.map(|it| it.1)
    );
    assert_eq!(env.rows("r/summary.csv", "max_memory_kib"), [""; 8]);
    assert!(env.read("r/about.csv").contains("sandbox,off"));
    wait_for(|| has_ended(&env.read("orphan")));
}

#[test]
fn it_builds_grades_and_stresses() {
    if !(have("c") && have("java") && have("python")) {
        return;
    }
    let env = TestEnv::with_samples();
    env.copy("examples/solvers", "e");
    let grade = "grade e/accepted --exclude '*.rs' --exclude '*.cpp' --cases s --report r";
    env.run(portable(&env, grade), "", 0);
    assert_eq!(env.rows("r/runs.csv", "verdict mode"), ["AC fresh"; 9]);
    let stress = "stress e/wrong_answer/start_unmarked.c --seed 1 --shrink-time 5m";
    env.run(portable(&env, stress), "", 0)
        .stdout_has("start-unmarked");
}

#[test]
fn an_interrupt_ends_its_solver() {
    let env = TestEnv::with_samples();
    env.script(
        "waits",
        &format!("echo $$ >{:?}; exec sleep 60", env.path("pid")),
    );
    let mut baem = Started::quietly(&mut portable(
        &env,
        "grade waits --cases s/1.in --time-limit 1m",
    ));
    wait_for(|| std::fs::read_to_string(env.path("pid")).is_ok_and(|pid| pid.ends_with('\n')));
    kill_process(Pid::from_child(&baem.0), Signal::INT).unwrap();
    assert_eq!(baem.0.wait().unwrap().code(), Some(130));
    assert!(has_ended(&env.read("pid")));
}
