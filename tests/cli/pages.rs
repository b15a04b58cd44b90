//! Tests the report and the replay in a real browser.

use serde_json::json;

use crate::browser::Browser;
use crate::replay::FULL_BOARD;
use crate::support::{SAMPLE, TestEnv};
use crate::toolchains::have;

const HTML_INJECTION: &str = "<img src=x onerror=alert(1)>";
const NAME_CELLS: &str = "tbody td:first-child";

/// Returns the cells that hold one kind of piece, on the first or the second board.
fn cells(browser: &mut Browser, board: usize, piece: &str) -> Vec<String> {
    browser.each(&format!("figure:nth-child({board}) .{piece}"), "dataset.cell")
}

fn clock_text(browser: &mut Browser) -> String {
    browser.texts(".player output").concat()
}

#[test]
fn a_replay_follows_its_buttons_its_slider_and_the_keyboard() {
    if !have("browser") {
        return;
    }
    let env = TestEnv::new();
    env.write("a.in", SAMPLE);
    env.baem("replay a.in --html game.html --at 6", 0);
    let page = &mut Browser::open(&env.path("game.html"));
    assert_eq!(clock_text(page), "second 6 of 9");
    assert_eq!(cells(page, 1, "head"), ["4 4"]);
    assert_eq!(cells(page, 1, "body"), ["3 4"]);
    assert_eq!(cells(page, 1, "apple"), ["2 5", "5 3"]);
    // Check that the head's pixel position matches its `data-cell` attribute.
    let drawn_head_cell = page.eval(
        "{ const [board, head] = ['.ground', '.head'].map(selector => document.querySelector(selector).getBoundingClientRect());
        [head.y + head.height / 2 - board.y, head.x + head.width / 2 - board.x].map(offset => Math.ceil(6 * offset / board.width)) }",
    );
    assert_eq!(drawn_head_cell, json!([4, 4]));

    for (key, second, head) in
        [("ArrowLeft", 5, "3 4"), ("Home", 0, "1 1"), ("ArrowRight", 1, "1 2"), ("End", 9, "6 4")]
    {
        page.press(key);
        assert_eq!(clock_text(page), format!("second {second} of 9"));
        assert_eq!(cells(page, 1, "head"), [head]);
    }
    assert_eq!(cells(page, 1, "collision"), ["7 4"]);
    assert_eq!(page.texts(".now"), ["9hits the south wall"]);
    for (button, second) in [(".back", 8), (".start", 0), (".step", 1)] {
        page.click(button);
        assert_eq!(clock_text(page), format!("second {second} of 9"));
    }
    assert_eq!(cells(page, 1, "apple").len(), 3);
    // Space must toggle playback, not activate the focused button. Suspend the page's timer, so
    // that the game cannot end between the two key presses.
    page.eval("window.realSetInterval = setInterval; window.setInterval = tick => realSetInterval(tick, 1e9)");
    for label in ["Pause", "Play"] {
        page.press(" ");
        assert_eq!(page.texts(".play"), [label]);
    }
    page.eval("window.setInterval = realSetInterval");
    page.click_at("[type=range]", 0.78, 0.5);
    assert_eq!(clock_text(page), "second 7 of 9");
    page.click(".play");
    page.wait_until("document.querySelector('.collision') !== null");
    assert_eq!(page.texts(".play"), ["Play"]);
    page.assert_quiet();
}

#[test]
fn space_plays_and_pauses_and_the_view_follows_the_snake_on_a_large_board() {
    if !have("browser") {
        return;
    }
    let env = TestEnv::new();
    env.baem("replay 087-longest --html game.html --at 150", 0);
    let page = &mut Browser::open(&env.path("game.html"));
    let before = cells(page, 1, "head");
    page.press(" ");
    assert_eq!(page.texts(".play"), ["Pause"]);
    page.wait_until("document.querySelector('[type=range]').value > 151");
    page.press(" ");
    let paused = clock_text(page);
    let after = cells(page, 1, "head");
    assert!(before.len() == 1 && after.len() == 1 && before != after);
    page.eval("new Promise(done => setTimeout(done, 600))");
    assert_eq!(clock_text(page), paused);
    page.assert_quiet();
}

