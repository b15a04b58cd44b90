//! Snapshot tests of the commands that run solvers.

use super::transcript::Transcript;
use crate::support::SAMPLE_SOLVER;
use crate::toolchains::have;

/// Limits generous enough that results are reproducible on a busy machine.
const GENEROUS_LIMITS: &str = "--time-limit 20s --shrink-time 5m";

/// Grades on one case. `--trust-answers` disables the diagnosis, which is uninformative for a
/// single case.
const ONE_CASE_FLAGS: &str = "--cases s/1.in --trust-answers --time-limit 20s --report r";

/// Grades sources on the first sample, whose answer is 9.
fn grade_sources(transcript: &mut Transcript, sources: &[(&str, &str)]) {
    for (name, source) in sources {
        transcript.given(&format!("class/{name}"), source);
    }
    transcript.run(&format!("baem grade class {ONE_CASE_FLAGS} --memory-limit 32M"));
}

#[test]
fn grading() {
    let mut transcript = Transcript::new();
    transcript.scripts(&[
        ("right", SAMPLE_SOLVER),
        ("nine", "echo 9"),
        ("wrong_answer/nine", "echo 9"),
        ("run_time_error/right", SAMPLE_SOLVER),
    ]);
    transcript.given("class/a.swift", "");
    transcript.given("notes.txt", "");
    transcript.run("baem grade right nine class --cmd 'echo 21' --cases s --report r");
    transcript.report("r");
    transcript.run("baem grade nine --first-failure --report r");
    transcript.list("r");
    transcript.run(
        r#"head -n 4 r/runs.csv
        baem grade right wrong_answer/nine --cases s
        baem grade wrong_answer/nine class --cases s --report r
        baem grade run_time_error/right --cases s --report r
        baem grade class --cases s --report r
        baem grade class/a.swift --cases s --report r
        baem grade class --include '*.py'
        baem grade s notes.txt nowhere
        baem grade --cmd '' --cmd "echo 'open" --cmd no-such-program
        BAEM_CACHE_DIR=notes.txt/cache baem grade right --cases s --report r"#,
    );
    transcript.check("grade");
}

#[test]
fn verdicts_and_notes() {
    let mut transcript = Transcript::new();
    let scripts = [
        ("empty", ""),
        ("label", "echo time: 9"),
        ("controls", r"printf '\033[1m8\n7'"),
        ("long", "seq 100 200"),
        ("exits", "echo 9; exit 3"),
        ("complains", "echo oops >&2; exit 1"),
        ("segv", "kill -SEGV $$"),
        ("fpe", "kill -FPE $$"),
        ("ill", "kill -ILL $$"),
        ("abort", "kill -ABRT $$"),
        ("signal-40", "kill -40 $$"),
        ("to-file", "echo 9 > output.txt"),
        ("floods", "exec yes"),
        ("many-files", "seq 5000 | xargs touch"),
        ("forks", "for i in $(seq 100); do sleep 600 & done; wait"),
    ];
    transcript.scripts(&scripts);
    transcript.given("no-interpreter", "#!/no/such/shell\n");
    transcript.scripts(&[("spins", "while :; do :; done"), ("sleeps", "exec sleep 600")]);
    transcript.run(&format!(
        "chmod +x no-interpreter
        baem grade {} no-interpreter {ONE_CASE_FLAGS}
        baem grade sleeps --cases s/1.in --time-limit 0.2s --report r
        baem grade spins --time-limit 50ms --report r
        sed -n 4,5p r/runs.csv
        baem grade exits --cases s --report r",
        scripts.map(|(name, _)| name).join(" ")
    ));
    transcript.check("verdicts");
}

#[test]
fn c_and_cpp() {
    if !(have("c") && have("c++")) {
        return;
    }
    let mut transcript = Transcript::new();
    transcript.mask(r"(\w+\.c:1):\d+: ((?:fatal )?error): [^;\n]*", "$1: $2: [gcc's words]");
    let c = |body: &str| format!("#include <stdio.h>\nint main() {{ int n = 0; {body} }}");
    let reads =
        |file| c(&format!("freopen({file:?}, \"r\", stdin); scanf(\"%d\", &n); puts(\"0\");"));
    transcript.env.write("class/huge.c", vec![b' '; 5 << 20]);
    grade_sources(
        &mut transcript,
        &[
            ("broken.c", "int main() { return x; }"),
            ("cpp.c", "#include <iostream>\nint main() {}"),
            ("empty.c", ""),
            ("comments.c", "// int main() {}"),
            ("local.c", &reads("input.txt")),
            ("absolute.c", &reads("C:/boj/input.txt")),
            (
                "memory.c",
                "volatile char a[99 << 20]; int main() { for (int i = 0; i < sizeof a; i += 999) a[i] = 1; }",
            ),
            (
                "throws.cpp",
                "#include <stdexcept>\nint main() { throw std::out_of_range(\"no turn\"); }",
            ),
        ],
    );
    transcript
        .run("baem shrink class/broken.c s/1.in \n baem stress class/broken.c --seed 1 --report r");
    transcript.check("notes_c");
}

