//! Tests the feedback pages that students get.

use std::io::{Cursor, Read};

use serde_json::Value;

use super::{PASSES_TWO_OF_FIVE, correct_source, env_with_five_cases};
use crate::browser::Browser;
use crate::support::{TestEnv, zip_of};
use crate::toolchains::have;

/// Returns the input that a page shows, if it shows one.
fn input_on(page: &str) -> Option<&str> {
    let (_, rest) = page.split_once(r#"<pre class="input""#)?;
    Some(rest.split_once("</pre>")?.0)
}

#[test]
fn no_page_holds_another_student_or_a_secret_case() {
    if !["c", "c++", "java", "python"].into_iter().all(have) {
        return;
    }
    let env = TestEnv::new();
    env.copy("examples/class", ".");
    env.copy("cases/contest", "s");
    // Each of these solvers passes the samples, and then tries to leak a secret case through its
    // output or an exception.
    let passes_samples = "import sys\nt = sys.stdin.read()\nknown = {'6\\n3\\n3 4': 9, '10\\n4\\n1 ': 21, '10\\n5\\n1 ': 13}\n\
        if t[:7] in known:\n    print(known[t[:7]])\n    sys.exit()\n";
    for (student, rest) in
        [("H_108", "print(t)"), ("I_109", "raise ValueError(' '.join(t.split()))")]
    {
        env.write(
            &format!("download/Student {student}_assignsubmission_file/a.py"),
            format!("{passes_samples}{rest}"),
        );
    }
    env.write(
        "worksheet.csv",
        env.read("worksheet.csv")
            + "Participant 108,Student H,,,20,,,-,\nParticipant 109,Student I,,,20,,,-,\n",
    );
    env.baem("grade download --students --roster worksheet.csv --feedback --cases s --report r", 1);
    let normalized_words = |text: &str| {
        let spaced = text.replace("\\\\n", " ").replace("\\n", " ");
        format!(
            " {} ",
            spaced
                .split(|letter: char| !letter.is_alphanumeric())
                .filter(|word| !word.is_empty())
                .collect::<Vec<_>>()
                .join(" ")
        )
    };
    let cases = env.files("s").into_iter();
    let secret_cases = cases.filter(|(name, _)| name.ends_with(".in") && !name.contains("sample"));
    let secret_cases: Vec<_> = secret_cases
        .map(|(name, text)| (name, normalized_words(str::from_utf8(&text).unwrap())))
        .collect();
    let pages = env.files("r/feedback");
    assert_eq!(secret_cases.len(), 97);
    assert_eq!(pages.len(), 9);
    let mut counterexamples = 0;
    for (path, page) in pages {
        let student = &path[.."Student A".len()];
        let page = String::from_utf8(page).unwrap();
        assert!(path.contains("_assignsubmission_") && path.ends_with("/feedback.html"));
        let named = ('A'..='I').map(|letter| format!("Student {letter}"));
        assert_eq!(Vec::from_iter(named.filter(|name| page.contains(name))), [student], "{path}");
        let page_words = normalized_words(&page);
        for (name, secret) in &secret_cases {
            assert!(
                !page_words.contains(secret) && !page.contains(&name[..name.len() - 3]),
                "{name} in {path}"
            );
        }
        if let Some(input) = input_on(&page) {
            assert!(input.matches('\n').count() <= 12, "{input}");
            counterexamples += 1;
        }
    }
    assert_eq!(counterexamples, 4);
    let comments = normalized_words(&env.read("r/gradebook.csv"));
    assert!(
        comments.contains("ValueError")
            && !secret_cases.iter().any(|(_, secret)| comments.contains(secret))
    );
}

#[test]
fn names_are_escaped_in_pages_file_names_and_the_gradebook() {
    if !have("python") {
        return;
    }
    let env = env_with_five_cases();
    let names = ["../<img src=x>", "=A1", "a:b", "A?B", "CON", &"가".repeat(200)];
    let rows = names.iter().map(|name| format!("{name},,\n"));
    env.write("list.csv", format!("name,score,comment\n{}", rows.collect::<String>()));
    env.write("c/img src x.py", "print('</script><b>')");
    env.baem("grade c --students --roster list.csv --feedback --cases s --report r", 1);
    let truncated_name = "가".repeat(45) + ".html";
    let files =
        ["A-B-2.html", "A1.html", "CON_.html", "a-b.html", "img src-x-.html", &truncated_name];
    assert_eq!(env.names("r/feedback"), files);
    assert_eq!(env.rows("r/gradebook.csv", "name")[..2], names[..2]);
    if have("browser") {
        let page = &mut Browser::open(&env.path("r/feedback/img src-x-.html"));
        assert_eq!(page.texts("header p, .actual"), [names[0], "</script><b>"]);
        assert_eq!(page.texts("img, b"), [""; 0]);
        page.assert_quiet();
    }
}

#[test]
fn feedback_for_canvas_opens_under_the_name_of_the_students_own_file() {
    if !have("python") {
        return;
    }
    let env = env_with_five_cases();
    let cell = serde_json::json!({ "cell_type": "code", "source": correct_source() });
    let notebook = serde_json::json!({ "cells": [cell], "metadata": {}, "nbformat": 4 });
    let files = [
        ("가_LATE_31_899_report.pdf", b"%PDF-1.4".to_vec()),
        ("가_LATE_31_900_snake.py", correct_source().into()),
        ("나_32_901_hw.zip", zip_of(&[("b.py", PASSES_TWO_OF_FIVE)])),
        ("다_33_902_hw.ipynb", notebook.to_string().into()),
        ("라_34_903_hw.pdf", b"%PDF-1.5".to_vec()),
        ("마_35_904_wrong.py", PASSES_TWO_OF_FIVE.into()),
    ];
    env.write("c.zip", zip_of(&files));
    env.baem("grade c.zip --students --feedback --cases s --report r", 1)
        .stderr_has("the feedback of 1 student (라)");
    let names = [
        "34_라.html",
        "가_LATE_31_900_feedback.txt",
        "나_32_901_feedback.zip",
        "다_33_902_feedback.ipynb",
        "마_35_904_feedback.txt",
    ];
    assert_eq!(env.names("r/feedback"), names);

    let text = env.read("r/feedback/마_35_904_feedback.txt");
    assert!(text.trim_start_matches('\u{FEFF}').lines().all(|line| line.starts_with('#')));
    for part in [
        "# Your mark is 40 of 100 points.\n",
        "# - wrong answer: 3 cases\n",
        "# Input\n",
        "# # # #",
    ] {
        assert!(text.contains(part), "{part} in {text}");
    }

    let zip = env.files("r/feedback").remove(names[2]).unwrap();
    let mut page = String::new();
    let mut archive = zip::ZipArchive::new(Cursor::new(zip)).unwrap();
    archive.by_name("feedback.html").unwrap().read_to_string(&mut page).unwrap();
    assert!(page.contains("Your mark is 40 of 100 points."));

    let notebook: Value =
        serde_json::from_str(&env.read("r/feedback/다_33_902_feedback.ipynb")).unwrap();
    assert_eq!(notebook["cells"][0]["source"][2], "    Your mark is 100 of 100 points.\n");
}

#[test]
fn a_student_is_told_nothing_that_only_the_teacher_can_act_on() {
    if !have("python") {
        return;
    }
    let env = env_with_five_cases();
    env.write("c/kim.py", "print(open('input.txt').read())");
    env.write("c/lee.rs", "fn main() {}");
    env.write("mine.toml", "format = 1\n[language.rust]\nbuild = 'no-such-rustc {source}'\n");
    env.baem("grade c --students --feedback --languages mine.toml --cases s --report r", 1);
    assert!(env.read("r/grades.csv").contains("--input-file"));
    let page = env.read("r/feedback/kim.html");
    assert!(page.contains("standard input") && !page.contains("--input-file"));

    let page = env.read("r/feedback/lee.html");
    assert!(page.contains("There is no mark yet.") && page.contains("on the grading side"));
    assert!(!page.contains("no-such-rustc"));
}
