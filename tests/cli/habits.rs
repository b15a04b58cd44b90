//! Tests that `grade` handles sources as people really write them: with unusual file names, in old
//! encodings, reading from local files, or printing debug output.

use encoding_rs::EUC_KR;

use crate::batch::assert_results;
use crate::support::{SAMPLE, TestEnv};
use crate::toolchains::have;

const MAIN: &str = "public static void main(String[] args) throws Exception";
/// Java code that reads the first number and adds 3. The first sample starts with 6, so this prints
/// its answer, 9. Most solvers in this file use the same trick.
const READS_IN_JAVA: &str = "System.out.print(new java.util.Scanner(System.in).nextInt() + 3);";

/// Encodes `text` in CP949, the legacy encoding of Korean Windows.
fn cp949(text: &str) -> Vec<u8> {
    EUC_KR.encode(text).0.into_owned()
}

#[test]
fn sources_in_a_study_groups_repository_are_graded_and_other_files_are_ignored() {
    if !(have("python") && have("c")) {
        return;
    }
    let env = TestEnv::new();
    env.write("s/1.in", SAMPLE);
    env.write("모임/김/[골드4] 3190 (뱀) #2.py", "print(9)");
    env.write("모임/박/3190.c", "int puts(const char *); int main() { puts(\"9\"); }");
    env.write("모임/이/3190.c", "int puts(const char *); int main() { puts(\"8\"); }");
    env.write("모임/최/3190.swift", "print(9)");
    env.write("모임/최/README.md", "# 뱀");
    env.write("모임/최/3190.png", b"\x89PNG");
    let before = env.files("모임");
    env.baem("grade 모임 --cases s --report r", 1)
        .stderr_has("1 solver skipped: baem has no commands for swift");
    assert_eq!(
        env.rows("r/summary.csv", "solver verdict"),
        [
            "모임/김/[골드4] 3190 (뱀) #2.py AC",
            "모임/박/3190.c AC",
            "모임/이/3190.c WA",
            "모임/최/3190.swift SKIP"
        ]
    );
    assert_eq!(env.files("모임"), before);
}

#[test]
fn java_is_run_whatever_its_classes_are_called() {
    if !have("java") {
        return;
    }
    let main = format!("{MAIN} {{ {READS_IN_JAVA} }}");
    let korean = format!("package 백준.구현;\n// it's mine\npublic class 뱀 {{ {main} }}");
    let main_in_second_class = format!("\u{FEFF}class Cell {{}}\r\nclass Game {{ {main} }}");
    let interface = format!("/* don't */ public class Cell {{}} interface Game {{ {main} }}");
    let reserved_package = format!("package java.boj; public class Snake {{ {main} }}");
    assert_results(
        "",
        &[
            ("3190.java", &cp949(&korean), "AC"),
            ("later.JAVA", main_in_second_class.as_bytes(), "AC"),
            ("interface.java", interface.as_bytes(), "AC"),
            ("reserved.java", reserved_package.as_bytes(), "AC"),
            ("no-main.java", b"class Main {}", "RE …Main method not found"),
            ("comments.java", b"// class Main {}", "RE …the file holds only comments"),
        ],
    );
}

#[test]
fn c_and_cpp_are_accepted_in_every_encoding_and_extension() {
    if !(have("c") && have("c++")) {
        return;
    }
    let source = "// 뱀\r\n#include <stdio.h>\r\nint main() { puts(\"9\"); }\r\n";
    let cpp = b"#include <iostream>\nint main() { std::cout << 9; }";
    assert_results(
        "",
        &[
            ("cp949.cc", &cp949(source), "AC"),
            ("bom.c++", format!("\u{FEFF}{source}").as_bytes(), "AC"),
            ("cr.cxx", source.replace('\n', "").as_bytes(), "AC"),
            ("upper.CPP", source.as_bytes(), "AC"),
            ("upper.C", source.as_bytes(), "AC"),
            ("cpp.c", cpp, "CE cpp.c:1:…iostream…this is C++ saved as `.c`"),
            ("empty.cpp", b"", "CE undefined reference to `main'; the file is empty"),
            ("comments.c", b"/* int main() {} */", "CE …the file holds only comments"),
            ("no-main.c", b"int solve() { return 9; }", "CE undefined reference to `main'"),
            ("header.cpp", b"#include \"stdafx.h\"", "CE header.cpp:1:…stdafx.h: No such file"),
        ],
    );
}

#[test]
fn python_is_accepted_in_every_encoding_and_empty_sources_are_reported() {
    if !have("python") {
        return;
    }
    assert_results(
        "",
        &[
            ("declared.py", &cp949("# coding: cp949\n뱀 = 9\nprint(뱀)"), "AC"),
            ("cp949.py", &cp949("# 뱀\r\nprint(9)\r\n"), "AC"),
            ("bom.py", b"\xEF\xBB\xBFprint(9)", "AC"),
            ("by-name.py", b"print(int(open('/dev/stdin').readline()) + 3)", "AC"),
            ("empty.py", b"", "WA the output is empty; the file is empty"),
            ("comments.py", b"# print(9)", "WA the output is empty; the file holds only"),
            ("module.py", b"import snake_tools", "RE …No module named 'snake_tools' (line 1)"),
        ],
    );
}

