//! A snapshot test of the report's `in_common` column, which describes what a solver's failing
//! cases have in common.
//!
//! A *feature* is a property of a case, such as "the snake hits a wall". For each feature, the test
//! makes up the outputs of a solver that is wrong on exactly the cases with that feature, and
//! grades those outputs with `diff`.

use std::collections::HashSet;

use serde::Deserialize;

use super::transcript::{Transcript, page_json};

/// The part of the JSON in a report page that this test reads.
#[derive(Deserialize)]
struct Page {
    games: Vec<Recording>,
}

struct Case {
    input: String,
    recording: Recording,
}

/// One game, as the report page stores it.
#[derive(Deserialize)]
struct Recording {
    size: i32,
    /// The second at which the game ends.
    last: i32,
    /// A letter for the snake's direction after each second, starting with second 0.
    headings: String,
    apples: Vec<Apple>,
    /// The distinct descriptions of the game's events.
    texts: Vec<String>,
}

#[derive(Deserialize, PartialEq, PartialOrd)]
struct Apple {
    row: i32,
    column: i32,
    eaten_at: Option<i32>,
}

/// Where and when the snake ate an apple.
struct Meal {
    row: i32,
    column: i32,
    second: i32,
}

impl Recording {
    fn meals(&self) -> Vec<Meal> {
        let meal = |apple: &Apple| {
            Some(Meal { row: apple.row, column: apple.column, second: apple.eaten_at? })
        };
        self.apples.iter().filter_map(meal).collect()
    }

    /// Returns the row and the column of the head in each second before the collision.
    fn path(&self) -> Vec<(i32, i32)> {
        let mut path = vec![(1, 1)];
        for heading in self.headings.chars().take(self.last as usize - 1) {
            let (row, column) = path[path.len() - 1];
            path.push(match heading {
                'E' => (row, column + 1),
                'S' => (row + 1, column),
                'W' => (row, column - 1),
                _ => (row - 1, column),
            });
        }
        path
    }
}

