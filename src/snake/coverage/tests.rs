//! Tests of the coverage goals, which are the things that the cases of a suite should do.
//!
//! An apple or a turn is *deciding* if getting it wrong changes the answer. The tests check that by
//! replaying games with an apple or a turn changed. A case that is written as text gives the board
//! size, the number of apples, their cells, the number of turns, and each turn's second and side
//! (`L` for left, `D` for right).

use std::collections::{BTreeSet, HashSet};

use super::*;
use crate::snake::game::{AppleIndex, Case, Cell, Limits, Trace, read_case, small_cases, solve};

/// Examines a case with an empty list of goals, to get only its counts of deciding apples and
/// turns.
fn deciding_counts(case: &Case) -> Coverage {
    Coverage::of(case, Limits::BOJ, std::iter::empty()).unwrap()
}

/// Returns the names of the goals in `group` that the case meets.
fn met_goal_names(text: &str, group: &str) -> Vec<String> {
    let case = read_case(text.as_bytes(), Limits::BOJ).unwrap();
    let coverage = Coverage::of(&case, Limits::BOJ, GoalId::all()).unwrap();
    coverage
        .met
        .into_iter()
        .map(GoalId::goal)
        .filter(|goal| goal.group().to_string() == group)
        .map(|goal| goal.name(Limits::BOJ).to_string())
        .collect()
}

/// Returns a copy of `items` without the item at `position`.
fn without_index<T: Copy>(items: &[T], position: usize) -> Vec<T> {
    [&items[..position], &items[position + 1..]].concat()
}

#[test]
fn a_turn_is_deciding_if_removing_it_changes_the_answer() {
    for case in small_cases(3, 6).filter(|case| case.turns().len() > 1) {
        let changes_answer = |&position: &usize| {
            let turns = without_index(case.turns(), position);
            let other = Case::new(case.size(), case.apples(), &turns, Limits::BOJ).unwrap();
            solve(&other).answer != solve(&case).answer
        };
        let deciding = (0..case.turns().len()).filter(changes_answer).count();
        assert_eq!(deciding_counts(&case).turns.deciding, deciding, "{case}");
    }
}

#[test]
fn an_apple_is_deciding_if_removing_or_doubling_it_changes_the_answer() {
    for case in small_cases(3, 7).filter(|case| case.turns().len() > 2) {
        let index = AppleIndex::of(&case);
        let trace = Trace::of(&case, &index);
        // Check whether a snake that grows twice from this apple bites itself. The head's path does
        // not depend on the length, so the original trace is reused.
        let dies_early_if_fed_twice = |apple: Cell| {
            let mut since_meal = trace.moves().skip_while(|(_, step)| step.cell != apple).skip(1);
            // The extra cell appears in the first later move in which the snake does not eat.
            let mut is_extra_cell_pending = true;
            since_meal.any(|(second, step)| {
                let length = step.length + u32::from(!is_extra_cell_pending);
                is_extra_cell_pending &= step.ate;
                step.earlier_visit.is_some_and(|visit| second.0 - visit.0 <= length)
            })
        };
        let changes_answer = |&position: &usize| {
            let apples = without_index(case.apples(), position);
            let other = Case::new(case.size(), &apples, case.turns(), Limits::BOJ).unwrap();
            solve(&other).answer != trace.answer()
                || dies_early_if_fed_twice(case.apples()[position])
        };
        let deciding = (0..case.apples().len()).filter(changes_answer).count();
        assert_eq!(deciding_counts(&case).apples.deciding, deciding, "{case}");
    }
}

#[test]
fn no_goal_is_listed_twice() {
    let names: HashSet<_> = GoalId::all()
        .map(GoalId::goal)
        .map(|goal| (goal.group().to_string(), goal.name(Limits::BOJ).to_string()))
        .collect();
    assert_eq!(names.len(), GoalId::all().len());
}