#[test]
fn javascript_may_read_stdin_in_any_of_its_ways() {
    if !have("javascript") {
        return;
    }
    let source_reading_from =
        |from| format!("console.log(parseInt(require('fs').readFileSync({from})) + 3)");
    let readline = b"require('readline').createInterface({ input: process.stdin })
        .once('line', line => console.log(+line + 3))";
    let module = b"import fs from 'fs'; console.log(parseInt(fs.readFileSync(0)) + 3)";
    assert_results(
        "",
        &[
            ("absolute.js", source_reading_from("'/dev/stdin'").as_bytes(), "AC"),
            ("relative.js", source_reading_from("'./dev/stdin'").as_bytes(), "AC"),
            ("descriptor.cjs", source_reading_from("0").as_bytes(), "AC"),
            ("readline.js", readline, "AC"),
            ("module.mjs", module, "AC"),
        ],
    );
}

#[test]
fn local_input_file_is_reported_and_can_be_provided() {
    if !(have("c") && have("java") && have("python") && have("javascript")) {
        return;
    }
    let c = b"#include <stdio.h>\nint main() { int n = 0;
        freopen(\"input.txt\", \"r\", stdin); scanf(\"%d\", &n); printf(\"%d\", n + 3); }";
    let java = format!(
        "class Main {{ {MAIN} {{ System.setIn(new java.io.FileInputStream(\"res/뱀.txt\")); {READS_IN_JAVA} }} }}"
    );
    let python = b"import sys\nsys.stdin = open('./input.txt')\nprint(int(input()) + 3)";
    let reads_beside_script =
        b"console.log(parseInt(require('fs').readFileSync(__dirname + '/input.txt')) + 3)";
    let solvers = [
        ("freopen.c", &c[..], "WA reads the local file `input.txt`…`--input-file input.txt`"),
        ("setIn.java", java.as_bytes(), "RE …`--input-file res/뱀.txt`"),
        ("open.py", python, "RE …(line 2); reads the local file…`--input-file ./input.txt`"),
        ("beside.js", reads_beside_script, "RE …`--input-file input.txt`"),
    ];
    assert_results("", &solvers);
    assert_results(
        "--input-file input.txt --input-file res/뱀.txt",
        &solvers.map(|(name, source, _)| (name, source, "AC")),
    );
    TestEnv::new()
        .baem("grade --cmd true --input-file ../input.txt", 2)
        .stderr_has("give a path within the solver's working folder");
}

#[test]
fn the_note_mentions_a_local_file_only_if_that_file_causes_the_failure() {
    if !(have("c") && have("javascript")) {
        return;
    }
    let c_source = |start: &str| {
        format!(
            "#include <stdio.h>\nint main() {{ int n = 5;\n{start}\nscanf(\"%d\", &n); printf(\"%d\", n + 3); }}"
        )
    };
    let guarded = c_source("#ifndef ONLINE_JUDGE\nfreopen(\"input.txt\", \"r\", stdin);\n#endif");
    let absolute = c_source(r#"freopen("C:\\boj\\input.txt", "r", stdin);"#);
    let output = c_source(r#"freopen("output.txt", "w", stdout);"#);
    let by_platform = b"const path = process.platform == 'linux' ? '/dev/stdin' : 'input.txt';
        console.log(parseInt(require('fs').readFileSync(path)))";
    assert_results(
        "",
        &[
            ("guarded.c", guarded.replace("+ 3", "+ 4").as_bytes(), "WA"),
            (
                "commented.c",
                b"int puts(const char *); // open(\"input.txt\")\nint main() { puts(\"1\"); }",
                "WA it never reads its input",
            ),
            ("platform.js", by_platform, "WA"),
            ("absolute.c", absolute.as_bytes(), "WA reads the local file `C:…can offer only"),
            ("output.c", output.as_bytes(), "WA …writes the answer to the file `output.txt`"),
        ],
    );
}

#[test]
fn whitespace_is_ignored_and_debug_prints_are_reported() {
    if !have("python") {
        return;
    }
    let debug_print_result = "WA the right answer is there, with debug prints or a label";
    assert_results(
        "",
        &[
            ("no-newline.py", b"print(9, end='')", "AC"),
            ("space.py", b"print(9, '')", "AC"),
            ("stderr.py", b"import sys; print('Error', file=sys.stderr); print(9)", "AC"),
            ("label.py", b"print('time:', 9)", debug_print_result),
            ("board.py", b"print([0, 1]); print([1, 1]); print(9)", debug_print_result),
            (
                "counts-past.py",
                b"for t in range(int(input()) + 5): print(t)",
                "WA the output has debug prints or a label, and the answer in it, 10, is wrong",
            ),
        ],
    );
}
