//! Tests the web pages in real browsers.
//!
//! A browser takes seconds to start. So one test writes all the pages, and then runs every check in
//! Chromium and again in Firefox. Each of the other files has one kind of page, with its checks.

mod class;
mod feedback;
mod patch;
mod replay;
mod report;
mod stress;

use crate::browser::Browser;
use crate::support::TestEnv;
use crate::toolchains::have;

const NAME_CELLS: &str = "td.name";

#[test]
fn every_page_works_in_chromium_and_in_firefox() {
    if !["browser", "pdftotext", "c", "python"].into_iter().all(have) {
        return;
    }
    let replays = replay::write_pages();
    let reports = report::write_pages();
    let stress = stress::write_page();
    let class = class::write_page();
    let feedback = feedback::write_pages();
    let patches = patch::write_pages();

    let check_all = |mut browser: Browser| {
        replay::check(&replays, &mut browser);
        report::check(&reports, &mut browser);
        stress::check(&stress, &mut browser);
        class::check(&class, &mut browser);
        feedback::check(&feedback, &mut browser);
        patch::check(&patches, &mut browser);
        browser.assert_quiet();
    };
    println!("in Chromium");
    check_all(Browser::chromium());
    if have("firefox") {
        println!("in Firefox");
        check_all(Browser::firefox());
    }
}

/// Returns the row and the column of each piece with this `shape`, such as `head`. `board` is the
/// position of the board's `figure` among its siblings, from 1. Rows and columns are computed from
/// where the piece is drawn, and count from the first cell in view.
fn cells(browser: &mut Browser, board: usize, shape: &str) -> Vec<String> {
    let cell_of_piece = "(ground => {
        const board = ground.getBoundingClientRect();
        const piece = element.getBoundingClientRect();
        const cellWidth = board.width / ground.width.baseVal.value;
        const offsets = [piece.y + piece.height / 2 - board.y, piece.x + piece.width / 2 - board.x];
        return offsets.map(offset => Math.ceil(offset / cellWidth)).join(' ');
    })(element.closest('.board').querySelector('.ground'))";
    browser.each(&format!("figure:nth-child({board}) [href='#{shape}']"), cell_of_piece)
}

fn clock_text(browser: &mut Browser) -> String {
    browser.texts(".clock").concat()
}

/// Returns `red`, `green` or `blue`: the strongest channel of the colour that the CSS `property`
/// has in the first element that `selector` finds.
fn hue_of(browser: &mut Browser, selector: &str, property: &str) -> &'static str {
    let colour = &browser.each(selector, &format!("getComputedStyle(element).{property}"))[0];
    let channels = colour.split(|next: char| !next.is_ascii_digit());
    let channels = channels.filter_map(|digits| digits.parse::<u8>().ok());
    channels.zip(["red", "green", "blue"]).max().unwrap().1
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
