//! Tests that every case of a family has the property that the family promises.

use super::*;
use crate::game::{AppleIndex, Side, Step, Trace};

/// Checks a case against its ranges, and says whether it keeps the promise of its family.
pub fn is_kept(family: &str, case: &Case, ranges: Ranges, limits: Limits) -> bool {
    let (outcome, index) = (solve(case), AppleIndex::of(case));
    let trace = Trace::of(case, &index);
    let (size, apples, turns) = (case.size(), case.apples().len(), case.turns());
    let drawn = [size, apples as u32, turns.len() as u32];
    for (asked, drawn) in [ranges.n, ranges.k, ranges.l].into_iter().zip(drawn) {
        let is_within = asked.is_none_or(|span| (span.min..=span.max).contains(&drawn));
        assert!(is_within, "{family} {ranges}:\n{case}");
    }
    let top = |asked: Option<Span>, limit| asked.map_or(limit, |span| span.max) as usize;
    let max_size = top(ranges.n, limits.size());
    let max_apples = top(ranges.k, limits.apples());
    let max_turns = top(ranges.l, limits.turns());
    let any_move = |wanted: &dyn Fn(Step) -> bool| trace.moves().any(|(_, step)| wanted(step));
    let returns_to = |wanted: &dyn Fn(Step) -> bool| {
        any_move(&|step| step.earlier_visit.is_some_and(|visit| wanted(trace.at(visit))))
    };
    match family {
        "random" | "uniform" | "mixed" | "any-limits" => true,
        "extremes" => size as usize == max_size,
        "max-n" => {
            let is_used = |step: Step| step.ate || max_apples == 0;
            size as usize == max_size
                && any_move(&|step| step.cell.row == size && is_used(step))
                && any_move(&|step| step.cell.col == size && is_used(step))
        }
        "dense-apples" => {
            apples == max_apples.min((size as usize).pow(2) - 1)
                && 2 * outcome.apples_eaten() > apples
        }
        "many-turns" => turns.len() == max_turns && 10 * outcome.turns_taken >= 9 * max_turns,
        "longest" => {
            // Each run is at most N - 1 cells, and starts by the limit of X.
            let last_turn = (max_turns as u32 * (size - 1)).min(limits.last_turn());
            let seconds_for_unreached = (turns.len() - outcome.turns_taken) as u32;
            let is_cramped = last_turn == limits.last_turn();
            let lost = u32::from(is_cramped) * (2 * size + 2 * seconds_for_unreached);
            size as usize == max_size && 10 * (outcome.answer.0 + lost) >= 9 * (last_turn + size)
        }
        "tail-chase" => outcome.ending == Ending::Tail,
        "near-miss" => trace.moves().any(|(second, _)| trace.is_near_miss(second)),
        "self-bite" => outcome.ending != Ending::Wall,
        "revisit" => {
            returns_to(&|then| then.ate)
                && returns_to(&|then| then.cell == Cell::START)
                && returns_to(&|then| !then.ate && then.cell != Cell::START)
        }
        "coast" => {
            let last_turn = case.last_turn();
            let mut coasted = trace.moves().filter(|&(second, _)| second > last_turn);
            outcome.answer > last_turn.next()
                && (outcome.ending != Ending::Wall
                    || outcome.answer.0 - last_turn.0 == size
                    || coasted.any(|(_, step)| step.ate))
        }
        "spin" => {
            let taken = &turns[..outcome.turns_taken];
            let runs = taken.chunk_by(|one, next| one.side == next.side);
            let opening = taken.iter().take(2).map(|turn| (turn.at.0, turn.side));
            opening.eq([(1, Side::Right), (2, Side::Left)])
                && runs.map(<[_]>::len).max() >= Some((turns.len() / 2).max(4))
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
            let kept = is_kept(family.name, case, Ranges::default(), Limits::BOJ);
            assert!(kept, "{} seed {seed}", family.name);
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
            let kept = is_kept(family.name, &case, generator.ranges(), Limits::LARGE);
            assert!(kept, "{} seed {seed}", family.name);
        }
    }
}

#[test]
fn any_ranges_are_refused_or_met() {
    let mut rng = Rng::new("ranges", 0);
    let span = |rng: &mut Rng, min: u32, max: u32| {
        let ends = [min, min + 1, min + 2, 8, 9, 15, max];
        let mut ends = [rng.pick(&ends).min(max), rng.pick(&ends).min(max)];
        ends.sort_unstable();
        rng.chance(4, 5).then_some(Span { min: ends[0], max: ends[1] })
    };
    let profiles = ["boj", "boj", "n=20 k=399 l=30 x=30", "n=20 k=399 l=30 x=430", "n=600 k=40"];
    for family in FAMILIES {
        let mut met = 0;
        for seed in 0..1000 {
            let limits: Limits = rng.pick(&profiles).parse().unwrap();
            let ranges = Ranges {
                n: span(&mut rng, 2, limits.size()),
                k: span(&mut rng, 0, limits.apples()),
                l: span(&mut rng, 1, limits.turns()),
            };
            if let Ok(generator) = Generator::new(family, ranges, limits) {
                let context = format!("{} {ranges} under {limits}, seed {seed}", family.name);
                let case = generator.case(seed).expect(&context);
                assert!(is_kept(family.name, &case, ranges, limits), "{context}");
                met += 1;
            }
        }
        assert!(met > 600, "{} met only {met}", family.name);
    }
}