/// Returns the name of each feature, and whether this case has it.
fn features(Case { input, recording, .. }: &Case) -> Vec<(String, bool)> {
    let n = recording.size;
    let end = recording.last;
    let apples = &recording.apples;
    let meals = recording.meals();
    let path = recording.path();

    let mut listed_turns: Vec<i32> = Vec::new();
    let mut letters = String::new();
    // The turns come after the apples and the three lines with N, K and L.
    for line in input.lines().skip(apples.len() + 3) {
        let (second, letter) = line.split_once(' ').unwrap();
        listed_turns.push(second.parse().unwrap());
        letters += letter;
    }
    let last_turn = listed_turns[listed_turns.len() - 1];
    let made_turns = &listed_turns[..listed_turns.partition_point(|&second| second < end)];
    let letters = &letters[..made_turns.len()];

    let eats_at = |second| meals.iter().any(|meal| meal.second == second);
    let has_event = |words: &str| recording.texts.iter().any(|text| text.contains(words));
    let returns_to =
        |meal: &Meal| path[meal.second as usize + 1..].contains(&(meal.row, meal.column));
    let features = [
        ("wall", has_event("wall")),
        ("itself", has_event("hits its")),
        ("tail", has_event("hits its tail")),
        ("body", has_event("hits its body")),
        ("near-miss", has_event("misses")),
        ("at-the-tail", has_event("its tail")),
        ("odd", n % 2 == 1),
        ("even", n % 2 == 0),
        ("odd-and-wall", n % 2 == 1 && has_event("wall")),
        ("large-board", n > 50),
        ("no-apple", apples.is_empty()),
        ("few-turns", listed_turns.len() < 5),
        ("late-turn", last_turn > 5000),
        ("long-game", end > 500),
        ("short-snake", meals.len() < 3),
        ("few-turns-made", made_turns.len() < 3),
        ("all-turns", last_turn < end),
        ("not-all-turns", last_turn >= end),
        ("outlives-turns", last_turn + 1 < end),
        ("turn-at-once", made_turns.contains(&1)),
        ("turn-before-end", made_turns.contains(&(end - 1))),
        ("turn-at-end", listed_turns.contains(&end)),
        ("quick-turns", made_turns.windows(2).any(|pair| pair[0] + 1 == pair[1])),
        ("same-way", letters.contains("LL") || letters.contains("DD")),
        ("left", letters.contains('L')),
        ("right", letters.contains('D')),
        ("eats", !meals.is_empty()),
        ("eats-all", !meals.is_empty() && meals.len() == apples.len()),
        ("leaves-apples", meals.len() < apples.len()),
        ("eats-at-once", eats_at(1)),
        ("eats-on-turn", made_turns.iter().any(|&turn| eats_at(turn))),
        ("eats-after-turn", made_turns.iter().any(|&turn| eats_at(turn + 1))),
        ("eats-twice", meals.iter().any(|meal| eats_at(meal.second + 1))),
        ("eats-late", meals.iter().any(|meal| meal.second > last_turn)),
        ("eats-first", apples.first().is_some_and(|apple| apple.eaten_at.is_some())),
        ("eats-last", apples.last().is_some_and(|apple| apple.eaten_at.is_some())),
        ("eats-in-row-1", meals.iter().any(|meal| meal.row == 1)),
        ("eats-in-column-1", meals.iter().any(|meal| meal.column == 1)),
        ("eats-in-row-n", meals.iter().any(|meal| meal.row == n)),
        ("eats-in-column-n", meals.iter().any(|meal| meal.column == n)),
        ("far-apple", apples.iter().any(|apple| apple.row.max(apple.column) == n)),
        ("shuffled", !apples.is_sorted()),
        ("row-n", path.iter().any(|&(row, _)| row == n)),
        ("column-n", path.iter().any(|&(_, column)| column == n)),
        ("returns", HashSet::<&(i32, i32)>::from_iter(&path).len() < path.len()),
        ("returns-to-start", path[1..].contains(&(1, 1))),
        ("returns-to-meal", meals.iter().any(returns_to)),
    ];
    let events = ["east", "south", "west", "north"].into_iter().flat_map(|direction| {
        [
            format!("{direction} wall"),
            format!("L: now heads {direction}"),
            format!("D: now heads {direction}"),
        ]
    });
    let events = events.map(|words| (words.clone(), has_event(&words)));
    features
        .map(|(name, has_feature)| (name.to_owned(), has_feature))
        .into_iter()
        .chain(events)
        .collect()
}

#[test]
fn what_the_failures_have_in_common_for_each_feature() {
    let mut transcript = Transcript::new();
    // Grade a solver that fails every case, so that the report page holds a recording of every
    // game.
    transcript.run("baem grade --cmd 'echo 0' --report all > table");
    let page: Page =
        serde_json::from_str(page_json(&transcript.env.read("all/report.html"))).unwrap();
    let mut table = "solver,case,output\n".to_owned();
    transcript.env.copy("cases/contest", "contest");
    let names = transcript.env.rows("contest/manifest.csv", "case");
    assert_eq!(names.len(), page.games.len());
    for (name, recording) in names.iter().zip(page.games) {
        let case = Case { input: transcript.env.read(&format!("contest/{name}.in")), recording };
        let answer = case.recording.last;
        // The solver named after a feature is 1000 too high on the cases that have the feature.
        for (feature, has_feature) in features(&case) {
            table += &format!("{feature},{name},{}\n", answer + 1000 * i32::from(has_feature));
        }
        table += &format!("halved,{name},{}\n", answer / 2);
        table += &format!("doubled,{name},{}\n", answer * 2);
        table += &format!("zero,{name},0\nblank,{name},\nwords,{name},snake\n");
    }
    transcript.env.write("o.csv", table);
    transcript.run(
        "baem diff o.csv --report r > table \n sed 's/,0,[0-9.]*,,,$//; s/,skipped.*//' r/summary.csv | cut -d, -f1,11-",
    );
    transcript.check("in_common");
}
