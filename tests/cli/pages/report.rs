//! Checks the report page that `grade` and `diff` share. The tests write it with `diff`, which
//! needs no compiler.

use super::{NAME_CELLS, hue_of};
use crate::browser::{Browser, Key, Screen};
use crate::replay::FULL_BOARD;
use crate::support::TestEnv;

const HTML_INJECTION: &str = "<img src=x onerror=alert(1)>";
const SUBTASK_COUNT: usize = 12;
const SOLVER_COUNT: usize = 70;

pub fn write_pages() -> TestEnv {
    let env = TestEnv::with_samples();
    env.write("s/full.in", FULL_BOARD);
    env.write(
        "o.csv",
        format!(
            "solver,case,output\n\
             뱀,1,9\n뱀,2,21\n뱀,3,13\n뱀,full,4\n\
             tail,1,9\ntail,2,21\ntail,3,13\ntail,full,5\n\
             {HTML_INJECTION},1,9\n{HTML_INJECTION},2,</script><b>21\n\
             {HTML_INJECTION},3,<!--\n{HTML_INJECTION},full,7\n"
        ),
    );
    env.baem("diff o.csv --cases s --report r", 1);

    // This report has many subtasks, and more rows than fit on a sheet of paper. The first solver
    // has debug prints on one case, and the second lacks one output.
    let mut subtasks = "subtask,points,limits\n".to_owned();
    let mut outputs = "solver,case,output\n".to_owned();
    for size in 2..2 + SUBTASK_COUNT {
        subtasks += &format!("board-of-{size},5,\n");
        env.write(&format!("wide/board-of-{size}/{size}.in"), format!("{size}\n0\n1\n99 D\n"));
        for solver in 0..SOLVER_COUNT {
            let output = match (solver, size) {
                (0, 2) => "time: 2".to_owned(),
                (1, 3) => continue,
                _ => size.to_string(),
            };
            outputs += &format!("team/solver_{solver}.py,board-of-{size}/{size},{output}\n");
        }
    }
    env.write("wide/subtasks.csv", subtasks);
    env.write("wide.csv", outputs);
    env.baem("diff wide.csv --cases wide --report en", 1);
    env.baem("diff wide.csv --cases wide --report ko --lang ko", 1);

    // This problem is not Snake, and its answer is long.
    let answer: String = (1..=200).map(|number| format!("{number}\n")).collect();
    env.write("counting/1.in", "200\n");
    env.write("counting/1.ans", &answer);
    env.write("counter/1.out", answer.replace("\n150\n", "\n105\n"));
    env.baem("diff counter --cases counting --trust-answers --report other", 1);
    env
}

pub fn check(env: &TestEnv, browser: &mut Browser) {
    without_scripts_every_solver_is_shown_with_its_failure(env, browser);
    a_click_opens_a_solver_or_a_run_and_html_is_escaped(env, browser);
    rows_sort_and_a_filter_also_narrows_the_verdict_grid(env, browser);
    another_problem_has_no_board_and_shows_the_line_that_differs(env, browser);
    the_notes_fit_on_the_screen_beside_many_subtasks(env, browser);
    a_lost_subtask_is_red_and_opens_its_failure(env, browser);
    printing_repeats_the_table_header_and_cuts_nothing_off(env, browser);
}

fn without_scripts_every_solver_is_shown_with_its_failure(env: &TestEnv, browser: &mut Browser) {
    browser.visit(&env.path("r/report.html"), Screen::DESKTOP.without_scripts());
    assert_eq!(browser.texts(NAME_CELLS), ["뱀", "tail", HTML_INJECTION]);
    assert_eq!(browser.texts("article h2 bdi"), ["뱀", "tail", HTML_INJECTION]);
    assert_eq!(browser.texts(".expected, .actual"), ["4", "5", "21", "</script><b>21"]);
    assert_eq!(browser.texts(".board").len(), 2);
    browser.click("tbody tr:last-child a");
    browser.wait_until("document.querySelector(':target') !== null");
    assert_eq!(browser.texts(":target h2 bdi"), [HTML_INJECTION]);
}

fn a_click_opens_a_solver_or_a_run_and_html_is_escaped(env: &TestEnv, browser: &mut Browser) {
    browser.visit(&env.path("r/report.html"), Screen::DESKTOP);
    // The page opens on the first failure.
    assert_eq!(browser.texts("article h2 bdi, .expected, .actual"), ["tail", "4", "5"]);
    assert_eq!(browser.texts(".totals"), ["The program scores 75 of 100."]);
    assert_eq!(browser.texts(".input"), [FULL_BOARD]);
    browser.click(".copy");
    browser.wait_until("document.querySelector('.copy').textContent == 'Copied'");

    browser.click("tbody tr:last-child a");
    assert_eq!(browser.texts("#detail bdi, .actual"), [HTML_INJECTION, "2", "</script><b>21"]);
    browser.click_at("canvas", 0.6, 0.9);
    assert_eq!(browser.texts(".expected, .actual"), ["13", "<!--"]);
    assert_eq!(browser.eval("document.querySelectorAll('img, b').length"), 0);
    assert_eq!(browser.texts("#catchers li")[0], "full2 of 3");
}

