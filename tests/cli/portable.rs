//! Tests the *portable runner*, which starts solvers on macOS and Windows. These tests run on
//! Linux, where `BAEM_PORTABLE=1` selects that runner.

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{SAMPLE, Started, TestEnv, wait_for};
use crate::toolchains::have;

fn portable(env: &TestEnv, arguments: &str) -> std::process::Command {
    let mut command = env.command(arguments);
    command.env("BAEM_PORTABLE", "1");
    command
}

/// Whether the process has ended. A zombie counts as ended, since a killed orphan remains a zombie
/// until it is reaped.
fn has_ended(pid: &str) -> bool {
    let status = std::fs::read_to_string(format!("/proc/{}/status", pid.trim()));
    !status.is_ok_and(|status| !status.contains("(zombie)"))
}

#[test]
fn portable_runner_gives_each_verdict_kills_children_and_warns_of_limitations() {
    let env = TestEnv::new();
    env.write("s/1.in", SAMPLE);
    let orphan = env.path("orphan");
    let solvers = [
        ("read n; echo $((n + 3)); echo chatter >&2".into(), "AC"),
        (format!("sleep 60 & echo $! >{orphan:?}; echo 9"), "AC"),
        ("echo 8".into(), "WA"),
        ("while :; do :; done".into(), "TLE used more than 500ms of CPU time"),
        ("sleep 60".into(), "TLE took more than 1.5s"),
        ("head -c 2000000 /dev/zero".into(), "OLE printed more than 1M"),
        ("echo oops >&2; exit 3".into(), "RE exit code 3: oops"),
        ("kill -SEGV $$".into(), "RE killed by SIGSEGV (bad memory access)"),
    ];
    for (number, (body, _)) in solvers.iter().enumerate() {
        env.script(&number.to_string(), body);
    }
    let grade = "grade 0 1 2 3 4 5 6 7 --cases s --time-limit 500ms --report r";
    let printed = env.run(portable(&env, grade), "", 1);
    assert_eq!(printed.stderr.matches("this system has no sandbox").count(), 1);
    assert_eq!(env.rows("r/summary.csv", "verdict note"), solvers.map(|(_, result)| result));
    assert!(env.read("r/about.csv").contains("sandbox,off"));
    wait_for(|| has_ended(&env.read("orphan")));
}

#[test]
fn the_runner_measures_cpu_time_and_memory_and_raises_the_stack() {
    if !have("c") {
        return;
    }
    let env = TestEnv::new();
    env.write("s/1.in", SAMPLE);
    let source_touching_mib = |mib| {
        let touch = format!("for (int i = 0; i < {mib} << 20; i += 4096) a[i] = 1;");
        format!("volatile char a[1 << 29]; int main() {{ {touch} puts(\"9\"); }}")
    };
    let deep = "int f(int n) { volatile char a[64]; a[0] = 1; return n ? f(n - 1) * a[0] : 9; }";
    env.write("c/1.c", source_touching_mib(100));
    env.write("c/2.c", source_touching_mib(200));
    env.write("c/3.c", format!("{deep} int main() {{ printf(\"%d\", f(500000)); }}"));
    // This solver sleeps past the time limit but uses no CPU time, so it must pass.
    env.write("c/4.c", "int main() { usleep(2100000); puts(\"9\"); }");
    env.run(portable(&env, "grade c --no-sandbox --cases s --time-limit 2s --report r"), "", 1);
    assert_eq!(env.rows("r/summary.csv", "verdict"), ["AC", "MLE", "AC", "AC"]);
    let peak: u32 = env.rows("r/summary.csv", "max_memory_kib")[0].parse().unwrap();
    assert!((100..110).contains(&(peak / 1024)), "{peak}");
}

#[test]
fn the_support_folder_has_a_header_for_compilers_that_lack_it() {
    if !have("c++") {
        return;
    }
    let env = TestEnv::new();
    env.write("s/1.in", SAMPLE);
    // `-I` makes baem's header take precedence over GCC's, which would also include <future>.
    let build = "g++ -std=gnu++20 -I {support} -o main {source}";
    env.write("own.toml", format!("[language.'c++']\nbuild = '{build}'"));
    let main = "int main() { std::deque<std::optional<int>> a(9); std::cout << a.size(); }";
    env.write("c/a.cpp", format!("#include <bits/stdc++.h>\n{main}"));
    env.write("c/b.cpp", format!("#include <bits/stdc++.h>\nstd::future<int> f;\n{main}"));
    env.baem("grade c --cases s --languages own.toml --report r", 1);
    assert_eq!(env.rows("r/summary.csv", "verdict"), ["AC", "CE"]);
}

#[test]
fn the_runner_builds_grades_and_stresses() {
    if !(have("c") && have("java") && have("python")) {
        return;
    }
    let env = TestEnv::with_samples();
    env.copy("examples/solvers", "e");
    let grade = "grade e/accepted --exclude '*.rs' --exclude '*.cpp' --cases s --report r";
    env.run(portable(&env, grade), "", 0);
    assert_eq!(env.rows("r/runs.csv", "verdict mode"), ["AC fresh"; 9]);
    let stress = "stress e/wrong_answer/start_unmarked.c --seed 1 --shrink-time 5m --no-patch";
    env.run(portable(&env, stress), "", 0).stdout_has("start-unmarked");
}

#[test]
fn interrupting_baem_ends_the_running_solver() {
    let env = TestEnv::with_samples();
    env.script("waits", &format!("echo $$ >{:?}; exec sleep 60", env.path("pid")));
    let mut baem =
        Started::quietly(&mut portable(&env, "grade waits --cases s/1.in --time-limit 1m"));
    wait_for(|| std::fs::read_to_string(env.path("pid")).is_ok_and(|pid| pid.ends_with('\n')));
    kill_process(Pid::from_child(&baem.0), Signal::INT).unwrap();
    assert_eq!(baem.0.wait().unwrap().code(), Some(130));
    assert!(has_ended(&env.read("pid")));
}
