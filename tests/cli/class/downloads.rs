//! Tests the kinds of work that students hand in, as each learning platform packs them.

use serde_json::json;

use super::{PASSES_TWO_OF_FIVE, correct_source, env_with_five_cases};
use crate::support::{files_in, repository_path, zip_of};
use crate::toolchains::have;

type Files = Vec<(String, Vec<u8>)>;

fn example(folder: &str) -> Files {
    let folder = format!("examples/class/download/Student {folder}");
    files_in(&repository_path(&folder)).into_iter().collect()
}

fn file(name: &str, content: impl Into<Vec<u8>>) -> Files {
    vec![(name.into(), content.into())]
}

fn zipped(files: Files) -> Files {
    file("hw.zip", zip_of(&files))
}

/// Returns each kind of submission, with its score on the five cases and its verdict. The correct
/// solver includes the number `student`, so that its source is unique to that student.
fn submission_kinds(student: usize) -> [(Files, &'static str); 20] {
    let correct_source = || format!("{}NUMBER = {student}\n", correct_source());
    let java = example("A_101_assignsubmission_file");
    let cpp = example("C_103_assignsubmission_file");
    let without_folders = |files: &Files| -> Files {
        let name = |path: &str| path.rsplit('/').next().unwrap().to_owned();
        files.iter().map(|(path, text)| (name(path), text.clone())).collect()
    };
    let module = format!("def run():\n{}", textwrap::indent(&correct_source(), "    "));
    let cell = |code: &str| json!({ "cell_type": "code", "source": code });
    let notebook =
        |cells: &[&str]| json!({ "cells": Vec::from_iter(cells.iter().map(|code| cell(code))) });
    let grid = std::fs::read(repository_path("examples/solvers/accepted/grid.c")).unwrap();
    let c_project = [
        file("src/play.c", String::from_utf8(grid).unwrap().replace("main(", "play(")),
        file("src/main.c", "#include \"play.h\"\nint main(void) { play(); return 0; }"),
        file("include/play.h", "int play(void);"),
    ];
    let nested = (0..4).fold(file("a.py", correct_source()), |files, _| zipped(files));
    [
        (file("snake.py", correct_source()), "100 AC"),
        (file("snake.py", PASSES_TWO_OF_FIVE), "40 WA"),
        (file("snake.py.txt", correct_source()), "100 AC"),
        (
            [
                file("v1.py", PASSES_TWO_OF_FIVE),
                file("v2.py", correct_source()),
                file("v3.c", "oops main("),
            ]
            .concat(),
            "100 AC",
        ),
        (
            zipped(
                [java.clone(), file("bin/app/Main.class", "x"), file(".idea/a.py", "")].concat(),
            ),
            "100 AC",
        ),
        (without_folders(&java), "100 AC"),
        (
            zipped([cpp.clone(), file(".vs/a.c", ""), file("x64/Debug/log.txt", "")].concat()),
            "100 AC",
        ),
        (without_folders(&cpp), "100 AC"),
        (zipped(c_project.concat()), "100 AC"),
        ([file("run.py", "import main\nmain.run()"), file("main.py", &*module)].concat(), "100 AC"),
        (
            zipped(zipped(
                [
                    file("p/go.py", "from lib import game\ngame.run()"),
                    file("p/lib/game.py", &*module),
                ]
                .concat(),
            )),
            "100 AC",
        ),
        (file("a.ipynb", notebook(&["!pip list", &module, "run()"]).to_string()), "100 AC"),
        (
            file(
                "a.ipynb",
                notebook(&[PASSES_TWO_OF_FIVE, "some notes", &correct_source()]).to_string(),
            ),
            "100 AC",
        ),
        (file("풀이.md", format!("# 뱀\n\n```python\n{PASSES_TWO_OF_FIVE}```\n")), "40 WA"),
        // This solver moves the tail too early, so it fails the third sample and the full board.
        (example("D_104_assignsubmission_onlinetext"), "60 WA"),
        (example("E_105_assignsubmission_file"), "0 CE"),
        (file("report.pdf", "%PDF"), " SKIP"),
        (file("hw.zip", "not a zip"), " SKIP"),
        (nested, " SKIP"),
        (Vec::new(), "0 MISSING"),
    ]
}

/// Grades forty students. Each kind of submission and each name occurs twice. `row` returns a
/// student's roster line, and `entry` returns the path of a student's file in the download.
fn grade_forty_students(
    header: &str,
    row: impl Fn(usize) -> String,
    entry: impl Fn(usize, &str) -> String,
) -> crate::support::TestEnv {
    let env = env_with_five_cases();
    let kinds: Vec<_> = (0..40).map(|id| submission_kinds(id)[id % 20].clone()).collect();
    let files = (0..40).flat_map(|id| kinds[id].0.iter().map(move |file| (id, file)));
    let files: Vec<_> = files.map(|(id, (name, content))| (entry(id, name), content)).collect();
    env.write("download.zip", zip_of(&files));
    env.write("roster.csv", format!("{header}\n{}", (0..40).map(row).collect::<String>()));
    env.baem("grade download.zip --students --roster roster.csv --cases s --report r", 1)
        .stdout_has("40 students on 5 cases: 24 AC, 6 WA, 2 CE, 2 MISSING, 6 SKIP.")
        .stdout_has("report.pdf");
    let expected = (0..40).map(|id| format!("학생 {} {id} {}", id / 2, kinds[id].1));
    assert_eq!(env.rows("r/grades.csv", "student id score verdict"), Vec::from_iter(expected));
    let notes = env.rows("r/grades.csv", "note");
    let graded = env.rows("r/grades.csv", "graded_file");
    for (id, parts) in [
        (3, &["v1.py (WA, score 40)", "v3.c (CE, score 0)"][..]),
        (15, &["snake.c:5"]),
        (16, &["report.pdf", "is a document or a picture"]),
        (17, &["hw.zip: cannot be read as a zip"]),
        (18, &["hw.zip: lies within 3 other zips"]),
        (19, &["nothing was handed in"]),
    ] {
        assert!(parts.iter().all(|part| notes[id].contains(part)), "{}", notes[id]);
    }
    assert!(graded[3].ends_with("v2.py") && graded[10].ends_with("hw.zip/hw.zip/p/go.py"));
    env
}

fn have_class_toolchains() -> bool {
    ["c", "c++", "java", "python"].into_iter().all(have)
}

/// The expected mark for each kind of submission, out of 5, separated by spaces. A mark that is
/// held for the teacher to decide is empty.
const MARKS: &str = "5 2 5 5 5 5 5 5 5 5 5 5 5 2 3 0    0";

#[test]
fn moodle_download_produces_a_filled_in_worksheet() {
    if !have_class_toolchains() {
        return;
    }
    let header =
        "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments";
    let row = |id| {
        let status = if id % 20 == 19 { "No submission" } else { "Submitted" };
        format!("Participant {id},학생 {},{status},,5.00,-,\n", id / 2)
    };
    let env = grade_forty_students(header, row, |id, file| {
        let plugin = if file == "onlinetext.html" { "onlinetext" } else { "file" };
        // Rotate through three naming schemes: folders, folders as named by older Moodle releases,
        // and no folders.
        format!("학생 {}_{id}_assignsubmission_{plugin}{}{file}", id / 2, ["/", "_/", "_"][id % 3])
    });
    // Check that only marks and comments changed. Moodle's importer finds columns by title,
    // requires rows of equal width, and parses the identifier and the modification time.
    let gradebook = env.read("r/gradebook.csv");
    let roster = env.read("roster.csv");
    assert_eq!(gradebook.lines().next(), Some(header));
    let rows = |text: &str| -> Vec<Vec<String>> {
        csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
    };
    let mut filled = rows(&gradebook);
    let mut take_column = |column: usize| {
        Vec::from_iter(filled.iter_mut().map(|row| std::mem::take(&mut row[column])))
    };
    assert_eq!(take_column(3).join(" "), format!("{MARKS} {MARKS}"));
    let comments = take_column(6);
    assert_eq!(comments[0], "");
    assert_eq!(comments[19], "[baem] nothing was handed in");
    assert!(comments[15].starts_with("[baem] compile error; ") && !comments[15].contains('\n'));
    assert_eq!(filled, rows(&roster));
}

#[test]
fn canvas_download_produces_a_filled_in_gradebook() {
    if !have_class_toolchains() {
        return;
    }
    let header = "Student,ID,SIS User ID,SIS Login ID,Section,Snake (77),Current Score\n\
        ,,,,,Manual Posting,\n    Points Possible,,,,,5.00,(read only)";
    let row = |id| format!("학생 {},{id},2026{id:04},u{id},A,,12.50\n", id / 2);
    let env = grade_forty_students(header, row, |id, file| {
        let student_prefix = format!("학생{}{}_{id}", id / 2, if id == 1 { "_LATE" } else { "" });
        match file {
            "onlinetext.html" => format!("{student_prefix}_text.html"),
            // Canvas appends a number when the same file name is uploaded again.
            _ => format!("{student_prefix}_9{id}_{}", file.replace("Game.h", "Game-1.h")),
        }
    });
    assert_eq!(env.rows("r/grades.csv", "late")[..3], ["", "yes", ""]);
    // Canvas's importer requires the header first, the row of maximum points unchanged, and a dot
    // as the decimal separator.
    let marks = format!("{MARKS} {MARKS}");
    let rows = marks
        .split(' ')
        .enumerate()
        .map(|(id, mark)| row(id).replace("A,,", &format!("A,{mark},")));
    assert_eq!(env.read("r/gradebook.csv"), format!("{header}\n{}", rows.collect::<String>()));
}

#[test]
fn bad_zip_entry_affects_only_its_student_and_cannot_escape_the_zip() {
    if !have("python") {
        return;
    }
    let env = env_with_five_cases();
    let too_many_programs: Vec<_> =
        (0..31).map(|number| (format!("{number}.py"), PASSES_TWO_OF_FIVE)).collect();
    let source = correct_source();
    let with_well_named_program =
        [&too_many_programs[..], &[("boj3190.py".into(), &source)]].concat();
    let files = [
        ("3반/a/../../../escaped.py", correct_source().into_bytes()),
        ("3반/b.zip", zip_of(&[("../escaped.py", correct_source())])),
        ("3반/c/big.py", vec![b'#'; 5 << 20]),
        ("3반/d.7z", Vec::new()),
        ("3반/e.zip", zip_of(&too_many_programs)),
        ("3반/f.zip", zip_of(&with_well_named_program)),
        ("3반/g/wrong_answer/x.py", correct_source().into_bytes()),
        ("3반/README.md", Vec::new()),
    ];
    env.write("in/class.zip", zip_of(&files));
    env.baem("grade in/class.zip --students --cases s --report r", 1)
        .stderr_has("passed over as no student's work: in/class.zip/3반/README.md");
    let rows = env.rows("r/grades.csv", "student score held");
    assert_eq!(rows[..5], ["a", "b", "c", "d", "e"].map(|student| format!("{student}  unread")));
    assert_eq!(rows[5..], ["f 100", "g 100"]);
    let causes = [
        "a: the entry 3반/a/../../../escaped.py leads out of the zip",
        "b.zip: the entry ../escaped.py leads out of the zip",
        "c/big.py: the source is larger than 4M",
        "d.7z: is an archive that baem cannot open; only .zip is read",
        "e.zip: holds 31 programs, of which 31 were not tried",
    ];
    for (note, cause) in env.rows("r/grades.csv", "note").iter().zip(causes) {
        assert!(note.ends_with(cause), "{note}");
    }
    assert!(!env.names("").iter().any(|name| name.contains("escaped")));
}

#[test]
fn every_case_is_scored_and_resume_picks_up_late_and_changed_submissions() {
    if !have("python") {
        return;
    }
    let env = env_with_five_cases();
    let slow = "n = int(input())\nwhile n != 5: pass\nprint(5)";
    let class = [("20260001_가.py", PASSES_TWO_OF_FIVE), ("20260002_나.py", slow)];
    env.write("one.zip", zip_of(&class));
    let flags = "--students --cases s --report r --time-limit 200ms --no-allowance";
    env.baem(&format!("grade one.zip {flags}"), 1);
    assert_eq!(env.rows("r/grades.csv", "student id score"), ["가 20260001 40", "나 20260002 20"]);
    let runs = env.rows("r/runs.csv", "verdict mode");
    assert!(!runs.contains(&"WA warm".into()), "{runs:?}");

    let correct_source = correct_source();
    env.write(
        "two.zip",
        zip_of(&[(class[0].0, &*correct_source), class[1], ("다.py", PASSES_TWO_OF_FIVE)]),
    );
    env.baem(&format!("grade two.zip {flags} --resume"), 1).stderr_has("5 earlier results kept");
    assert_eq!(env.rows("r/grades.csv", "score"), ["100", "20", "40"]);
}

#[test]
fn an_error_in_a_helper_names_that_file() {
    if !have_class_toolchains() {
        return;
    }
    let env = env_with_five_cases();
    env.write("c/1/a.py", "import util\nutil.go()");
    env.write("c/1/util.py", "def go():\n    [][1]");
    env.write("c/2/a.c", "#include \"Util.h\"\nint main(void) {}");
    env.write("c/2/util.h", "\n\nint x = ;");
    env.write("c/3/A.java", "class A { public static void main(String[] a) { new B(); } }");
    env.write("c/3/Other.java", "class B {\n B() { throw new Error(); } }");
    env.baem("grade c --students --cases s --report r", 1);
    let notes = env.rows("r/grades.csv", "note");
    for (note, location) in notes.iter().zip(["util.py:2", "util.h:3", "Other.java:2"]) {
        assert!(note.contains(location), "{note}");
    }
}

#[test]
fn a_zip_is_searched_like_a_folder() {
    if !have("python") {
        return;
    }
    let env = env_with_five_cases();
    let correct_source = correct_source();
    let files = [
        ("c/a/x.py", &*correct_source),
        ("c/b/x.py", PASSES_TWO_OF_FIVE),
        ("c/b/env/pyvenv.cfg", ""),
        ("c/b/env/lib/y.py", ""),
        ("c/d/a.pdf", ""),
    ];
    env.write("c.zip", zip_of(&files));
    env.baem("grade c.zip --cases s --report r", 1)
        .stderr_has("c.zip/c/d: not graded: it holds no source in a known language, only a.pdf");
    assert_eq!(
        env.rows("r/summary.csv", "solver score"),
        ["c.zip/c/a/x.py 100", "c.zip/c/b/x.py 40"]
    );
}
