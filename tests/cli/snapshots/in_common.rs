//! What failures have in common, from outputs that are wrong on just the cases of one kind.

use std::collections::HashSet;

use serde::Deserialize;

use super::transcript::{Transcript, data_in};

#[derive(Deserialize)]
struct Page {
    cases: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    name: String,
    input: String,
    recording: Film,
}

#[derive(Deserialize)]
struct Film {
    size: i32,
    last: i32,
    headings: String,
    /// Row, column, and the second in which it is eaten.
    apples: Vec<(i32, i32, Option<i32>)>,
    events: Vec<(i32, String)>,
}

/// Each kind of case, and whether this one is of it.
#[rustfmt::skip]
fn kinds(Case { input, recording, .. }: &Case) -> Vec<(String, bool)> {
    let (n, end, apples) = (recording.size, recording.last, &recording.apples);
    let turns = input.lines().skip(apples.len() + 3).map(|it| it.split_once(' ').unwrap());
    let (listed, letters): (Vec<i32>, String) = turns.map(|(x, it)| (x.parse::<i32>().unwrap(), it)).unzip();
    let made = &listed[..listed.partition_point(|&x| x < end)];
    let (letters, last_x) = (&letters[..made.len()], listed[listed.len() - 1]);
    let meals: Vec<_> = apples.iter().filter_map(|&(row, column, at)| Some((row, column, at?))).collect();
    let eats_at = |second| meals.iter().any(|it| it.2 == second);
    let told = |words: &str| recording.events.iter().any(|it| it.1.contains(words));
    let mut path = vec![(1, 1)];
    for heading in recording.headings.chars().take(end as usize - 1) {
        let (row, column) = path[path.len() - 1];
        path.push(match heading {
            'E' => (row, column + 1),
            'S' => (row + 1, column),
            'W' => (row, column - 1),
            _ => (row - 1, column),
        });
    }
    let kinds = [
        ("wall", told("wall")),
        ("itself", told("hits its")),
        ("tail", told("hits its tail")),
        ("body", told("hits its body")),
        ("near-miss", told("misses")),
        ("at-the-tail", told("its tail")),
        ("odd", n % 2 == 1),
        ("even", n % 2 == 0),
        ("odd-and-wall", n % 2 == 1 && told("wall")),
        ("large-board", n > 50),
        ("no-apple", apples.is_empty()),
        ("few-turns", listed.len() < 5),
        ("late-turn", last_x > 5000),
        ("long-game", end > 500),
        ("short-snake", meals.len() < 3),
        ("few-turns-made", made.len() < 3),
        ("all-turns", last_x < end),
        ("not-all-turns", last_x >= end),
        ("outlives-turns", last_x + 1 < end),
        ("turn-at-once", made.contains(&1)),
        ("turn-before-end", made.contains(&(end - 1))),
        ("turn-at-end", listed.contains(&end)),
        ("quick-turns", made.windows(2).any(|it| it[0] + 1 == it[1])),
        ("same-way", letters.contains("LL") || letters.contains("DD")),
        ("left", letters.contains('L')),
        ("right", letters.contains('D')),
        ("eats", !meals.is_empty()),
        ("eats-all", !meals.is_empty() && meals.len() == apples.len()),
        ("leaves-apples", meals.len() < apples.len()),
        ("eats-at-once", eats_at(1)),
        ("eats-on-turn", made.iter().any(|&x| eats_at(x))),
        ("eats-after-turn", made.iter().any(|&x| eats_at(x + 1))),
        ("eats-twice", meals.iter().any(|it| eats_at(it.2 + 1))),
        ("eats-late", meals.iter().any(|it| it.2 > last_x)),
        ("eats-first", apples.first().is_some_and(|it| it.2.is_some())),
        ("eats-last", apples.last().is_some_and(|it| it.2.is_some())),
        ("eats-in-row-1", meals.iter().any(|it| it.0 == 1)),
        ("eats-in-column-1", meals.iter().any(|it| it.1 == 1)),
        ("eats-in-row-n", meals.iter().any(|it| it.0 == n)),
        ("eats-in-column-n", meals.iter().any(|it| it.1 == n)),
        ("far-apple", apples.iter().any(|it| it.0.max(it.1) == n)),
        ("shuffled", !apples.is_sorted()),
        ("row-n", path.iter().any(|it| it.0 == n)),
        ("column-n", path.iter().any(|it| it.1 == n)),
        ("returns", HashSet::<&(i32, i32)>::from_iter(&path).len() < path.len()),
        ("returns-to-start", path[1..].contains(&(1, 1))),
        ("returns-to-meal", meals.iter().any(|it| path[it.2 as usize + 1..].contains(&(it.0, it.1)))),
    ];
    let events = ["east", "south", "west", "north"].into_iter().flat_map(|way| {
        [format!("{way} wall"), format!("L: now heads {way}"), format!("D: now heads {way}")]
    });
    let events = events.map(|words| (words.clone(), told(&words)));
    kinds.map(|(name, is)| (name.to_owned(), is)).into_iter().chain(events).collect()
}

#[test]
fn each_claim() {
    let mut t = Transcript::new();
    // A page has the game of each case that a solver fails.
    t.run("baem grade --cmd 'echo 0' --report all > table");
    let page: Page = serde_json::from_str(data_in(&t.env.read("all/report.html"))).unwrap();
    let mut table = "solver,case,output\n".to_owned();
    for case in &page.cases {
        let (name, answer) = (&case.name, case.recording.last);
        for (kind, is_of_it) in kinds(case) {
            table += &format!("{kind},{name},{}\n", answer + 1000 * i32::from(is_of_it));
        }
        table += &format!("halved,{name},{}\n", answer / 2);
        table += &format!("doubled,{name},{}\n", answer * 2);
        table += &format!("zero,{name},0\nblank,{name},\nwords,{name},snake\n");
    }
    t.env.write("o.csv", table);
    t.run(
        "baem diff o.csv --report r > table \n sed 's/,0,[0-9.]*,,$//; s/,skipped.*//' r/summary.csv | cut -d, -f1,11-",
    );
    t.check("in_common");
}