#[test]
fn python() {
    if !have("python") {
        return;
    }
    let mut transcript = Transcript::new();
    grade_sources(
        &mut transcript,
        &[
            ("right.py", "print(9)"),
            ("syntax.py", "\nreturn 9"),
            ("raises.py", "\nraise ValueError('no turn')"),
            ("empty.py", ""),
            ("local.py", "open('input.txt')"),
            ("memory.py", "raise MemoryError"),
        ],
    );
    // This solver would print 8 if it ran inside a Python that baem reuses between runs, where it
    // has a parent stack frame. The snapshot shows 9, so baem started a new process.
    transcript.given("hosted.py", "import sys\nprint(8 if sys._getframe().f_back else 9)");
    transcript
        .run("baem grade hosted.py --cases s --time-limit 20s --report r \n cat r/summary.csv");
    transcript.check("notes_python");
}

#[test]
fn java() {
    if !have("java") {
        return;
    }
    let mut transcript = Transcript::new();
    let main = |body| format!("class Main {{ public static void main(String[] a) {{\n{body} }} }}");
    grade_sources(
        &mut transcript,
        &[
            ("broken.java", &main("int n = 9")),
            ("throws.java", &main("throw new IllegalStateException(\"no turn\");")),
            ("long.java", &format!("public class {} {{}}", "A".repeat(300))),
        ],
    );
    transcript.mask("A{300}", "[300 letters]");
    transcript.check("notes_java");
}

/// Uses scripts that imitate each runtime's crash output, so that the notes do not depend on
/// installed versions.
#[test]
fn crashes_of_other_runtimes() {
    let mut transcript = Transcript::new();
    let crashes = [
        ("rust", r"thread \047main\047 panicked at main.rs:2:5:\nno turn\n"),
        ("go", r"panic: no turn\n\ngoroutine 1 [running]:\nmain.main()\n\t./main.go:4 +0x1d\n"),
        (
            "node",
            r"/x/main.js:3\n^\n\nTypeError: no turn\n    at f (/x/main.js:3:1)\n\nNode.js v20.0.0\n",
        ),
    ];
    for (name, text) in crashes {
        transcript.scripts(&[(name, &format!("printf '{text}' >&2; exit 1"))]);
    }
    transcript.run(&format!("baem grade rust go node {ONE_CASE_FLAGS}"));
    transcript.check("notes_other");
}

#[test]
fn refusals_of_the_sandbox() {
    if !(have("sandbox") && have("python")) {
        return;
    }
    let mut transcript = Transcript::new();
    let reads = format!("open({:?})", transcript.env.path("s/1.ans"));
    grade_sources(&mut transcript, &[("reads.py", &reads), ("forks.py", "import os\nos.fork()")]);
    transcript.check("notes_sandbox");
}

#[test]
fn bad_language_files() {
    let mut transcript = Transcript::new();
    transcript.given("l.toml", "format = 2");
    transcript.run("baem doctor --languages l.toml");
    for table in [
        "[language.c]\ncolour = 1",
        "[language.ruby]\nendings = ['rb']",
        "[language.c]\nsource = 'a/b.c'",
        "[language]\nc.endings = ['c']\nd = { endings = ['c'], run = 'd' }",
        "[language.c]\nrun = '{folder}/main'",
        "[language.c]\nrun = 'main \"open'",
        "[language.c]\nrun = ''",
        "[language.c]\ndialect = 'lisp'",
        "[language.c]\nbuild_seconds = 0",
    ] {
        transcript.given("l.toml", &format!("format = 1\n{table}"));
        transcript.run("baem doctor --languages l.toml");
    }
    transcript.run("baem doctor --languages nowhere.toml");
    transcript.check("language_files");
}

/// These languages need only a shell. The first one works, and each other is broken in its own way.
const LANGUAGES: &str = r#"format = 1
[language]
shell = { endings = ["sh"], run = "/bin/sh {dir}/{source}", probe = "", time = { times = 2, plus = 1 } }
absent = { endings = ["a"], run = "no-such-tool {source}", install = "the tool" }
no-build = { endings = ["b"], build = "/bin/sh -c 'echo no libc >&2; exit 1'", run = "{dir}/main", probe = "" }
no-run = { endings = ["r"], run = "/bin/sh -c 'echo no runtime >&2; exit 1'", probe = "" }
killed = { endings = ["k"], build = "/bin/sh -c 'kill -SEGV $$'", run = "{dir}/main" }
silent = { endings = ["q"], build = "/bin/sh -c 'exit 4'", run = "{dir}/main" }
slow = { endings = ["w"], build = "/bin/sh -c 'while :; do :; done'", build_seconds = 1, run = "{dir}/main" }
stuck = { endings = ["t"], run = "false {source}" }
[tool]
false = { locate = ["--where"] }
"/bin/sh" = { version = ["-c", "echo shell 1.0"] }
"#;

