//! Tests resource limits and verdicts, with programs of the kinds that other graders have
//! misjudged.

use crate::batch::assert_results;
use crate::support::{SAMPLE, TestEnv, is_running};
use crate::toolchains::have;

/// Returns a C program with `body` as its `main`. The body may call `fill`, which writes to the
/// given number of MiB of memory and then sleeps. `fill` takes that number as a pointer, so that it
/// can be a thread's start function.
fn c_main(body: &str) -> Vec<u8> {
    let headers = ["pthread", "stdio", "stdlib", "string", "time", "unistd", "sys/stat"];
    let includes = headers.map(|header| format!("#include <{header}.h>\n"));
    let fill =
        "void *fill(void *mib) { long size = (long)mib << 20; volatile char *a = malloc(size);
        for (long i = 0; i < size; i += 4096) a[i] = 1; sleep(600); }";
    format!("{}{fill}\nint main() {{ {body} }}", includes.concat()).into_bytes()
}

/// Returns a C program that uses this much CPU time, and then prints the first sample's answer.
fn uses_cpu_for(milliseconds: u32) -> Vec<u8> {
    c_main(&format!("while (clock() < {milliseconds} * (CLOCKS_PER_SEC / 1000)); puts(\"9\");"))
}

#[test]
fn correct_solvers_pass_alongside_every_kind_of_failing_solver() {
    if !have("c") {
        return;
    }
    assert_results(
        "--time-limit 0.5s --memory-limit 32M --jobs 4",
        &[
            ("spins", b"echo 9; while :; do :; done", "TLE used more than 500ms of CPU time"),
            ("right.c", &uses_cpu_for(100), "AC"),
            ("sleeps", b"echo 9; sleep 600", "TLE was still sleeping"),
            ("floods", b"exec yes", "OLE printed more than 1M"),
            ("floods-stderr", b"exec yes >&2", "TLE …"),
            ("allocates.c", &c_main("fill((void *)200);"), "MLE needed more than 32M"),
            ("fails", b"echo 9; exit 3", "RE exit code 3"),
            ("crashes", b"kill -SEGV $$", "RE killed by SIGSEGV"),
            ("leaves-a-child", b"sleep 600 & echo 9", "AC"),
            ("silent", b"", "WA the output is empty"),
            ("binary", br"printf '\377\3768'", "WA"),
            ("no-newline", b"printf ' 9 '", "AC"),
            ("chatters", b"head -c 300000 /dev/zero >&2; echo 9", "AC"),
            ("pads", b"yes '' | head -n 100000; echo 9", "AC"),
            ("reads-to-the-end", b"cat > copy; touch copy && echo 9", "AC"),
        ],
    );
}

