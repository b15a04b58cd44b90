//! Checks the feedback page that a student gets.

use super::{cells, clock_text, hue_of};
use crate::browser::{Browser, Screen};
use crate::replay::FULL_BOARD;
use crate::support::TestEnv;

/// Grades a class on two subtasks, with reports in English and in Korean. Kim's solver does not
/// mark the start cell as occupied, so it fails the second subtask. Lee's solver does not compile.
pub fn write_pages() -> TestEnv {
    let env = TestEnv::new();
    env.copy("cases/samples", "s/easy");
    env.write("s/hard/full.in", FULL_BOARD);
    env.write("s/hard/wall.in", "5\n0\n1\n9 D\n");
    env.write("s/subtasks.csv", "subtask,points,limits\neasy,40,\nhard,60,\n");
    env.copy("tests/fixtures/mistakes", "m");
    env.write("c/kim.c", env.read("m/start-unmarked.c"));
    env.write("c/lee.c", "int main() { deque <b> }\n");
    for language in ["en", "ko"] {
        let report = format!("--report {language} --lang {language}");
        env.baem(&format!("grade c --students --feedback --out-of 20 --cases s {report}"), 1);
    }
    env
}

pub fn check(env: &TestEnv, browser: &mut Browser) {
    the_mark_the_cause_and_the_board_need_no_script(env, browser);
    korean_breaks_only_between_words(env, browser);
    an_error_is_red_and_html_in_the_source_is_escaped(env, browser);
}

fn the_mark_the_cause_and_the_board_need_no_script(env: &TestEnv, browser: &mut Browser) {
    for screen in Screen::ALL {
        browser.visit(&env.path("en/feedback/kim.html"), screen);
        browser.assert_fits_width();
        assert_eq!(browser.texts(".mark"), ["Your mark is 8 of 20 points."]);
        assert_eq!(browser.texts("#results > .tally li"), ["wrong answer: 1 case"]);
        assert_eq!(
            browser.texts(".by-subtask td"),
            ["easy", "8 of 8", "3 of 3", "", "hard", "0 of 12", "1 of 2", "wrong answer: 1 case"]
        );
        assert!(browser.texts(".cause")[0].contains("Cell 1 1"));
        assert_eq!(hue_of(browser, ".fix", "backgroundColor"), "green");
        assert_eq!(browser.texts(".input").len(), 1);
        assert_eq!(browser.texts("figcaption"), ["The right game", "With this mistake"]);
        assert!(clock_text(browser).ends_with("first difference"));
        assert_eq!(cells(browser, 1, "collision"), ["1 1"]);
        assert_eq!(cells(browser, 2, "head"), ["1 1"]);
        assert_eq!(browser.texts(".play").len(), usize::from(screen.runs_scripts));
    }

    let printed = browser.printed_sheets().concat();
    for text in ["8of20points", "wronganswer:1case", "Fix:", "Therightgame", "hitsitstail"] {
        assert!(printed.contains(text), "{text} in {printed}");
    }
}

fn korean_breaks_only_between_words(env: &TestEnv, browser: &mut Browser) {
    browser.visit(&env.path("ko/feedback/kim.html"), Screen::PHONE.without_scripts());
    browser.assert_fits_width();
    assert_eq!(browser.texts(".mark"), ["성적은 20점 만점에 8점입니다."]);
    // Count the layout boxes of each Korean word. A word that is broken across two lines has two.
    let box_counts = "[...element.childNodes].flatMap(node =>
        [...node.nodeValue?.matchAll(/[가-힣]+/g) ?? []].map(word => {
            const range = new Range();
            range.setStart(node, word.index);
            range.setEnd(node, word.index + word[0].length);
            return range.getClientRects().length;
        })).join('')";
    let box_counts = browser.each("p, .events span", box_counts).concat();
    assert!(box_counts.len() > 50 && !box_counts.contains('2'), "{box_counts}");
}

fn an_error_is_red_and_html_in_the_source_is_escaped(env: &TestEnv, browser: &mut Browser) {
    browser.visit(&env.path("en/feedback/lee.html"), Screen::PHONE.without_scripts());
    browser.assert_fits_width();
    assert_eq!(hue_of(browser, ".error", "backgroundColor"), "red");
    assert_eq!(browser.texts(".line"), ["1 | int main() { deque <b> }"]);
    assert!(browser.texts(".compiler")[0].contains("lee.c:1:"));
    assert_eq!(browser.texts("#results p")[1], "It does not compile, so no case was run.");
}
