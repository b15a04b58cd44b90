//! Makes `contest` under many limits, and checks each suite with `validate --strict` and `audit`.
//! It also counts the goals that stay undecided.
//!
//!     cargo bench --bench limits -- [HOW_MANY]

use std::error::Error;
use std::process::{Command, Stdio};
use std::time::Instant;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const DEFAULT_COUNT: usize = 200;
/// The values of N, K, L and X. The first of each is the least, and the last is above BOJ's.
const VALUES: [&[u32]; 4] = [
    &[2, 3, 4, 5, 7, 10, 11, 20, 50, 99, 100, 101, 1000],
    &[0, 1, 2, 3, 4, 5, 8, 10, 20, 64, 99, 100, 1000],
    &[1, 2, 3, 4, 5, 6, 10, 20, 64, 99, 100, 1000],
    &[1, 2, 5, 10, 50, 100, 1000, 9999, 10_000, 1_000_000],
];
const BOJ: [u32; 4] = [100, 100, 100, 10_000];

/// Each limit alone at either end, every corner, and then seeded draws.
fn settings() -> impl Iterator<Item = [u32; 4]> {
    let end = |field: usize, which: usize| VALUES[field][which * (VALUES[field].len() - 1)];
    let alone = (0..8).map(move |it| {
        std::array::from_fn(|field| match field == it / 2 {
            true => end(field, it % 2),
            false => BOJ[field],
        })
    });
    let corners = (0..16).map(move |bits| std::array::from_fn(|it| end(it, bits >> it & 1)));
    let mut rng = ChaCha8Rng::seed_from_u64(3190);
    let drawn =
        std::iter::repeat_with(move || VALUES.map(|all| all[rng.next_u32() as usize % all.len()]));
    alone.chain(corners).chain(drawn).map(|[n, k, l, x]| [n, k, l.min(x), x])
}

fn main() -> Result<(), Box<dyn Error>> {
    let count = std::env::args().find_map(|it| it.parse().ok());
    let (mut failed, mut decided, mut totals) = (0, 0, [0; 3]);
    println!("  met  impossible  undecided  seconds  limits");
    for [n, k, l, x] in settings().take(count.unwrap_or(DEFAULT_COUNT)) {
        let (folder, limits, start) =
            (tempfile::tempdir()?, format!("n={n} k={k} l={l} x={x}"), Instant::now());
        for command in ["gen --out s", "validate s --strict", "audit s --report r"] {
            let mut baem = Command::new(env!("CARGO_BIN_EXE_baem"));
            baem.args(command.split(' ')).args(["--quiet", "--limits", &limits]);
            if !baem.current_dir(&folder).stdout(Stdio::null()).status()?.success() {
                println!("FAILED: {command} under {limits}");
                failed += 1;
            }
        }
        let table =
            std::fs::read_to_string(folder.path().join("r/coverage.csv")).unwrap_or_default();
        let counts =
            ["met", "impossible", "undecided"].map(|it| table.matches(&format!(",{it},")).count());
        let ([met, impossible, undecided], seconds) = (counts, start.elapsed().as_secs_f64());
        println!("{met:>5} {impossible:>11} {undecided:>10} {seconds:>8.1}  {limits}");
        decided += usize::from(undecided == 0);
        (totals.iter_mut().zip(counts)).for_each(|(total, count)| *total += count);
    }
    println!("in all {totals:?}; {decided} settings have no undecided goal");
    match failed {
        0 => Ok(()),
        _ => Err(format!("{failed} commands failed").into()),
    }
}
