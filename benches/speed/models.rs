//! Measures how often `stress` identifies a bug that was injected into a real program.
//!
//! A *model* is baem's simulation of a wrong solver, and `stress` names the model that explains a
//! solver's failures. The named model is correct if it predicts the solver's outputs on new cases.
//! Some injected bugs match no model, and for those bugs `stress` should name none.

use std::collections::BTreeMap;
use std::process::Stdio;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::env::{BenchEnv, BenchResult};

const SOLVER: &str = include_str!("../../tests/fixtures/switchable_bugs.py");
const MODELLED_SOLVERS: usize = 200;
const UNMODELLED_SOLVERS: usize = 40;
const GENERATE_NEW_CASES: &str = "baem gen --family mixed --seed 900000 --count 400 --out new";
/// Groups of bug names, each with the trigger conditions that `SOLVER` supports for those bugs. A
/// condition is repeated to make it more likely to be picked.
const BUG_GROUPS: [(&str, &str); 3] = [
    (
        "one-short one-long walls-far walls-near south-wall-near tail-first body-ignored apple-missed \
         apple-stays never-grows tail-stays eaten-cell-cleared",
        "always always always after-last-turn until-last-turn until-first-turn after-first-turn \
         heading-east heading-south heading-west heading-north at-turn after-turn",
    ),
    (
        "turn-late turns-mirrored turn-missed right-is-r",
        "always until-first-turn after-first-turn heading-south heading-west after-turn at-meal",
    ),
    (
        "apples-transposed apples-one-based last-apple-lost start-unmarked table-of-1000-seconds \
         never-turns stops-at-last-turn ends-at-area ends-at-777 path-of-area left-from-west-reverses",
        "always",
    ),
];
/// Trigger conditions that none of baem's models covers.
const UNMODELLED_CONDITIONS: &str =
    "in-row-3 on-the-diagonal at-length-3 in-odd-seconds on-even-boards";

type Row = BTreeMap<String, String>;

/// How many solvers got each kind of diagnosis.
#[derive(Default)]
struct Outcomes {
    /// A model was named, and it behaves like the solver on new cases.
    right: usize,
    /// No model was named.
    unnamed: usize,
    /// A model was named, and it behaves differently.
    wrong: usize,
}

/// Writes solvers with random bugs, runs `stress` on them, and prints how many got each outcome.
/// The folder `inside` has the solvers whose bugs baem can model, and `outside` has the others.
pub fn identify_injected_bugs() -> BenchResult {
    let env = BenchEnv::new()?;
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut pick = |words: &'static str| {
        let words: Vec<_> = words.split_whitespace().collect();
        words[rng.next_u32() as usize % words.len()]
    };
    env.run(GENERATE_NEW_CASES)?;

    // Some bugs never trigger under their condition, so generate more solvers than are needed.
    for number in 0..MODELLED_SOLVERS + MODELLED_SOLVERS / 5 {
        // Even-numbered solvers get one bug, and odd-numbered solvers get two.
        let bugs = (0..=number % 2).map(|_| {
            // Choose a group at random. The repeated indexes give the groups the weights 3:1:2.
            let (names, conditions) = BUG_GROUPS[pick("0 0 0 1 2 2").parse::<usize>().unwrap_or(0)];
            (pick(names), pick(conditions))
        });
        write_solver(&env, "inside", number, bugs.collect())?;
    }
    for number in 0..UNMODELLED_SOLVERS + UNMODELLED_SOLVERS / 5 {
        let bug = (pick(BUG_GROUPS[number % 2].0), pick(UNMODELLED_CONDITIONS));
        write_solver(&env, "outside", number, BTreeMap::from([bug]))?;
    }

    for (folder, count) in [("inside", MODELLED_SOLVERS), ("outside", UNMODELLED_SOLVERS)] {
        let Outcomes { right, unnamed, wrong } = outcomes(&env, folder, count)?;
        println!(
            "{folder} the space: {right} named and the same on new cases, {unnamed} unnamed, {wrong} named and different"
        );
    }
    Ok(())
}

/// Writes a copy of `SOLVER` with `bugs` enabled. `bugs` maps each bug to its trigger condition.
fn write_solver(
    env: &BenchEnv,
    folder: &str,
    number: usize,
    bugs: BTreeMap<&str, &str>,
) -> BenchResult {
    let name: Vec<_> = bugs.iter().map(|(bug, when)| format!("{bug}@{when}")).collect();
    let source = SOLVER.replace("BUGS = {}", &format!("BUGS = {bugs:?}"));
    env.write(&format!("{folder}/{number:03}-{}.py", name.join("+")), &source)
}

/// Runs `stress` on the solvers in `folder`, and counts the outcomes of the first `count` solvers
/// that fail. Also prints each solver with an unexpected outcome: a wrong model, no model for a
/// solver in `inside`, or any model for a solver in `outside`.
fn outcomes(env: &BenchEnv, folder: &str, count: usize) -> BenchResult<Outcomes> {
    env.command(&format!("baem stress {folder} --seed 0 --runs 600 --report s")).status()?;
    let rows = rows_of(&std::fs::read(env.path("s/stress.csv"))?)?;

    let has_model = folder == "inside";
    let mut outcomes = Outcomes::default();
    for row in rows.iter().filter(|row| row["verdict"] != "AC").take(count) {
        let is_unexpected = if row["model"].is_empty() {
            outcomes.unnamed += 1;
            has_model
        } else if behaves_like(env, &row["solver"], &row["model"])? {
            outcomes.right += 1;
            !has_model
        } else {
            outcomes.wrong += 1;
            true
        };
        if is_unexpected {
            println!("    {}: {} {}", row["solver"], row["diagnosis"], row["model"]);
        }
    }
    Ok(outcomes)
}

/// Whether the solver gives the model's output on every new case.
fn behaves_like(env: &BenchEnv, solver: &str, model: &str) -> BenchResult<bool> {
    env.command(&format!("baem grade {solver} --cases new --all --report g")).status()?;
    let runs = rows_of(&std::fs::read(env.path("g/runs.csv"))?)?;
    let mut solve = env.command("baem solve new --mistake");
    let predicted = rows_of(&solve.arg(model).stdout(Stdio::piped()).output()?.stdout)?;
    let mut pairs = runs.iter().zip(&predicted);
    Ok(runs.len() == predicted.len() && pairs.all(|(run, row)| run["actual"] == row["answer"]))
}

fn rows_of(table: &[u8]) -> BenchResult<Vec<Row>> {
    Ok(csv::Reader::from_reader(table).into_deserialize().collect::<Result<_, _>>()?)
}
