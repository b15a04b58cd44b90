//! Enumerating all small cases, for exhaustive tests.

use super::{Case, Cell, Limits, Second, Side, Turn, solve};

/// Every case with these counts, except those with a second unreached turn, which adds nothing to
/// the first.
fn every_case(size: u32, apples: usize, turns: usize) -> Vec<Case> {
    let case = |apples: &[Cell], turns: &[Turn]| Case::new(size, apples, turns, Limits::BOJ).ok();
    let mut lists: Vec<Vec<Turn>> = vec![Vec::new()];
    for _ in 0..turns {
        lists.retain(|list| case(&[], list).is_none_or(|it| solve(&it).turns_taken == list.len()));
        let longer = lists.iter().flat_map(|list| {
            let last = list.last().map_or(0, |turn| turn.at.0);
            let seconds = (last + 1..=last + size + 1).map(Second);
            let next = seconds.flat_map(|at| Side::BOTH.map(|side| Turn { at, side }));
            next.map(move |turn| [list, &[turn][..]].concat())
        });
        lists = longer.collect();
    }
    let cells = (1..=size).flat_map(|row| (1..=size).map(move |col| Cell { row, col }));
    let mut sets: Vec<Vec<Cell>> = vec![Vec::new()];
    for cell in cells.skip(1) {
        let short = sets.iter().filter(|set| set.len() < apples);
        let longer: Vec<_> = short.map(|set| [set, &[cell][..]].concat()).collect();
        sets.extend(longer);
    }
    sets.retain(|set| set.len() == apples);
    // Only the last position in the list is special to any model, so rotations are enough.
    let orders = sets.iter().flat_map(|set| {
        (0..apples.max(1)).map(move |first| [&set[first..], &set[..first]].concat())
    });
    let cases = orders.flat_map(|apples| lists.iter().filter_map(move |list| case(&apples, list)));
    cases.collect()
}

/// `max_listed` bounds K + L.
pub fn small_cases(max_size: u32, max_listed: usize) -> impl Iterator<Item = Case> {
    (1..=max_listed).flat_map(move |listed| {
        (2..=max_size).flat_map(move |size| {
            (1..=listed).flat_map(move |turns| every_case(size, listed - turns, turns))
        })
    })
}
