//! Tests which text `--lang ko` translates into Korean, and which text must stay the same.

use crate::browser::Browser;
use crate::manual::run_doc_commands;
use crate::support::TestEnv;
use crate::toolchains::{have, have_example_toolchains};

/// Fails if a line has three English words in a row. Skips lines with a baem command or a
/// compiler's error, which are not translated.
#[track_caller]
fn assert_no_english_sentence(text: &str) {
    let is_word =
        |word: &&str| word.len() > 1 && word.chars().all(|letter| letter.is_ascii_lowercase());
    for line in text.lines().filter(|line| !line.contains("baem ") && !line.contains("error")) {
        let words: Vec<_> = line.split(' ').collect();
        assert!(!words.windows(3).any(|three| three.iter().all(is_word)), "{line}");
    }
}

#[test]
fn the_commands_in_the_korean_guides_print_no_english_sentence() {
    if !have_example_toolchains() {
        return;
    }
    for page in ["make-contest-data", "grade-a-class", "find-my-bug"] {
        let (_, printed) = run_doc_commands(&format!("docs/{page}.ko.md"));
        assert!(printed.contains("보고서: "), "{printed}");
        assert_no_english_sentence(&printed);
    }
}

#[test]
fn help_and_usage_errors_are_korean() {
    let env = TestEnv::new();
    let commands = "gen solve validate grade diff stress shrink replay audit check export merge doctor completions";
    for command in commands.split(' ').chain([""]) {
        let help = env.baem(&format!("{command} --help --lang ko"), 0);
        assert_no_english_sentence(&help.stdout_has("사용법:").stdout);
    }
    for arguments in [
        "grade",
        "grde",
        "grade a --nope",
        "gen --count 0",
        "gen --seed x",
        "export --format x --out y",
        "solve --write --mistake x",
        "stress a --runs",
        "grade a --include '['",
        "solve nothing.in",
        "gen --force --force",
        "gen --force=1",
    ] {
        let printed = env.baem(&format!("--lang=ko {arguments}"), 2);
        // Korean sentences end in `다`.
        assert_no_english_sentence(&printed.stderr_has("다").stderr);
    }
}

#[test]
fn language_precedence_is_flag_then_variable_then_locale() {
    let env = TestEnv::new();
    for (flag, variable, locale, word) in [
        ("", "", "ko_KR.UTF-8", "사용법"),
        ("", "", "de_DE.UTF-8", "Usage"),
        ("", "en", "ko_KR.UTF-8", "Usage"),
        ("", "ko", "C", "사용법"),
        ("--lang en", "ko", "ko_KR.UTF-8", "Usage"),
    ] {
        let mut command = env.command(&format!("--help {flag}"));
        command.env("BAEM_LANG", variable).env("LC_ALL", locale).env_remove("LANGUAGE");
        env.run(command, "", 0).stdout_has(word);
    }
    let mut command = env.command("gen --list");
    command.env("BAEM_LANG", "fr");
    env.run(command, "", 0).stderr_has("BAEM_LANG: `fr` is not en or ko");
}

#[test]
fn only_an_explicit_lang_flag_translates_sentences_in_files() {
    let env = TestEnv::with_samples();
    env.script("뱀", "exit 3");
    for lang in ["en", "ko"] {
        for (arguments, code) in [
            (format!("gen --count 12 --out {lang}/data"), 0),
            (format!("audit s --report {lang}/audit"), 1),
            (format!("grade 뱀 --cases s --report {lang}-grade"), 1),
        ] {
            let mut command = env.command(&arguments);
            command.env("BAEM_LANG", lang);
            env.run(command, "", code);
        }
    }
    assert_eq!(env.files("en"), env.files("ko"));
    env.assert_same_results("en-grade", "ko-grade");
    let printed = env.baem("grade 뱀 --cases s --report typed --lang ko", 1);
    assert_eq!(
        env.rows("typed/summary.csv", "verdict diagnosis note"),
        ["RE not known 프로그램이 비정상적으로 끝났습니다(종료 코드 3)"]
    );
    let table: Vec<_> = printed.stdout_has("RE 런타임 에러").stdout.lines().take(2).collect();
    assert_eq!(console::measure_text_width(table[0]), console::measure_text_width(table[1]));
}

#[test]
fn each_package_has_a_korean_statement_and_is_read_back() {
    let env = TestEnv::with_samples();
    for (format, file, text) in [
        ("kattis", "problem.html", "<h2>예제 입력 1</h2>"),
        ("kattis-2025", "statement/problem.ko.tex", "\\problemname{뱀}"),
        ("cms", "task.yaml", "primary_language: ko"),
    ] {
        env.baem(&format!("export --lang ko --format {format} --cases s --out {format}"), 0);
        assert!(env.read(&format!("{format}/{file}")).contains(text), "{format}");
        env.baem(&format!("validate {format}"), 0);
    }
}

#[test]
fn the_report_and_the_feedback_are_korean_in_a_browser() {
    if !have("browser") || !have_example_toolchains() {
        return;
    }
    let env = TestEnv::new();
    env.copy("examples/class/download", "download");
    env.baem("grade download --students --feedback --lang ko --report r", 1);
    let feedback = "feedback/Student C_103_assignsubmission_file/feedback.html";
    for (page, heading) in [("report.html", "baem 채점 보고서"), (feedback, "과제 피드백")]
    {
        let mut browser = Browser::open(&env.path(&format!("r/{page}")));
        assert_eq!(browser.texts("h1"), [heading]);
        assert_eq!(browser.eval("document.documentElement.lang"), "ko");
        let text = browser.eval("document.body.innerText").as_str().unwrap().to_owned();
        assert!(
            text.contains("WA 틀렸습니다")
                && text.contains("고치는 방법: ")
                && !text.contains("{$"),
            "{text}"
        );
        assert_no_english_sentence(&text);
        browser.assert_quiet();
    }
}
