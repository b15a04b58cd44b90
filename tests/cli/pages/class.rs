//! Checks the report page that a teacher gets for a class. Its *map* (`#map`) is a grid with the
//! verdict of each student on each case.

use super::{NAME_CELLS, hue_of};
use crate::browser::{Browser, Key, Screen};
use crate::class::{PASSES_TWO_OF_FIVE, correct_source, env_with_five_cases};
use crate::support::TestEnv;

const OPEN_STUDENT: &str = "article h2 bdi";

/// Grades 120 students. One has a correct solver, two have wrong solvers, one solver does not
/// build, one student handed in no code, and the rest handed in nothing.
pub fn write_page() -> TestEnv {
    let env = env_with_five_cases();
    let files = [
        ("py", &*correct_source()),
        ("py", PASSES_TWO_OF_FIVE),
        ("py", PASSES_TWO_OF_FIVE),
        ("py", "print("),
        ("pdf", ""),
    ];
    for (index, (extension, text)) in files.iter().enumerate() {
        env.write(&format!("c/s{index}.{extension}"), text);
    }
    let names = (0..120).map(|index| format!("s{index}\n"));
    env.write("list.csv", format!("name\n{}", names.collect::<String>()));
    env.write("s/wall.in", "2\n0\n1\n1 D\n");
    env.write("s/easy.in", "5\n0\n1\n3 D\n");
    env.baem("grade c --students --roster list.csv --out-of 20 --cases s --report r", 1);
    env
}

pub fn check(env: &TestEnv, browser: &mut Browser) {
    the_overview_needs_no_script(env, browser);
    an_open_case_stays_while_the_table_is_sorted(env, browser);
    the_url_names_the_student_that_a_filter_opens(env, browser);
    a_link_to_an_unknown_student_or_case_opens_nobody(env, browser);
    back_and_reload_restore_the_view(env, browser);
    the_map_distinguishes_missing_and_skipped_runs_from_passes(env, browser);
}

fn the_overview_needs_no_script(env: &TestEnv, browser: &mut Browser) {
    browser.visit(&env.path("r/report.html"), Screen::PHONE.without_scripts());
    browser.assert_fits_width();
    assert_eq!(browser.eval("document.querySelector('section').id"), "review");
    assert_eq!(browser.texts("#review bdi, #review .held"), ["s4", "unread"]);
    assert_eq!(browser.texts("#review > .hint code"), ["review.csv", "--decisions"]);
    // The two wrong solvers pass three of the six cases by chance, so they get half the marks.
    assert_eq!(browser.texts(".spread .count").join(","), "116,,,,,2,,,,,1");
    assert_eq!(browser.texts("#causes .number"), ["2", "1"]);
    assert_eq!(browser.texts("#causes button")[1], "compile error");
    let headings = ["Not graded (1)", "Nothing handed in (115)"];
    assert_eq!(browser.texts("#ungraded h2, #absent h2"), headings);
    assert!(browser.texts("#ungraded li")[0].contains("s4.pdf: is a document"));
    assert_eq!(browser.texts("#idle li"), ["1", "3", "easy"]);
    assert_eq!(browser.texts("#catchers .number")[0], "2 of 3");
    assert_eq!(browser.texts(NAME_CELLS).len(), 120);
    assert_eq!(browser.texts(".totals")[1], "The mark is 10 of 20. The program scores 50 of 100.");
}

fn an_open_case_stays_while_the_table_is_sorted(env: &TestEnv, browser: &mut Browser) {
    browser.visit(&env.path("r/report.html"), Screen::DESKTOP);
    browser.click("#catchers button");
    browser.click("th.name button");
    assert_eq!(browser.texts("#detail h2"), ["This case caught 2 of the 3 that ran it"]);
    assert_eq!(browser.texts("#caught button"), ["s1", "s2"]);
    assert_eq!(browser.eval("location.hash"), "#case=2&order=%2BStudent");
}

fn the_url_names_the_student_that_a_filter_opens(env: &TestEnv, browser: &mut Browser) {
    browser.visit(&env.path("r/report.html"), Screen::DESKTOP);
    browser.click("#causes li:last-child button");
    assert_eq!(browser.texts(NAME_CELLS), ["s3"]);
    assert_eq!(browser.texts(OPEN_STUDENT), ["s3"]);
    assert_eq!(browser.eval("location.hash"), "#cause=compile+error&solver=s3");
    assert!(browser.texts("#detail .error")[0].contains("SyntaxError"));
    assert_eq!(hue_of(browser, ".error", "backgroundColor"), "red");
}

fn a_link_to_an_unknown_student_or_case_opens_nobody(env: &TestEnv, browser: &mut Browser) {
    for fragment in ["solver=gone&case=2", "solver=s1&case=gone"] {
        browser.visit(&env.path(&format!("r/report.html#{fragment}")), Screen::DESKTOP);
        let notice = "The link names “gone”, which is not in this report.";
        assert_eq!(browser.texts("#detail"), [notice]);
    }
}

fn back_and_reload_restore_the_view(env: &TestEnv, browser: &mut Browser) {
    browser.visit(&env.path("r/report.html"), Screen::DESKTOP);
    browser.click("tbody tr:nth-child(3) a");
    browser.press(Key::Escape);
    assert_eq!(browser.eval("document.activeElement.textContent"), "s2");
    browser.click("tbody tr:nth-child(4) a");
    assert_eq!(browser.eval("location.hash"), "#solver=s3");
    browser.eval("history.back()");
    browser.wait_until(&format!("document.querySelector('{OPEN_STUDENT}').textContent == 's2'"));

    // Wait one frame until the page has restored the focus. Otherwise the page would take the focus
    // away from the search box.
    browser.eval("new Promise(done => requestAnimationFrame(done))");
    browser.click("[type=search]");
    browser.type_text("s11");
    browser.click("tbody tr:nth-child(2) a");
    let fragment = browser.eval("location.hash");
    let url = format!("r/report.html{}", fragment.as_str().unwrap());
    browser.visit(&env.path(&url), Screen::DESKTOP);
    assert_eq!(browser.texts(OPEN_STUDENT), ["s110"]);
    assert_eq!(browser.texts(NAME_CELLS).len(), 11);
}

fn the_map_distinguishes_missing_and_skipped_runs_from_passes(
    env: &TestEnv,
    browser: &mut Browser,
) {
    let dark = Screen { is_dark: true, ..Screen::DESKTOP };
    browser.visit(&env.path("r/report.html#find=s119"), dark);
    let background = browser.each("body", "getComputedStyle(element).backgroundColor");
    assert_eq!(background, ["rgb(18, 22, 20)"]);
    assert_eq!(browser.texts(".columns bdi"), ["1", "2", "3", "easy", "full", "wall"]);
    browser.click_at("canvas", 0.1, 0.5);
    assert_eq!(browser.texts("#map output"), ["s119 on 1: MISSING"]);

    let green_of = |browser: &mut Browser, verdict: &str| {
        let selector = format!("#map [data-verdict={verdict}]");
        let green = "getComputedStyle(element, '::before').backgroundColor.split(', ')[1]";
        browser.each(&selector, green)[0].parse::<u8>().unwrap()
    };
    assert!(green_of(browser, "AC") / 2 > green_of(browser, "SKIP"));
}
