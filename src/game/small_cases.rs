//! Enumerating the turns and the apples of all small cases, for exhaustive searches.

use super::{Case, Cell, Limits, Second, Side, Turn, solve};

/// Every list of turns within `limits` on a board of `size`, the shortest first. Those with a second
/// unreached turn are left out, since it adds nothing to the first. None if there are over `max`.
pub fn turn_lists(size: u32, limits: Limits, max: usize) -> Option<Vec<Vec<Turn>>> {
    let (mut lists, mut next) = (vec![Vec::<Turn>::new()], 0);
    while let Some(list) = lists.get(next).cloned() {
        next += 1;
        let end = match Case::new(size, &[], &list, limits).map(|case| solve(&case)) {
            Ok(outcome) if outcome.turns_taken < list.len() => continue,
            Ok(outcome) => outcome.answer.0,
            Err(_) => size,
        };
        if list.len() < limits.turns() as usize {
            let first = list.last().map_or(1, |turn| turn.at.0 + 1);
            let seconds = (first..=limits.last_turn().min(end + 1)).map(Second);
            let turns = seconds.flat_map(|at| Side::BOTH.map(|side| Turn { at, side }));
            lists.extend(turns.take(max).map(|turn| [&list, &[turn][..]].concat()));
        }
        if lists.len() > max {
            return None;
        }
    }
    Some(lists.split_off(1))
}

/// Every set of up to `apples` apples, in each rotation. No goal and no mistake depends on more of
/// the order than which apple is first or last. None if there are over `max`.
pub fn apple_lists(size: u32, apples: usize, max: usize) -> Option<Vec<Vec<Cell>>> {
    let cells = (1..=size).flat_map(|row| (1..=size).map(move |col| Cell { row, col }));
    let (mut sets, mut lists) = (vec![Vec::new()], 1);
    for cell in cells.skip(1).take_while(|_| apples > 0) {
        let short = sets.iter().filter(|set| set.len() < apples);
        let longer: Vec<_> = short.map(|set| [set, &[cell][..]].concat()).collect();
        lists += longer.iter().map(Vec::len).sum::<usize>();
        if lists > max {
            return None;
        }
        sets.extend(longer);
    }
    let orders = sets.iter().flat_map(|set| {
        (0..set.len().max(1)).map(move |first| [&set[first..], &set[..first]].concat())
    });
    Some(orders.collect())
}

/// `max_listed` bounds K + L. The cases with the fewest lines come first.
#[cfg(test)]
pub fn small_cases(max_size: u32, max_listed: usize) -> impl Iterator<Item = Case> {
    let every_case = |size, apples: usize, turns: usize| {
        let limits = Limits::BOJ.with([("l", turns as i64)]).unwrap();
        let mut all_turns = turn_lists(size, limits, usize::MAX).unwrap();
        all_turns.retain(|list| list.len() == turns);
        let all_apples = apple_lists(size, apples, usize::MAX).unwrap().into_iter();
        let all_apples = all_apples.filter(move |list| list.len() == apples);
        all_apples.flat_map(move |apples| {
            let case = |turns: &Vec<Turn>| Case::new(size, &apples, turns, limits).unwrap();
            all_turns.iter().map(case).collect::<Vec<_>>()
        })
    };
    (1..=max_listed).flat_map(move |listed| {
        (2..=max_size).flat_map(move |size| {
            (1..=listed).flat_map(move |turns| every_case(size, listed - turns, turns))
        })
    })
}
