//! Tests the teacher's page in a real browser.

use serde_json::json;

use super::{PASSES_TWO_OF_FIVE, correct_source, env_with_five_cases};
use crate::browser::Browser;
use crate::support::TestEnv;
use crate::toolchains::have;

const NAME_CELLS: &str = "tbody td:first-child";
const FOCUSED_TEXT: &str = "document.activeElement.textContent";

/// Grades 120 students, and opens the page. One is right, two are wrong, one does not build, one
/// has no code, and the rest are absent.
fn open_class_page() -> (TestEnv, Browser) {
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
    env.baem("grade c --students --roster list.csv --cases s --report r", 1);
    let browser = Browser::open(&env.path("r/report.html"));
    (env, browser)
}

#[test]
fn page_shows_held_marks_scores_mistakes_and_who_failed_each_case() {
    if !have("browser") || !have("python") {
        return;
    }
    let (_env, mut page) = open_class_page();
    assert_eq!(page.eval("document.querySelector('section').id"), "review");
    assert_eq!(page.texts("#review bdi, #review code"), ["s4", "unread"]);
    // The two wrong solvers pass three of the six cases by chance, so they score 50.
    assert_eq!(page.texts(".spread .count").join(","), "116,,,,,2,,,,,1");
    assert_eq!(page.texts("#causes li"), ["WA, no known mistake2", "compile error1"]);
    assert_eq!(page.texts("#ungraded h2"), ["Not graded (116)"]);
    assert!(page.texts("#ungraded li")[0].contains("s4.pdf: is a document"));
    assert_eq!(page.texts("#idle li"), ["1", "3", "easy"]);
    assert_eq!(page.texts(".columns bdi"), ["1", "2", "3", "easy", "full", "wall"]);
    assert_eq!(page.texts(".rows bdi")[0], "s0");

    assert_eq!(page.texts("#catchers .number")[0], "2 of 3");
    page.click("#catchers button");
    assert_eq!(page.texts("#detail h2"), ["This case caught 2 of the 3 that ran it"]);
    assert_eq!(page.texts("#caught button"), ["s1", "s2"]);
    page.click("#causes li:last-child button");
    assert_eq!(page.texts(NAME_CELLS), ["s3"]);
    assert!(page.texts("td.note")[0].contains("SyntaxError"));
    // The detail panel shows the filtered student. Clicking a cell of the map shows why that run
    // failed.
    assert_eq!(page.texts("#detail h2 bdi"), ["s3"]);
    page.click_at("canvas", 0.5, 0.5);
    assert!(page.texts("#detail .cause")[0].contains("SyntaxError"));
    page.assert_quiet();
}

#[test]
fn view_state_survives_reload_and_back_and_focus_returns_to_the_row() {
    if !have("browser") || !have("python") {
        return;
    }
    let (_env, mut page) = open_class_page();
    let detail_shows =
        |name: &str| format!("document.querySelector('#detail bdi')?.textContent == '{name}'");
    page.click("tbody tr:nth-child(3) button");
    page.press("Escape");
    assert_eq!(page.eval(FOCUSED_TEXT), "s2");
    page.click("tbody tr:nth-child(4) button");
    assert_eq!(page.eval("location.hash"), "#solver=s3");
    page.eval("history.back()");
    page.wait_until(&detail_shows("s2"));
    // Wait a frame for the page to restore the focus, or it would steal the focus from the filter.
    page.eval("new Promise(requestAnimationFrame)");
    page.click("[type=search]");
    page.call("Input.insertText", json!({ "text": "s11" }));
    page.click("tbody tr:nth-child(2) button");
    page.eval("window.isOld = true");
    page.call("Page.reload", json!({}));
    page.wait_until(&format!("!window.isOld && {}", detail_shows("s110")));
    assert_eq!(page.texts(NAME_CELLS).len(), 11);
}

#[test]
fn mobile_layout_shows_diagnoses_and_print_layout_shows_all_rows() {
    if !have("browser") || !have("python") {
        return;
    }
    let (_env, mut page) = open_class_page();
    page.resize(360);
    let fits_viewport = "[...document.querySelectorAll('td.diagnosis, td.note')]
        .every(cell => cell.getBoundingClientRect().right <= innerWidth)
        && document.documentElement.scrollWidth <= innerWidth";
    assert_eq!(page.eval(fits_viewport), true);

    page.resize(1200);
    assert_eq!(page.texts(NAME_CELLS).len(), 50);
    page.call("Page.printToPDF", json!({}));
    assert_eq!(page.texts(NAME_CELLS).len(), 120);
    page.call("Emulation.setEmulatedMedia", json!({ "media": "print" }));
    let is_unclipped =
        "{ const box = document.querySelector('.scroll'); box.scrollHeight <= box.clientHeight }";
    assert_eq!(page.eval(is_unclipped), true);
    page.assert_quiet();
}
