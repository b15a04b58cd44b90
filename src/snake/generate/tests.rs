//! Tests of the search for cases that meet coverage goals.
//!
//! A *goal* is something that a case of a suite should do, such as catching a known mistake. The
//! search may call a goal impossible only if no case within the limits meets it, and must find a
//! case for every other goal.

use std::collections::BTreeSet;

use super::group::Group;
use super::rng::Rng;
use super::select::{Pool, Quota, SeedRange, SetCover};
use super::*;
use crate::progress::NoProgress;
use crate::snake::coverage::{Coverage, Goal, GoalId};
use crate::snake::game::{Case, Cell, Limits, Second, Side, Turn};

/// Creates limits from the maximum board size `n`, number of apples `k`, number of turns `l`, and
/// second of a turn `x`.
fn limits_of([n, k, l, x]: [u32; 4]) -> Limits {
    format!("n={n} k={k} l={l} x={x}").parse().unwrap()
}

/// Returns every list of up to `max_length` elements of `items`. An item is appended to a list only
/// if `may_follow(list, item)` is true.
fn all_lists<T: Copy>(
    items: &[T],
    max_length: u32,
    may_follow: fn(&[T], T) -> bool,
) -> Vec<Vec<T>> {
    let mut lists = vec![Vec::new()];
    for length in 0..max_length as usize {
        let mut longer_lists = Vec::new();
        for list in lists.iter().filter(|list| list.len() == length) {
            for &item in items {
                if may_follow(list, item) {
                    longer_lists.push([list.as_slice(), &[item]].concat());
                }
            }
        }
        lists.extend(longer_lists);
    }
    lists
}

/// Returns every valid case. Unlike the exhaustive search that is under test, it does not skip
/// cases that are equivalent to others.
fn every_case(limits: Limits) -> Vec<Case> {
    let seconds = (1..=limits.last_turn()).map(Second);
    let turns: Vec<_> = seconds.flat_map(|at| Side::BOTH.map(|side| Turn { at, side })).collect();
    let turn_lists = all_lists(&turns, limits.turns(), |list, turn| {
        list.iter().all(|earlier| earlier.at < turn.at)
    });

    let mut cases = Vec::new();
    for size in 2..=limits.size() {
        let board = (1..=size).flat_map(|row| (1..=size).map(move |col| Cell { row, col }));
        let cells: Vec<_> = board.filter(|&cell| cell != Cell::START).collect();
        for apples in all_lists(&cells, limits.apples(), |list, cell| !list.contains(&cell)) {
            cases.extend(
                turn_lists.iter().filter_map(|turns| Case::new(size, &apples, turns, limits).ok()),
            );
        }
    }
    cases
}

/// `MistakeDetector` saves time by skipping the seconds in which a mistake changes nothing. That
/// must give the same result as simulating the whole game.
#[test]
fn the_mistake_detector_agrees_with_playing_the_whole_game() {
    use crate::snake::game::{AppleIndex, Trace, small_cases};
    use crate::snake::mistakes::{MistakeDetector, catalogue};

    let large_ranges = Ranges {
        n: Some(Span { min: 257, max: 3000 }),
        k: Some(Span { min: 0, max: 300 }),
        l: Some(Span { min: 1, max: 300 }),
    };
    let mixed_cases = |ranges, limits, count| {
        let generator = Generator::named("mixed", ranges, limits).unwrap();
        (0..count).map(move |seed| generator.case(seed).unwrap())
    };
    let cases = small_cases(3, 6)
        .chain(mixed_cases(Ranges::default(), Limits::BOJ, 1000))
        .chain(mixed_cases(large_ranges, Limits::LARGE, 60));

    for case in cases {
        let apples = AppleIndex::of(&case);
        let trace = Trace::of(&case, &apples);
        let detector = MistakeDetector::new(&trace);
        for variant in catalogue().iter().flat_map(|mistake| &mistake.variants) {
            let is_caught_in_whole_game = variant.is_caught_by(&case, &apples, trace.answer());
            assert_eq!(detector.catches(variant), is_caught_in_whole_game, "{variant:?}\n{case}");
        }
    }
}

