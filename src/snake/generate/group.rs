//! A group of cases in a *recipe*, the file that describes a suite. Each `[[cases]]` table is one
//! group.
//!
//! A group takes its cases from *families*, which are generators of one kind of case. Its *ranges*
//! restrict the board size N, the number of apples K and the number of turns L.
//!
//! This module also defines extra groups, which supply candidate cases when the limits differ from
//! the default, `Limits::BOJ`.

use std::ops::RangeInclusive;

use super::rng::Rng;
use super::select::SeedRange;
use super::{Generator, Ranges, Span};
use crate::snake::coverage::list_scan_game;
use crate::snake::game::Limits;

/// The upper bound on the first seed of a group. It keeps seeds short enough to type, and short
/// enough for a spreadsheet to keep every digit.
pub(super) const FIRST_SEED_BOUND: u64 = 1_000_000_000;

/// The families whose snake returns to cells that it has visited. `random` is included because it
/// can generate cases within any ranges.
const LOOPING_FAMILIES: [&str; 5] = ["tail-chase", "near-miss", "self-bite", "revisit", "random"];

/// The families whose games give slow solvers the most work.
const HEAVY_FAMILIES: [&str; 2] = ["long-snake", "full-lists"];

/// Some families with their ranges, and the number of cases that they contribute to a suite.
#[derive(Clone)]
pub struct Group {
    /// The generators, which are used round-robin. The list is empty only if no family of the group
    /// can generate cases within the limits.
    pub generators: Vec<Generator>,
    pub count: u32,
    /// The number of candidates to generate, from which the best `count` are chosen. If `None`, the
    /// first `count` cases are used without selection.
    pub candidates: Option<u32>,
}

impl Group {
    /// Returns the seeds of this group's cases or candidates. Each `round` gives different seeds.
    ///
    /// `index` is the position of the group in its recipe. The seeds do not depend on what the
    /// other groups contain.
    pub fn seed_range(&self, index: usize, suite_seed: u64, round: u64) -> SeedRange<'_> {
        let count = u64::from(self.candidates.unwrap_or(self.count));
        let first_seed =
            Rng::new(&format!("recipe group {index}"), suite_seed).below(FIRST_SEED_BOUND);
        let start = first_seed + round * count;
        SeedRange { generators: &self.generators, seeds: start..start + count }
    }

    /// Returns this group with its ranges clamped to `limits`. Families that cannot generate cases
    /// within the clamped ranges are left out.
    pub fn within(&self, limits: Limits) -> Self {
        let generators =
            self.generators.iter().filter_map(|generator| generator.within(limits)).collect();
        Self { generators, ..*self }
    }

    /// Returns extra groups if any limit is tighter than the default, and no groups otherwise.
    /// Under tight limits, the groups of the built-in `contest` recipe may miss coverage goals that
    /// some case within those limits would meet.
    pub fn for_tight_limits(limits: Limits) -> Vec<Self> {
        if limits.allow(Limits::BOJ) {
            return Vec::new();
        }

        // Some coverage goals need a game of nearly 10,000 seconds. Each turn adds at most N - 1
        // seconds, so such a game needs a wide board if turns are few, and many turns if the board
        // is narrow. The added 20 and 10 are safety margins.
        let wide_board = (10_000 / limits.turns()).max(100) + 20;
        let many_turns = (10_000 / (limits.size() - 1)).max(100) + 10;

        // The `any-limits` family works under all limits. The arguments of this closure are the
        // range of N, the largest K, the largest L and the number of candidates.
        let any_limits = |sizes, max_apples, max_turns, candidates| {
            let ranges = ranges(sizes, 0..=max_apples, 1..=max_turns);
            Self::of_families(&["any-limits"], ranges, limits, 1, candidates)
        };
        let mut groups = vec![
            any_limits(2..=3, 8, 12, 600),
            any_limits(3..=5, 24, 12, 1500),
            any_limits(2..=12, 110, 100, 300),
            any_limits(12..=100, 110, 12, 300),
            any_limits(100..=100, 110, 9, 600),
            any_limits(wide_board..=wide_board, 110, many_turns, 100),
        ];

        // Some goals need a snake of more than 64 cells. On a small board, `any-limits` cannot keep
        // such a snake alive, so add families that keep track of the body as they steer.
        if limits.max_apples() >= 64 && limits.size() < 100 {
            let ranges = ranges(100..=100, 65..=100, 100..=100);
            groups.push(Self::of_families(&LOOPING_FAMILIES, ranges, limits, 1, 100));
        }
        groups
    }

    /// Returns extra groups for limits that allow a larger N, K or L than the default. Their cases
    /// catch solvers that are too slow, or whose arrays are too small. Other limits get no groups.
    pub fn for_large_limits(limits: Limits) -> Vec<Self> {
        /// The approximate budget for one group's candidates, in total game seconds plus apples.
        const WORK_PER_GROUP: u64 = 2_000_000;

        if !limits.exceeds_default() {
            return Vec::new();
        }

        let size = limits.size();
        let apples = limits.max_apples();
        let turns = limits.turns();
        // The larger a game can be, the fewer candidates fit within the budget.
        let seconds = (u64::from(size) * u64::from(turns)).min(limits.last_turn().into());
        let candidates = (WORK_PER_GROUP / (seconds + u64::from(apples))).clamp(2, 40) as u32;
        let group = |ranges| {
            Self::of_families(&LOOPING_FAMILIES, ranges, limits, candidates.min(8), candidates)
        };
        vec![
            group(ranges(size..=size, 0..=apples, 1..=turns)),
            group(ranges(size..=size, apples..=apples, turns..=turns)),
        ]
    }

    /// Returns a group of the games that give slow solvers the most work. It has about `wanted`
    /// candidates, or fewer if the games are very large.
    pub fn of_heavy_games(limits: Limits, wanted: u32) -> Self {
        /// The approximate budget for all candidates, in total game seconds plus lines of input.
        const TOTAL_SIZE: u32 = 40_000_000;
        /// Two candidates of each family.
        const MIN_CANDIDATES: u32 = 4;

        let case_size = list_scan_game(limits).seconds + limits.max_apples() + limits.turns();
        let candidates = wanted.min(TOTAL_SIZE / case_size).max(MIN_CANDIDATES);
        Self::of_families(&HEAVY_FAMILIES, Ranges::default(), limits, 0, candidates)
    }

    /// Creates a group with `ranges` clamped to `limits`. Families that cannot generate cases
    /// within the clamped ranges are left out.
    fn of_families(
        families: &[&str],
        ranges: Ranges,
        limits: Limits,
        count: u32,
        candidates: u32,
    ) -> Self {
        let ranges = ranges.clamped_to(limits);
        let generators = families
            .iter()
            .filter_map(|name| Generator::named(name, ranges, limits).ok())
            .collect();
        Self { generators, count, candidates: Some(candidates) }
    }
}

fn ranges(
    sizes: RangeInclusive<u32>,
    apples: RangeInclusive<u32>,
    turns: RangeInclusive<u32>,
) -> Ranges {
    let span = |range: RangeInclusive<u32>| Some(Span { min: *range.start(), max: *range.end() });
    Ranges { n: span(sizes), k: span(apples), l: span(turns) }
}
