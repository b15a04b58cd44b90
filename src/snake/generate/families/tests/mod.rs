//! Tests of all families. A *family* is a named way to generate a case from a seed.
//!
//! In the ranges and limits below, `n` is the board size, `k` the number of apples, `l` the number
//! of turns and `x` the second of a turn. `boj` is the default limits, those of Baekjoon Online
//! Judge.

mod heavy;
mod promises;
mod variety;

use sha2::{Digest, Sha256};

use super::*;
use crate::snake::game::{Case, Cell, Ending, Limits, Outcome, Second, solve, solve_twice};
use crate::snake::generate::rng::Rng;
use crate::snake::generate::{Generator, Ranges, Span};

fn generator(family: &str, ranges: &str, limits: &str) -> Result<Generator, GenerateError> {
    Generator::named(family, ranges.parse().unwrap(), limits.parse().unwrap())
}

/// Returns the cases of a family's first `seed_count` seeds under the default limits, with their
/// outcomes.
fn games(family: &str, seed_count: u64) -> Vec<(Case, Outcome)> {
    let generator = generator(family, "", "boj").unwrap();
    (0..seed_count)
        .map(|seed| {
            let case = generator.case(seed).unwrap();
            let outcome = solve_twice(&case).unwrap();
            (case, outcome)
        })
        .collect()
}

#[test]
fn impossible_ranges_are_rejected_with_the_reason() {
    for (family, ranges, limits, reason) in [
        ("random", "n=101", "boj", "N 101 is outside 2..100"),
        ("random", "l=0..5", "boj", "L 0..5 is outside 1..100"),
        ("uniform", "n=2..3 k=9..20", "boj", "a 3 x 3 board has room for 8 apples"),
        ("dense-apples", "k=0", "boj", "no apple to eat"),
        ("dense-apples", "n=10 l=2", "boj", "can eat only 27 of 99 apples"),
        ("many-turns", "n=2 k=3", "boj", "fills the board"),
        ("max-n", "", "x=150", "needs X up to 300, but the limit is 150"),
    ] {
        let error_message = generator(family, ranges, limits).unwrap_err().to_string();
        assert!(error_message.contains(reason), "{error_message}");
    }
}

#[test]
fn a_snake_of_thousands_of_cells_keeps_walking() {
    for family in ["random", "max-n", "dense-apples", "many-turns"] {
        let generator = generator(family, "n=5000 k=4000 l=2000", "large").unwrap();
        let long_walks = (0..10)
            .map(|seed| solve(&generator.case(seed).unwrap()))
            .filter(|outcome| outcome.apples_eaten() >= 1500 && outcome.turns_taken >= 1000)
            .count();
        assert!(long_walks >= 8, "{family}");
    }
}

/// Hashes the first 30 cases of a family under default, small and large ranges.
fn golden_hash(family: &Family) -> String {
    let settings =
        [("", "boj"), ("n=2..6 l=1..9", "boj"), ("n=600..900 k=0..200 l=1..50", "large")];

    let mut hash = Sha256::new();
    for (ranges, limits) in settings {
        let Ok(generator) = generator(family.name, ranges, limits) else {
            // Only `tiny` may reject one of the settings, since it has no large boards.
            assert_eq!((family.name, limits), ("tiny", "large"));
            continue;
        };
        for seed in 0..30 {
            hash.update(generator.case(seed).unwrap().to_string());
        }
    }
    hex::encode(&hash.finalize()[..8])
}

#[test]
fn the_case_for_a_seed_never_changes() {
    let hashes: Vec<_> =
        FAMILIES.iter().map(|family| format!("{} {}", family.name, golden_hash(family))).collect();
    assert_eq!(
        hashes,
        [
            "random 5bc959c7feea01e0",
            "uniform 4f7c18585cfb7cbb",
            "max-n 5181bbd82c16c168",
            "dense-apples effe02647454c5e8",
            "many-turns 994e4463b1e0142f",
            "longest 4a9fb9984063dd3b",
            "tail-chase 7880fd0ad41d5b8d",
            "near-miss 18f1474621f05e69",
            "self-bite b8339084d80c95ea",
            "revisit b906900149e3ae6c",
            "coast 55c2e3959ef30d66",
            "spin 92ac316fb5be61db",
            "walls a657dc458003959c",
            "tiny 6b32ebb840cbda2f",
            "mixed 342b6654d1c6ef2f",
            "any-limits 6d3f7f8d46674ac8",
            "extremes 23bb819635805e5f",
            "long-snake 4808ad85e1aa3d81",
            "full-lists cc9dc7beeabd3051",
        ]
    );
}
