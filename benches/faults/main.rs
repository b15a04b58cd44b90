//! Measures how well the built-in suite, `contest`, catches faults that it was not designed for.
//!
//! A fault is a bug in a simple solver, together with a condition under which the bug is active,
//! such as "skips a turn, but only in the last row". Many such pairs never change an answer, so a
//! fault is included in the totals only if at least one generated case catches it.
//!
//! `cargo bench --bench faults [-- MORE_SEEDS...]`

mod solver;

use std::error::Error;
use std::fs;
use std::process::Command;

use rayon::prelude::*;
use solver::{Bug, Case, Moment, passes};

/// A named predicate that selects the moments of a game at which a bug is active.
struct Condition {
    name: String,
    is_true: Box<dyn Fn(&Moment) -> bool + Sync>,
}

#[derive(Clone, Copy)]
struct Fault<'a> {
    bug: Bug,
    condition: &'a Condition,
}

impl Fault<'_> {
    fn is_caught_by(self, cases: &[Case]) -> bool {
        cases.iter().any(|case| !passes(case, self.bug, &self.condition.is_true))
    }
}

struct Suite {
    name: String,
    cases: Vec<Case>,
}

/// Missed faults are listed by name only if there are at most this many.
const MAX_LISTED: usize = 15;
/// Bugs that can trigger many times during a game.
const MID_GAME_BUGS: [Bug; 8] = [
    Bug::AppleMissed,
    Bug::AppleFeedsTwice,
    Bug::AppleStays,
    Bug::TailStays,
    Bug::TailMarkStays,
    Bug::TurnSkipped,
    Bug::TurnMirrored,
    Bug::TurnLate,
];
/// Bugs that can trigger only at the end of a game.
const END_GAME_BUGS: [Bug; 4] =
    [Bug::HeadUnmarked, Bug::TailLeavesFirst, Bug::SelfCollisionIgnored, Bug::EndsOneLate];

/// Builds a `Condition` from each expression, with the expression's source text as its name.
macro_rules! conditions {
    ($now:ident: $($condition:expr),* $(,)?) => {
        vec![$(Condition {
            name: stringify!($condition).to_owned(),
            is_true: Box::new(|$now: &Moment| $condition),
        }),*]
    };
}

/// Returns conditions for the notable points of a game ("landmarks"): its early and late phases,
/// and the boundary values of each range, such as the last row. `m` is the current `Moment`.
fn landmark_conditions() -> Vec<Condition> {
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
        m.n == 2, m.n == 3, m.n % 2 == 1, m.n == 100, m.k == 0, m.k == 100, m.k > m.l,
        m.k == m.n * m.n - 1, m.l == 1, m.l == 100,
    ]
}

/// Returns conditions such as `row == 37`, one for each value from 1 to 100 of each count and
/// coordinate.
fn single_value_conditions() -> Vec<Condition> {
    type Field = fn(&Moment) -> i32;
    let fields: [(&str, Field); 5] = [
        ("row", |now| now.row),
        ("col", |now| now.col),
        ("length", |now| now.length),
        ("apple", |now| now.apple),
        ("turns_taken", |now| now.turns_taken),
    ];
    let mut conditions = Vec::new();
    for (name, field) in fields {
        conditions.extend((1..=100).map(|value| Condition {
            name: format!("{name} == {value}"),
            is_true: Box::new(move |now| field(now) == value),
        }));
    }
    conditions
}

/// Runs `baem gen` with these arguments, and reads the cases that it wrote.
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
        if path.extension().is_some_and(|extension| extension == "in") {
            let answer = fs::read_to_string(path.with_extension("ans"))?;
            cases.push(Case::read(&fs::read_to_string(path)?, &answer).ok_or("unreadable case")?);
        }
    }
    Ok(cases)
}

fn main() -> Result<(), Box<dyn Error>> {
    let extra_seeds = std::env::args().filter_map(|word| word.parse::<u64>().ok());
    let uniform = generate("--family uniform --count 100")?;
    let mut suites = vec![Suite { name: "100 uniform cases".to_owned(), cases: uniform }];
    for seed in [0].into_iter().chain(extra_seeds) {
        let recipe = format!("contest --seed {seed}");
        suites.push(Suite { cases: generate(&recipe)?, name: recipe });
    }

    // These extra cases are used only to find out which faults are detectable.
    let mut extra_cases = generate("--family mixed --count 5000 --n 2..10")?;
    extra_cases.extend(generate("--family mixed --count 10000")?);
    let is_detectable = |fault: &Fault| {
        suites.iter().any(|suite| fault.is_caught_by(&suite.cases))
            || fault.is_caught_by(&extra_cases)
    };

    for (kind, conditions) in
        [("landmark", landmark_conditions()), ("single value", single_value_conditions())]
    {
        for (phase, bugs) in [("on the way", &MID_GAME_BUGS[..]), ("at the end", &END_GAME_BUGS)] {
            let candidates: Vec<Fault> = bugs
                .iter()
                .flat_map(|&bug| conditions.iter().map(move |condition| Fault { bug, condition }))
                .collect();
            let faults: Vec<Fault> = candidates.into_par_iter().filter(is_detectable).collect();
            println!("{} faults tied to a {kind}, {phase}", faults.len());
            for suite in &suites {
                print_catches(suite, &faults);
            }
        }
    }
    Ok(())
}

/// Prints how many of the faults the suite catches. Also lists the missed faults, if there are few.
fn print_catches(suite: &Suite, faults: &[Fault]) {
    let missed: Vec<_> =
        faults.par_iter().filter(|fault| !fault.is_caught_by(&suite.cases)).collect();
    println!("    {}: {} caught", suite.name, faults.len() - missed.len());
    if missed.len() <= MAX_LISTED {
        for fault in missed {
            println!("        missed: {:?} when {}", fault.bug, fault.condition.name);
        }
    }
}
