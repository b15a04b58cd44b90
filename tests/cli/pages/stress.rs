//! Checks the report page of `stress`.

use super::{cells, clock_text};
use crate::browser::{Browser, Key, Screen};
use crate::support::TestEnv;

pub fn write_page() -> TestEnv {
    let env = TestEnv::new();
    env.copy("tests/fixtures/mistakes", "m");
    let solvers = "m/start-unmarked.c m/body-ignored.c";
    env.baem(&format!("stress {solvers} --runs 20 --seed 1 --shrink-time 5m --report r"), 1);
    env
}

pub fn check(env: &TestEnv, browser: &mut Browser) {
    a_named_mistake_is_shown_at_its_first_difference(env, browser);
    a_diagnosis_of_two_mistakes_has_a_replay_for_each(env, browser);
}

fn a_named_mistake_is_shown_at_its_first_difference(env: &TestEnv, browser: &mut Browser) {
    for screen in [Screen::PHONE.without_scripts(), Screen::DESKTOP] {
        browser.visit(&env.path("r/report.html"), screen);
        browser.assert_fits_width();
        assert_eq!(browser.texts(".input")[0], env.read("r/counterexamples/1-start-unmarked.in"));
        assert_eq!(browser.texts("figcaption")[..2], ["The right game", "With start-unmarked"]);
        assert_eq!(browser.texts(".clock")[0], "second 4 of 5: first difference");
        assert_eq!(cells(browser, 1, "collision"), ["1 1"]);
        assert_eq!(cells(browser, 2, "head")[0], "1 1");
        assert_eq!(cells(browser, 2, "collision"), [""; 0]);
        assert_eq!(browser.texts("#cases, #map"), [""; 0]);
    }
}

fn a_diagnosis_of_two_mistakes_has_a_replay_for_each(env: &TestEnv, browser: &mut Browser) {
    browser.visit(&env.path("r/report.html"), Screen::DESKTOP);
    browser.click("tbody tr:last-child a");
    assert_eq!(browser.texts("figcaption"), ["The right game", "With never-grows"]);
    assert_eq!(clock_text(browser), "second 1 of 5: first difference");
    let first_difference = browser.texts(".difference");

    browser.eval(
        "Object.assign(document.querySelector('.mistake'), { selectedIndex: 1 })
            .dispatchEvent(new Event('input'))",
    );
    assert_eq!(browser.texts("figcaption"), ["The right game", "With body-ignored"]);
    assert_eq!(clock_text(browser), "second 4 of 5: first difference");
    assert_ne!(browser.texts(".difference"), first_difference);
    browser.press(Key::Home);
    assert_eq!(cells(browser, 3, "apple").len(), 3);
}