#[test]
fn toolchains_that_are_missing_or_broken() {
    let mut transcript = Transcript::new();
    transcript.env.write("config/baem/languages.toml", LANGUAGES);
    for name in ["1.sh", "2.a", "3.a", "4.b", "5.r", "6.k", "7.q", "8.w", "9.t"] {
        transcript.given(&format!("class/{name}"), "echo 9");
    }
    transcript.run(
        "baem grade class --cases s/1.in --report r
        cat r/summary.csv
        baem grade class/2.a --cases s/1.in --report r
        baem stress class/2.a --seed 1 --report r
        baem shrink class/2.a s/1.in
        baem shrink class s/1.in",
    );
    transcript.check("toolchains");
}

/// An empty PATH and a lowered Landlock version make the output the same on every machine.
#[test]
fn reports_on_the_sandbox_and_toolchains() {
    if !have("sandbox") {
        return;
    }
    let mut transcript = Transcript::without_system_masks();
    transcript.mask(r"(/usr)?/bin/(da|ba)?sh\b", "[shell]");
    transcript.env.write("l.toml", LANGUAGES);
    transcript.scripts(&[("nine", "echo 9"), ("sleeps", "exec sleep 600")]);
    for (setting, command) in [
        ("BAEM_LANDLOCK_ABI=1 PATH=/none", "doctor --languages l.toml"),
        ("BAEM_LANDLOCK_ABI=0 PATH=/none", "doctor --no-cache | tail -n 13"),
        ("BAEM_PORTABLE=1 PATH=/none", "doctor | tail -n 4"),
        ("BAEM_LANDLOCK_ABI=0", "grade nine --cases s/1.in --report r"),
        ("BAEM_PORTABLE=1", "grade sleeps --cases s/1.in --time-limit 0.1s --report p"),
    ] {
        transcript.run(&format!("ulimit -s 8192; env {setting} $(command -v baem) {command}"));
    }
    transcript.show("r/about.csv r/report.html p/about.csv");
    transcript.check("system");
}

#[test]
fn stressing_known_mistakes() {
    if !have("c") {
        return;
    }
    let mut transcript = Transcript::new();
    transcript.env.copy("tests/fixtures/mistakes", "m");
    transcript.env.copy("tests/fixtures/faults", "faults");
    transcript.env.copy("examples/solvers/accepted", "accepted");
    transcript.run(&format!(
        "baem stress m/tail-first.c accepted/grid.c --seed 1 --runs 110 {GENEROUS_LIMITS} --add-to s --report r"
    ));
    transcript.report("r");
    transcript.list("s");
    transcript.run(&format!(
        "baem stress m/wall-far.c m/one-short.c m/right-is-r.c m/always-left.c --seed 1 {GENEROUS_LIMITS} --runs 100 --report r
        baem stress accepted/grid.c --family tiny --seed 5 --runs 3 --report r
        cat r/stress.csv
        baem stress faults/hundredth-turn-lost.c --no-patch --seed 1 --runs 100 {GENEROUS_LIMITS} --report r | sed '/^second/,$d'
        baem grade m/tail-first.c m/turns-mirrored.c --cases s --report r
        baem grade m/never-grows.c --report r
        baem shrink m/tail-first.c 003-sample {GENEROUS_LIMITS}
        baem shrink accepted/grid.c s/1.in"
    ));
    transcript.check("stress_known");
}

#[test]
fn stressing_other_faults() {
    let mut transcript = Transcript::new();
    transcript.mask(r"pid\d+", "[chance]");
    transcript.mask(r"seed \d+\n", "seed [chance]\n");
    transcript.scripts(&[("dice", "echo pid$$"), ("crashes", "exit 3")]);
    transcript.run(&format!("baem stress dice crashes --seed 1 {GENEROUS_LIMITS} --report r"));
    transcript.show("r/stress.csv");
    transcript.run(&format!(
        "baem stress dice --family max-n --seed 1 {GENEROUS_LIMITS} --report r > table
        cat r/stress.csv
        baem shrink dice s/1.in {GENEROUS_LIMITS}
        baem shrink --cmd ./crashes - {GENEROUS_LIMITS} < s/1.in
        baem stress dice {GENEROUS_LIMITS} --report r > table
        baem stress dice --family snail
        baem gen --family tiny --limits n=4 --out small
        baem stress dice --add-to small --limits boj
        baem stress dice --add-to s/1.in"
    ));
    transcript.check("stress_unknown");
}
