//! Generates a class of 40 solvers whose languages and bugs resemble those of published solutions.
//! Compares the time that baem takes to grade the class with the time of a loop that runs `oj test`
//! (from online-judge-tools) on each solver.

use std::path::Path;
use std::{env, fs};

use regex_lite::Regex;

use crate::env::{BenchEnv, BenchResult, median, real_python, seconds};
use crate::grading::{env_with_suite, oj_test};

const ROUNDS: usize = 3;

/// A (search, replacement) pair applied to a solver's source.
type Edit = (&'static str, &'static str);

/// Introduces a bug: the start cell is not marked as occupied by the snake.
const START_UNMARKED: Edit = ("board[1][1] = 1", "");
const NO_EDITS: &[Edit] = &[];
/// This set of edits and the next two change a solver's style, and keep it correct.
const WITH_VECTOR: &[Edit] = &[
    ("<queue>", "<queue>\n#include <vector>"),
    ("int board[102][102],", "vector<vector<int>> board(102, vector<int>(102));\nint"),
];
const WITH_LINEAR_SEARCH: &[Edit] = &[
    ("board[row][col] == 1", "bites(snake, row, col)"),
    (
        "    public static void main",
        "    static boolean bites(Deque<int[]> snake, int row, int col) {
        return snake.stream().anyMatch(cell -> cell[0] == row && cell[1] == col);
    }
    public static void main",
    ),
];
const WITH_SCANNER: &[Edit] = &[
    ("BufferedReader in = new BufferedReader(", "Scanner in = new Scanner("),
    ("readLine", "nextLine"),
];

/// A file name, the source of a correct solver, and how many solvers to make from that source with
/// each set of edits.
type SolverTemplate = (&'static str, &'static str, &'static [(usize, &'static [Edit])]);

/// The solvers of the class. 33 of them pass the samples, and five of those 33 fail the built-in
/// suite `contest`.
#[rustfmt::skip]
const CLASS: [SolverTemplate; 5] = [
    ("main.py", include_str!("class/solver.py"), &[
        (3, NO_EDITS),
        (3, &[("board[row][col] == 1", "(row, col) in snake")]),
        (2, &[("board[row][col] == 1", "any(r == row and c == col for r, c in snake)")]),
        (1, &[("import sys", "import pprint, sys")]),
        (1, &[START_UNMARKED]),
        (1, &[("while True", "while second < n * n")]),
        (1, &[("input = ", "sys.stdin = open('input.txt')\ninput = ")]),
        (1, &[("    snake.append", "    print(row, col)\n    snake.append")]),
        (1, &[("turns[int(second)]", "turns[second]")]),
    ]),
    ("main.cpp", include_str!("class/solver.cpp"), &[
        (1, NO_EDITS),
        (5, WITH_VECTOR),
        (1, &[("<queue>", "<algorithm>\n#include <cstring>\n#include <deque>\n#include <queue>")]),
        (1, &[("<iostream>\n#include <queue>", "<bits/stdc++.h>")]),
        (1, &[("#include <iostream>", "#pragma warning(disable : 4996)\n#include <iostream>")]),
        (1, &[START_UNMARKED]),
        (1, &[("int second;", "int second, time;")]),
        (1, &[("cout << second", "cout << \"time: \" << second")]),
    ]),
    ("Main.java", include_str!("class/Main.java"), &[
        (3, NO_EDITS),
        (2, WITH_LINEAR_SEARCH),
        (2, WITH_SCANNER),
        (1, &[START_UNMARKED]),
        (1, &[("while (true)", "while (second < 10000)")]),
        (1, &[("System.in", "new FileInputStream(\"input.txt\")")]),
        (1, &[("import java.util.*;", "")]),
    ]),
    ("main.js", include_str!("class/solver.js"), &[
        (1, &[("board[row][col] === 1", "snake.some(([r, c]) => r === row && c === col)")]),
        (1, &[("\"/dev/stdin\"", "0")]),
    ]),
    ("main.c", include_str!("../../examples/solvers/accepted/grid.c"), &[(1, NO_EDITS)]),
];

