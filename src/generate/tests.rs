//! Tests that a goal is called impossible only if it is, and that every other one gets a case.

use std::collections::BTreeSet;

use super::rng::Rng;
use super::*;
use crate::coverage::{Coverage, Goal, GoalId};
use crate::game::{Case, Cell, Limits, Second, Side, Turn};
use crate::progress::NoProgress;

fn limits_of([n, k, l, x]: [u32; 4]) -> Limits {
    format!("n={n} k={k} l={l} x={x}").parse().unwrap()
}

/// Every legal case, with no list left out as being like another.
fn every_case(limits: Limits) -> Vec<Case> {
    fn lists<T: Copy>(items: &[T], max: u32, may_follow: fn(&[T], T) -> bool) -> Vec<Vec<T>> {
        let mut all = vec![Vec::new()];
        for length in 0..max as usize {
            let longer = all.iter().filter(|list| list.len() == length).flat_map(|list| {
                let next = items.iter().filter(|&&it| may_follow(list, it));
                next.map(|&it| [list, &[it][..]].concat())
            });
            all.extend(longer.collect::<Vec<_>>());
        }
        all
    }
    let seconds = (1..=limits.last_turn()).map(Second);
    let turns: Vec<_> = seconds.flat_map(|at| Side::BOTH.map(|side| Turn { at, side })).collect();
    let turns = lists(&turns, limits.turns(), |list, it| list.iter().all(|own| own.at < it.at));
    let mut cases = Vec::new();
    for size in 2..=limits.size() {
        let cells = (1..=size).flat_map(|row| (1..=size).map(move |col| Cell { row, col }));
        let cells: Vec<_> = cells.skip(1).collect();
        for apples in lists(&cells, limits.apples(), |list, it| !list.contains(&it)) {
            cases.extend(turns.iter().flat_map(|it| Case::new(size, &apples, it, limits)));
        }
    }
    cases
}

#[test]
fn sharing_the_start_of_the_right_game_catches_the_same_mistakes() {
    use crate::game::{AppleIndex, Trace, small_cases};
    use crate::mistakes::{RightGame, catalogue};
    let wide = Ranges {
        n: Some(Span { min: 257, max: 3000 }),
        k: Some(Span { min: 0, max: 300 }),
        l: Some(Span { min: 1, max: 300 }),
    };
    let drawn = [(Ranges::default(), Limits::BOJ, 1000), (wide, Limits::LARGE, 60)];
    let drawn = drawn.into_iter().flat_map(|(ranges, limits, count)| {
        let generator = Generator::named("mixed", ranges, limits).unwrap();
        (0..count).map(move |seed| generator.case(seed).unwrap())
    });
    for case in small_cases(3, 6).chain(drawn) {
        let apples = AppleIndex::of(&case);
        let trace = Trace::of(&case, &apples);
        let game = RightGame::of(&trace);
        for variant in catalogue().iter().flat_map(|it| &it.variants) {
            let in_whole_game = variant.is_caught_by(&case, &apples, trace.answer());
            assert_eq!(game.catches(variant), in_whole_game, "{variant:?}\n{case}");
        }
    }
}

#[test]
fn under_small_limits_exactly_the_goals_that_no_case_meets_are_impossible() {
    for bounds in [
        [2, 0, 1, 1],
        [2, 3, 6, 7],
        [3, 0, 5, 8],
        [3, 2, 4, 6],
        [3, 3, 3, 5],
        [4, 1, 3, 8],
        [5, 1, 1, 2],
        [7, 0, 2, 14],
    ] {
        let limits = limits_of(bounds);
        let mut unmet: BTreeSet<_> = GoalId::all().collect();
        for case in every_case(limits) {
            let met = Coverage::of(&case, limits, unmet.iter().copied()).unwrap().met;
            unmet.retain(|id| !met.contains(id));
        }
        let gaps = Gaps::of(GoalId::all(), &contest_groups(), limits, &NoProgress).unwrap();
        assert_eq!(gaps.impossible, Vec::from_iter(unmet), "{limits}");
        assert_eq!(gaps.undecided, [], "{limits}");
    }
}

#[test]
fn no_case_meets_a_goal_that_reasoning_rules_out_under_its_own_counts() {
    let mut rng = Rng::new("test", 0);
    let mut groups = contest_groups();
    for bounds in [[100, 99, 100, 10_000], [100, 5, 5, 10_000], [6, 6, 6, 12], [4, 15, 100, 100]] {
        groups.extend(group::Group::flexible(limits_of(bounds)));
    }
    let mut false_bounds = BTreeSet::new();
    for (index, group) in groups.iter().enumerate() {
        for (generator, seed) in group.draws(index, rng.below(1000), 0).draws() {
            let case = generator.case(seed).unwrap();
            let [apples, turns] = [case.apples().len(), case.turns().len()].map(|it| it as u32);
            let limits = limits_of([case.size(), apples, turns, case.last_turn().0]);
            let ruled_out = GoalId::all().filter(|id| !id.goal().needs(limits).fit(limits));
            let met = Coverage::of(&case, limits, ruled_out).unwrap().met.into_iter();
            false_bounds.extend(met.map(GoalId::goal).map(|goal: Goal| {
                format!("{}: {} under {limits}", goal.group(), goal.name(limits))
            }));
        }
    }
    assert_eq!(false_bounds, BTreeSet::new());
}
