//! Tests the feedback pages that students get.

use serde_json::Value;

use super::{PASSES_TWO_OF_FIVE, correct_source, env_with_five_cases};
use crate::browser::Browser;
use crate::support::{TestEnv, zip_of};
use crate::toolchains::have;

fn page_data(page: &str) -> Value {
    let (_, rest) = page.split_once(r#"id="data">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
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
        for case in page_data(&page)["cases"].as_array().unwrap() {
            assert!(case["input"].as_str().unwrap().lines().count() <= 12, "{case}");
            counterexamples += 1;
        }
    }
    assert_eq!(counterexamples, 4);
    let comments = normalized_words(&env.read("r/gradebook.csv"));
    assert!(
        comments.contains("ValueError")
            && !secret_cases.iter().any(|(_, secret)| comments.contains(secret))
    );

    if have("browser") {
        let open =
            |student: &str| {
                Browser::open(&env.path(&format!(
                    "r/feedback/Student {student}_assignsubmission_file/feedback.html"
                )))
            };
        let page = &mut open("C_103");
        assert!(page.texts("header p")[0].ends_with("of 100 cases passed; wrong answer"));
        assert!(page.texts(".cause")[0].starts_with("apple-stays: "));
        assert_eq!(page.texts("figcaption"), ["The right game", "With apple-stays"]);
        page.assert_quiet();
        let code = open("E_105").texts("pre");
        assert!(code[0].starts_with("5 | ") && code[1].contains("snake.c:5:"), "{code:?}");
    }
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
        assert_eq!(page.texts("h2 bdi, .actual"), [names[0], "</script><b>"]);
        assert_eq!(page.texts("img, b"), [""; 0]);
        page.assert_quiet();
    }
}

#[test]
fn pages_for_canvas_have_the_ids_of_the_students_file() {
    if !have("python") {
        return;
    }
    let env = env_with_five_cases();
    let files =
        [("가_LATE_31_900_a.py", PASSES_TWO_OF_FIVE), ("나_32_901_b.py", &correct_source())];
    env.write("c.zip", zip_of(&files));
    env.baem("grade c.zip --students --feedback --cases s --report r", 1);
    assert_eq!(
        env.names("r/feedback"),
        ["가_LATE_31_900_feedback.html", "나_32_901_feedback.html"]
    );
}
