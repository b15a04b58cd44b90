//! Tests that a thousand seeds of a family give the variety that it promises.

use std::collections::BTreeSet;

use super::*;
use crate::game::{AppleIndex, Heading, Side, Trace};
use crate::mistakes::catalogue;

/// Every value that `describe` finds in the games of a family.
fn seen<T: Ord, I: IntoIterator<Item = T>>(
    family: &str,
    describe: impl Fn(&Trace, Outcome) -> I,
) -> BTreeSet<T> {
    let games = games(family, 1000).into_iter();
    games
        .flat_map(|(case, outcome)| describe(&Trace::of(&case, &AppleIndex::of(&case)), outcome))
        .collect()
}

/// Fails unless each claim holds for some game of the family.
fn assert_each_occurs<const N: usize>(
    family: &str,
    claims: impl Fn(&Trace, Outcome) -> [(&'static str, bool); N],
) {
    let seen = seen(family, claims);
    for &(claim, _) in &seen {
        assert!(seen.contains(&(claim, true)), "{family} never has {claim}");
    }
}

#[test]
fn random_games_last_and_end_in_every_way() {
    let mut outcomes: Vec<_> = games("random", 1000).iter().map(|game| game.1).collect();
    outcomes.sort_by_key(|outcome| outcome.answer);
    let ended = |ending| outcomes.iter().filter(|it| it.ending == ending).count();
    let [wall, body, tail] = [Ending::Wall, Ending::Body, Ending::Tail].map(ended);
    let median = outcomes[outcomes.len() / 2].answer;
    println!("median {median} s; wall {wall}, body {body}, tail {tail}");
    assert!(median >= Second(100));
    assert!(wall >= 250 && body >= 250 && tail >= 10);
}

#[test]
fn longest_reaches_the_limits_of_time() {
    assert_each_occurs("longest", |trace, outcome| {
        let last_turn = trace.case.last_turn();
        [
            ("10,000 seconds", outcome.answer == Second(10_000)),
            ("X = 10000", last_turn == Second(10_000)),
            ("an ending on the tail", outcome.ending == Ending::Tail),
        ]
    });
}

#[test]
fn tail_chase_has_every_even_length() {
    let lengths = seen("tail-chase", |_, outcome| [outcome.length]);
    assert_eq!(lengths, (4..=100).step_by(2).collect());
}

#[test]
fn near_miss_has_every_odd_length() {
    let lengths = seen("near-miss", |trace, _| {
        let misses = trace.moves().filter(|&(at, _)| trace.is_near_miss(at));
        misses.map(|(_, step)| step.length).collect::<Vec<_>>()
    });
    assert_eq!(lengths, (3..=101).step_by(2).collect());
}

#[test]
fn self_bite_hits_every_segment_and_every_kind_of_cell() {
    let laid = |trace: &Trace| trace.at(trace.answer()).earlier_visit.unwrap();
    let segments = seen("self-bite", |trace, _| [trace.answer().0 - laid(trace).0]);
    assert_eq!(segments, (4..=100).step_by(2).collect());
    assert_each_occurs("self-bite", |trace, _| {
        let (then, next) = (trace.at(laid(trace)), trace.at(laid(trace).next()));
        [
            ("a bend", then.heading != next.heading),
            ("a straight", then.heading == next.heading),
            ("the cell of an apple", then.ate),
            ("the start, never left", laid(trace) == Second::START),
        ]
    });
}

#[test]
fn revisit_seldom_falls_back_on_its_fixed_pattern() {
    let games = games("revisit", 1000).into_iter();
    assert!(games.filter(|game| game.1.turns_taken > 5).count() >= 800);
}

#[test]
fn coast_decides_in_every_way_after_the_last_turn() {
    assert_each_occurs("coast", |trace, outcome| {
        let last_turn = trace.case.last_turn();
        let mut coasted = trace.moves().filter(|&(second, _)| second > last_turn);
        [
            ("an apple", coasted.any(|(_, step)| step.ate)),
            ("the body", outcome.ending == Ending::Body),
            ("the tail", outcome.ending == Ending::Tail),
            ("100 cells", outcome.answer.0 - last_turn.0 == 100),
        ]
    });
}

#[test]
fn spin_has_long_runs_of_each_letter_and_of_seconds() {
    assert_each_occurs("spin", |trace, outcome| {
        let taken = &trace.case.turns()[..outcome.turns_taken];
        let all_go = |side| taken.windows(80).any(|run| run.iter().all(|it| it.side == side));
        let mut spans = taken.windows(20).map(|run| run[19].at.0 - run[0].at.0);
        [
            ("80 L in a row", all_go(Side::Left)),
            ("80 D in a row", all_go(Side::Right)),
            ("20 turns in 20 seconds", spans.any(|span| span == 19)),
        ]
    });
}

#[test]
fn walls_ends_on_each_wall_in_its_middle_and_in_both_corners() {
    let endings = seen("walls", |trace, _| {
        let (heading, size) = (trace.at(trace.answer()).heading, trace.case.size());
        let last = trace.at(Second(trace.answer().0 - 1)).cell;
        let beside = Side::BOTH.map(|side| last.cells_to_wall(heading.turned(side), size) == 0);
        [(heading as u8, beside)]
    });
    assert_eq!(endings.len(), 4 * 3);
    assert_each_occurs("walls", |trace, outcome| {
        let size = trace.case.size();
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
    let filled = seen("tiny", |trace, outcome| {
        let size = trace.case.size();
        (outcome.length == size.pow(2) as usize).then_some(size)
    });
    assert_eq!(filled, BTreeSet::from([2, 3, 4]));
}

#[test]
fn apples_are_shuffled_and_some_lie_beside_the_path() {
    for family in FAMILIES.iter().filter(|family| family.name != "uniform") {
        assert_each_occurs(family.name, |trace, _| {
            let meals = trace.moves().filter(|(_, step)| step.ate);
            let indices = meals.map(|(_, step)| trace.apples.index_of(step.cell));
            let is_beside = |apple: Cell| Heading::CLOCKWISE.map(|to| trace.visits(apple.step(to)));
            let mut uneaten_apples = trace.case.apples().iter().filter(|&&it| !trace.visits(it));
            [
                ("another order", !indices.is_sorted()),
                ("a decoy", uneaten_apples.any(|&it| is_beside(it).contains(&true))),
            ]
        });
    }
}

#[test]
fn mixed_exposes_every_mistake_often() {
    let games = games("mixed", 2000);
    let indexes: Vec<_> = games.iter().map(|game| AppleIndex::of(&game.0)).collect();
    for mistake in catalogue() {
        let catches = mistake.variants.iter().map(|variant| {
            let games = games.iter().zip(&indexes);
            let caught =
                games.filter(|((case, game), it)| variant.is_caught_by(case, it, game.answer));
            caught.count()
        });
        let percent = 100.0 * catches.min().unwrap() as f64 / games.len() as f64;
        println!("{:23} {percent:5.1}%", mistake.name);
        let is_common = ["tail-first", "apple-stays"].contains(&mistake.name.as_str());
        assert!(percent >= if is_common { 10.0 } else { 1.0 }, "{}", mistake.name);
    }
}