#[test]
fn report_page_sorts_filters_opens_rows_and_escapes_names() {
    if !have("browser") {
        return;
    }
    let env = TestEnv::new();
    env.write("s/full.in", FULL_BOARD);
    env.copy("cases/samples", "s");
    let solvers = [
        ("뱀", ["9", "21", "13", "4"]),
        ("tail", ["9", "21", "13", "5"]),
        (HTML_INJECTION, ["9", "</script><b>21", "<!--", "7"]),
    ];
    let rows = solvers.iter().flat_map(|(name, outputs)| {
        let cases = ["1", "2", "3", "full"].into_iter().zip(outputs);
        cases.map(move |(case, output)| format!("{name},{case},{output}\n"))
    });
    env.write("o.csv", format!("solver,case,output\n{}", rows.collect::<String>()));
    env.baem("diff o.csv --cases s --report r", 1);
    let page = &mut Browser::open(&env.path("r/report.html"));
    assert_eq!(page.texts(NAME_CELLS), ["뱀", "tail", HTML_INJECTION]);

    // The page opens on the first failure.
    assert!(page.texts(".unexplained")[0].starts_with("not known: "));
    assert_eq!(page.texts(".expected, .actual"), ["4", "5"]);
    assert_eq!(page.each("textarea", "value"), [FULL_BOARD]);
    page.click(".copy");
    page.wait_until("document.querySelector('.copy').textContent == 'Copied'");

    page.click("tbody tr:last-child button");
    assert_eq!(page.texts("#detail bdi, .actual"), [HTML_INJECTION, "2", "</script><b>21"]);
    page.click_at("canvas", 0.6, 0.9);
    assert_eq!(page.texts(".expected, .actual"), ["13", "<!--"]);
    assert_eq!(page.texts("img, b"), [""; 0]);
    assert_eq!(page.texts("#catchers li")[0], "full2 of 3");

    page.click("th:nth-child(3) button");
    assert_eq!(page.texts(NAME_CELLS), [HTML_INJECTION, "tail", "뱀"]);
    page.press("Enter");
    assert_eq!(page.texts(NAME_CELLS), ["뱀", "tail", HTML_INJECTION]);
    page.click("[type=search]");
    page.call("Input.insertText", json!({ "text": "NOT KNOWN" }));
    assert_eq!(page.texts(NAME_CELLS), ["tail"]);
    page.eval("document.querySelector('canvas').scrollIntoView()");
    page.wait_until("document.querySelector('.rows').textContent == 'tail'");
    let colours = "{ const map = document.querySelector('canvas');
        const row = new Uint32Array(map.getContext('2d').getImageData(0, 5, map.width, 1).data.buffer);
        [1, 3, 5, 7].map(at => row[Math.floor(at * map.width / 8)]) }";
    let light = page.eval(colours);
    assert!(light[0] == light[2] && light[2] != light[3], "{light}");

    let dark = json!({ "features": [{ "name": "prefers-color-scheme", "value": "dark" }] });
    page.call("Emulation.setEmulatedMedia", dark);
    page.wait_until("getComputedStyle(document.body).backgroundColor == 'rgb(18, 22, 20)'");
    page.resize(360);
    assert_eq!(page.eval("document.documentElement.scrollWidth <= innerWidth"), true);
    page.assert_quiet();
}

#[test]
fn a_named_mistake_is_replayed_at_its_first_difference() {
    if !have("browser") || !have("c") {
        return;
    }
    let env = TestEnv::new();
    env.copy("cases/contest", "s");
    env.remove("s/manifest.csv");
    env.write("s/0.in", FULL_BOARD);
    env.copy("examples/solvers/wrong_answer", "e");
    env.baem("grade e/start_unmarked.c --cases s --report r", 1);
    let page = &mut Browser::open(&env.path("r/report.html"));
    assert!(page.texts(".cause")[0].starts_with("start-unmarked: "));
    assert_eq!(clock_text(page), "second 4 of 5: first difference");
    assert_eq!(cells(page, 1, "collision"), ["1 1"]);
    assert_eq!(cells(page, 2, "head"), ["1 1"]);
    assert!(cells(page, 2, "collision").is_empty());
}

#[test]
fn each_of_two_mistakes_that_fit_has_its_replay() {
    if !have("browser") || !have("c") {
        return;
    }
    let env = TestEnv::new();
    env.copy("tests/fixtures/mistakes", "m");
    env.baem("grade m/body-ignored.c --report r", 1);
    let page = &mut Browser::open(&env.path("r/report.html"));
    let names = ["With never-grows", "With body-ignored"];
    assert_eq!(page.texts(".mistake option"), names);
    let first = page.texts(".difference");
    assert_eq!(page.texts("figcaption")[1], names[0]);
    page.eval(
        "{ const menu = document.querySelector('.mistake'); menu.selectedIndex = 1;
        menu.dispatchEvent(new Event('input')) }",
    );
    assert_eq!(page.texts("figcaption")[1], names[1]);
    assert_ne!(page.texts(".difference"), first);
    page.assert_quiet();
}

#[test]
fn the_report_of_a_stress_run_shows_each_counterexample() {
    if !have("browser") || !have("c") {
        return;
    }
    let env = TestEnv::new();
    env.copy("tests/fixtures/mistakes", "m");
    env.baem(
        "stress m/turn-late.c m/tail-first.c --runs 3 --seed 1 --shrink-time 5m --report r",
        1,
    );
    let page = &mut Browser::open(&env.path("r/report.html"));
    page.click("tbody tr:last-child button");
    assert_eq!(page.each("textarea", "value"), [env.read("r/counterexamples/2-tail-first.in")]);
    assert_eq!(page.texts("figcaption"), ["The right game", "With tail-first"]);
    assert_eq!(page.texts("#cases, #map"), [""; 0]);
    page.press("Home");
    assert_eq!(cells(page, 2, "apple").len(), 3);
    page.assert_quiet();
}

#[test]
fn a_thousand_solvers_make_a_small_page_with_few_elements() {
    if !have("browser") {
        return;
    }
    let env = TestEnv::new();
    env.copy("cases/contest", "s");
    let cases = env.rows("s/manifest.csv", "case answer");
    let mut table = "solver,case,output\n".to_owned();
    for solver in 0..1000 {
        for (case_index, case) in cases.iter().enumerate() {
            let is_wrong = (solver + case_index) % 100 == 0 || solver * case_index % 23 == 1;
            table += &format!(
                "{solver},{}{}\n",
                case.replace(' ', ","),
                if is_wrong { "0" } else { "" }
            );
        }
    }
    env.write("o.csv", table);
    env.baem("diff o.csv --cases s --report r", 1);
    let size = env.read("r/report.html").len();
    assert!(size < 2 << 20, "{size} bytes");
    let page = &mut Browser::open(&env.path("r/report.html"));
    assert_eq!(page.texts(NAME_CELLS).len(), 50);
    page.click("#solvers .more");
    assert_eq!(page.texts(NAME_CELLS).len(), 1000);
    assert!(page.eval("document.querySelectorAll('*').length").as_u64() < Some(15_000));
    page.assert_quiet();
}
