//! Tests that the cases of each family are varied enough. A *family* is a named way to generate a
//! case from a seed.
//!
//! The tests use the default limits: a board of up to 100 x 100 cells, 100 apples, 100 turns, and
//! no turn after second 10,000. A `Trace` records every move of one game.

use std::collections::BTreeSet;

use super::*;
use crate::snake::game::{AppleIndex, Heading, Side, Trace};
use crate::snake::mistakes::catalogue;

/// Collects every value that `describe` returns for the first thousand games of a family.
fn values_seen<T: Ord, I: IntoIterator<Item = T>>(
    family: &str,
    describe: impl Fn(&Trace, Outcome) -> I,
) -> BTreeSet<T> {
    let mut values = BTreeSet::new();
    for (case, outcome) in games(family, 1000) {
        let apples = AppleIndex::of(&case);
        values.extend(describe(&Trace::of(&case, &apples), outcome));
    }
    values
}

/// Asserts that each feature occurs in at least one game of the family. `features` returns, for one
/// game, the name of each feature and whether the game has it.
fn assert_each_occurs<const N: usize>(
    family: &str,
    features: impl Fn(&Trace, Outcome) -> [(&'static str, bool); N],
) {
    let results = values_seen(family, features);
    for &(feature, _) in &results {
        assert!(results.contains(&(feature, true)), "{family} never has {feature}");
    }
}

#[test]
fn random_games_are_long_and_have_every_kind_of_ending() {
    let mut outcomes: Vec<_> =
        games("random", 1000).into_iter().map(|(_, outcome)| outcome).collect();
    outcomes.sort_by_key(|outcome| outcome.answer);

    let count = |ending| outcomes.iter().filter(|outcome| outcome.ending == ending).count();
    let wall = count(Ending::Wall);
    let body = count(Ending::Body);
    let tail = count(Ending::Tail);
    let median = outcomes[outcomes.len() / 2].answer;

    println!("median {median} s; wall {wall}, body {body}, tail {tail}");
    assert!(median >= Second(100));
    assert!(wall >= 250 && body >= 250 && tail >= 10);
}

#[test]
fn longest_reaches_ten_thousand_seconds() {
    assert_each_occurs("longest", |trace, outcome| {
        let last_turn = trace.case.last_turn();
        [
            ("10,000 seconds", outcome.answer == Second(10_000)),
            ("a turn in second 10,000", last_turn == Second(10_000)),
            ("an ending on the tail", outcome.ending == Ending::Tail),
        ]
    });
}

#[test]
fn tail_chase_has_every_even_length() {
    let lengths = values_seen("tail-chase", |_, outcome| [outcome.length]);
    assert_eq!(lengths, (4..=100).step_by(2).collect());
}

#[test]
fn near_miss_has_every_odd_length() {
    let lengths = values_seen("near-miss", |trace, _| {
        let misses = trace.moves().filter(|&(second, _)| trace.is_near_miss(second));
        misses.map(|(_, step)| step.length).collect::<Vec<_>>()
    });
    assert_eq!(lengths, (3..=101).step_by(2).collect());
}

#[test]
fn self_bite_hits_every_segment_and_every_kind_of_cell() {
    // Returns the second in which the head last entered the cell that it hits at the end.
    let bitten_visit = |trace: &Trace| trace.at(trace.answer()).earlier_visit.unwrap();

    // The head is segment 1. The number of the segment that is hit equals the length of the loop,
    // so it is even.
    let segments = values_seen("self-bite", |trace, _| [trace.answer().0 - bitten_visit(trace).0]);
    assert_eq!(segments, (4..=100).step_by(2).collect());

    assert_each_occurs("self-bite", |trace, _| {
        let second = bitten_visit(trace);
        let entering = trace.at(second);
        let leaving = trace.at(second.next());
        [
            ("a bend", entering.heading != leaving.heading),
            ("a straight part of the body", entering.heading == leaving.heading),
            ("the cell of an apple", entering.ate),
            ("the start cell, with the tail still on it", second == Second::START),
        ]
    });
}

#[test]
fn revisit_seldom_uses_its_fallback_route() {
    // If its random walks fail, the family drives a fixed route, which has at most five turns.
    let games = games("revisit", 1000);
    assert!(games.iter().filter(|(_, outcome)| outcome.turns_taken > 5).count() >= 800);
}

#[test]
fn coast_eats_hits_itself_and_crosses_the_board_after_the_last_turn() {
    assert_each_occurs("coast", |trace, outcome| {
        let last_turn = trace.case.last_turn();
        let mut later_moves = trace.moves().filter(|&(second, _)| second > last_turn);
        [
            ("an apple", later_moves.any(|(_, step)| step.ate)),
            ("the body", outcome.ending == Ending::Body),
            ("the tail", outcome.ending == Ending::Tail),
            ("100 cells", outcome.answer.0 - last_turn.0 == 100),
        ]
    });
}

#[test]
fn spin_has_long_streaks_of_turns_to_one_side_and_in_consecutive_seconds() {
    assert_each_occurs("spin", |trace, outcome| {
        let taken = &trace.case.turns()[..outcome.turns_taken];
        let has_streak =
            |side| taken.windows(80).any(|run| run.iter().all(|turn| turn.side == side));
        let mut spans = taken.windows(20).map(|run| run[19].at.0 - run[0].at.0);
        [
            ("80 left turns in a row", has_streak(Side::Left)),
            ("80 right turns in a row", has_streak(Side::Right)),
            ("20 turns in 20 seconds", spans.any(|span| span == 19)),
        ]
    });
}

#[test]
fn walls_ends_on_each_wall_in_its_middle_and_in_both_corners() {
    let endings = values_seen("walls", |trace, _| {
        let heading = trace.at(trace.answer()).heading;
        let size = trace.case.size();
        let last_cell = trace.at(Second(trace.answer().0 - 1)).cell;
        let has_wall_on_side =
            Side::BOTH.map(|side| last_cell.cells_to_wall(heading.turned(side), size) == 0);
        [(heading as u8, has_wall_on_side)]
    });
    // Each of the four walls is hit in three places: in either corner, and between the corners.
    assert_eq!(endings.len(), 4 * 3);

    assert_each_occurs("walls", |trace, outcome| {
        let size = trace.case.size();
        // For each wall, check whether the head stays next to it for 50 seconds in a row.
        let [east, south, west, north] = Heading::CLOCKWISE.map(|wall| {
            let is_along = |cell: Cell| cell.cells_to_wall(wall, size) == 0;
            let steps: Vec<_> = trace.steps().collect();
            let mut runs = steps[..steps.len() - 1].windows(50);
            runs.any(|run| run.iter().all(|step| is_along(step.cell)))
        });
        let unreached = trace.case.turns().len() - outcome.turns_taken;
        [
            ("a run along the east wall", east),
            ("a run along the south wall", south),
            ("a run along the west wall", west),
            ("a run along the north wall", north),
            ("turns that are never reached", unreached > 1),
        ]
    });
}

#[test]
fn tiny_fills_each_of_its_boards() {
    let filled = values_seen("tiny", |trace, outcome| {
        let size = trace.case.size();
        (outcome.length == size.pow(2) as usize).then_some(size)
    });
    assert_eq!(filled, BTreeSet::from([2, 3, 4]));
}

#[test]
fn eaten_apples_are_listed_out_of_order() {
    // The snake of `full-lists` eats nothing, so that its list of apples stays full.
    for family in FAMILIES.iter().filter(|family| !["uniform", "full-lists"].contains(&family.name))
    {
        assert_each_occurs(family.name, |trace, _| {
            let eating_order = trace
                .moves()
                .filter(|(_, step)| step.ate)
                .map(|(_, step)| trace.apples.index_of(step.cell));
            [("shuffled apples", !eating_order.is_sorted())]
        });
    }
}

#[test]
fn some_uneaten_apples_are_next_to_the_path() {
    // The snake of `long-snake` eats every apple, so that it is as long as it can be.
    for family in FAMILIES.iter().filter(|family| !["uniform", "long-snake"].contains(&family.name))
    {
        assert_each_occurs(family.name, |trace, _| {
            let is_beside_path = |apple: Cell| {
                Heading::CLOCKWISE.iter().any(|&heading| trace.visits(apple.step(heading)))
            };
            let has_apple_beside_path = trace
                .case
                .apples()
                .iter()
                .any(|&apple| !trace.visits(apple) && is_beside_path(apple));
            [("an uneaten apple beside the path", has_apple_beside_path)]
        });
    }
}

#[test]
fn mixed_exposes_every_mistake_often() {
    let games = games("mixed", 2000);
    let apple_indexes: Vec<_> = games.iter().map(|(case, _)| AppleIndex::of(case)).collect();

    for mistake in catalogue() {
        // A mistake is a known kind of bug, and a variant is one exact way to make it. Count the
        // cases that expose each variant, and check the variant that is exposed least often.
        let catches_per_variant = mistake.variants.iter().map(|variant| {
            games
                .iter()
                .zip(&apple_indexes)
                .filter(|((case, outcome), apples)| {
                    variant.is_caught_by(case, apples, outcome.answer)
                })
                .count()
        });
        let percent = 100.0 * catches_per_variant.min().unwrap() as f64 / games.len() as f64;
        println!("{:23} {percent:5.1}%", mistake.name);

        let is_common = ["tail-first", "apple-stays"].contains(&mistake.name.as_str());
        let min_percent = if is_common { 10.0 } else { 1.0 };
        assert!(percent >= min_percent, "{}", mistake.name);
    }
}
