//! How well `contest` catches faults that it was not chosen for: each bug of a plain solver,
//! tied to each of many conditions. A fault counts if any case at all is found to show it.
//!
//! `cargo bench --bench faults [-- MORE_SEEDS...]`

mod solver;

use std::error::Error;
use std::fs;
use std::process::Command;

use rayon::prelude::*;
use solver::{Bug, Case, Moment, passes};

type Condition = (String, Box<dyn Fn(&Moment) -> bool + Sync>);
type Fault<'a> = (Bug, &'a Condition);

const MAX_LISTED: usize = 15;
/// Bugs that can show many times in one game.
const ON_THE_WAY: [Bug; 8] = [
    Bug::AppleMissed,
    Bug::AppleFeedsTwice,
    Bug::AppleStays,
    Bug::TailStays,
    Bug::TailMarkStays,
    Bug::TurnSkipped,
    Bug::TurnMirrored,
    Bug::TurnLate,
];
/// Bugs that show only in the one ending that a game has.
const AT_THE_END: [Bug; 4] =
    [Bug::HeadUnmarked, Bug::TailLeavesFirst, Bug::BiteIgnored, Bug::EndsOneLate];

macro_rules! conditions {
    ($now:ident: $($condition:expr),* $(,)?) => {
        vec![$((stringify!($condition).to_owned(), Box::new(|$now: &Moment| $condition) as _)),*]
    };
}

/// Phases of the game, and the ends of each range.
fn landmarks() -> Vec<Condition> {
    conditions![m:
        m.second == 1, m.second == 2, m.second <= 4, m.second > 127, m.second > 255,
        m.second >= 1000, m.second > 5000, m.second > 9000, m.second > 9900, m.second > m.n * m.n,
        m.heading == 0, m.heading == 1, m.heading == 2, m.heading == 3,
        m.row == 1, m.row == 2, m.row == m.n - 1, m.row == m.n, m.row == 100, m.row > 64,
        m.col == 1, m.col == 2, m.col == m.n - 1, m.col == m.n, m.col == 100, m.col > 64,
        m.row == m.col, m.row + m.col == m.n + 1, m.row > m.col, m.row < m.col,
        (m.row, m.col) == (1, 1), (m.row, m.col) == (1, 2), (m.row, m.col) == (2, 1),
        (m.row, m.col) == (1, m.n), (m.row, m.col) == (m.n, 1), (m.row, m.col) == (m.n, m.n),
        m.turns_taken == 0, m.turns_taken == 1, m.turns_taken == m.l - 1, m.turns_taken == m.l,
        m.turns_taken == 99, m.turns_taken == 100, m.turns_taken == m.l && m.since_turn > 1,
        m.since_turn == 1, m.since_turn == 2, m.since_turn >= 50, m.since_turn == m.n - 1,
        m.letter == Some('L'), m.letter == Some('D'), m.letter.is_some() && m.apple > 0,
        m.letter.is_some() && m.since_turn == 1, m.since_meal == 1, m.since_meal == 2,
        m.apple == 1, m.apple == m.k, m.apple == 100, m.apple > 0,
        m.length == 1, m.length == 2, m.length == 3, m.length == 4, m.length == 5,
        m.length > 50, m.length >= 99, m.length == 100, m.length == 101, m.length == m.k,
        m.length == m.k + 1, m.length > m.n, m.length == m.n * m.n,
        m.n == 2, m.n == 3, m.n % 2 == 1, m.n == 100, m.k == 0, m.k == 100, m.k > m.l, m.k == m.n * m.n - 1,
        m.l == 1, m.l == 100,
    ]
}

/// One value of one count or coordinate.
fn single_values() -> Vec<Condition> {
    type Field = fn(&Moment) -> i32;
    let fields: [(&str, Field); 5] = [
        ("row", |now| now.row),
        ("col", |now| now.col),
        ("length", |now| now.length),
        ("apple", |now| now.apple),
        ("turns_taken", |now| now.turns_taken),
    ];
    let values = fields.into_iter().flat_map(|(name, field)| {
        (1..=100).map(move |value| -> Condition {
            (format!("{name} == {value}"), Box::new(move |now| field(now) == value))
        })
    });
    values.collect()
}

fn generate(arguments: &str) -> Result<Vec<Case>, Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let mut baem = Command::new(env!("CARGO_BIN_EXE_baem"));
    baem.args(["gen", "--quiet"]).args(arguments.split(' '));
    if !baem.arg("--out").arg(folder.path()).status()?.success() {
        return Err(format!("gen {arguments} failed").into());
    }
    let mut cases = Vec::new();
    for entry in fs::read_dir(&folder)? {
        let path = entry?.path();
        if path.extension().is_some_and(|ending| ending == "in") {
            let answer = fs::read_to_string(path.with_extension("ans"))?;
            cases.push(Case::read(&fs::read_to_string(path)?, &answer).ok_or("unreadable case")?);
        }
    }
    Ok(cases)
}

fn main() -> Result<(), Box<dyn Error>> {
    let seeds = std::env::args().filter_map(|word| word.parse().ok());
    let seeds: Vec<u64> = [0].into_iter().chain(seeds).collect();
    let mut suites =
        vec![("100 uniform cases".to_owned(), generate("--family uniform --count 100")?)];
    for seed in seeds {
        let recipe = format!("contest --seed {seed}");
        suites.push((recipe.clone(), generate(&recipe)?));
    }
    let mut others = generate("--family mixed --count 5000 --n 2..10")?;
    others.extend(generate("--family mixed --count 10000")?);
    for (kind, conditions) in [("landmark", landmarks()), ("single value", single_values())] {
        for (time, bugs) in [("on the way", &ON_THE_WAY[..]), ("at the end", &AT_THE_END)] {
            let faults: Vec<Fault> = (bugs.iter())
                .flat_map(|&bug| conditions.iter().map(move |when| (bug, when)))
                .collect();
            let all_cases = || suites.iter().map(|suite| &suite.1).chain([&others]);
            let real: Vec<Fault> = (faults.into_par_iter())
                .filter(|&fault| all_cases().any(|cases| catch(cases, fault)))
                .collect();
            println!("{} faults tied to a {kind}, {time}", real.len());
            for (name, cases) in &suites {
                let missed = real.par_iter().filter(|&&fault| !catch(cases, fault));
                let missed: Vec<_> = missed.collect();
                println!("    {name}: {} caught", real.len() - missed.len());
                if missed.len() <= MAX_LISTED {
                    for (bug, (when, _)) in missed {
                        println!("        missed: {bug:?} when {when}");
                    }
                }
            }
        }
    }
    Ok(())
}

fn catch(cases: &[Case], (bug, when): Fault) -> bool {
    !cases.iter().all(|case| passes(case, bug, &when.1))
}
