//! Generates the `contest` suite under many different input limits, and checks each result with
//! `validate --strict` and `audit`.
//!
//! It also counts the undecided goals. A goal is something that a suite should cover, such as
//! catching a known mistake. It is undecided if baem neither finds a case for it nor proves that no
//! such case exists.
//!
//!     cargo bench --bench limits -- [HOW_MANY]

use std::error::Error;
use std::process::{Command, Stdio};
use std::time::Instant;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const DEFAULT_COUNT: usize = 200;
/// The values to try, in ascending order, for the four limits: the board size N, the number of
/// apples K, the number of turns L, and the latest second of a turn X. The last value of each list
/// is above the limit in `BOJ_LIMITS`.
const LIMIT_VALUES: [&[u32]; 4] = [
    &[2, 3, 4, 5, 7, 10, 11, 20, 50, 99, 100, 101, 1000],
    &[0, 1, 2, 3, 4, 5, 8, 10, 20, 64, 99, 100, 1000],
    &[1, 2, 3, 4, 5, 6, 10, 20, 64, 99, 100, 1000],
    &[1, 2, 5, 10, 50, 100, 1000, 9999, 10_000, 1_000_000],
];
/// The limits of the original problem on Baekjoon Online Judge (BOJ).
const BOJ_LIMITS: [u32; 4] = [100, 100, 100, 10_000];

/// Returns an endless sequence of `[N, K, L, X]` limits. It starts with each limit at its minimum
/// and maximum in turn, then all combinations of the extremes, then seeded random choices.
fn settings() -> impl Iterator<Item = [u32; 4]> {
    let minimums = LIMIT_VALUES.map(|values| values[0]);
    let maximums = LIMIT_VALUES.map(|values| values[values.len() - 1]);

    let mut boundary_settings = Vec::new();
    for field in 0..LIMIT_VALUES.len() {
        for extremes in [minimums, maximums] {
            let mut limits = BOJ_LIMITS;
            limits[field] = extremes[field];
            boundary_settings.push(limits);
        }
    }
    // Each bit of `bits` chooses the minimum (0) or the maximum (1) for one limit.
    for bits in 0..1 << LIMIT_VALUES.len() {
        let extremes_for = |field: usize| if bits >> field & 1 == 0 { minimums } else { maximums };
        boundary_settings.push(std::array::from_fn(|field| extremes_for(field)[field]));
    }

    let mut rng = ChaCha8Rng::seed_from_u64(3190);
    let random_settings = std::iter::repeat_with(move || {
        LIMIT_VALUES.map(|values| values[rng.next_u32() as usize % values.len()])
    });
    // There is at most one turn per second, so L is capped at X.
    boundary_settings.into_iter().chain(random_settings).map(|[n, k, l, x]| [n, k, l.min(x), x])
}

fn main() -> Result<(), Box<dyn Error>> {
    let count = std::env::args().find_map(|argument| argument.parse().ok());
    let mut failed_commands = 0;
    let mut fully_decided_settings = 0;
    let mut totals = [0; 3];
    println!("  met  impossible  undecided  seconds  limits");
    for [n, k, l, x] in settings().take(count.unwrap_or(DEFAULT_COUNT)) {
        let folder = tempfile::tempdir()?;
        let limits = format!("n={n} k={k} l={l} x={x}");
        let start = Instant::now();
        for command in ["gen --out s", "validate s --strict", "audit s --report r"] {
            let mut baem = Command::new(env!("CARGO_BIN_EXE_baem"));
            baem.args(command.split(' ')).args(["--quiet", "--limits", &limits]);
            if !baem.current_dir(&folder).stdout(Stdio::null()).status()?.success() {
                println!("FAILED: {command} under {limits}");
                failed_commands += 1;
            }
        }

        let table =
            std::fs::read_to_string(folder.path().join("r/coverage.csv")).unwrap_or_default();
        let counts = ["met", "impossible", "undecided"]
            .map(|status| table.matches(&format!(",{status},")).count());
        let [met, impossible, undecided] = counts;
        let seconds = start.elapsed().as_secs_f64();
        println!("{met:>5} {impossible:>11} {undecided:>10} {seconds:>8.1}  {limits}");
        fully_decided_settings += usize::from(undecided == 0);
        for (total, count) in totals.iter_mut().zip(counts) {
            *total += count;
        }
    }

    println!("in all {totals:?}; {fully_decided_settings} settings have no undecided goal");
    if failed_commands > 0 {
        return Err(format!("{failed_commands} commands failed").into());
    }
    Ok(())
}