#[test]
fn impossible_goals_match_brute_force_under_small_limits() {
    for limit_values in [
        [2, 0, 1, 1],
        [2, 3, 6, 7],
        [3, 0, 5, 8],
        [3, 2, 4, 6],
        [3, 3, 3, 5],
        [4, 1, 3, 8],
        [5, 1, 1, 2],
        [7, 0, 2, 14],
    ] {
        let limits = limits_of(limit_values);
        let mut unmet: BTreeSet<_> = GoalId::under(limits).collect();
        for case in every_case(limits) {
            let met = Coverage::of(&case, limits, unmet.iter().copied()).unwrap().met;
            unmet.retain(|id| !met.contains(id));
        }

        let gaps = Gaps::of(GoalId::under(limits), &contest_groups(), limits, &NoProgress).unwrap();
        assert_eq!(gaps.impossible, Vec::from_iter(unmet), "{limits}");
        assert_eq!(gaps.undecided, [], "{limits}");
    }
}

#[test]
fn a_small_suite_under_large_limits_has_a_worst_case_for_every_slow_method() {
    let limits = limits_of([120, 700, 700, 3000]);
    // There is one such goal for each slow algorithm: to give it a lot of work.
    let work_goals: Vec<_> =
        GoalId::under(limits).filter(|id| matches!(id.goal(), Goal::Work(_))).collect();
    assert_eq!(work_goals.len(), 4);
    let pool_of = |seeds: SeedRange, goals: &[GoalId]| {
        let mut pool = Pool::new(0);
        pool.add(seeds.examine(goals, limits, "r".as_ref(), &NoProgress).unwrap());
        pool
    };

    // The small cases catch many mistakes. They score well, and must not displace the cases that
    // give slow algorithms a lot of work.
    let all_goals: Vec<_> = GoalId::all().collect();
    let small = [Generator::named("mixed", "n=2..9".parse().unwrap(), Limits::BOJ).unwrap()];
    let pools = [
        pool_of(SeedRange { generators: &small, seeds: 0..12 }, &all_goals),
        pool_of(Group::of_heavy_games(limits, 6).seed_range(0, 0, 0), &work_goals),
    ];
    let samples = [Generator::samples(limits).unwrap()];
    let samples = pool_of(SeedRange { generators: &samples, seeds: 1..4 }, &all_goals);

    for (quota, sample_count) in
        [(Quota { total: 8, large: 4 }, 3), (Quota { total: 3, large: 2 }, 1)]
    {
        let cover = SetCover::across_pools(&samples, &pools, quota);
        assert!(cover.unmet_goals(limits).all(|id| !work_goals.contains(&id)));
        let count = |names: &[&str]| {
            cover.chosen.iter().filter(|case| names.contains(&case.generator.name())).count()
        };
        assert_eq!(count(&["sample"]), sample_count);
        assert_eq!(count(&["long-snake", "full-lists"]), quota.large);
    }
}

/// With 3000 rows, the games that are designed to be slow end before they reach half of the rows,
/// so the search must also use other cases.
#[test]
fn the_search_finds_a_worst_case_for_each_slow_method() {
    for limit_values in [[120, 700, 700, 3000], [3000, 20, 100, 4000], [2, 3, 500, 500]] {
        let limits = limits_of(limit_values);
        let work_goals = GoalId::under(limits).filter(|id| matches!(id.goal(), Goal::Work(_)));
        let gaps = Gaps::of(work_goals, &contest_groups(), limits, &NoProgress).unwrap();
        assert_eq!((gaps.undecided, gaps.impossible), (vec![], vec![]), "{limits}");
    }
}

/// Each generated case is checked under the tightest limits that allow it. It must not meet a goal
/// whose lower bounds exceed those limits.
#[test]
fn no_case_meets_a_goal_that_its_lower_bounds_rule_out() {
    let mut rng = Rng::new("test", 0);
    let mut groups = contest_groups();
    for limit_values in
        [[100, 99, 100, 10_000], [100, 5, 5, 10_000], [6, 6, 6, 12], [4, 15, 100, 100]]
    {
        groups.extend(Group::for_tight_limits(limits_of(limit_values)));
    }

    let mut wrongly_ruled_out = BTreeSet::new();
    for (index, group) in groups.iter().enumerate() {
        for (generator, seed) in group.seed_range(index, rng.below(1000), 0).draws() {
            let case = generator.case(seed).unwrap();
            let apples = case.apples().len() as u32;
            let turns = case.turns().len() as u32;
            let limits = limits_of([case.size(), apples, turns, case.last_turn().0]);

            let ruled_out =
                GoalId::all().filter(|id| !id.goal().lower_bounds(limits).fit_within(limits));
            for id in Coverage::of(&case, limits, ruled_out).unwrap().met {
                let goal = id.goal();
                wrongly_ruled_out.insert(format!(
                    "{}: {} under {limits}",
                    goal.group(),
                    goal.name(limits)
                ));
            }
        }
    }
    assert_eq!(wrongly_ruled_out, BTreeSet::new());
}
