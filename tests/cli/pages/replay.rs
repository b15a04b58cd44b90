//! Checks the page that `baem replay` writes.

use super::{cells, clock_text};
use crate::browser::{Browser, Key, Screen};
use crate::replay::FULL_BOARD;
use crate::support::{SAMPLE, TestEnv};

const SPACE: Key = Key::Character(' ');

pub fn write_pages() -> TestEnv {
    let env = TestEnv::new();
    env.write("a.in", SAMPLE);
    env.write("full.in", FULL_BOARD);
    env.write("wide.in", "60\n3\n1 30\n1 58\n9 60\n1\n59 D\n");
    env.baem("replay a.in --html game.html --at 6", 0);
    env.baem("replay full.in --mistake start-unmarked --html mistake.html --at 3", 0);
    env.baem("replay wide.in --mistake turn-late --html wide.html --at 61", 0);
    env
}

pub fn check(env: &TestEnv, browser: &mut Browser) {
    the_boards_are_the_same_with_and_without_scripts(env, browser);
    buttons_slider_and_keys_move_through_the_game(env, browser);
    space_plays_and_pauses_unless_a_button_has_the_focus(env, browser);
}

fn the_boards_are_the_same_with_and_without_scripts(env: &TestEnv, browser: &mut Browser) {
    for page in ["mistake.html", "wide.html"] {
        browser.visit(&env.path(page), Screen::PHONE.without_scripts());
        browser.assert_fits_width();
        let without_scripts = browser.each(".clock, .screens", "element.outerHTML");
        assert_eq!(browser.texts(".board").len(), 2);

        browser.visit(&env.path(page), Screen::PHONE);
        browser.assert_fits_width();
        let with_scripts = browser.each(".clock, .screens", "element.outerHTML");
        assert_eq!(with_scripts, without_scripts, "{page}");
    }

    // On a large board the view follows the head.
    assert_eq!(browser.texts(".column-numbers text")[0], "36");
    assert_eq!(cells(browser, 1, "head"), ["3 25"]);
    browser.press(Key::Home);
    assert_eq!(browser.texts(".column-numbers text")[0], "1");
    assert_eq!(browser.each(".board", "element.dataset.walls"), ["NW", "NW"]);
}

fn buttons_slider_and_keys_move_through_the_game(env: &TestEnv, browser: &mut Browser) {
    browser.visit(&env.path("game.html"), Screen::DESKTOP);
    assert_eq!(clock_text(browser), "second 6 of 9");
    assert_eq!(cells(browser, 1, "head"), ["4 4"]);
    assert_eq!(cells(browser, 1, "tail"), ["3 4"]);
    assert_eq!(cells(browser, 1, "apple"), ["2 5", "5 3"]);

    for (key, second, head) in [
        (Key::ArrowLeft, 5, "3 4"),
        (Key::Home, 0, "1 1"),
        (Key::ArrowRight, 1, "1 2"),
        (Key::End, 9, "6 4"),
    ] {
        browser.press(key);
        assert_eq!(clock_text(browser), format!("second {second} of 9"));
        assert_eq!(cells(browser, 1, "head"), [head]);
    }
    assert_eq!(cells(browser, 1, "collision"), ["7 4"]);
    assert_eq!(browser.texts(".now"), ["9hits the south wall"]);
    for (button, second) in [(".back", 8), (".start", 0), (".step", 1)] {
        browser.click(button);
        assert_eq!(clock_text(browser), format!("second {second} of 9"));
    }
    assert_eq!(cells(browser, 1, "apple").len(), 3);

    browser.click_at("[type=range]", 0.78, 0.5);
    assert_eq!(clock_text(browser), "second 7 of 9");
    browser.click(".play");
    browser.wait_until("document.querySelector('.clock').textContent == 'second 9 of 9'");
    assert_eq!(browser.texts(".play"), ["Play"]);
}

fn space_plays_and_pauses_unless_a_button_has_the_focus(env: &TestEnv, browser: &mut Browser) {
    browser.visit(&env.path("wide.html"), Screen::DESKTOP);
    browser.press(Key::Home);
    browser.press(SPACE);
    assert_eq!(browser.texts(".play"), ["Pause"]);
    browser.wait_until("document.querySelector('[type=range]').value > 0");
    browser.press(SPACE);
    let paused = clock_text(browser);
    browser.eval("new Promise(done => setTimeout(done, 600))");
    assert_eq!(clock_text(browser), paused);

    browser.click(".start");
    browser.click(".step");
    browser.press(SPACE);
    assert!(clock_text(browser).starts_with("second 2 of"));
    assert_eq!(browser.texts(".play"), ["Play"]);
}
