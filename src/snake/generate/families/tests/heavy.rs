//! Tests that the generators `long-snake` and `full-lists` make slow solvers do enough work. A
//! `SlowMethod` is an inefficient way to solve Snake, and its *bound* is the amount of work that it
//! does on the worst known case under given limits. Limits are *wide* if they allow more than the
//! default ones.

use strum::VariantArray;

use super::*;
use crate::snake::coverage::SlowMethod;
use crate::snake::game::{AppleIndex, Trace};

/// Returns the work of `method` in the case that its family gives for `seed`.
fn work(method: SlowMethod, limits: &str, seed: u64) -> u64 {
    let family = if method == SlowMethod::BodyScan { "long-snake" } else { "full-lists" };
    let case = generator(family, "", limits).unwrap().case(seed).unwrap();
    method.work_in(&Trace::of(&case, &AppleIndex::of(&case)))
}

#[test]
fn every_seed_reaches_half_of_the_bound_under_any_wide_limits() {
    let scans = SlowMethod::VARIANTS.iter().filter(|&&method| method != SlowMethod::WholeBoard);
    let mut rng = Rng::new("test", 0);
    for seed in 0..400 {
        let size = rng.pick(&[2, 3, 4, 5, 9, 20, 41, 101, 300, 2000]);
        let apples = rng.pick(&[0, 1, 7, 101, 390, 1500, 20_000]);
        let turns = rng.pick(&[1, 2, 3, 5, 14, 70, 101, 3000]);
        let last_turn = rng.pick(&[1, 2, 30, 101, 500, 3001, 20_000]).max(turns);
        let text = format!("n={size} k={apples} l={turns} x={last_turn}");
        let limits = text.parse().unwrap();
        for &method in scans.clone().filter(|method| method.matters_under(limits)) {
            let work = work(method, &text, seed);
            assert!(2 * work >= method.bound(limits), "{method:?} {text} {seed}: {work}");
        }
    }
}

/// No game lasts longer than min(X, L(N - 1)) + N seconds, and none has more than K apples, L turns
/// or K + 1 cells of snake. So the work of scanning a list every second is at most the list's
/// length times that number of seconds. (N is the board size, and X the second of the last turn.)
#[test]
fn the_work_is_at_least_three_quarters_of_the_theoretical_maximum() {
    for text in [
        "n=300 k=9000 l=9000 x=90000",
        "n=300 k=5000 l=200 x=900000",
        "n=200 k=500 l=50000 x=50000",
    ] {
        let limits: Limits = text.parse().unwrap();
        let size = limits.size();
        let seconds = limits.last_turn().min(limits.turns() * (size - 1)) + size;
        for (method, list_length) in [
            (SlowMethod::BodyScan, limits.apples() + 1),
            (SlowMethod::AppleScan, limits.apples()),
            (SlowMethod::TurnScan, limits.turns()),
        ] {
            let ceiling = u64::from(list_length) * u64::from(seconds);
            assert!(method.bound(limits) <= ceiling, "{method:?} {text}");
            for seed in 0..3 {
                assert!(4 * work(method, text, seed) >= 3 * ceiling, "{method:?} {text} {seed}");
            }
        }
    }
}

#[test]
fn long_snakes_end_on_walls_and_on_themselves_with_different_answers() {
    let generator = generator("long-snake", "", "n=200 k=500 l=200 x=30000").unwrap();
    let outcomes: Vec<_> = (0..8).map(|seed| solve(&generator.case(seed).unwrap())).collect();
    assert!(outcomes.iter().any(|outcome| outcome.ending == Ending::Wall));
    assert!(outcomes.iter().any(|outcome| outcome.ending == Ending::Body));
    assert!(outcomes.windows(2).all(|pair| pair[0].answer != pair[1].answer));
}
