//! The fixed small cases that triage runs to test which known mistake a solver has.

use std::sync::LazyLock;

use crate::game::{Case, Limits};
use crate::generate::{Generator, Ranges};
use crate::job::stress::shrink::CaseSize;
use crate::mistakes::catalogue;

/// Small boards with tight endings, where mistakes of length and of the tail differ.
const FAMILIES: [&str; 4] = ["tiny", "tail-chase", "near-miss", "self-bite"];
const RANGES: &str = "n=2..7 k=0..12 l=1..16";
const SEEDS: u64 = 100;

/// Smallest first, and the same for every solver and seed.
pub fn under(limits: Limits) -> impl Iterator<Item = Case> {
    static PROBES: LazyLock<Vec<Case>> = LazyLock::new(|| {
        let variants = catalogue().iter().flat_map(|mistake| &mistake.variants);
        let mut probes: Vec<_> = variants.map(|it| it.smallest.clone()).collect();
        let ranges: Ranges = RANGES.parse().expect("the ranges are valid");
        for family in FAMILIES {
            let generator = Generator::named(family, ranges, Limits::BOJ);
            let generator = generator.expect("each family can meet the ranges");
            probes.extend((0..SEEDS).flat_map(|seed| generator.case(seed)));
        }
        probes.sort_by_cached_key(CaseSize::of);
        probes
    });
    let legal = PROBES.iter().filter(move |case| case.is_within(limits));
    legal.cloned()
}
