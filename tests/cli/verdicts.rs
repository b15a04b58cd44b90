//! The verdict and the note for each way in which a solver can behave.

use rustix::process::{Pid, test_kill_process};

use crate::support::{Desk, SAMPLE};
use crate::toolchains::have;

/// Grades each solver on the first sample, whose answer is 9, and checks how its result starts.
#[track_caller]
fn assert_results(flags: &str, solvers: &[(&str, &[u8], &str)]) {
    let desk = Desk::new();
    desk.write("s/1.in", SAMPLE);
    let mut names = Vec::new();
    for (name, source, _) in solvers {
        match name.contains('.') {
            true => desk.write(name, source),
            false => desk.script(name, str::from_utf8(source).unwrap()),
        }
        names.push(*name);
    }
    let any_fails = solvers.iter().any(|(_, _, result)| *result != "AC");
    desk.baem(
        &format!("grade {} --cases s --report r {flags}", names.join(" ")),
        any_fails.into(),
    );
    let rows = desk.rows("r/summary.csv", "verdict note");
    assert_eq!(rows.len(), solvers.len());
    for (row, (name, _, result)) in rows.iter().zip(solvers) {
        assert!(row.starts_with(result), "{name}: {row}");
    }
}

#[test]
fn one_batch_survives_every_kind_of_failure() {
    assert_results(
        "--time-limit 0.3s",
        &[
            (
                "spins",
                b"echo 9; while :; do :; done",
                "TLE used more than 300ms of CPU time",
            ),
            ("sleeps", b"echo 9; sleep 600", "TLE was still sleeping"),
            ("floods", b"exec yes", "OLE printed more than 1M"),
            ("fails", b"echo 9; exit 3", "RE exit code 3"),
            ("crashes", b"kill -SEGV $$", "RE killed by SIGSEGV"),
            ("silent", b"", "WA the output is empty"),
            ("binary", br"printf '\377\3769'", "WA"),
            ("labels", b"echo time: 9", "WA"),
            ("no-newline", b"printf ' 9 '", "AC"),
            ("chatters", b"head -c 300000 /dev/zero >&2; echo 9", "AC"),
            ("pads", b"yes '' | head -n 100000; echo 9", "AC"),
            ("reads-to-the-end", b"cat > copy; echo 9", "AC"),
        ],
    );
}

#[test]
fn c_and_cpp_get_a_judges_stack_and_flags() {
    if !(have("c") && have("c++")) {
        return;
    }
    let large_array = b"#include <stdio.h>\nint main() { volatile char a[20 << 20]; a[0] = 9; printf(\"%d\", a[0]); }";
    let judge_only = b"#include <cstdio>\nint main() {\n#if defined ONLINE_JUDGE && defined BOJ\nputs(\"9\");\n#endif\n}";
    let fills_200_mib = b"volatile char a[200 << 20]; int main() { for (int i = 0; i < sizeof a; i += 4096) a[i] = 1; }";
    assert_results(
        "--time-limit 10s",
        &[
            ("stack.c", large_array, "AC"),
            ("flags.cc", judge_only, "AC"),
            ("memory.c", fills_200_mib, "MLE needed more than 128M"),
            (
                "typo.cpp",
                b"int main() {\n  return \xB9\xEC;\n}",
                "CE main.cpp:2:",
            ),
            ("empty.cpp", b"", "CE undefined reference to `main'"),
        ],
    );
}

#[test]
fn java_is_run_whatever_its_classes_are_called() {
    if !have("java") {
        return;
    }
    let main = "public static void main(String[] args)";
    let korean = format!(
        "package 백준.구현;\n// it's mine\npublic class 뱀 {{ {main} {{ System.out.print(9); }} }}"
    );
    let later =
        format!("\u{FEFF}class Cell {{}}\r\nclass Game {{ {main} {{ System.out.print(9); }} }}");
    let throws = format!("class Main {{ {main} {{\nargs[1] = null; }} }}");
    assert_results(
        "",
        &[
            ("3190.java", &encoding_rs::EUC_KR.encode(&korean).0, "AC"),
            ("later.java", later.as_bytes(), "AC"),
            (
                "throws.java",
                throws.as_bytes(),
                "RE exit code 1: java.lang.ArrayIndexOutOfBoundsException",
            ),
            (
                "typo.java",
                b"class Main {\nint x }",
                "CE Main.java:2: error",
            ),
        ],
    );
}

#[test]
fn python_errors_come_with_their_line() {
    if !have("python") {
        return;
    }
    assert_results(
        "",
        &[
            (
                "cp949.py",
                b"# coding: cp949\n\xB9\xEC = 9\nprint(\xB9\xEC)",
                "AC",
            ),
            (
                "syntax.py",
                b"x = 1\nx = = 2",
                "CE SyntaxError: invalid syntax (line 2)",
            ),
            (
                "index.py",
                b"x = []\n\nx[0]",
                "RE exit code 1: IndexError: list index out of range (line 3)",
            ),
        ],
    );
}

#[test]
fn a_language_gets_its_allowance_unless_told_otherwise() {
    if !have("python") {
        return;
    }
    let slow = b"import time\nwhile time.process_time() < 0.3: pass\nprint(9)";
    assert_results("--time-limit 0.1s", &[("slow.py", slow, "AC")]);
    assert_results(
        "--time-limit 0.1s --no-allowance",
        &[("slow.py", slow, "TLE")],
    );
}

#[test]
fn rust_errors_come_with_their_line() {
    if !have("rust") {
        return;
    }
    assert_results(
        "",
        &[
            (
                "panics.rs",
                b"fn main() {\npanic!(\"lost\") }",
                "RE exit code 101: panicked at main.rs:2:1: lost",
            ),
            (
                "typo.rs",
                b"fn main() {\nx }",
                "CE main.rs:2:1: error[E0425]",
            ),
        ],
    );
}

#[test]
fn no_process_outlives_its_run() {
    let desk = Desk::new();
    desk.write("s/1.in", SAMPLE);
    desk.script("leaves-a-child", "setsid sleep 600 & echo $!");
    desk.baem("grade leaves-a-child --cases s --report r", 1);
    let child = desk.rows("r/runs.csv", "actual")[0].parse().unwrap();
    assert!(test_kill_process(Pid::from_raw(child).unwrap()).is_err());
}