/// Writes the solvers into the folder `class`. Each source ends with a numbered comment, so that no
/// two are identical and baem has to build each of them.
pub fn write_class(env: &BenchEnv) -> BenchResult {
    for (file, source, variants) in CLASS {
        let edits_of_solvers = variants.iter().flat_map(|&(count, edits)| vec![edits; count]);
        for (number, edits) in edits_of_solvers.enumerate() {
            let mut edited = source.to_owned();
            for (old, new) in edits {
                assert!(edited.contains(old), "{file} lacks {old}");
                edited = edited.replace(old, new);
            }
            let comment = if file.ends_with(".py") { "#" } else { "//" };
            env.write(&format!("class/{number}-{file}"), &format!("{edited}{comment} {number}\n"))?;
        }
    }
    Ok(())
}

/// Times the grading of the class with baem and with `oj`.
///
/// If `BAEM_CLASSES` lists further folders of sources, those folders are timed too. If
/// `BAEM_BASELINE` gives the path of another baem binary, that binary is timed too.
pub fn compare_with_oj_loop() -> BenchResult {
    let env = env_with_suite("contest")?;
    write_class(&env)?;
    let extra_folders = env::var_os("BAEM_CLASSES");
    let folders = [env.path("class")].into_iter();
    let baseline = env::var("BAEM_BASELINE").ok();
    println!("seconds: baem  oj loop  ratio  baseline  ratio");
    for folder in folders.chain(extra_folders.iter().flat_map(env::split_paths)) {
        let grade = |binary: &str| {
            let line = format!("{binary} grade {} --cases cases --report report", folder.display());
            let time = seconds(|| env.run_allowing_findings(&line));
            fs::remove_dir_all(env.path("cache/baem"))?;
            fs::remove_dir_all(env.path("report"))?;
            time
        };
        let baem_time = median((0..ROUNDS).map(|_| grade("baem")).collect::<BenchResult<_>>()?);
        let baseline_time = baseline.as_deref().map_or(Ok(f64::NAN), grade)?;
        let oj_time = seconds(|| {
            for entry in fs::read_dir(&folder)? {
                build_and_test(&env, &entry?.path())?;
            }
            Ok(())
        })?;

        let name = folder.display();
        let loop_ratio = oj_time / baem_time;
        let baseline_ratio = baseline_time / baem_time;
        println!(
            "{baem_time:>13.1} {oj_time:>8.1} {loop_ratio:>6.1} {baseline_time:>9.1} {baseline_ratio:>6.2}  {name}"
        );
    }
    Ok(())
}

/// Builds a solver and runs `oj test` on it, with the flags and the time limits that baem uses. It
/// is not an error if the solver does not compile or fails a case.
fn build_and_test(env: &BenchEnv, source: &Path) -> BenchResult {
    let text = String::from_utf8_lossy(&fs::read(source)?).replace('\u{feff}', "");
    let last_capture_before_main = |pattern| -> BenchResult<_> {
        let before_main = text.split("void main").next().unwrap_or_default();
        let found = Regex::new(pattern)?.captures_iter(before_main).last();
        Ok(found.map(|captures| captures[1].to_owned()))
    };
    let extension = source.extension().unwrap_or_default().to_string_lossy();
    // To run a Java solver, find the class that has `main`, and the package of that class.
    let class = last_capture_before_main(r"(?m)^(?:public )?class (\w+)")?.unwrap_or("Main".into());
    let package =
        last_capture_before_main(r"(?m)^package (.+);")?.map_or(String::new(), |name| name + ".");
    let file = format!("built/{class}.{extension}");

    let (build, run, limit_seconds) = match &*extension {
        "c" => (Some("gcc -O2 -std=gnu11 -static -o built/main"), "built/main".into(), 1),
        "cpp" | "cc" => {
            (Some("g++ -O2 -std=gnu++17 -static -o built/main"), "built/main".into(), 1)
        }
        "java" => (
            Some("javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -d built"),
            format!("java -Xss64m -XX:+UseSerialGC -XX:-UsePerfData -cp built {package}{class}"),
            3,
        ),
        "py" => (None, format!("{} {file}", real_python()?), 5),
        "js" => (None, format!("node {file}"), 5),
        _ => return Err(format!("no commands for {}", source.display()).into()),
    };

    env.write(&file, &text)?;
    if build.is_none_or(|build| env.run(&format!("{build} {file}")).is_ok()) {
        oj_test(env, &run).args(["-t", &limit_seconds.to_string()]).status()?;
    }
    Ok(fs::remove_dir_all(env.path("built"))?)
}