/// A missed apple changes the answer only if the head hits the tail. An apple that is counted twice
/// changes it only in a near miss, where the head enters the cell that the tail has just left.
#[test]
fn apple_goals_require_a_tail_hit_or_a_near_miss() {
    let groups = ["an apple that must feed", "an apple that must feed only once"];
    let ends_on_tail = "2 3 1 2 2 2 2 1 3 1 D 2 D 3 D";
    let has_near_miss = "2 2 1 2 2 2 3 1 D 2 D 3 D";
    let ends_on_wall = "2 2 1 2 2 2 2 1 D 2 D";
    for (text, groups_met) in [
        (ends_on_tail, [true, false]),
        (has_near_miss, [false, true]),
        (ends_on_wall, [false, false]),
    ] {
        let is_met = |group| met_goal_names(text, group).contains(&"in second 1".to_owned());
        assert_eq!(groups.map(is_met), groups_met, "{text}");
    }
}

#[test]
fn the_goals_for_an_ending_describe_how_the_snake_dies() {
    assert_eq!(
        met_goal_names("2 0 1 1 L", "an ending on a wall"),
        [
            "heading north, with N = 2",
            "heading north, in column N",
            "after the last turn, a second after an L",
            "at length 1",
        ]
    );
    let bite = "4 4 1 2 1 3 2 3 2 2 3 2 D 3 D 4 D";
    assert_eq!(
        met_goal_names(bite, "a move that must mark its cell"),
        ["heading east", "in second 1", "while eating, on the first apple of the list"]
    );
    assert!(met_goal_names(bite, "an ending on the tail").is_empty());
}

#[test]
fn bounds_are_detected_and_apple_bounds_require_eating() {
    assert_eq!(
        met_goal_names("2 0 1 1 L", "bounds"),
        ["N = 2", "K = 0", "L = 1", "X = 1", "a game of 2 seconds"]
    );
    assert_eq!(
        met_goal_names("100 2 1 100 100 1 2 200 D 10000 L", "bounds"),
        ["N = 100", "X = 10000", "an apple eaten in column 100"]
    );
}

/// A faulty key is a way to encode a cell under which different cells can collide. This compares
/// `colliding_cells` with actually computing the key of every cell.
#[test]
fn colliding_cells_have_the_same_key_and_no_collision_is_missed() {
    let size = 100;
    let cells = || (1..=size).flat_map(|row| (1..=size).map(move |col| Cell { row, col }));
    for key in FaultyKey::ALL {
        let key_of = |Cell { row, col }: Cell| match key {
            FaultyKey::Swapped => format!("{} {}", row.min(col), row.max(col)),
            FaultyKey::JoinedDigits => format!("{row}{col}"),
            FaultyKey::TimesTen => (10 * row + col).to_string(),
            FaultyKey::RowWrap => ((size - 1) * row + col).to_string(),
            FaultyKey::Modulo64 => format!("{row} {}", col % 64),
        };
        let mut seen = BTreeSet::new();
        let duplicate_keys: BTreeSet<_> =
            cells().map(key_of).filter(|value| !seen.insert(value.clone())).collect();
        for cell in cells() {
            let colliding: Vec<_> = key.colliding_cells(cell, size).collect();
            assert!(colliding.iter().all(|&other| key_of(other) == key_of(cell)), "{key:?} {cell}");
            assert_eq!(
                !colliding.is_empty(),
                duplicate_keys.contains(&key_of(cell)),
                "{key:?} {cell}"
            );
            for other in colliding {
                let is_in_line = other.row == cell.row || other.col == cell.col;
                assert_eq!(is_in_line, FaultyKey::IN_LINE.contains(&key), "{key:?} {cell}");
            }
        }
    }
}

#[test]
fn a_game_too_long_to_trace_is_refused() {
    // The snake runs along the walls of the largest board, and turns in 11 corners.
    let turns: String = (1..=11).map(|turn| format!(" {} D", turn * 999_999)).collect();
    let case = read_case(format!("1000000 0 11{turns}").as_bytes(), Limits::LARGE).unwrap();
    let refusal = Coverage::of(&case, Limits::LARGE, GoalId::all()).err().unwrap();
    assert!(refusal.to_string().contains("lasts 11999989 seconds"), "{refusal}");
}
