//! Lists every choice of turns and apples on a small board, for exhaustive searches and tests.

use super::{Case, Cell, Limits, Second, Side, Turn, solve};

/// Returns the lists of turns that `limits` allow on a board of `size`, shortest first. Returns
/// `None` if there are `max` or more lists.
///
/// A turn has no effect once the snake has hit a wall, so listing every choice of these unused
/// turns would only repeat the same game. A list therefore has at most one unused turn, no later
/// than one second after the snake hits the wall.
pub fn turn_lists(size: u32, limits: Limits, max: usize) -> Option<Vec<Vec<Turn>>> {
    // This is a breadth-first search from the empty list, with `lists` as its queue.
    let mut lists = vec![Vec::<Turn>::new()];
    let mut next_to_extend = 0;

    while let Some(list) = lists.get(next_to_extend).cloned() {
        next_to_extend += 1;

        let game_end = match Case::new(size, &[], &list, limits).map(|case| solve(&case)) {
            // The list already ends with an unused turn, so do not extend it.
            Ok(outcome) if outcome.turns_taken < list.len() => continue,
            Ok(outcome) => outcome.answer.0,
            // The empty list is not a valid case. Its snake would run straight into the east wall.
            Err(_) => size,
        };

        if list.len() < limits.turns() as usize {
            let earliest = list.last().map_or(1, |turn| turn.at.0 + 1);
            let latest = limits.last_turn().min(game_end + 1);
            let next_turns = (earliest..=latest)
                .flat_map(|second| Side::BOTH.map(|side| Turn { at: Second(second), side }));
            lists.extend(next_turns.take(max).map(|turn| with_appended(&list, turn)));
        }
        if lists.len() > max {
            return None;
        }
    }

    // Drop the empty list, because a case needs at least one turn.
    lists.remove(0);
    Some(lists)
}

/// Returns the lists of up to `max_apples` apples on a board of `size`. Returns `None` if there are
/// more than `max` lists.
///
/// Each set of apples is listed in every rotation (ABC, BCA, CAB), not in every permutation. That
/// is enough because the properties that callers search for depend only on which apple is listed
/// first or last.
pub fn apple_lists(size: u32, max_apples: usize, max: usize) -> Option<Vec<Vec<Cell>>> {
    if max_apples == 0 {
        return Some(vec![Vec::new()]);
    }

    let cells = (1..=size).flat_map(|row| (1..=size).map(move |col| Cell { row, col }));
    let mut sets = vec![Vec::new()];
    let mut list_count = 1;
    for cell in cells.filter(|&cell| cell != Cell::START) {
        let sets_with_cell: Vec<_> = sets
            .iter()
            .filter(|set| set.len() < max_apples)
            .map(|set| with_appended(set, cell))
            .collect();

        // A set has as many rotations as it has apples.
        list_count += sets_with_cell.iter().map(Vec::len).sum::<usize>();
        if list_count > max {
            return None;
        }
        sets.extend(sets_with_cell);
    }

    let mut lists = Vec::with_capacity(list_count);
    for set in &sets {
        for first in 0..set.len().max(1) {
            lists.push([&set[first..], &set[..first]].concat());
        }
    }
    Some(lists)
}

fn with_appended<T: Copy>(items: &[T], last: T) -> Vec<T> {
    [items, &[last]].concat()
}

/// Returns the cases with a board size of up to `max_size`, and up to `max_items` apples and turns
/// in total. The cases with the fewest lines come first.
#[cfg(test)]
pub fn small_cases(max_size: u32, max_items: usize) -> impl Iterator<Item = Case> {
    (1..=max_items).flat_map(move |items| {
        (2..=max_size).flat_map(move |size| {
            (1..=items)
                .flat_map(move |turn_count| cases_with_counts(size, items - turn_count, turn_count))
        })
    })
}

/// Returns the cases with exactly this board size and these numbers of apples and turns.
#[cfg(test)]
fn cases_with_counts(
    size: u32,
    apple_count: usize,
    turn_count: usize,
) -> impl Iterator<Item = Case> {
    // Take the default limits, and replace `l`, the limit on the number of turns.
    let limits = Limits::BOJ.with([("l", turn_count as i64)]).unwrap();

    let mut turn_lists = turn_lists(size, limits, usize::MAX).unwrap();
    turn_lists.retain(|turns| turns.len() == turn_count);
    let mut apple_lists = apple_lists(size, apple_count, usize::MAX).unwrap();
    apple_lists.retain(|apples| apples.len() == apple_count);

    apple_lists.into_iter().flat_map(move |apples| {
        turn_lists
            .iter()
            .map(|turns| Case::new(size, &apples, turns, limits).unwrap())
            .collect::<Vec<_>>()
    })
}
