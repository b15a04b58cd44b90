//! A group of a recipe: some families with their ranges, and how many cases they give.

use super::rng::Rng;
use super::select::SeedRange;
use super::{Generator, Ranges, Span};
use crate::game::Limits;

/// Case seeds stay short enough to type, and for a spreadsheet to keep every digit.
const FIRST_SEED_BOUND: u64 = 1_000_000_000;
/// The families whose games come back to a cell, and one that meets any ranges.
const LOOPING: [&str; 5] = ["tail-chase", "near-miss", "self-bite", "revisit", "random"];

#[derive(Clone)]
pub struct Group {
    /// They are used in rotation. Empty only if limits have ruled them all out.
    pub generators: Vec<Generator>,
    pub count: u32,
    /// How many cases to choose from, if they are chosen.
    pub candidates: Option<u32>,
}

impl Group {
    /// The cases of one round, for the group at `index` of its recipe. They do not depend on the
    /// other groups.
    pub fn draws(&self, index: usize, seed: u64, round: u64) -> SeedRange<'_> {
        let count = u64::from(self.candidates.unwrap_or(self.count));
        let first = Rng::new(&format!("recipe group {index}"), seed).below(FIRST_SEED_BOUND);
        SeedRange {
            generators: &self.generators,
            seeds: first + round * count..first + (round + 1) * count,
        }
    }

    /// Without the families that cannot meet its ranges once those are cut to `limits`.
    pub fn within(&self, limits: Limits) -> Self {
        let generators = self.generators.iter().filter_map(|it| it.within(limits));
        Self { generators: generators.collect(), ..*self }
    }

    /// `any-limits` on boards from the smallest to the largest that a situation needs. The groups of
    /// `contest` are enough for the limits of BOJ.
    pub fn flexible(limits: Limits) -> Vec<Self> {
        // A long game needs a wide board if turns are few, and many turns if the board is narrow.
        let wide = (10_000 / limits.turns()).max(100) + 20;
        let many = (10_000 / (limits.size() - 1)).max(100) + 10;
        let all = [
            ([2, 3], 8, 12, 600),
            ([3, 5], 24, 12, 1500),
            ([2, 12], 110, 100, 300),
            ([12, 100], 110, 12, 300),
            ([100, 100], 110, 9, 600),
            ([wide, wide], 110, many, 100),
        ];
        let needed = all.into_iter().filter(|_| !limits.allow(Limits::BOJ));
        let groups = needed.map(|(sizes, apples, turns, candidates)| {
            let ranges = [sizes, [0, apples], [1, turns]];
            Self::of(&["any-limits"], ranges, limits, 1, candidates)
        });
        // Only the steered families wind a long snake over a narrow board.
        let long_snakes = Self::of(&LOOPING, [[100; 2], [65, 100], [100; 2]], limits, 1, 100);
        let long_snakes = (limits.max_apples() >= 64 && limits.size() < 100).then_some(long_snakes);
        groups.chain(long_snakes).collect()
    }

    /// Strong games at limits above those of BOJ, for a solver whose arrays or time end there.
    pub fn at_the_limits(limits: Limits) -> Vec<Self> {
        /// The lines and seconds of all candidates of a group, roughly.
        const WORK: u64 = 2_000_000;
        let (size, apples, turns) = (limits.size(), limits.max_apples(), limits.turns());
        let needed = [[0, 1], [apples, turns]].map(|[k, l]| [[size; 2], [k, apples], [l, turns]]);
        let seconds = (u64::from(size) * u64::from(turns)).min(limits.last_turn().into());
        let candidates = (WORK / (seconds + u64::from(apples))).clamp(2, 40) as u32;
        let is_above = size > 100 || apples > 100 || turns > 100;
        let groups = needed.into_iter().filter(|_| is_above);
        (groups.map(|it| Self::of(&LOOPING, it, limits, candidates.min(8), candidates))).collect()
    }

    fn of(
        families: &[&str],
        ranges: [[u32; 2]; 3],
        limits: Limits,
        count: u32,
        candidates: u32,
    ) -> Self {
        let [n, k, l] = ranges.map(|[min, max]| Some(Span { min, max }));
        let ranges = Ranges { n, k, l }.cut_to(limits);
        let fitting = (families.iter()).flat_map(|name| Generator::named(name, ranges, limits));
        Self { generators: fitting.collect(), count, candidates: Some(candidates) }
    }
}