fn rows_sort_and_a_filter_also_narrows_the_verdict_grid(env: &TestEnv, browser: &mut Browser) {
    browser.visit(&env.path("r/report.html"), Screen::DESKTOP);
    browser.click("th.number button");
    assert_eq!(browser.texts(NAME_CELLS), [HTML_INJECTION, "tail", "뱀"]);
    browser.press(Key::Enter);
    assert_eq!(browser.texts(NAME_CELLS), ["뱀", "tail", HTML_INJECTION]);
    browser.click("[type=search]");
    browser.type_text("TAIL");
    assert_eq!(browser.texts(NAME_CELLS), ["tail"]);

    browser.eval("document.querySelector('canvas').scrollIntoView()");
    browser.wait_until("document.querySelector('.rows').textContent == 'tail'");
    // The grid now has only the row of `tail`. Read the colours of the first, third and fourth of
    // its four cells. Only the fourth case fails, so only that colour differs.
    let colours = browser.eval(
        "(grid => {
            const pixels = grid.getContext('2d').getImageData(0, 5, grid.width, 1).data;
            return [1, 5, 7].map(eighth => pixels[4 * Math.floor(eighth * grid.width / 8)]);
        })(document.querySelector('canvas'))",
    );
    assert!(colours[0] == colours[1] && colours[1] != colours[2], "{colours}");
}

fn another_problem_has_no_board_and_shows_the_line_that_differs(
    env: &TestEnv,
    browser: &mut Browser,
) {
    browser.visit(&env.path("other/report.html"), Screen::PHONE);
    browser.assert_fits_width();
    assert_eq!(browser.texts(".run .label")[0], "The output first differs in its line 150.");
    assert_eq!(browser.texts(".expected, .actual, .input"), ["150", "105", "200\n"]);
    assert_eq!(browser.texts("[data-slot=replay]").concat(), "");
}

fn the_notes_fit_on_the_screen_beside_many_subtasks(env: &TestEnv, browser: &mut Browser) {
    for (language, screen) in ["en", "ko", "ko", "en"].into_iter().zip(Screen::ALL) {
        browser.visit(&env.path(&format!("{language}/report.html")), screen);
        assert_eq!(browser.texts("tbody tr:first-child .subtask").len(), SUBTASK_COUNT);
        assert_eq!(browser.texts(".note").len(), 2);
        browser.assert_fits_width();
        if language == "ko" {
            assert_eq!(browser.texts("tbody .verdict")[1], "MISSING 미제출");
        }
    }
}

fn a_lost_subtask_is_red_and_opens_its_failure(env: &TestEnv, browser: &mut Browser) {
    browser.visit(&env.path("en/report.html"), Screen::DESKTOP);
    assert_eq!(browser.texts(".subtask a"), ["WA", "MISSING"]);
    assert_eq!(hue_of(browser, ".subtask a", "color"), "red");
    browser.click("tbody tr:nth-child(2) .subtask a");
    assert_eq!(browser.texts("#detail bdi"), ["team/solver_1.py", "board-of-3/3"]);
    // One missing output costs its points, and the solver still counts as graded.
    assert_eq!(browser.texts(".totals"), ["The program scores 55 of 60."]);
    assert_eq!(browser.texts("#ungraded h2"), ["Not graded (0)"]);
}

fn printing_repeats_the_table_header_and_cuts_nothing_off(env: &TestEnv, browser: &mut Browser) {
    browser.visit(&env.path("en/report.html"), Screen::DESKTOP);
    assert_eq!(browser.texts(NAME_CELLS).len(), 50);
    let note: String = browser.texts(".note")[0].split_whitespace().collect();

    let sheets = browser.printed_sheets();
    let with_rows: Vec<_> = sheets.iter().filter(|sheet| sheet.contains("board-of-13:5")).collect();
    assert!(with_rows.len() > 1, "{sheets:?}");
    for sheet in &with_rows {
        assert!(sheet.contains("Diagnosisandnote"), "{sheet}");
    }
    assert!(with_rows[0].contains(&note), "{note} in {}", with_rows[0]);
    assert_eq!(sheets.concat().matches("board-of-13:5").count(), SOLVER_COUNT);
}
