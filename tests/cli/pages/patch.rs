//! Checks how a patch is shown on the pages of `stress` and `grade`, and in a student's feedback.

use super::hue_of;
use crate::browser::{Browser, Screen};
use crate::support::{TestEnv, repository_path};

const CORRECT_CODE: &str = "== \"D\"";
const BUGGY_CODE: &str = "== \"R\"";
/// The search for a patch gets ample time, so it never times out. The limits keep the games short.
const FLAGS: &str = "--limits 'n=8 k=10 l=10 x=40' --patch --patch-time 10m";

/// Patches a solver that expects `R` instead of `D` for a right turn. The line before that
/// comparison is a comment that looks like HTML, which the pages must escape.
pub fn write_pages() -> TestEnv {
    let env = TestEnv::new();
    let source = std::fs::read_to_string(repository_path("benches/speed/class/solver.py")).unwrap();
    let lines = source.lines().map(|line| {
        if line.contains(CORRECT_CODE) {
            format!("# </pre><b>\n{}\n", line.replace(CORRECT_CODE, BUGGY_CODE))
        } else {
            format!("{line}\n")
        }
    });
    env.write("c/kim.py", lines.collect::<String>());
    env.write("s/1.in", "5\n0\n1\n2 D\n");
    env.baem(&format!("stress c/kim.py --seed 1 --shrink-time 5m {FLAGS} --report stress"), 1);
    env.baem(&format!("grade c --students --feedback --cases s {FLAGS} --report r --lang ko"), 1);
    env
}

pub fn check(env: &TestEnv, browser: &mut Browser) {
    for (page, screen, has_diff_path) in [
        ("stress/report.html", Screen::DESKTOP, true),
        ("r/report.html", Screen::PHONE, true),
        ("r/feedback/kim.html", Screen::PHONE.without_scripts(), false),
    ] {
        browser.visit(&env.path(page), screen);
        browser.assert_fits_width();
        let changed = browser.texts(".patch .removed, .patch .added");
        assert!(changed[0].contains(" - ") && changed[0].contains(BUGGY_CODE), "{changed:?}");
        assert!(changed[1].contains(" + ") && changed[1].contains(CORRECT_CODE), "{changed:?}");
        assert!(browser.texts(".patch")[0].contains("# </pre><b>\n"));
        assert_eq!(hue_of(browser, ".removed", "backgroundColor"), "red");
        assert_eq!(hue_of(browser, ".added", "backgroundColor"), "green");
        // The feedback omits the path of the diff, since a student cannot open the report's folder.
        assert_eq!(browser.texts("main")[0].contains("patches/1-kim.diff"), has_diff_path);
    }
}
