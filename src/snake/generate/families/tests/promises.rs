//! Tests that every case of a family has the property that the family promises.
//!
//! A *family* is a named way to generate a case from a seed. In ranges and limits, `n` is the board
//! size, `k` the number of apples, `l` the number of turns and `x` the second of a turn.

use super::*;
use crate::snake::game::{AppleIndex, Side, Step, Trace};

/// Returns whether `case` has the property that `family` promises. Panics if the case is outside
/// `ranges`.
pub fn keeps_promise(family: &str, case: &Case, ranges: Ranges, limits: Limits) -> bool {
    let outcome = solve(case);
    let apple_index = AppleIndex::of(case);
    let trace = Trace::of(case, &apple_index);
    let size = case.size();
    let apples = case.apples().len();
    let turns = case.turns();

    for (range, value) in
        [(ranges.n, size), (ranges.k, apples as u32), (ranges.l, turns.len() as u32)]
    {
        let is_within = range.is_none_or(|span| (span.min..=span.max).contains(&value));
        assert!(is_within, "{family} {ranges}:\n{case}");
    }

    let upper_end = |range: Option<Span>, limit| range.map_or(limit, |span| span.max) as usize;
    let max_size = upper_end(ranges.n, limits.size());
    let max_apples = upper_end(ranges.k, limits.apples());
    let max_turns = upper_end(ranges.l, limits.turns());

    // `any_move` checks whether some move matches `wanted`. `returns_to` checks whether the head
    // ever re-enters a cell whose previous visit matches `wanted`.
    let any_move = |wanted: &dyn Fn(Step) -> bool| trace.moves().any(|(_, step)| wanted(step));
    let returns_to = |wanted: &dyn Fn(Step) -> bool| {
        any_move(&|step| step.earlier_visit.is_some_and(|visit| wanted(trace.at(visit))))
    };

    match family {
        "random" | "uniform" | "mixed" | "any-limits" => true,
        // `heavy.rs` checks that these two families give slow solvers enough work.
        "long-snake" => true,
        "full-lists" => turns.len() == max_turns,
        "extremes" => size as usize == max_size,
        "max-n" => {
            let eats_if_possible = |step: Step| step.ate || max_apples == 0;
            size as usize == max_size
                && any_move(&|step| step.cell.row == size && eats_if_possible(step))
                && any_move(&|step| step.cell.col == size && eats_if_possible(step))
        }
        "dense-apples" => {
            apples == max_apples.min((size as usize).pow(2) - 1)
                && 2 * outcome.apples_eaten() > apples
        }
        "many-turns" => turns.len() == max_turns && 10 * outcome.turns_taken >= 9 * max_turns,
        "longest" => {
            // The game must last at least nine tenths as long as the longest possible game, which
            // ends `size` seconds after the latest possible turn. A straight run has at most
            // `size - 1` cells, and no turn may come after the limit on `x`.
            let latest_turn = (max_turns as u32 * (size - 1)).min(limits.last_turn());
            let seconds_for_unreached = (turns.len() - outcome.turns_taken) as u32;
            let is_limited_by_x = latest_turn == limits.last_turn();
            // If the limit on `x` is what cuts the game short, the game may be shorter still: by up
            // to two runs, and by time that is set aside for turns that the snake never makes.
            let tolerance = u32::from(is_limited_by_x) * (2 * size + 2 * seconds_for_unreached);
            size as usize == max_size
                && 10 * (outcome.answer.0 + tolerance) >= 9 * (latest_turn + size)
        }
        "tail-chase" => outcome.ending == Ending::Tail,
        "near-miss" => trace.moves().any(|(second, _)| trace.is_near_miss(second)),
        "self-bite" => outcome.ending != Ending::Wall,
        "revisit" => {
            returns_to(&|earlier| earlier.ate)
                && returns_to(&|earlier| earlier.cell == Cell::START)
                && returns_to(&|earlier| !earlier.ate && earlier.cell != Cell::START)
        }
        "coast" => {
            // The snake must survive a move after its last turn. It must then hit itself, cross the
            // whole board, or eat.
            let last_turn = case.last_turn();
            let mut later_moves = trace.moves().filter(|&(second, _)| second > last_turn);
            outcome.answer > last_turn.next()
                && (outcome.ending != Ending::Wall
                    || outcome.answer.0 - last_turn.0 == size
                    || later_moves.any(|(_, step)| step.ate))
        }
        "spin" => {
            // The snake turns in seconds 1 and 2. It also makes at least half of the listed turns,
            // and at least four, to the same side in a row.
            let taken = &turns[..outcome.turns_taken];
            let streaks = taken.chunk_by(|turn, next| turn.side == next.side);
            let opening = taken.iter().take(2).map(|turn| (turn.at.0, turn.side));
            opening.eq([(1, Side::Right), (2, Side::Left)])
                && streaks.map(<[_]>::len).max() >= Some((turns.len() / 2).max(4))
        }
        "walls" => outcome.ending == Ending::Wall,
        "tiny" => size <= 4,
        other => panic!("{other} has no promise here"),
    }
}

#[test]
fn every_family_keeps_its_promise_for_every_seed() {
    for family in FAMILIES {
        for (seed, (case, _)) in games(family.name, 1000).iter().enumerate() {
            let has_property = keeps_promise(family.name, case, Ranges::default(), Limits::BOJ);
            assert!(has_property, "{} seed {seed}", family.name);
        }
    }
}

#[test]
fn every_family_keeps_its_promise_under_large_limits() {
    let ranges = "n=2000..3000 k=1000..2000 l=60..200";
    for family in FAMILIES.iter().filter(|family| family.name != "tiny") {
        let generator = generator(family.name, ranges, "large").unwrap();
        for seed in 0..4 {
            let case = generator.case(seed).unwrap();
            let has_property = keeps_promise(family.name, &case, generator.ranges(), Limits::LARGE);
            assert!(has_property, "{} seed {seed}", family.name);
        }
    }
}

#[test]
fn random_ranges_are_either_rejected_or_satisfied() {
    let mut rng = Rng::new("ranges", 0);
    let draw_span = |rng: &mut Rng, min: u32, max: u32| {
        let values = [min, min + 1, min + 2, 8, 9, 15, max];
        let first = rng.pick(&values).min(max);
        let second = rng.pick(&values).min(max);
        rng.chance(4, 5).then_some(Span { min: first.min(second), max: first.max(second) })
    };
    let limit_choices =
        ["boj", "boj", "n=20 k=399 l=30 x=30", "n=20 k=399 l=30 x=430", "n=600 k=40"];

    for family in FAMILIES {
        let mut accepted = 0;
        for seed in 0..1000 {
            let limits: Limits = rng.pick(&limit_choices).parse().unwrap();
            let ranges = Ranges {
                n: draw_span(&mut rng, 2, limits.size()),
                k: draw_span(&mut rng, 0, limits.apples()),
                l: draw_span(&mut rng, 1, limits.turns()),
            };
            if let Ok(generator) = Generator::new(family, ranges, limits) {
                let context = format!("{} {ranges} under {limits}, seed {seed}", family.name);
                let case = generator.case(seed).expect(&context);
                assert!(keeps_promise(family.name, &case, ranges, limits), "{context}");
                accepted += 1;
            }
        }
        assert!(accepted > 600, "{} accepted only {accepted} ranges", family.name);
    }
}
