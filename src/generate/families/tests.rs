use sha2::{Digest, Sha256};

use super::*;
use crate::game::{Cell, Ending, Heading, Limits, Outcome, Second, solve, solve_twice};
use crate::generate::{Generator, Ranges, Span};

fn generator(family: &str, ranges: &str, limits: &str) -> Result<Generator, Refusal> {
    Generator::named(family, ranges.parse().unwrap(), limits.parse().unwrap())
}

fn games(family: &str, seeds: u64) -> Vec<(Case, Outcome)> {
    let generator = generator(family, "", "boj").unwrap();
    let cases = (0..seeds).map(|seed| generator.case(seed).unwrap());
    cases
        .map(|case| (case.clone(), solve_twice(&case).unwrap()))
        .collect()
}

/// The cells that the head enters and survives.
fn path(case: &Case, outcome: Outcome) -> Vec<Cell> {
    let (mut head, mut heading) = (Cell::START, Heading::START);
    let mut turns = case.turns().iter().peekable();
    let moves = (1..outcome.answer.0).map(|second| {
        head = head.step(heading);
        if let Some(turn) = turns.next_if(|turn| turn.at == Second(second)) {
            heading = heading.turned(turn.side);
        }
        head
    });
    moves.collect()
}

/// Checks a case against its ranges and against what its family says of every case.
fn assert_promise(family: &str, case: &Case, ranges: Ranges, limits: Limits, context: &str) {
    let outcome = solve(case);
    let (size, apples, turns) = (case.size(), case.apples().len(), case.turns().len());
    for (asked, drawn) in [
        (ranges.n, size),
        (ranges.k, apples as u32),
        (ranges.l, turns as u32),
    ] {
        assert!(
            asked.is_none_or(|span| (span.least..=span.most).contains(&drawn)),
            "{context}"
        );
    }
    let top = |asked: Option<Span>, limit| asked.map_or(limit, |span| span.most) as usize;
    match family {
        "max-n" => {
            assert_eq!(size as usize, top(ranges.n, limits.size()), "{context}");
            let mut used = path(case, outcome);
            if top(ranges.k, limits.apples()) > 0 {
                used.retain(|cell| cell.row.max(cell.col) == size && case.apples().contains(cell));
            }
            assert!(used.iter().any(|cell| cell.row == size), "{context}");
            assert!(used.iter().any(|cell| cell.col == size), "{context}");
        }
        "dense-apples" => {
            let room = (size as usize).pow(2) - 1;
            assert_eq!(
                apples,
                top(ranges.k, limits.apples()).min(room),
                "{context}"
            );
            assert!(2 * outcome.apples_eaten() > apples, "{context}");
        }
        "many-turns" => {
            assert_eq!(turns, top(ranges.l, limits.turns()), "{context}");
            assert!(10 * outcome.turns_taken >= 9 * turns, "{context}");
        }
        _ => {}
    }
}

#[test]
fn every_family_keeps_its_promise_for_every_seed() {
    for family in FAMILIES {
        for (seed, (case, _)) in games(family.name, 500).iter().enumerate() {
            let context = format!("{} seed {seed}", family.name);
            assert_promise(family.name, case, Ranges::default(), Limits::BOJ, &context);
        }
    }
}

#[test]
fn any_ranges_are_refused_or_met() {
    let mut dice = Dice::new("ranges", 0);
    let span = |dice: &mut Dice, least: u32, most: u32| {
        let ends = [least, least + 1, least + 2, 8, 9, 15, most];
        let mut ends = [dice.pick(&ends).min(most), dice.pick(&ends).min(most)];
        ends.sort_unstable();
        dice.chance(4, 5).then_some(Span {
            least: ends[0],
            most: ends[1],
        })
    };
    let profiles = [
        "boj",
        "boj",
        "n=20 k=399 l=30 x=30",
        "n=20 k=399 l=30 x=430",
        "n=600 k=40",
    ];
    for family in FAMILIES {
        let mut met = 0;
        for seed in 0..1000 {
            let limits: Limits = dice.pick(&profiles).parse().unwrap();
            let ranges = Ranges {
                n: span(&mut dice, 2, limits.size()),
                k: span(&mut dice, 0, limits.apples()),
                l: span(&mut dice, 1, limits.turns()),
            };
            if let Ok(generator) = Generator::new(family, ranges, limits) {
                let context = format!("{} {ranges} under {limits}, seed {seed}", family.name);
                let case = generator.case(seed).expect(&context);
                assert_promise(family.name, &case, ranges, limits, &context);
                met += 1;
            }
        }
        assert!(met > 600, "{} met only {met}", family.name);
    }
}

#[test]
fn ranges_that_cannot_be_met_are_refused_with_the_reason() {
    for (family, ranges, limits, reason) in [
        ("random", "n=101", "boj", "N 101 is outside 2..100"),
        ("random", "l=0..5", "boj", "L 0..5 is outside 1..100"),
        (
            "uniform",
            "n=2..3 k=9..20",
            "boj",
            "a 3 x 3 board has room for 8 apples",
        ),
        ("dense-apples", "k=0", "boj", "no apple to eat"),
        (
            "dense-apples",
            "n=10 l=2",
            "boj",
            "can eat only 27 of 99 apples",
        ),
        ("many-turns", "n=2 k=3", "boj", "fills the board"),
        (
            "max-n",
            "",
            "x=150",
            "needs X up to 300, but the limit is 150",
        ),
    ] {
        let refusal = generator(family, ranges, limits).unwrap_err().to_string();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn random_games_last_and_end_in_every_way() {
    let outcomes: Vec<_> = games("random", 1000)
        .into_iter()
        .map(|game| game.1)
        .collect();
    let share = |kept: &dyn Fn(&Outcome) -> bool| outcomes.iter().filter(|o| kept(o)).count();
    assert!(share(&|outcome| outcome.answer >= Second(100)) > 500);
    assert!(share(&|outcome| outcome.ending == Ending::Wall) >= 250);
    assert!(share(&|outcome| outcome.ending == Ending::Body) >= 250);
    assert!(share(&|outcome| outcome.ending == Ending::Tail) >= 10);
}

#[test]
fn a_snake_of_thousands_of_cells_keeps_roaming() {
    for family in ["random", "max-n", "dense-apples", "many-turns"] {
        let generator = generator(family, "n=5000 k=4000 l=2000", "large").unwrap();
        let outcomes = (0..10).map(|seed| solve(&generator.case(seed).unwrap()));
        let roamed = outcomes.filter(|o| o.apples_eaten() >= 1500 && o.turns_taken >= 1000);
        assert!(roamed.count() >= 8, "{family}");
    }
}

#[test]
fn the_bytes_for_a_seed_never_change() {
    let hashes: Vec<_> = FAMILIES
        .iter()
        .map(|family| {
            let mut hash = Sha256::new();
            for (ranges, limits) in [
                ("", "boj"),
                ("n=2..6 l=1..9", "boj"),
                ("n=600..900 k=0..200 l=1..50", "large"),
            ] {
                let generator = generator(family.name, ranges, limits).unwrap();
                (0..30).for_each(|seed| hash.update(generator.case(seed).unwrap().to_string()));
            }
            format!("{} {}", family.name, hex::encode(&hash.finalize()[..8]))
        })
        .collect();
    assert_eq!(
        hashes,
        [
            "random dafadbeb4767578d",
            "uniform 4f7c18585cfb7cbb",
            "max-n ddb946de08dfe73a",
            "dense-apples 392038a371b01a01",
            "many-turns e403b946134b9f25"
        ]
    );
}
