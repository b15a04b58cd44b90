//! Measures how quickly the report page responds to a keystroke in its filter.

use std::time::Instant;

use crate::browser::Browser;
use crate::env::{BenchEnv, BenchResult, median};

const SOLVERS: usize = 1000;
const FILTERS: [&str; 3] = ["solver-123", "no known", "9"];
/// A script that waits until the page is drawn. It waits for two animation frames, because the
/// browser starts the second frame only after it has drawn the first.
const WAIT_FOR_PAINT: &str =
    "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))";

/// Types and deletes each filter, one key at a time, and prints how long the page takes to redraw.
pub fn filter_keystroke_latency() -> BenchResult {
    let env = BenchEnv::new()?;
    env.run("baem gen --out cases")?;
    let mut table = "solver,case,output\n".to_owned();
    for (index, input) in env.inputs("cases")?.iter().enumerate() {
        let case = input.file_stem().unwrap_or_default().display();
        let answer = std::fs::read_to_string(input.with_extension("ans"))?;
        for solver in 0..SOLVERS {
            // Make each solver wrong on one case in 20.
            let is_wrong = (solver + index) % 20 == 0;
            let output = if is_wrong { "0" } else { answer.trim() };
            table += &format!("solver-{solver},{case},{output}\n");
        }
    }
    env.write("outputs.csv", &table)?;
    env.command("baem diff outputs.csv --cases cases --report r").status()?;

    let mut page = Browser::open(&env.path("r/report.html"));
    page.click("[type=search]");
    let mut times = Vec::new();
    for filter in FILTERS {
        for length in (1..=filter.len()).chain((0..filter.len()).rev()) {
            let keystroke_script = format!(
                "document.activeElement.value = {:?},
                document.activeElement.dispatchEvent(new Event('input', {{ bubbles: true }})),
                {WAIT_FOR_PAINT}",
                &filter[..length]
            );
            let start = Instant::now();
            page.eval(&keystroke_script);
            times.push(start.elapsed().as_secs_f64() * 1000.0);
            if &filter[..length] == FILTERS[0] {
                assert_eq!(page.texts("tbody td:first-child"), [FILTERS[0]]);
            }
        }
    }

    let slowest = times.iter().copied().fold(0.0, f64::max);
    println!(
        "from a key to the drawn page: median {:.0} ms, slowest {slowest:.0} ms",
        median(times)
    );
    Ok(())
}