#[test]
fn the_stack_is_as_large_as_on_an_online_judge() {
    if !have("c") {
        return;
    }
    let deep = b"#include <stdio.h>\nint down(int n) { volatile int a[8] = {n}; return n ? down(n - 1) + a[1] : 9; }
        int main() { printf(\"%d\", down(1000000)); }";
    let large_array = c_main("volatile char a[20 << 20]; a[0] = 9; printf(\"%d\", a[0]);");
    let env = assert_results(
        "--time-limit 10s",
        &[("array.c", &large_array, "AC"), ("deep.c", deep, "AC")],
    );
    env.run(env.in_shell("ulimit -s 8192", "grade class --cases s --report small"), "", 2)
        .stderr_has("perhaps only because `ulimit -Hs` limits the stack to 8M");
    assert_eq!(env.rows("small/summary.csv", "verdict"), ["SKIP"; 2]);
}

#[test]
fn a_solver_that_ends_just_past_its_limit_is_not_passed() {
    if have("c") {
        assert_results(
            "--time-limit 0.2s",
            &[("late.c", &uses_cpu_for(205), "TLE used more than")],
        );
    }
}

#[test]
fn runs_that_wait_for_a_core_do_not_time_out() {
    if !have("c") {
        return;
    }
    let env = TestEnv::new();
    // Start so many runs per core that together they need twice the wall-time limit. Time spent
    // waiting for a core must not cause a time-out.
    let runs = 10 * std::thread::available_parallelism().unwrap().get().min(16);
    for case in 0..runs {
        env.write(&format!("s/{case}.in"), SAMPLE);
    }
    env.write("busy.c", uses_cpu_for(200));
    env.baem(&format!("grade busy.c --cases s --time-limit 0.3s --jobs {runs}"), 0);
}

#[test]
fn memory_of_threads_and_child_processes_counts_towards_the_limit() {
    if !have("c") {
        return;
    }
    let in_a_thread = "pthread_t t; pthread_create(&t, 0, fill, (void *)200); pthread_exit(0);";
    let in_children = "for (int i = 0; i < 4; i++) if (!fork()) fill((void *)20); sleep(600);";
    let shared =
        "volatile char *a = malloc(20 << 20); for (int i = 0; i < 20 << 20; i += 4096) a[i] = 1;
        for (int i = 0; i < 4; i++) if (!fork()) sleep(600); usleep(200000); puts(\"9\");";
    let fills_and_exits = b"volatile char a[40 << 20]; int main() { for (int i = 0; i < sizeof a; i += 4096) a[i] = 1; }";
    assert_results(
        "--time-limit 10s --memory-limit 32M --no-sandbox",
        &[
            ("thread.c", &c_main(in_a_thread), "MLE needed more than 32M"),
            ("children.c", &c_main(in_children), "MLE needed more than 32M"),
            ("shared.c", &c_main(shared), "AC"),
            ("at-once.c", fills_and_exits, "MLE needed more than 32M"),
        ],
    );
}

#[test]
fn baem_memory_is_not_charged_to_the_solver_and_unread_input_is_allowed() {
    let env = TestEnv::new();
    env.write("s/1.in", vec![b'1'; 64 << 20]);
    env.write("s/1.ans", "9");
    env.baem("grade --cmd 'echo 9' --cases s --trust-answers --memory-limit 16M", 0);
}

#[test]
fn files_threads_and_processes_are_limited_and_cleaned_up() {
    if !have("c") {
        return;
    }
    let threads =
        "pthread_t t; for (int i = 0; i < 1100; i++) pthread_create(&t, 0, fill, 0); sleep(600);";
    let nests_folders =
        "for (int i = 0; i < 3000; i++) { mkdir(\"deeper\", 0700); chdir(\"deeper\"); }";
    let disk_limit_result =
        "OLE left more than 64M, more than 4096 files or a folder that cannot be listed";
    assert_results(
        "--time-limit 10s",
        &[
            ("one-file", b"head -c 100000000 /dev/zero > big; echo 9", disk_limit_result),
            (
                "two-files",
                b"for f in a b; do head -c 40000000 /dev/zero > $f; done; echo 9",
                disk_limit_result,
            ),
            ("many-files", b"for f in $(seq 5000); do : > $f; done; echo 9", disk_limit_result),
            ("nests.c", &c_main(nests_folders), disk_limit_result),
            ("threads.c", &c_main(threads), "RE started more than 64 processes or 1024 threads"),
            ("forks", b"for i in $(seq 100); do sleep 600 & done; wait", "RE started more than 64"),
        ],
    );
}

#[test]
fn no_process_outlives_its_run() {
    for flag in ["", "--no-sandbox"] {
        let env = assert_results(
            &format!("--time-limit 0.3s {flag}"),
            &[
                ("leaves-a-child", b"sleep 600 & echo $!", "WA"),
                ("leaves-its-group", b"setsid sleep 600 & echo $!", "WA"),
                ("is-stopped", b"(sleep 600 & echo $!); exec yes ''", "OLE …"),
            ],
        );
        for child in env.rows("r/runs.csv", "actual") {
            assert!(!is_running(&child), "{flag}");
        }
    }
}

#[test]
fn a_grandchild_ends_with_a_run_that_times_out() {
    let env = TestEnv::with_samples();
    env.write("pid", "");
    env.script("waits", r#"(setsid sleep 600 & echo $! > "$1"); sleep 600"#);
    env.baem(
        "grade --cmd './waits pid' --cases s/1.in --time-limit 0.3s --no-sandbox --report r",
        1,
    );
    assert_eq!(env.rows("r/runs.csv", "verdict"), ["TLE"]);
    assert!(!is_running(&env.read("pid")));
}
